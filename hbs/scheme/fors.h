/* FORS, the few-time signature under each bottom leaf: FIPS 205 section 8. */
#ifndef HBS_FORS_H
#define HBS_FORS_H

#include "hbs/base/reading.h"
#include "hbs/trees/encoding.h"

/* The leaf that the digest picks in one tree (base_2b), numbered across all the trees. */
static inline uint32_t hbs_fors_leaf(const hbs_params *params, const uint8_t *digest,
                                     unsigned number)
{
    const unsigned height = HBS_PARAMS(params)->fors_height;
    uint32_t index = number;
    for (unsigned bit = number * height; bit < (number + 1) * height; bit++) {
        index = index << 1 | hbs_digit_at(digest, bit, 1);
    }
    return index;
}

/* Both take the whole signature and the whole digest, and give the FORS public key. */
void hbs_fors_sign(const hbs_tree *tree, uint32_t leaf, uint8_t *signature, const uint8_t *digest,
                   uint8_t *public_key);
HBS_IN_BOTH_FORMS void hbs_fors_recover(const hbs_tree *tree, uint32_t leaf, hbs_at signature,
                                        const uint8_t *digest, uint8_t *public_key);

#endif
