/* Winternitz one-time signatures, for every scheme. */
#ifndef HBS_WOTS_H
#define HBS_WOTS_H

#include "hbs/base/reading.h"
#include "hbs/ops/tree.h"

/* Computes `count` leaves from the secret seed. */
void hbs_wots_leaves(const hbs_tree *tree, uint8_t *leaves, uint32_t first, uint32_t count);

/* Writes hbs_ots_bytes: a value for each chain, and any counter. */
void hbs_wots_sign(const hbs_tree *tree, uint32_t leaf, uint8_t *values, const uint8_t *digest);

/* Replaces `node`, a digest, with the leaf under which `values` would be its signature.
 * False if no leaf has them as its signature. */
HBS_IN_BOTH_FORMS bool hbs_wots_recover(const hbs_tree *tree, uint32_t leaf, uint8_t *node,
                                        hbs_at values);

#endif
