/* Moving up a Merkle tree. Signing, verification and XMSS's L-trees all come through here. */
#ifndef HBS_MERKLE_H
#define HBS_MERKLE_H

#include "hbs/base/reading.h"
#include "hbs/ops/tree.h"

/* A node on its way up. `at` says where it is now. */
typedef struct {
    const hbs_tree *tree;
    hbs_node_address at;
    uint8_t *node;
} hbs_climb;

HBS_INLINE hbs_climb hbs_climb_from(const hbs_tree *tree, uint32_t height, uint32_t index,
                                    uint8_t *node)
{
    return (hbs_climb){tree, {HBS_ADDRESS_TREE, 0, height, index}, node};
}

/* Replaces the node with its parent. */
void hbs_merkle_up(hbs_climb *climb, const uint8_t *sibling);

/* Climbs to height `top` along an authentication path, whose node for height 0 comes first. */
HBS_IN_BOTH_FORMS void hbs_merkle_follow(hbs_climb *climb, hbs_at path, unsigned top);

/* An authentication path to be collected while a tree is built. */
typedef struct {
    uint32_t leaf;
    uint8_t *nodes;
} hbs_path;

/* Adds the next node, from left to right, to a subtree under construction (the treehash of RFC
 * 8391 section 4.1.6). `pending` keeps the left node that waits at each height below `top`.
 * Returns true once the node has become the subtree's root. `path` may be NULL. */
bool hbs_merkle_add(hbs_climb *climb, uint8_t *pending, unsigned top, const hbs_path *path);

#endif
