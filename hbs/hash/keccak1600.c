/* SHAKE128 and SHAKE256, FIPS 202 section 6.2. */
#include "hbs/hash/sponge.h"

#if HBS_USES_KECCAK1600

typedef uint64_t __attribute__((may_alias)) lane;
#define rotate_lane hbs_rotl64
#include "hbs/hash/keccak_rounds.h"

/* The state keeps each lane's low word first, which a big-endian core reads as the high one. */
/* NOLINTNEXTLINE(readability-non-const-parameter): only a big-endian core writes. */
HBS_INLINE void swap_words_if_big_endian(lane *lanes)
{
    (void)lanes;
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
    for (unsigned i = 0; i < 25; i++) {
        lanes[i] = hbs_rotl64(lanes[i], 32);
    }
#endif
}

static void permute(uint32_t *state)
{
    lane *lanes = (lane *)(void *)state;
    swap_words_if_big_endian(lanes);
    keccak_rounds(lanes, 0, 24);
    swap_words_if_big_endian(lanes);
}

const hbs_permutation hbs_keccak1600_portable = {permute, hbs_words_xor_bytes, hbs_words_read_bytes,
                                                 NULL};

#ifdef HBS_BACKEND_KECCAK1600
#define PERMUTATION HBS_BACKEND_KECCAK1600
#else
#define PERMUTATION hbs_keccak1600_portable
#endif

const hbs_sponge_kind hbs_shake128 = HBS_SHAKE_KIND(PERMUTATION, 168);
const hbs_sponge_kind hbs_shake256 = HBS_SHAKE_KIND(PERMUTATION, 136);

#endif
