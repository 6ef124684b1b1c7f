/* The sponges of this folder serve two builds. m4 has unrolled kernels. m4compact has looped ones,
 * each family's looped*.S, with the same prototypes. Macros only, for assembly too. */
#ifndef HBS_M4_BUILDS_H
#define HBS_M4_BUILDS_H

#include "hbs/base/core.h"
#include "hbs/hash/registry.h"

#define HBS_M4_LOOPED (HBS_COMPACT_KERNELS && HBS_CORE_HAS_DSP)
#define HBS_M4_SPONGES (HBS_M4_KERNELS || HBS_M4_LOOPED)

/* A looped file's code depends on the build's set, so two libraries must not share it. */
#if HBS_M4_LOOPED
#define HBS_M4_KERNEL(name) HBS_NAME(hbs_looped_##name)
#else
#define HBS_M4_KERNEL(name) hbs_m4_##name
#endif

#endif
