/* The Gimli kernels of gimli.S and looped.S. A state is twelve plain words; other buffers may be
 * unaligned. Each kernel wipes the secrets that it spills, and the scratch registers. */
#ifndef HBS_M4_GIMLI_KERNELS_H
#define HBS_M4_GIMLI_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#include "hbs/backend/m4/builds.h"

void HBS_M4_KERNEL(gimli_permute)(uint32_t *state);
void HBS_M4_KERNEL(gimli_absorb)(uint32_t *state, const uint8_t *blocks, size_t count, size_t rate);

/* As hbs/backend/m4/sponge/backend.h describes it. */
void HBS_M4_KERNEL(gimli_digest)(uint8_t *out, const uint32_t *state, const uint8_t *blocks,
                                 size_t count);

/* Chains of steps >= 1 on a 32-byte value, from the states of hbs/backend/m4/sponge/saved_states.h.
 * `position` is the chain's number * 256 + the first step's number, which counts modulo 256.
 * LMS reads its first value from `source`, so that no seed passes through the registers of C. */
void HBS_M4_KERNEL(gimli_lms_chain_n32)(uint8_t *value, const uint32_t *state, uint32_t position,
                                        uint32_t steps, uint32_t leaf, const uint8_t *source);
void HBS_M4_KERNEL(gimli_simple_chain_n32)(uint8_t *value, const uint32_t *state, uint32_t position,
                                           uint32_t steps, uint32_t leaf);
void HBS_M4_KERNEL(gimli_robust_chain_n32)(uint8_t *value, const uint32_t *state, uint32_t position,
                                           uint32_t steps, uint32_t leaf, const uint32_t *f_state);

#endif
