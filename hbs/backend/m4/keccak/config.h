/* Which Keccak kernels a build holds. Macros only, so that assembly files can include it. */
#ifndef HBS_M4_KECCAK_CONFIG_H
#define HBS_M4_KECCAK_CONFIG_H

#include "hbs/backend/m4/builds.h"

#define HBS_M4_KECCAK1600 (HBS_M4_SPONGES && HBS_USES_KECCAK1600)
#define HBS_M4_KECCAK800                                                                           \
    (HBS_M4_SPONGES &&                                                                             \
     (HBS_USES_HASH(HBS_HASH_KECCAK800R22) || HBS_USES_HASH(HBS_HASH_KECCAK800R12)))

/* The rate in bytes, if a fused chain exists for the pinned set; otherwise 0. */
#if defined(HBS_RUNTIME_PARAMS) || !HBS_M4_SPONGES
#define HBS_M4_KECCAK_RATE 0
#elif HBS_HASH == HBS_HASH_SHAKE256 && (HBS_N == 32 || HBS_N == 24 || HBS_USES_SLH)
#define HBS_M4_KECCAK_RATE 136
#elif HBS_HASH == HBS_HASH_SHAKE128 && HBS_N == 32 && HBS_CONSTRUCTION == HBS_CONSTRUCTION_ROBUST
#define HBS_M4_KECCAK_RATE 168
#elif HBS_M4_KECCAK800 && HBS_N == 32 && HBS_CONSTRUCTION == HBS_CONSTRUCTION_SIMPLEPRE
#define HBS_M4_KECCAK_RATE 64
#elif HBS_M4_KECCAK800 && HBS_N == 32
#define HBS_M4_KECCAK_RATE 68
#else
#define HBS_M4_KECCAK_RATE 0
#endif

#define HBS_M4_KECCAK_ABSORB                                                                       \
    (HBS_M4_KERNELS && (HBS_M4_KECCAK_RATE == 136 || HBS_M4_KECCAK_RATE == 68))
#define HBS_M4_KECCAK_LMS (HBS_M4_KECCAK_RATE && HBS_USES_LMS)
#define HBS_M4_KECCAK_SLH (HBS_M4_KECCAK_RATE == 136 && HBS_USES_SLH)
#define HBS_M4_KECCAK_XMSS (HBS_M4_KECCAK_RATE && HBS_USES_XMSS)
#define HBS_M4_KECCAK_ROBUST (HBS_M4_KECCAK_XMSS && HBS_USES_CONSTRUCTION(HBS_CONSTRUCTION_ROBUST))
#define HBS_M4_KECCAK_SIMPLE (HBS_M4_KECCAK_XMSS && !HBS_M4_KECCAK_ROBUST)

#endif
