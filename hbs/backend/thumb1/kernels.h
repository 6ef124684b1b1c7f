/* SHA-256's compression (FIPS 180-4 section 6.2.2) for cores without the DSP extension, in three
 * parts. m4compact and m4small share them, and differ in how far their loops are unrolled. */
#ifndef HBS_THUMB1_KERNELS_H
#define HBS_THUMB1_KERNELS_H

#include "hbs/base/core.h"
#include "hbs/hash/registry.h"

#define hbs_thumb1_load HBS_NAME(hbs_thumb1_load)
#define hbs_thumb1_expand HBS_NAME(hbs_thumb1_expand)
#define hbs_thumb1_rounds HBS_NAME(hbs_thumb1_rounds)

#ifndef __ASSEMBLER__

#include "hbs/base/bytes.h"
#include "hbs/hash/sha2.h"

/* Reads a block at any address into w[0] to w[15]. */
void hbs_thumb1_load(uint32_t *w, const uint8_t *block);

/* Computes w[16] to w[63]. */
void hbs_thumb1_expand(uint32_t w[64]);

/* Takes the working variables at `start` through `count` rounds, a multiple of four, whose words
 * and constants begin at `w` and `k`. Then sets `out` to their sum with `state`. */
void hbs_thumb1_rounds(uint32_t out[8], const uint32_t start[8], const uint32_t *w,
                       const uint32_t *k, unsigned count, const uint32_t state[8]);

/* HBS_BACKEND_SHA256_BLOCKS. */
HBS_INLINE void hbs_thumb1_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    uint32_t w[64];
    for (; count > 0; count--, blocks += HBS_SHA256_BLOCK_BYTES) {
        hbs_thumb1_load(w, blocks);
        hbs_thumb1_expand(w);
        hbs_thumb1_rounds(state, state, w, hbs_sha256_round_constants, 64, state);
    }
    hbs_wipe(w, sizeof w);
}

#endif
#endif
