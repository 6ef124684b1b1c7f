/* Stops a build whose code would not assemble for its core, or would fault on it. The library's C
 * and assembly files read this header, and a caller's do not. */
#ifndef HBS_CORE_CHECK_H
#define HBS_CORE_CHECK_H

#include "hbs/base/core.h"
#include "hbs/config.h"

/* ARMv4T is what compilers build for when no core is named. It links with Cortex-M code. */
#if defined(__ARM_ARCH_4T__) && !defined(HBS_ALLOW_ARMV4T)
#error "No core is named: give the library's C and assembly files your -mcpu and -mthumb. \
In CMake, link its target to the one with those flags. For a real ARM7, define HBS_ALLOW_ARMV4T."

#elif HBS_M4_KERNELS && !HBS_CORE_HAS_DSP
#error "m4 and m4fastsign need a little-endian Cortex-M4, M7, or M33 with DSP: \
check -mcpu, or use m4small or m4compact, which run on every Cortex-M."

#elif HBS_COMPACT_KERNELS && !HBS_CORE_HAS_DSP && !HBS_CORE_IS_CORTEX_M
#error "m4compact needs a little-endian Cortex-M: check -mcpu, or use m4small or ref."

#elif HBS_XKCP_KERNELS && !HBS_CORE_HAS_THUMB2
#error "xkcp needs a little-endian Cortex-M3 or later: check -mcpu, or use m4small or ref."

#elif ((HBS_COMPACT_KERNELS && HBS_CORE_HAS_DSP) || HBS_XKCP_KERNELS) && HBS_STRICT_ALIGNMENT
#error "m4compact and xkcp read unaligned words: add -munaligned-access, which clang may need \
to be told. If your firmware traps such reads, use m4 or m4small."
#endif

#endif
