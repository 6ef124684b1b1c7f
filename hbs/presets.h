/* Generated from the Python package by `make presets`. */
#ifndef HBS_PRESETS_H
#define HBS_PRESETS_H

#define HBS_VERSION "0.2.0"
#define HBS_VERSION_MAJOR 0
#define HBS_VERSION_MINOR 2
#define HBS_VERSION_PATCH 0

#define HBS_IMPL_REF 1 /* Portable C, as plain as the RFC. */
#define HBS_IMPL_M4 2 /* Fused Cortex-M4 kernels. */
#define HBS_IMPL_XKCP 3 /* ref over XKCP's ARMv7-M permutations. */
#define HBS_IMPL_M4FASTSIGN 4 /* m4, with tree nodes kept in the secret key. */
#define HBS_IMPL_M4SMALL 5 /* The least flash and RAM. */
#define HBS_IMPL_X86 6 /* The PC's SHA and vector instructions. */
#define HBS_IMPL_M4COMPACT 7 /* Loops for a 1 KiB instruction cache. */
#define HBS_IMPL_M4COMPACTSIGN 8 /* m4compact, with tree nodes kept in the secret key. */

/* What HBS_IMPL chooses. */
#define HBS_PORTABLE_KERNELS (HBS_IMPL == HBS_IMPL_REF)
#define HBS_M4_KERNELS (HBS_IMPL == HBS_IMPL_M4 || HBS_IMPL == HBS_IMPL_M4FASTSIGN)
#define HBS_COMPACT_KERNELS (HBS_IMPL == HBS_IMPL_M4COMPACT || HBS_IMPL == HBS_IMPL_M4COMPACTSIGN)
#define HBS_SMALL_KERNELS (HBS_IMPL == HBS_IMPL_M4SMALL)
#define HBS_XKCP_KERNELS (HBS_IMPL == HBS_IMPL_XKCP)
#define HBS_X86_KERNELS (HBS_IMPL == HBS_IMPL_X86)
#define HBS_IMPL_CACHES_TREES (HBS_IMPL == HBS_IMPL_M4FASTSIGN || HBS_IMPL == HBS_IMPL_M4COMPACTSIGN)
#define HBS_IMPL_IS_KNOWN (HBS_IMPL >= 1 && HBS_IMPL <= 8)

#endif
