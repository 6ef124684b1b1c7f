"""The names under which records hold what is no build of our library."""

WOLFSSL, WOLFSSL_SMALL, WOLFSSL_ASSEMBLY = "wolfssl", "wolfssl-small", "wolfssl-asm"
WOLFSSL_BUILDS = (WOLFSSL, WOLFSSL_SMALL, WOLFSSL_ASSEMBLY)
LIBOQS = "liboqs"
BUILDS = (*WOLFSSL_BUILDS, LIBOQS)

# The classical baseline. It is no `Variant`, since the library has no code for it.
ECDSA = "ecdsa-p256"
ECDSA_SIGNATURE_BYTES = 64  # r and s
ECDSA_PUBLIC_KEY_BYTES = 65  # an uncompressed point
