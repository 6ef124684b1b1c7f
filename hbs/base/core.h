/* What the compiler says of the core. Macros only, so that assembly files can include it. */
#ifndef HBS_CORE_H
#define HBS_CORE_H

/* The assembly is little-endian Thumb-2, with the DSP extension's UMAAL, UADD8 and PKHBT. */
#if defined(__ARM_ARCH_ISA_THUMB) && __ARM_ARCH_ISA_THUMB >= 2 && !defined(__ARM_BIG_ENDIAN)
#define HBS_CORE_HAS_THUMB2 1
#else
#define HBS_CORE_HAS_THUMB2 0
#endif
#if HBS_CORE_HAS_THUMB2 && defined(__ARM_FEATURE_DSP)
#define HBS_CORE_HAS_DSP 1
#else
#define HBS_CORE_HAS_DSP 0
#endif

/* Every little-endian Cortex-M runs ARMv6-M's instructions. The M0, M0+ and M23 have no Thumb-2. */
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && !defined(__ARM_BIG_ENDIAN)
#define HBS_CORE_IS_CORTEX_M 1
#else
#define HBS_CORE_IS_CORTEX_M 0
#endif
#define HBS_CORE_IS_THUMB1 (HBS_CORE_IS_CORTEX_M && !HBS_CORE_HAS_THUMB2)

/* With -mno-unaligned-access, firmware may trap every word that is not aligned. clang 14 has that
 * flag as its default, and no macro tells the default from the flag. */
#if defined(__arm__) && !defined(__ARM_FEATURE_UNALIGNED)
#define HBS_STRICT_ALIGNMENT 1
#else
#define HBS_STRICT_ALIGNMENT 0
#endif

#endif
