/* What a verifier is given. hbs/verify.h includes this, and all but hbs_claim is public. */
#ifndef HBS_CLAIM_H
#define HBS_CLAIM_H

#include "hbs/hash/haraka.h"
#include "hbs/hash/peripheral.h"

/* A public key and a signature, in the RFCs' wire format. */
typedef struct {
    const uint8_t *public_key;
    size_t public_key_bytes;
    const uint8_t *signature;
    size_t signature_bytes;
} hbs_signed;

/* SLH-DSA. With a pre-hash, the message that is passed is its digest, which the caller computes.
 * The value is the last arc of the hash's OID, 2.16.840.1.101.3.4.2.x (FIPS 205 section 10.2.2). */
typedef HBS_WIDE_ENUM{
#ifndef __GNUC__
    HBS_PREHASH_IS_WIDE = 0x7FFFFFFF,
#endif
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

/* Private: a key and a signature whose form has been checked, past any HSS header. */
typedef struct {
    const hbs_params *params;
    const uint8_t *public_key;
    const uint8_t *signature;
#if HBS_USES_HASH(HBS_HASH_HARAKA)
    hbs_haraka_constants haraka;
#endif
} hbs_claim;

#endif
