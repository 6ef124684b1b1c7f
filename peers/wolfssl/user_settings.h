/* wolfSSL's settings: one parameter set, as fast as it goes or, with PEER_SMALL, as small.
 * docs/peers.md names the options that are slower or larger. */
#ifndef PEER_USER_SETTINGS_H
#define PEER_USER_SETTINGS_H

/* Bare metal, and no algorithm that the set does not need. */
#define WOLFCRYPT_ONLY
#define SINGLE_THREADED
#define NO_FILESYSTEM
#define NO_WRITEV
#define WOLFSSL_NO_SOCK
#define NO_ERROR_STRINGS
#define NO_AES
#define NO_CERTS
#define NO_DES3
#define NO_DH
#define NO_DSA
#define NO_MD4
#define NO_MD5
#define NO_PWDBASED
#define NO_RC4
#define NO_RSA
#define NO_SHA
#define WC_NO_HASHDRBG
#define CUSTOM_RAND_GENERATE_BLOCK randombytes

#define XMALLOC_OVERRIDE
#define XMALLOC(size, heap, type) peer_allocate(heap, size)
#define XFREE(block, heap, type) peer_free(heap, block)
#define XREALLOC(block, size, heap, type) NULL
#ifndef __ASSEMBLER__
#include "heap.h"
#ifdef PEER_SMALL
#include "compact.h"
#endif
#endif

#if defined(PEER_SHA512)
#define WOLFSSL_SHA512
#define WOLFSSL_NOSHA512_224
#define WOLFSSL_NOSHA512_256
#elif defined(PEER_SHAKE128)
#define WOLFSSL_SHA3
#define WOLFSSL_SHAKE128
#elif defined(PEER_SHAKE256)
#define WOLFSSL_SHA3
#define WOLFSSL_SHAKE256
#endif
#define WOLFSSL_NOSHA3_224
#define WOLFSSL_NOSHA3_256
#define WOLFSSL_NOSHA3_384
#define WOLFSSL_NOSHA3_512

/* GCC makes faster code of wolfSSL's SHA-2 in C than its assembly is; not so of its Keccak. */
#if defined(PEER_SMALL)
#define USE_SLOW_SHA256
#define USE_SLOW_SHA512
#define WOLFSSL_SHA3_SMALL
#elif __ARM_ARCH_ISA_THUMB >= 2 &&                                                                 \
    (defined(PEER_ALL_ASSEMBLY) || defined(PEER_SHAKE128) || defined(PEER_SHAKE256))
#define WOLFSSL_ARMASM
#define WOLFSSL_ARMASM_THUMB2
#define WOLFSSL_ARMASM_NO_HW_CRYPTO
#define WOLFSSL_ARMASM_NO_NEON
#define WOLFSSL_ARM_ARCH 7
#else
#define SHA256_MANY_REGISTERS
#define WOLFSSL_SHA256_ALT_CH_MAJ
#endif

#ifdef PEER_LMS
#define WOLFSSL_HAVE_LMS
#define WOLFSSL_LMS_MAX_LEVELS PEER_LAYERS
#define WOLFSSL_LMS_MAX_HEIGHT PEER_HEIGHT
#if PEER_N == 24
#define WOLFSSL_LMS_SHA256_192
#define WOLFSSL_NO_LMS_SHAKE256_256
#endif
#if PEER_N == 24 || defined(PEER_SHAKE256)
#define WOLFSSL_NO_LMS_SHA256_256
#endif
#ifdef PEER_SHAKE256
#define WOLFSSL_LMS_SHAKE256
#endif
#ifdef PEER_SMALL
#define WOLFSSL_WC_LMS_SMALL
#define WC_LMS_FULL_HASH
#else
#define WOLFSSL_LMS_LARGE_CACHES
#endif
#endif

#ifdef PEER_XMSS
#define WOLFSSL_HAVE_XMSS
#define WOLFSSL_XMSS_MIN_HEIGHT (PEER_LAYERS * PEER_HEIGHT)
#define WOLFSSL_XMSS_MAX_HEIGHT (PEER_LAYERS * PEER_HEIGHT)
#define WOLFSSL_WC_XMSS_MIN_HASH_SIZE (8 * PEER_N)
#define WOLFSSL_WC_XMSS_MAX_HASH_SIZE (8 * PEER_N)
#ifndef PEER_SHA256
#define WOLFSSL_WC_XMSS_NO_SHA256
#endif
#ifdef PEER_SMALL
#define WOLFSSL_WC_XMSS_SMALL
#endif
#endif

/* The other sets are left out on the command line. */
#ifdef PEER_SLHDSA
#define WOLFSSL_HAVE_SLHDSA
#ifdef PEER_SHA256
#define WOLFSSL_SLHDSA_SHA2
#define WOLFSSL_SLHDSA_NO_SHAKE
/* Its key object has room for all three hashes. */
#define WOLFSSL_SHA512
#define WOLFSSL_NOSHA512_224
#define WOLFSSL_NOSHA512_256
#define WOLFSSL_SHA3
#define WOLFSSL_SHAKE256
#endif
#ifdef PEER_SMALL
#define WOLFSSL_WC_SLHDSA_SMALL
#define WOLFSSL_WC_SLHDSA_SMALL_MEM
#endif
#endif

#ifdef PEER_ECDSA
#define HAVE_ECC
#define ECC_USER_CURVES /* P-256 alone */
#define ECC_TIMING_RESISTANT
#define NO_ASN
#define NO_ECC_DHE
#define WOLFSSL_PUBLIC_MP
#define WOLFSSL_SP_MATH
#define WOLFSSL_HAVE_SP_ECC
#define WOLFSSL_SP_ASM
#if __ARM_ARCH_ISA_THUMB >= 2
#define WOLFSSL_SP_ARM_CORTEX_M_ASM
#else
#define WOLFSSL_SP_ARM_THUMB_ASM
#endif
#define WOLFSSL_SP_NO_MALLOC
#ifdef __ARM_FEATURE_IDIV
#define WOLFSSL_SP_USE_UDIV
#endif
#define WC_NO_CACHE_RESISTANT /* the core has no data cache */
#ifdef PEER_SMALL
#define WOLFSSL_SP_SMALL
#endif
#endif

#ifdef PEER_VERIFY_ONLY
#define WOLFSSL_LMS_VERIFY_ONLY
#define WOLFSSL_XMSS_VERIFY_ONLY
#define WOLFSSL_SLHDSA_VERIFY_ONLY
#define NO_ECC_SIGN
#endif

#endif
