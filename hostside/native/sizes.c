/* The sizes of the library's private structures, for Library.room_for in hbsm4/native. */
#include "hbs/state/journal.h"
#include "hbs/verify.h"

const size_t hbs_hash_size = sizeof(hbs_hash);
const size_t hbs_journal_size = sizeof(hbs_journal);
const size_t hbs_signer_size = sizeof(hbs_signer);
const size_t hbs_verifier_size = sizeof(hbs_verifier);
