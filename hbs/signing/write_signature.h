/* The last step of signing, which hbs/api/sign.c and the sign API share. */
#ifndef HBS_WRITE_SIGNATURE_H
#define HBS_WRITE_SIGNATURE_H

#include "hbs/base/bytes.h"
#include "hbs/signing/grind.h"
#include "hbs/signing/paths.h"
#include "hbs/signing/self_check.h"

/* The caller has already counted the prepared index as spent. The message is hashed first, so the
 * signature may overlap it. Inline, so that it adds no stack frame. */
HBS_INLINE hbs_status hbs_write_signature(const hbs_key *key, const uint8_t *cache,
                                          const hbs_prepared *prepared, uint8_t *signature,
                                          const uint8_t *message, size_t length)
{
    const uint32_t failures = hbs_hash_failures();
    uint8_t randomizer[HBS_MAX_N];
    uint8_t digest[HBS_MAX_N];
    hbs_digest_message(key, prepared->index, hbs_default_tries(key->params), randomizer, digest,
                       message, length);
#ifdef HBS_HARDENED
    uint8_t second_digest[HBS_MAX_N];
    hbs_digest_under(key, prepared->index, randomizer, second_digest, message, length);
#endif
    hbs_status status = hbs_paths_write(key, cache, prepared, signature);
    if (status != HBS_OK) {
        hbs_wipe(signature, hbs_signature_bytes(key->params));
        return hbs_unless_hash_failed(failures, status);
    }
    hbs_sign_digest(key, prepared->index, randomizer, digest, signature);
    HBS_PUBLISH(signature, hbs_signature_bytes(key->params));
#ifdef HBS_HARDENED
    const bool is_sound = hbs_upper_layers_repeat(key, cache, prepared, signature) &&
                          hbs_is_own_signature(key, signature, randomizer, second_digest);
    status = is_sound ? HBS_OK : HBS_ERR_FAULT;
#endif
    status = hbs_unless_hash_failed(failures, status);
    if (status != HBS_OK) {
        hbs_wipe(signature, hbs_signature_bytes(key->params));
    }
    return status;
}

#endif
