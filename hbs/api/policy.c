#include "hbs/api/policy.h"

#ifdef HBS_RUNTIME_PARAMS

#include "hbs/scheme/hss_uneven.h"
#include "hbs/scheme/registered.h"
#include "hbs/scheme/scheme_verify.h"

enum { SHORTEST_KEY_BYTES = 32, LONGEST_KEY_BYTES = 132 };

#if !HBS_READS
bool hbs_params_verifiable(const hbs_params *params)
{
#if HBS_VERIFIES_UNEVEN
    if (params != NULL && hbs_is_uneven(params)) {
        bool supported = true;
        for (unsigned layer = 0; supported && layer < params->layers; layer++) {
            const hbs_params set = hbs_uneven_layer(params, layer);
            supported = hbs_params_supported(&set);
        }
        return supported;
    }
#endif
    return hbs_params_supported(params);
}
#endif

static hbs_status parse_as_set(hbs_claim *claim, const hbs_signed *input, bool bare_lms)
{
    (void)bare_lms;
#if HBS_VERIFIES_UNEVEN
    if (hbs_is_uneven(claim->params)) {
        return bare_lms ? HBS_ERR_SET_NOT_ALLOWED : hbs_uneven_parse(claim, input);
    }
#endif
    return HBS_BY_ANY_SCHEME(claim->params, hbs_lms_parse(claim, input, bare_lms),
                             hbs_xmss_parse(claim, input), hbs_slh_parse(claim, input));
}

/* For a key of the wrong length. The schemes' identifiers overlap, and SLH-DSA has none. */
static bool is_of_another_set(const hbs_params *params, const hbs_signed *input)
{
    const size_t bytes = input->public_key_bytes;
    return hbs_is_stateless(params)
               ? bytes % 4 == 0 && bytes >= SHORTEST_KEY_BYTES && bytes <= LONGEST_KEY_BYTES
               : hbs_is_registered_key(input->public_key, bytes);
}

/* How far parsing came. */
static unsigned progress(hbs_status status)
{
    static const hbs_status in_order[] = {HBS_ERR_PUBLIC_KEY_LENGTH, HBS_ERR_SIGNATURE_LENGTH,
                                          HBS_ERR_SIGNATURE_TYPE, HBS_ERR_INDEX_RANGE};
    for (unsigned i = 0; i < sizeof in_order / sizeof in_order[0]; i++) {
        if (status == in_order[i]) {
            return i + 1;
        }
    }
    return 0;
}

hbs_status hbs_match_policy(hbs_claim *claim, const hbs_policy *policy, const hbs_signed *input)
{
    hbs_status best = HBS_ERR_SET_NOT_ALLOWED;
    for (size_t i = 0; policy != NULL && i < policy->count; i++) {
        claim->params = &policy->sets[i];
        if (!hbs_params_verifiable(claim->params)) {
            return HBS_ERR_UNSUPPORTED_SET;
        }
        const hbs_status status = parse_as_set(claim, input, policy->bare_lms);
        if (status == HBS_OK) {
            return status;
        }
        if (progress(status) > progress(best) &&
            !(status == HBS_ERR_PUBLIC_KEY_LENGTH && is_of_another_set(claim->params, input))) {
            best = status;
        }
    }
    return best;
}

#endif
