/* A fault in a lower tree makes an upper one-time key sign a second root, and that signature still
 * verifies. So a hardened signer that rebuilds trees makes them twice, and compares the signatures.
 * It has room for one, and keeps only a hash of the first. */
#ifndef HBS_FINGERPRINT_H
#define HBS_FINGERPRINT_H

#include "hbs/base/bytes.h"
#include "hbs/hash/hash.h"
#include "hbs/scheme/claim.h"

HBS_INLINE void hbs_fingerprint(const hbs_claim *of_key, const uint8_t *signature, size_t bytes,
                                uint8_t *out)
{
    hbs_hash hash;
    HBS_PUBLISH(signature, bytes);
    hbs_hash_init(&hash, of_key->params);
#if HBS_USES_HASH(HBS_HASH_HARAKA)
    if (HBS_PARAMS(of_key->params)->hash == HBS_HASH_HARAKA) {
        hbs_haraka_use_constants(&hash.as.sponge, &of_key->haraka);
    }
#endif
    hbs_hash_update(&hash, signature, bytes);
    hbs_hash_final(&hash, out);
}

#endif
