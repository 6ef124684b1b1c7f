#include "hbs/signing/self_check.h"

#if HBS_USES_STATEFUL && HBS_SIGNS && defined(HBS_HARDENED)

#include "hbs/base/bytes.h"
#include "hbs/scheme/scheme_verify.h"
#include "hbs/signing/fingerprint.h"
#include "hbs/signing/layers.h"

enum { MOST_PUBLIC_KEY_BYTES = HBS_HSS_HEADER_BYTES + HBS_LMS_KEY_ROOT + 2 * HBS_MAX_N };

bool hbs_upper_layers_repeat(const hbs_key *key, const uint8_t *cache, const hbs_prepared *prepared,
                             uint8_t *signature)
{
    const hbs_claim of_key = {.params = key->params};
    const size_t bytes = hbs_signature_bytes(key->params);
    uint8_t first[HBS_MAX_N];
    uint8_t second[HBS_MAX_N];
    if (HBS_TREE_CACHE || hbs_layers(key->params) == 1) {
        return true; /* no root is ever signed again */
    }
    hbs_fingerprint(&of_key, signature, bytes, first);
    const hbs_status status = hbs_paths_write(key, cache, prepared, signature);
    hbs_fingerprint(&of_key, signature, bytes, second);
    return status == HBS_OK && hbs_equal(first, second, hbs_n(key->params));
}

bool hbs_is_own_signature(const hbs_key *key, const uint8_t *signature, const uint8_t *randomizer,
                          uint8_t *digest)
{
    const hbs_params *params = key->params;
    uint8_t public_key[MOST_PUBLIC_KEY_BYTES];
    hbs_write_public_key(key, public_key);
    const hbs_signed input = {public_key, hbs_public_key_bytes(params), signature,
                              hbs_signature_bytes(params)};
    const size_t randomizer_at =
        HBS_BY_SCHEME(params, hbs_span_of(params, 0).offset + HBS_LMS_SIG_RANDOMIZER,
                      hbs_xmss_index_bytes(params));
    hbs_claim claim = {.params = params};
    return hbs_equal(signature + randomizer_at, randomizer, hbs_n(params)) &&
           HBS_BY_SCHEME(params, hbs_lms_parse(&claim, &input, false),
                         hbs_xmss_parse(&claim, &input)) == HBS_OK &&
           HBS_BY_SCHEME(params, hbs_lms_verify_digest(&claim, digest),
                         hbs_xmss_verify_digest(&claim, digest));
}

#endif
