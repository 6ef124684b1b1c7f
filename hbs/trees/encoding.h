/* The Winternitz seam: how a digest becomes one position on each chain. The signer walks each chain
 * from its start to that position, and the verifier from there to its end. Digests are public.
 * Each encoding is one file in hbs/trees/encoding/. */
#ifndef HBS_ENCODING_H
#define HBS_ENCODING_H

#include "hbs/ops/tree.h"

enum { HBS_COUNTER_BYTES = 4 };

/* log2(w), or 0 unless w is 2, 4, 16 or 256, or in SLH-DSA 8 or 64. */
HBS_INLINE unsigned hbs_digit_bits(unsigned w)
{
    if (HBS_USES_SLH && (w == 8 || w == 64)) {
        return w == 8 ? 3 : 6;
    }
    return w == 2 ? 1 : w == 4 ? 2 : w == 16 ? 4 : w == 256 ? 8 : 0;
}

/* The digit that starts at `bit`, counted from the top of the first byte. */
HBS_INLINE unsigned hbs_digit_at(const uint8_t *digest, size_t bit, unsigned bits)
{
    if (HBS_USES_SLH && (bits == 3 || bits == 6) && bit % 8 + bits > 8) {
        const unsigned pair = (unsigned)digest[bit / 8] << 8 | digest[bit / 8 + 1];
        return pair >> (16 - bits - bit % 8) & ((1U << bits) - 1);
    }
    return (unsigned)digest[bit / 8] >> (8 - bits - bit % 8) & ((1U << bits) - 1);
}

void hbs_checksum_encode(const hbs_params *params, unsigned layer, uint8_t *digits,
                         const uint8_t *digest);

/* `number` is `bytes` long and big-endian. False if too few codewords exist to encode it. */
bool hbs_constant_sum_encode(uint8_t *digits, unsigned chains, unsigned w, const uint8_t *number,
                             size_t bytes);

bool hbs_counter_encode(const hbs_ots *ots, uint8_t *digits, const uint8_t *digest,
                        const uint8_t *counter);
void hbs_counter_search(const hbs_ots *ots, uint8_t *digits, const uint8_t *digest,
                        uint8_t *counter);

/* A one-time signature: a value for each chain, then the counter of WOTS+C. */
HBS_INLINE size_t hbs_values_bytes(const hbs_params *params, unsigned layer)
{
    return hbs_level_of(params, layer)->chains * hbs_n(params);
}

HBS_INLINE size_t hbs_ots_bytes(const hbs_params *params, unsigned layer)
{
    const bool has_counter = hbs_has_encoding(params, HBS_ENCODING_WOTSC);
    return hbs_values_bytes(params, layer) + (has_counter ? HBS_COUNTER_BYTES : 0);
}

/* Writes a digit for each chain. False if no signature of this digest has that counter. */
HBS_INLINE bool hbs_encode_with(const hbs_ots *ots, uint8_t *digits, const uint8_t *digest,
                                const uint8_t *counter)
{
    const hbs_params *params = ots->tree->params;
    if (HBS_USES_ENCODING(HBS_ENCODING_CS) && hbs_has_encoding(params, HBS_ENCODING_CS)) {
        const hbs_level *level = hbs_tree_level(ots->tree);
        return hbs_constant_sum_encode(digits, level->chains, level->w, digest, hbs_n(params));
    }
    if (HBS_USES_ENCODING(HBS_ENCODING_WOTSC) && hbs_has_encoding(params, HBS_ENCODING_WOTSC)) {
        return hbs_counter_encode(ots, digits, digest, counter);
    }
    hbs_checksum_encode(params, ots->tree->layer, digits, digest);
    return true;
}

/* The same with the counter of a one-time signature in memory. */
HBS_INLINE bool hbs_encode(const hbs_ots *ots, uint8_t *digits, const uint8_t *digest,
                           const uint8_t *signature)
{
    const hbs_tree *tree = ots->tree;
    const bool has_counter = hbs_has_encoding(tree->params, HBS_ENCODING_WOTSC);
    return hbs_encode_with(ots, digits, digest,
                           has_counter ? signature + hbs_values_bytes(tree->params, tree->layer)
                                       : NULL);
}

/* The same for a signer, who also writes the counter. If the digest has no encoding, every digit is
 * the end of its chain: that signature is invalid, and gives nothing away. */
HBS_INLINE void hbs_encode_to_sign(const hbs_ots *ots, uint8_t *digits, const uint8_t *digest,
                                   uint8_t *signature)
{
    const hbs_params *params = ots->tree->params;
    const hbs_level *level = hbs_tree_level(ots->tree);
    const bool has_counter = hbs_has_encoding(params, HBS_ENCODING_WOTSC);
    if (has_counter && HBS_USES_ENCODING(HBS_ENCODING_WOTSC)) {
        hbs_counter_search(ots, digits, digest,
                           signature + hbs_values_bytes(params, ots->tree->layer));
    }
    if (!hbs_encode(ots, digits, digest, signature)) {
        for (unsigned chain = 0; chain < level->chains; chain++) {
            digits[chain] = (uint8_t)(level->w - 1U);
        }
    }
}

/* The chain steps that a verifier walks from these digits. */
HBS_INLINE unsigned hbs_steps_from(const hbs_level *level, const uint8_t *digits)
{
    unsigned steps = 0;
    for (unsigned chain = 0; chain < level->chains; chain++) {
        steps += level->w - 1U - digits[chain];
    }
    return steps;
}

#endif
