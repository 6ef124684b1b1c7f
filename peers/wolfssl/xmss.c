#include <wolfssl/wolfcrypt/wc_xmss.h>

#include "peer.h"

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk)
{
    XmssKey key;

    return wc_XmssKey_Init(&key, NULL, INVALID_DEVID) ||
           wc_XmssKey_ImportPubRaw_ex(&key, pk, PEER_PUBLIC_KEY_BYTES, PEER_LAYERS > 1) ||
           wc_XmssKey_Verify(&key, sig, siglen, m, (int)mlen);
}

#ifndef PEER_VERIFY_ONLY

/* wolfSSL wipes its copy of the secret key after each call, and reads it back for the next. */
struct peer_signer {
    XmssKey key;
    WC_RNG rng;
    byte stored[PEER_SIGNER_BYTES - 512];
};
PEER_CHECK_SIGNER_FITS;

static enum wc_XmssRc store(const byte *state, word32 length, void *context)
{
    peer_signer *signer = context;

    if (length > sizeof signer->stored) {
        return WC_XMSS_RC_WRITE_FAIL;
    }
    XMEMCPY(signer->stored, state, length);
    return WC_XMSS_RC_SAVED_TO_NV_MEMORY;
}

static enum wc_XmssRc load(byte *state, word32 length, void *context)
{
    const peer_signer *signer = context;

    XMEMCPY(state, signer->stored, length);
    return WC_XMSS_RC_READ_TO_MEMORY;
}

int peer_make_key(peer_signer *signer, peer_heap *heap, uint8_t *pk)
{
    XmssKey *key = &signer->key;
    word32 length = PEER_PUBLIC_KEY_BYTES;

    return wc_XmssKey_Init(key, heap, INVALID_DEVID) || wc_XmssKey_SetParamStr(key, PEER_NAME) ||
           wc_XmssKey_SetWriteCb(key, store) || wc_XmssKey_SetReadCb(key, load) ||
           wc_XmssKey_SetContext(key, signer) || wc_XmssKey_MakeKey(key, &signer->rng) ||
           wc_XmssKey_ExportPubRaw(key, pk, &length);
}

int peer_sign(peer_signer *signer, uint8_t *sig, const uint8_t *m, size_t mlen)
{
    word32 length = PEER_SIGNATURE_BYTES;

    return wc_XmssKey_Sign(&signer->key, sig, &length, m, (int)mlen);
}

#endif
