/* The functions of kernels.h on a core without the DSP extension. */
#include "hbs/hash/sha2.h"

#if HBS_COMPACT_KERNELS
#if HBS_COMPACT_SHA256 && !HBS_CORE_HAS_DSP

#include "hbs/backend/thumb1/kernels.h"

#define CONSTANTS hbs_sha256_round_constants

void hbs_compact_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    hbs_thumb1_blocks(state, blocks, count);
}

#if HBS_COMPACT_WALK || HBS_COMPACT_XMSS

#include "hbs/backend/compact/words.h"

static const uint32_t nothing_to_add[STATE_WORDS];

void hbs_compact_begin(hbs_compact_work *work)
{
    (void)work;
}

void hbs_compact_repeat(uint32_t out[8], const uint32_t state[8], const hbs_compact_work *work)
{
    hbs_thumb1_rounds(out, state, work->w, CONSTANTS, 64, state);
}

void hbs_compact_compress(uint32_t out[8], const uint32_t state[8], hbs_compact_work *work)
{
    hbs_thumb1_expand(work->w);
    hbs_thumb1_rounds(out, state, work->w, CONSTANTS, 64, state);
}

void hbs_compact_resume(uint32_t out[8], const uint32_t state[8], hbs_compact_work *work,
                        const hbs_compact_ahead *ahead)
{
    const unsigned done = 4 * ahead->quads;
    hbs_thumb1_expand(work->w);
    hbs_thumb1_rounds(out, ahead->variables, work->w + done, CONSTANTS + done, 64 - done, state);
}

void hbs_compact_four_rounds(hbs_compact_ahead *ahead, hbs_compact_work *work)
{
    const unsigned done = 4 * ahead->quads++;
    hbs_thumb1_rounds(ahead->variables, ahead->variables, work->w + done, CONSTANTS + done, 4,
                      nothing_to_add);
}

#endif
#if HBS_COMPACT_WALK

/* The value starts in word 5, below the position's byte. */
enum {
    SHARED_WORD = 5,
    SHARED_BITS = HBS_USES_LMS ? 8 : 16,
    POSITION_MASK = 0xFF << SHARED_BITS,
    MESSAGE_BYTES = HBS_N + (HBS_USES_LMS ? 23 : HBS_SHA256_BLOCK_BYTES + 22)
};

static HBS_NOINLINE void walk(uint32_t *w, uint8_t *out, const uint8_t *in, unsigned steps,
                              const uint32_t *state)
{
    uint32_t value[STATE_WORDS];
    uint32_t ahead[STATE_WORDS];
    uint32_t head = w[SHARED_WORD];
    hbs_thumb1_rounds(ahead, state, w, CONSTANTS, 4, nothing_to_add);
    load_words(value, in, VALUE_WORDS);
    for (size_t i = SHARED_WORD + VALUE_WORDS + 1; i < BLOCK_WORDS - 1; i++) {
        ((volatile uint32_t *)w)[i] = 0; /* volatile, or this becomes a call of memset */
    }
    w[BLOCK_WORDS - 1] = 8 * MESSAGE_BYTES;
    do {
        uint32_t carry = head;
        UNROLLED
        for (size_t i = 0; i < VALUE_WORDS; i++) {
            const uint32_t word = value[i];
            w[SHARED_WORD + i] = carry | word >> (32 - SHARED_BITS);
            carry = word << SHARED_BITS;
        }
        w[SHARED_WORD + VALUE_WORDS] = carry | 1U << (SHARED_BITS - 1);
        hbs_thumb1_expand(w);
        hbs_thumb1_rounds(value, ahead, w + 4, CONSTANTS + 4, 60, state);
        head ^= (head ^ (head + (1U << SHARED_BITS))) & POSITION_MASK;
    } while (--steps > 0);
    store_value(out, value);
}

/* Reaches the arrays of `walk`, and the registers that it and the kernels have saved. */
static HBS_NOINLINE void wipe_dead_stack(void)
{
    uint32_t dead[64];
    hbs_wipe(dead, sizeof dead);
}

void hbs_compact_walk(hbs_compact_work *work, uint8_t *out, const uint8_t *in, unsigned steps,
                      const uint32_t state[8])
{
    walk(work->w, out, in, steps, state);
    if (HBS_SIGNS) {
        wipe_dead_stack();
        __asm__ volatile(""); /* no tail call, which would wipe from higher up */
    }
}

#endif
#endif
#endif
