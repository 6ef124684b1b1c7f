/* What each scheme contributes to verification. */
#ifndef HBS_SCHEME_VERIFY_H
#define HBS_SCHEME_VERIFY_H

#include "hbs/scheme/heads.h"
#include "hbs/scheme/slh_message.h"

/* Checks lengths, identifiers and indices against claim->params, and fills in `claim`. */
HBS_IN_BOTH_FORMS hbs_status hbs_lms_parse(hbs_claim *claim, const hbs_signed *input, bool bare);
HBS_IN_BOTH_FORMS hbs_status hbs_xmss_parse(hbs_claim *claim, const hbs_signed *input);
HBS_IN_BOTH_FORMS hbs_status hbs_slh_parse(hbs_claim *claim, const hbs_signed *input);

HBS_IN_BOTH_FORMS void hbs_lms_begin_claimed_message(const hbs_claim *claim, hbs_hash *hash);
HBS_IN_BOTH_FORMS void hbs_xmss_begin_claimed_message(const hbs_claim *claim, hbs_hash *hash);

/* Whether the signature is of this digest, which may be overwritten. */
HBS_IN_BOTH_FORMS bool hbs_lms_verify_digest(const hbs_claim *claim, uint8_t *digest);
HBS_IN_BOTH_FORMS bool hbs_xmss_verify_digest(const hbs_claim *claim, uint8_t *digest);
HBS_IN_BOTH_FORMS bool hbs_slh_verify_digest(const hbs_claim *claim, const uint8_t *digest);

#endif
