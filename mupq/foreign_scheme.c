/* A scheme in pqm4's or PQClean's shape. Its API may consist of macros, hence the wrappers.
 *   MUPQ_KEM      it is a KEM
 *   MUPQ_PREFIX   what its names start with
 *   MUPQ_CONTEXT  signing and opening take a context, which is left empty
 *   MUPQ_DETACHED it has crypto_sign_verify, which is measured too */
#include <stddef.h>

#include "api.h"
#include "scheme.h"

#ifndef MUPQ_PREFIX
#define MUPQ_PREFIX
#endif
#define PASTE(prefix, name) prefix##name
#define EXPAND_AND_PASTE(prefix, name) PASTE(prefix, name)
#define PREFIXED(name) EXPAND_AND_PASTE(MUPQ_PREFIX, name)

#ifdef MUPQ_KEM

static int keypair(uint8_t *pk, uint8_t *sk)
{
    return PREFIXED(crypto_kem_keypair)(pk, sk);
}

static int encapsulate(uint8_t *ct, uint8_t *ss, uint8_t *pk)
{
    return PREFIXED(crypto_kem_enc)(ct, ss, pk);
}

static int decapsulate(uint8_t *ss, uint8_t *ct, uint8_t *sk)
{
    return PREFIXED(crypto_kem_dec)(ss, ct, sk);
}

const mupq_sizes mupq_scheme_sizes = {
    .public_key = PREFIXED(CRYPTO_PUBLICKEYBYTES),
    .secret_key = PREFIXED(CRYPTO_SECRETKEYBYTES),
    .output = PREFIXED(CRYPTO_CIPHERTEXTBYTES),
    .shared_secret = PREFIXED(CRYPTO_BYTES),
};

const measured_function mupq_scheme_functions[MUPQ_FUNCTIONS] = {
    [MUPQ_KEYPAIR] = (measured_function)keypair,
    [MUPQ_ENCAPS] = (measured_function)encapsulate,
    [MUPQ_DECAPS] = (measured_function)decapsulate,
};

#else

static int keypair(uint8_t *pk, uint8_t *sk)
{
    return PREFIXED(crypto_sign_keypair)(pk, sk);
}

static int sign_message(uint8_t *sm, size_t *smlen, uint8_t *m, size_t mlen, uint8_t *sk)
{
#ifdef MUPQ_CONTEXT
    return PREFIXED(crypto_sign)(sm, smlen, m, mlen, NULL, 0, sk);
#else
    return PREFIXED(crypto_sign)(sm, smlen, m, mlen, sk);
#endif
}

static int open_message(uint8_t *m, size_t *mlen, uint8_t *sm, size_t smlen, uint8_t *pk)
{
#ifdef MUPQ_CONTEXT
    return PREFIXED(crypto_sign_open)(m, mlen, sm, smlen, NULL, 0, pk);
#else
    return PREFIXED(crypto_sign_open)(m, mlen, sm, smlen, pk);
#endif
}

#ifdef MUPQ_DETACHED
int mupq_verify(uint8_t *sig, size_t siglen, uint8_t *m, size_t mlen, uint8_t *pk)
{
#ifdef MUPQ_CONTEXT
    return PREFIXED(crypto_sign_verify)(sig, siglen, m, mlen, NULL, 0, pk);
#else
    return PREFIXED(crypto_sign_verify)(sig, siglen, m, mlen, pk);
#endif
}
#endif

const mupq_sizes mupq_scheme_sizes = {
    .public_key = PREFIXED(CRYPTO_PUBLICKEYBYTES),
    .secret_key = PREFIXED(CRYPTO_SECRETKEYBYTES),
    .output = PREFIXED(CRYPTO_BYTES),
};

const measured_function mupq_scheme_functions[MUPQ_FUNCTIONS] = {
    [MUPQ_KEYPAIR] = (measured_function)keypair,
    [MUPQ_SIGN] = (measured_function)sign_message,
    [MUPQ_OPEN] = (measured_function)open_message,
#ifdef MUPQ_DETACHED
    [MUPQ_VERIFY] = (measured_function)mupq_verify,
#endif
};

#endif
