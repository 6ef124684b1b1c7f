/* Moving words in and out of a block. m4compact is compiled for size, but this code lies between
 * any two compressions, so it is unrolled and makes no calls. */
#ifndef HBS_COMPACT_WORDS_H
#define HBS_COMPACT_WORDS_H

#include "hbs/base/bytes.h"

enum { BLOCK_WORDS = 16, STATE_WORDS = 8, VALUE_WORDS = HBS_N / 4 };

#define UNROLLED _Pragma("GCC unroll 16")

#if HBS_STRICT_ALIGNMENT
static inline void load_words(uint32_t *words, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        words[i] = hbs_load_be32(bytes + 4 * i);
    }
}

static inline void store_value(uint8_t *bytes, const uint32_t *words)
{
    for (size_t i = 0; i < VALUE_WORDS; i++) {
        hbs_store_be32(bytes + 4 * i, words[i]);
    }
}
#else
HBS_INLINE void load_words(uint32_t *words, const uint8_t *bytes, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        uint32_t swapped = 0;
        __builtin_memcpy(&swapped, bytes + 4 * i, sizeof swapped);
        words[i] = __builtin_bswap32(swapped);
    }
}

static inline void store_value(uint8_t *bytes, const uint32_t *words)
{
    UNROLLED
    for (size_t i = 0; i < VALUE_WORDS; i++) {
        const uint32_t swapped = __builtin_bswap32(words[i]);
        __builtin_memcpy(bytes + 4 * i, &swapped, sizeof swapped);
    }
}
#endif

#endif
