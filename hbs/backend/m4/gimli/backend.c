#include "hbs/backend/m4/builds.h"
#include "hbs/base/bytes.h"
#include "hbs/ops/tree.h"

#if HBS_M4_SPONGES && HBS_USES_HASH(HBS_HASH_GIMLI)

const hbs_permutation HBS_BACKEND_GIMLI = {.permute = HBS_M4_KERNEL(gimli_permute),
                                           .xor_bytes = hbs_words_xor_bytes,
                                           .read_bytes = hbs_words_read_bytes,
                                           .absorb_blocks = HBS_M4_KERNEL(gimli_absorb)};

#ifdef HBS_M4_GIMLI_CHAINS

#include "hbs/backend/m4/sponge/saved_states.h"

void HBS_BACKEND_CHAIN(hbs_ots *ots, uint8_t *value, unsigned chain, unsigned from, unsigned to)
{
    const uint32_t *state = hbs_saved_words(ots->tree, HBS_SAVED_CHAIN);
    const uint32_t position = chain << 8 | from;
    if (from == to) {
        return;
    }
#if HBS_USES_LMS
    HBS_M4_KERNEL(gimli_lms_chain_n32)(value, state, position, to - from, ots->leaf, value);
#elif HBS_USES_CONSTRUCTION(HBS_CONSTRUCTION_ROBUST)
    HBS_M4_KERNEL(gimli_robust_chain_n32)
    (value, state, position, to - from, ots->leaf, hbs_saved_words(ots->tree, HBS_SAVED_F));
#else
    HBS_M4_KERNEL(gimli_simple_chain_n32)(value, state, position, to - from, ots->leaf);
#endif
}

#if HBS_USES_LMS && HBS_SIGNS
/* RFC 8554 appendix A derives a chain's start as a step number 0xFF from the seed. */
void HBS_BACKEND_SECRET_CHAIN(hbs_ots *ots, uint8_t *value, unsigned chain, unsigned to)
{
    HBS_M4_KERNEL(gimli_lms_chain_n32)
    (value, hbs_saved_words(ots->tree, HBS_SAVED_CHAIN), chain << 8 | 0xFF, 1 + to, ots->leaf,
     ots->tree->secret_seed);
}
#endif

#endif

#endif
