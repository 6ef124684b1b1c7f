/* SLH-DSA (FIPS 205) with a context and with pre-hashing, and its research relatives. These are
 * stateless: signing leaves the key alone. hbs/verify.h and the sign API use the pure form with an
 * empty context. In a build for one set, `params` is ignored and may be NULL. */
#ifndef HBS_SLHDSA_H
#define HBS_SLHDSA_H

#include "hbs/verify.h"

#ifdef __cplusplus
extern "C" {
#endif

/* With a pre-hash, the message that is passed is its digest, which the caller computes. The value
 * is the last arc of the hash's OID, 2.16.840.1.101.3.4.2.x (section 10.2.2). */
typedef enum {
    HBS_PREHASH_NONE = 0,
    HBS_PREHASH_SHA256 = 1,
    HBS_PREHASH_SHA384 = 2,
    HBS_PREHASH_SHA512 = 3,
    HBS_PREHASH_SHA224 = 4,
    HBS_PREHASH_SHA512_224 = 5,
    HBS_PREHASH_SHA512_256 = 6,
    HBS_PREHASH_SHA3_224 = 7,
    HBS_PREHASH_SHA3_256 = 8,
    HBS_PREHASH_SHA3_384 = 9,
    HBS_PREHASH_SHA3_512 = 10,
    HBS_PREHASH_SHAKE128 = 11, /* 32 bytes */
    HBS_PREHASH_SHAKE256 = 12, /* 64 bytes */
    HBS_PREHASH_INTERNAL = 255 /* section 9's functions, with no prefix at all: for tests only */
} hbs_prehash;

/* Wherever one is asked for, NULL is the pure form with an empty context. */
typedef struct {
    const uint8_t *context;
    size_t context_bytes; /* at most 255 */
    hbs_prehash prehash;
} hbs_slh_mode;

/* In place of hbs_verify_begin; hbs_verify_update and hbs_verify_finish follow. */
hbs_status hbs_slh_verify_begin(hbs_verifier *verifier, const hbs_policy *policy,
                                const hbs_signed *input, const hbs_slh_mode *mode);

/* `seeds` is SK.seed || SK.prf || PK.seed. The keys, of 2n and 4n bytes, are those of section 9.1.
 */
hbs_status hbs_slh_keygen(const hbs_params *params, uint8_t *public_key, uint8_t *secret_key,
                          const uint8_t *seeds);

/* `hedge` is n fresh random bytes, or NULL for the deterministic form. The signature may overlap
 * the message. A key that does not give its own root is refused. */
hbs_status hbs_slh_sign(const hbs_params *params, uint8_t *signature, const uint8_t *secret_key,
                        const hbs_slh_mode *mode, const uint8_t *hedge, const uint8_t *message,
                        size_t length);

/* For a message that is not in memory. `feed` is called twice; each time it passes the same whole
 * message to hbs_hash_update, and returns 0. If it fails, so does signing, with HBS_ERR_STORAGE. */
typedef struct {
    int (*feed)(void *context, hbs_hash *hash);
    void *context;
} hbs_slh_message;

hbs_status hbs_slh_sign_fed(const hbs_params *params, uint8_t *signature, const uint8_t *secret_key,
                            const hbs_slh_mode *mode, const uint8_t *hedge,
                            hbs_slh_message message);

#ifdef __cplusplus
}
#endif

#endif
