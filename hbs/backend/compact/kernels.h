/* SHA-256 in loops that fit a 1 KiB instruction cache. All kernels share one compression function
 * (core.S). They follow the AAPCS and use no FPU.
 * On a core without the DSP extension, without_dsp.c defines the same functions.
 *
 * Words are aligned and in SHA-256's own form: word i holds bytes 4i to 4i+3, big-endian. */
#ifndef HBS_COMPACT_KERNELS_H
#define HBS_COMPACT_KERNELS_H

#include "hbs/base/core.h"
#include "hbs/hash/registry.h"

/* Which kernels a build holds. Chains are fused only for a pinned set. */
#define HBS_COMPACT_SHA256 (HBS_COMPACT_KERNELS && HBS_USES_HASH(HBS_HASH_SHA256))
#define HBS_COMPACT_SHA512                                                                         \
    (HBS_COMPACT_KERNELS && HBS_CORE_HAS_DSP && HBS_USES_HASH(HBS_HASH_SHA512))
#ifdef HBS_RUNTIME_PARAMS
#define HBS_COMPACT_FUSES(construction, n) 0
#else
#define HBS_COMPACT_FUSES(construction, n)                                                         \
    (HBS_COMPACT_SHA256 && HBS_CONSTRUCTION == (construction) && HBS_N == (n))
#endif
#define HBS_COMPACT_WALK                                                                           \
    (HBS_COMPACT_FUSES(HBS_CONSTRUCTION_NONE, 16) ||                                               \
     HBS_COMPACT_FUSES(HBS_CONSTRUCTION_NONE, 24) || HBS_COMPACT_FUSES(HBS_CONSTRUCTION_NONE, 32))
#define HBS_COMPACT_LMS (HBS_COMPACT_WALK && HBS_USES_LMS)
#define HBS_COMPACT_SLH (HBS_COMPACT_WALK && HBS_USES_SLH)
/* With a larger n, H is over SHA-512. */
#define HBS_COMPACT_SLH_NODE (HBS_COMPACT_SLH && HBS_N == 16)
#define HBS_COMPACT_ROBUST                                                                         \
    (HBS_COMPACT_FUSES(HBS_CONSTRUCTION_ROBUST, 24) ||                                             \
     HBS_COMPACT_FUSES(HBS_CONSTRUCTION_ROBUST, 32))
#define HBS_COMPACT_SIMPLE                                                                         \
    (HBS_COMPACT_FUSES(HBS_CONSTRUCTION_SIMPLE, 32) ||                                             \
     HBS_COMPACT_FUSES(HBS_CONSTRUCTION_SIMPLEPRE, 32))
#define HBS_COMPACT_XMSS (HBS_COMPACT_ROBUST || HBS_COMPACT_SIMPLE)

/* The layout of hbs_compact_work. */
#define HBS_COMPACT_CONSTANTS 256
#define HBS_COMPACT_WORK_BYTES 512

/* The code depends on the build's set, so two libraries in one image must not share it. */
#define hbs_compact_load_constants HBS_NAME(hbs_compact_load_constants)
#define hbs_compact_mix HBS_NAME(hbs_compact_mix)
#define hbs_compact_rounds HBS_NAME(hbs_compact_rounds)
#define hbs_compact_blocks HBS_NAME(hbs_compact_blocks)
#define hbs_compact_walk HBS_NAME(hbs_compact_walk)
#define hbs_compact_begin HBS_NAME(hbs_compact_begin)
#define hbs_compact_compress HBS_NAME(hbs_compact_compress)
#define hbs_compact_resume HBS_NAME(hbs_compact_resume)
#define hbs_compact_repeat HBS_NAME(hbs_compact_repeat)
#define hbs_compact_four_rounds HBS_NAME(hbs_compact_four_rounds)

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

/* Where a block is compressed. The block is w[0] to w[15], and a compression leaves it as it is.
 * The round constants are copied here because they are twice the size of an STM32F4's data cache,
 * and because words in RAM load in one run with the schedule. */
#if HBS_CORE_HAS_DSP
typedef struct {
    uint32_t w[64], k[64];
} hbs_compact_work;

_Static_assert(offsetof(hbs_compact_work, k) == HBS_COMPACT_CONSTANTS &&
                   sizeof(hbs_compact_work) == HBS_COMPACT_WORK_BYTES,
               "the assembly has the wrong layout of hbs_compact_work");
#else
typedef struct {
    uint32_t w[64];
} hbs_compact_work;
#endif

/* The working variables after a block's first rounds, which need only its first words. */
typedef struct {
    uint32_t quads; /* the number of rounds, over four: at most 3 */
    uint32_t variables[8];
} hbs_compact_ahead;

/* HBS_BACKEND_SHA256_BLOCKS. In a build that signs, it wipes its stack. 568 bytes of stack. */
void hbs_compact_blocks(uint32_t state[8], const uint8_t *blocks, size_t count);

/* LMS and SLH-DSA: hashes the n bytes at `in` `steps` times, at least once. `state` is the hash's
 * state before the block. The caller writes the 22 (SLH-DSA) or 23 (LMS) bytes in front of the
 * value into work->w. The last of them is the position, which grows by one, modulo 256, with each
 * step. Only work->w is left with secrets. `out` may be `in`. 88 bytes of stack. */
void hbs_compact_walk(hbs_compact_work *work, uint8_t *out, const uint8_t *in, unsigned steps,
                      const uint32_t state[8]);

/* Single blocks, for XMSS and nodes. None wipes anything, and none takes more than 52 bytes of
 * stack. `begin` fills work->k. The next three set `out` to `state` with the block compressed into
 * it; `out` may be `state` or part of the block. `resume` skips the rounds that `ahead` has been
 * through, and `repeat` takes the schedule that the last compression left. */
void hbs_compact_begin(hbs_compact_work *work);
void hbs_compact_compress(uint32_t out[8], const uint32_t state[8], hbs_compact_work *work);
void hbs_compact_resume(uint32_t out[8], const uint32_t state[8], hbs_compact_work *work,
                        const hbs_compact_ahead *ahead);
void hbs_compact_repeat(uint32_t out[8], const uint32_t state[8], const hbs_compact_work *work);

/* Takes `ahead` through the block's next four rounds. */
void hbs_compact_four_rounds(hbs_compact_ahead *ahead, hbs_compact_work *work);

#endif
#endif
