/* The steps of a verification, for any scheme and in both forms (hbs/base/reading.h). */
#ifndef HBS_VERIFY_STEPS_H
#define HBS_VERIFY_STEPS_H

#include "hbs/api/policy.h"
#include "hbs/scheme/hss_uneven.h"
#include "hbs/scheme/scheme_verify.h"
#include "hbs/slhdsa/slhdsa.h"

HBS_INLINE hbs_status parse(hbs_claim *claim, const hbs_policy *policy, const hbs_signed *input)
{
#ifdef HBS_RUNTIME_PARAMS
    return hbs_match_policy(claim, policy, input);
#else
    (void)policy;
    claim->params = NULL;
    return HBS_BY_ANY_SCHEME(NULL, hbs_lms_parse(claim, input, policy != NULL && policy->bare_lms),
                             hbs_xmss_parse(claim, input), hbs_slh_parse(claim, input));
#endif
}

HBS_INLINE void begin_message(const hbs_claim *claim, const hbs_slh_mode *mode, hbs_hash *hash)
{
    (void)mode;
#if HBS_VERIFIES_UNEVEN
    if (hbs_is_uneven(claim->params)) {
        hbs_uneven_begin_claimed_message(claim, hash);
        return;
    }
#endif
    HBS_BY_ANY_SCHEME(claim->params, hbs_lms_begin_claimed_message(claim, hash),
                      hbs_xmss_begin_claimed_message(claim, hash),
                      hbs_slh_begin_message(claim, mode, hash));
}

HBS_INLINE void end_message(const hbs_claim *claim, hbs_hash *hash, uint8_t *digest)
{
    (void)claim;
    /* NOLINTNEXTLINE(bugprone-branch-clone): LMS and XMSS agree here. */
    HBS_BY_ANY_SCHEME(claim->params, hbs_hash_final(hash, digest), hbs_hash_final(hash, digest),
                      hbs_slh_end_message(claim, hash, digest));
}

HBS_INLINE hbs_status check_digest(const hbs_claim *claim, uint8_t *digest)
{
#if HBS_VERIFIES_UNEVEN
    if (hbs_is_uneven(claim->params)) {
        return hbs_uneven_verify_digest(claim, digest) ? HBS_OK : HBS_ERR_BAD_SIGNATURE;
    }
#endif
    const bool valid = HBS_BY_ANY_SCHEME(claim->params, hbs_lms_verify_digest(claim, digest),
                                         hbs_xmss_verify_digest(claim, digest),
                                         hbs_slh_verify_digest(claim, digest));
    return valid ? HBS_OK : HBS_ERR_BAD_SIGNATURE;
}

/* SLH-DSA's sets over SHA-2 and SHAKE have equal sizes, so a later one may fit too. */
HBS_INLINE bool parse_as_a_later_set(hbs_claim *claim, const hbs_policy *policy,
                                     const hbs_signed *input)
{
#ifdef HBS_RUNTIME_PARAMS
    const size_t tried = (size_t)(claim->params - policy->sets) + 1;
    const hbs_policy rest = {policy->sets + tried, policy->count - tried, policy->bare_lms};
    return parse(claim, &rest, input) == HBS_OK;
#else
    (void)claim;
    (void)policy;
    (void)input;
    return false;
#endif
}

#endif
