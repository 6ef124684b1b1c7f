/* The generated Keccak kernels. Words are aligned and in the state's form (lanes.h). */
#ifndef HBS_M4_KECCAK_KERNELS_H
#define HBS_M4_KECCAK_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#include "hbs/backend/m4/keccak/config.h"

/* The tables begin with the last round's constant. A kernel is given its first round's. */
extern const uint32_t HBS_M4_KERNEL(keccak1600_constants)[24][2];
extern const uint32_t HBS_M4_KERNEL(keccak800_constants)[22][1];
#define HBS_KECCAK1600_ROUNDS (HBS_M4_KERNEL(keccak1600_constants)[24 - 1])
#define HBS_KECCAK800_ROUNDS(count) (HBS_M4_KERNEL(keccak800_constants)[(count)-1])

void HBS_M4_KERNEL(keccak1600_permute)(uint32_t state[50], const uint32_t *rounds);
void HBS_M4_KERNEL(keccak800_permute)(uint32_t state[25], const uint32_t *rounds);

/* Permutes; then XORs in a block of unaligned bytes and permutes, `count` (one or more) times. */
void HBS_M4_KERNEL(keccak1600_absorb_r136)(uint32_t state[50], const uint32_t *rounds,
                                           const uint8_t *blocks, size_t count);
void HBS_M4_KERNEL(keccak800_absorb_r68)(uint32_t state[25], const uint32_t *rounds,
                                         const uint8_t *blocks, size_t count);

#if HBS_M4_KECCAK_RATE

#if HBS_M4_KECCAK1600
#define HBS_KECCAK_WIDTH 1600
#define HBS_KECCAK_ABSORB HBS_M4_KERNEL(keccak1600_absorb_r136)
#define HBS_KECCAK_ROUNDS HBS_KECCAK1600_ROUNDS
#else
#define HBS_KECCAK_WIDTH 800
#define HBS_KECCAK_ABSORB HBS_M4_KERNEL(keccak800_absorb_r68)
#define HBS_KECCAK_ROUNDS HBS_KECCAK800_ROUNDS(HBS_HASH == HBS_HASH_KECCAK800R22 ? 22 : 12)
#endif

#define HBS_KECCAK_PASTE(width, kind, rate, n)                                                     \
    HBS_M4_KERNEL(keccak##width##_##kind##_r##rate##_n##n)
#define HBS_KECCAK_NAME(width, kind, rate, n) HBS_KECCAK_PASTE(width, kind, rate, n)

#if HBS_M4_KECCAK_LMS
#define HBS_KECCAK_STEPS HBS_KECCAK_NAME(HBS_KECCAK_WIDTH, lms_chain, HBS_M4_KECCAK_RATE, HBS_N)
#elif HBS_M4_KECCAK_SLH
#define HBS_KECCAK_STEPS HBS_KECCAK_NAME(1600, slh_chain, 136, HBS_N)
#define HBS_KECCAK_NODE HBS_KECCAK_NAME(1600, slh_node, 136, HBS_N)
/* Replaces the first of two children by their parent. `prefix` is PK.seed || ADRS. */
void HBS_KECCAK_NODE(uint32_t children[2 * HBS_N / 4], const uint32_t *prefix,
                     const uint32_t *rounds);
#elif HBS_M4_KECCAK_ROBUST
#define HBS_KECCAK_STEPS HBS_KECCAK_NAME(HBS_KECCAK_WIDTH, robust_chain, HBS_M4_KECCAK_RATE, HBS_N)
#else
#define HBS_KECCAK_STEPS HBS_KECCAK_NAME(HBS_KECCAK_WIDTH, simple_chain, HBS_M4_KECCAK_RATE, HBS_N)
#endif

/* The pinned set's chain. Makes step `from`, and goes on until the step number, which is a byte
 * that wraps, reaches `to`. `prefix` is the state once the sponge has absorbed what precedes the
 * value (ROBUST: the PRF's whole input), with zero for the step number and for keyAndMask. */
void HBS_KECCAK_STEPS(uint32_t value[HBS_N / 4], const uint32_t *prefix, uint8_t from, uint8_t to,
                      const uint32_t *rounds);

#endif

#endif
