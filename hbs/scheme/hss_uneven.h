/* Uneven HSS: levels that differ in n or in hash, which RFC 8554 allows and SP 800-208 does not.
 * Each level's typecode names its own, so the set's `hash` and `n` are not read. Builds with
 * run-time parameters verify such a set, one bare LMS signature at a time. None signs with it. */
#ifndef HBS_HSS_UNEVEN_H
#define HBS_HSS_UNEVEN_H

#include "hbs/scheme/heads.h"

#if defined(HBS_RUNTIME_PARAMS) && HBS_USES_LMS
#define HBS_VERIFIES_UNEVEN 1
bool hbs_is_uneven(const hbs_params *params);
#else
#define HBS_VERIFIES_UNEVEN 0
#endif

/* One layer of an uneven set, as a set of its own. */
hbs_params hbs_uneven_layer(const hbs_params *params, unsigned layer);

size_t hbs_uneven_key_bytes(const hbs_params *params);
size_t hbs_uneven_sig_bytes(const hbs_params *params);

/* As in hbs/scheme/scheme_verify.h. */
HBS_IN_BOTH_FORMS hbs_status hbs_uneven_parse(hbs_claim *claim, const hbs_signed *input);
HBS_IN_BOTH_FORMS void hbs_uneven_begin_claimed_message(const hbs_claim *claim, hbs_hash *hash);
HBS_IN_BOTH_FORMS bool hbs_uneven_verify_digest(const hbs_claim *claim, uint8_t *digest);

#endif
