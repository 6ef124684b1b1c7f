/* Matching a key and a signature against the sets of an allowed list (HBS_RUNTIME_PARAMS). */
#ifndef HBS_POLICY_H
#define HBS_POLICY_H

#include "hbs/base/reading.h"
#include "hbs/verify.h"

/* Like hbs_params_supported, but also true for the sets that can only be verified. */
bool hbs_params_verifiable(const hbs_params *params);

/* Fills `claim` for the first set that the key and the signature have the form of. If there is
 * none, gives the error of the set that fits best. */
HBS_IN_BOTH_FORMS hbs_status hbs_match_policy(hbs_claim *claim, const hbs_policy *policy,
                                              const hbs_signed *input);

#endif
