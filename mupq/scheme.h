/* How the server sees a scheme. hostside/hbsm4/platforms/remote.py mirrors these numbers. */
#ifndef MUPQ_SCHEME_H
#define MUPQ_SCHEME_H

#include <stdint.h>

#include "measure.h"

enum {
    MUPQ_KEYPAIR,
    MUPQ_SIGN,
    MUPQ_OPEN,
    MUPQ_SIGNATURE,
    MUPQ_VERIFY,
    MUPQ_SET_INDEX,
    MUPQ_ENCAPS,
    MUPQ_DECAPS,
    MUPQ_PREPARE_ENCODING,
    MUPQ_ENCODE,
    MUPQ_FUNCTIONS
};

typedef struct {
    uint32_t public_key, secret_key;
    uint32_t output; /* a signature or a ciphertext */
    uint32_t shared_secret;
    uint32_t has_chain_kernel; /* 1 if one of our back ends walks the chains, not portable C */
} mupq_sizes;

extern const mupq_sizes mupq_scheme_sizes;

/* NULL for what the scheme lacks. */
extern const measured_function mupq_scheme_functions[MUPQ_FUNCTIONS];

#endif
