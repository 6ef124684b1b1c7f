/* The permutations, as the streaming sponge takes them. */
#include "hbs/backend/m4/keccak/kernels.h"
#include "hbs/hash/sponge.h"

#if HBS_M4_KECCAK_ABSORB
static void absorb_blocks(uint32_t *state, const uint8_t *blocks, size_t count, size_t rate)
{
    const hbs_permutation *own = hbs_sponge_kind_of(NULL)->permutation;
    for (; count > 0; count--, blocks += rate) {
        own->xor_bytes(state, 0, blocks, rate);
        if (count > 1 && rate == HBS_M4_KECCAK_RATE) {
            HBS_KECCAK_ABSORB(state, HBS_KECCAK_ROUNDS, blocks + rate, count - 1);
            return;
        }
        own->permute(state);
    }
}
#define ABSORB_BLOCKS absorb_blocks
#else
#define ABSORB_BLOCKS NULL
#endif

#if HBS_M4_KECCAK1600

#include "hbs/backend/m4/interleaved.h"

static void permute_1600(uint32_t *state)
{
    HBS_M4_KERNEL(keccak1600_permute)(state, HBS_KECCAK1600_ROUNDS);
}

const hbs_permutation HBS_BACKEND_KECCAK1600 = {permute_1600, hbs_interleaved_xor_bytes,
                                                hbs_interleaved_read_bytes, ABSORB_BLOCKS};

#endif

#if HBS_M4_KECCAK800 && HBS_USES_HASH(HBS_HASH_KECCAK800R22)
static void permute_22(uint32_t *state)
{
    HBS_M4_KERNEL(keccak800_permute)(state, HBS_KECCAK800_ROUNDS(22));
}

const hbs_permutation HBS_BACKEND_KECCAK800R22 = {permute_22, hbs_words_xor_bytes,
                                                  hbs_words_read_bytes, ABSORB_BLOCKS};
#endif

#if HBS_M4_KECCAK800 && HBS_USES_HASH(HBS_HASH_KECCAK800R12)
static void permute_12(uint32_t *state)
{
    HBS_M4_KERNEL(keccak800_permute)(state, HBS_KECCAK800_ROUNDS(12));
}

const hbs_permutation HBS_BACKEND_KECCAK800R12 = {permute_12, hbs_words_xor_bytes,
                                                  hbs_words_read_bytes, ABSORB_BLOCKS};
#endif
