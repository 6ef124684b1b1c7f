/* SLH-DSA (FIPS 205) with a context and with pre-hashing, and its research relatives. These are
 * stateless: signing leaves the key alone. hbs/verify.h and the sign API use the pure form with an
 * empty context. In a build for one set, `params` is ignored and may be NULL. hbs/scheme/claim.h
 * defines hbs_slh_mode. */
#ifndef HBS_SLHDSA_H
#define HBS_SLHDSA_H

#include "hbs/verify.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In place of hbs_verify_begin; hbs_verify_update and hbs_verify_finish follow. */
hbs_status hbs_slh_verify_begin(hbs_verifier *verifier, const hbs_policy *policy,
                                const hbs_signed *input, const hbs_slh_mode *mode)
    HBS_GUARDED(hbs_slh_verify_begin, HBS_VERIFIER_SWITCHES);

/* In place of hbs_verify_from. To harden it, call it from a check for hbs_verdict_of. */
hbs_status hbs_slh_verify_from(const hbs_policy *policy, const uint8_t *public_key,
                               size_t public_key_bytes, const hbs_source *signature,
                               const hbs_source *message, const hbs_slh_mode *mode);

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
