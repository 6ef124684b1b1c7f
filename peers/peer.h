/* What the glue for each scheme of a rival library provides. The functions return 0 on success.
 * hostside/hbsm4/bench/peers/ defines the PEER_ macros. */
#ifndef PEER_H
#define PEER_H

#include "heap.h"

enum { PEER_SIGNER_ALIGNMENT = 16, PEER_SIGNER_BYTES = PEER_TREES * 4 * 1024 };

/* The rival's key object. It stays open between signatures, so no call pays for loading it. */
typedef struct peer_signer peer_signer;

int peer_make_key(peer_signer *signer, peer_heap *heap, uint8_t *pk);
int peer_sign(peer_signer *signer, uint8_t *sig, const uint8_t *m, size_t mlen);

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk);

#define PEER_CHECK_SIGNER_FITS                                                                     \
    _Static_assert(sizeof(peer_signer) <= PEER_SIGNER_BYTES &&                                     \
                       _Alignof(peer_signer) <= PEER_SIGNER_ALIGNMENT,                             \
                   "the key object must fit the secret key's buffer")

#endif
