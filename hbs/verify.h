/* Verification, in one call or with the message in pieces. Needs no heap and no random source. */
#ifndef HBS_VERIFY_H
#define HBS_VERIFY_H

#include "hbs/hash/haraka.h"
#include "hbs/hash/hash.h"
#include "hbs/status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the verifier accepts. A build for one set (with api.h) accepts that set alone, ignores
 * `sets`, and takes NULL for the whole policy. A build with HBS_RUNTIME_PARAMS accepts those
 * listed; hbs/standard_sets.h has them. XMSS and XMSS^MT share OIDs, so a key can match a set of
 * each. SLH-DSA keys name no set: the first whose lengths fit is taken. */
typedef struct {
    const hbs_params *sets;
    size_t count;
    bool bare_lms; /* LMS keys and signatures come without HSS's four leading bytes */
} hbs_policy;

/* A public key and a signature, in the RFCs' wire format. */
typedef struct {
    const uint8_t *public_key;
    size_t public_key_bytes;
    const uint8_t *signature;
    size_t signature_bytes;
} hbs_signed;

hbs_status hbs_verify(const hbs_policy *policy, const hbs_signed *input, const uint8_t *message,
                      size_t length);

/* Private: a key and a signature whose form has been checked, past any HSS header. */
typedef struct {
    const hbs_params *params;
    const uint8_t *public_key;
    const uint8_t *signature;
#if HBS_USES_HASH(HBS_HASH_HARAKA)
    hbs_haraka_constants haraka;
#endif
} hbs_claim;

typedef struct { /* private */
    hbs_claim claim;
    hbs_hash message;
} hbs_verifier;

/* The set, the key and the signature must stay in place, unchanged, until `finish` returns; they
 * may be in flash. Pieces have any size. Only HBS_OK from `finish` means that the message is
 * signed: after a failed `begin`, `update` does nothing and `finish` fails. */
hbs_status hbs_verify_begin(hbs_verifier *verifier, const hbs_policy *policy,
                            const hbs_signed *input);
void hbs_verify_update(hbs_verifier *verifier, const uint8_t *piece, size_t length);
hbs_status hbs_verify_finish(hbs_verifier *verifier);

#ifdef __cplusplus
}
#endif

#endif
