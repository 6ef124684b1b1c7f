/* The three parts of hbs/backend/thumb1/kernels.h on a Cortex-M3, or an M33 without DSP. There,
 * rotations are free, and the compiler's code is faster than ARMv6-M's. */
#include "hbs/hash/sha2.h"

#if HBS_COMPACT_KERNELS
#if HBS_COMPACT_SHA256 && HBS_CORE_HAS_THUMB2 && !HBS_CORE_HAS_DSP

#include "hbs/backend/thumb1/kernels.h"

HBS_INLINE uint32_t rotr(uint32_t x, unsigned count)
{
    return x >> count | x << (32 - count);
}

void hbs_thumb1_load(uint32_t *w, const uint8_t *block)
{
    for (size_t t = 0; t < 16; t++) {
        w[t] = hbs_load_be32(block + 4 * t);
    }
}

void hbs_thumb1_expand(uint32_t w[64])
{
    for (uint32_t *word = w + 16; word < w + 64; word++) {
        const uint32_t x = word[-15];
        const uint32_t y = word[-2];
        *word = word[-16] + (rotr(x, 7) ^ rotr(x, 18) ^ x >> 3) + word[-7] +
                (rotr(y, 17) ^ rotr(y, 19) ^ y >> 10);
    }
}

void hbs_thumb1_rounds(uint32_t out[8], const uint32_t start[8], const uint32_t *w,
                       const uint32_t *k, unsigned count, const uint32_t state[8])
{
    /* a to d, and e to h. After four rounds, each is back in its place. */
    uint32_t x[4] = {start[0], start[1], start[2], start[3]};
    uint32_t y[4] = {start[4], start[5], start[6], start[7]};
    for (const uint32_t *end = w + count; w < end;) {
#pragma GCC unroll 4
        for (unsigned i = 4; i > 0; i--) {
            const uint32_t a = x[i % 4];
            const uint32_t b = x[(i + 1) % 4];
            const uint32_t e = y[i % 4];
            const uint32_t g = y[(i + 2) % 4];
            const uint32_t t1 = y[i - 1] + *w++ + *k++ + (g ^ (e & (y[(i + 1) % 4] ^ g))) +
                                rotr(e ^ rotr(e, 5) ^ rotr(e, 19), 6);
            y[i - 1] = x[i - 1] + t1;
            x[i - 1] = t1 + rotr(a ^ rotr(a, 11) ^ rotr(a, 20), 2) +
                       (b ^ ((a ^ b) & (b ^ x[(i + 2) % 4])));
        }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        out[i] = state[i] + x[i];
        out[i + 4] = state[i + 4] + y[i];
    }
}

#endif
#endif
