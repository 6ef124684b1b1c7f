/* The form of the state: plain words for Keccak-p[800], interleaved lanes for Keccak-f[1600]. */
#ifndef HBS_M4_KECCAK_LANES_H
#define HBS_M4_KECCAK_LANES_H

#include "hbs/backend/m4/interleaved.h"
#include "hbs/backend/m4/keccak/config.h"

#if HBS_M4_KECCAK_RATE && HBS_M4_KECCAK1600 && HBS_M4_LOOPED

/* As below, in less flash. */

__attribute__((noinline, unused)) static void hbs_keccak_load(uint32_t *words, const uint8_t *in,
                                                              size_t length)
{
    hbs_zero(words, length);
    hbs_interleaved_xor_bytes(words, 0, in, length);
}

HBS_INLINE void hbs_keccak_store(uint8_t *out, const uint32_t *words, size_t length)
{
    hbs_interleaved_read_bytes(words, 0, out, length);
}

#elif HBS_M4_KECCAK_RATE

/* Between bytes and the pinned set's state. `length` is a multiple of eight.
 * Not inlined, so that no secret stays in r4-r11, which the kernel saves on the stack. */

__attribute__((noinline, unused)) static void hbs_keccak_load(uint32_t *words, const uint8_t *in,
                                                              size_t length)
{
    for (size_t at = 0; at < length; at += 8) {
        hbs_word_pair pair = hbs_load_pair(in + at);
        if (HBS_M4_KECCAK1600) {
            pair = hbs_split_lane(pair);
        }
        words[at / 4] = pair.first;
        words[at / 4 + 1] = pair.second;
    }
}

__attribute__((noinline, unused)) static void hbs_keccak_store(uint8_t *out, const uint32_t *words,
                                                               size_t length)
{
    for (size_t at = 0; at < length; at += 8) {
        const hbs_word_pair pair = {words[at / 4], words[at / 4 + 1]};
        hbs_store_pair(out + at, HBS_M4_KECCAK1600 ? hbs_join_lane(pair) : pair);
    }
}

#endif

#endif
