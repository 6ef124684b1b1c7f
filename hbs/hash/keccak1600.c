/* SHAKE128 and SHAKE256, FIPS 202 section 6.2. */
#include "hbs/hash/sponge.h"

#if HBS_USES_KECCAK1600

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Keccak-f[1600] reads pairs of little-endian words as lanes"
#endif

typedef uint64_t __attribute__((may_alias)) lane;
#define rotate_lane hbs_rotl64
#include "hbs/hash/keccak_rounds.h"

static void permute(uint32_t *state)
{
    keccak_rounds((lane *)(void *)state, 0, 24);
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
