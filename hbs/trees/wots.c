#include "hbs/trees/wots.h"

#include "hbs/ops/ops.h"
#include "hbs/trees/encoding.h"
#include "hbs/trees/merkle.h"

/* Enough levels for an L-tree over HBS_MAX_CHAINS chain ends. */
enum {
    LTREE_HEIGHT = HBS_MAX_CHAINS <= 32    ? 5
                   : HBS_MAX_CHAINS <= 64  ? 6
                   : HBS_MAX_CHAINS <= 128 ? 7
                   : HBS_MAX_CHAINS <= 256 ? 8
                                           : 10
};

/* A peripheral that walks the chains cannot hash their ends meanwhile. */
#if HBS_PERIPHERAL_HASHES_ALL &&                                                                   \
    (defined(HBS_RUNTIME_PARAMS) || HBS_CONSTRUCTION != HBS_CONSTRUCTION_ROBUST)
#define HOLDS_ENDS 1
#else
#define HOLDS_ENDS 0
#endif

/* Turns chain ends into a leaf as they come, so that no one-time public key is held whole. */
typedef union {
    hbs_hash hash;
    uint8_t pending[HBS_USES_CONSTRUCTION(HBS_CONSTRUCTION_ROBUST) ? LTREE_HEIGHT * HBS_MAX_N : 1];
#if HOLDS_ENDS
    uint8_t ends[HBS_MAX_CHAINS * HBS_MAX_N];
#endif
} leaf_builder;

/* RFC 8391 section 4.1.5. The last end has no right sibling: it rises until it meets a left one. */
static void add_to_ltree(const hbs_ots *ots, uint8_t *pending, uint8_t *end, unsigned chain)
{
    hbs_climb climb = {ots->tree, {HBS_ADDRESS_LTREE, ots->leaf, 0, chain}, end};
    const bool is_last = chain + 1 == hbs_tree_level(ots->tree)->chains;
    while (!hbs_merkle_add(&climb, pending, LTREE_HEIGHT, NULL) && is_last) {
        climb.at.height++;
        climb.at.index >>= 1;
    }
}

HBS_INLINE void begin_leaf(const hbs_ots *ots, leaf_builder *builder)
{
    if (!hbs_is_robust(ots->tree->params) && !HOLDS_ENDS) {
        hbs_begin_leaf(ots, &builder->hash);
    }
}

/* Overwrites `end`. After the last chain of an L-tree, it holds the leaf. */
HBS_INLINE void add_chain_end(const hbs_ots *ots, leaf_builder *builder, uint8_t *end,
                              unsigned chain)
{
    if (hbs_is_robust(ots->tree->params)) {
        add_to_ltree(ots, builder->pending, end, chain);
    } else {
        const size_t n = hbs_n(ots->tree->params);
#if HOLDS_ENDS
        hbs_copy(builder->ends + chain * n, end, n);
#else
        hbs_hash_update(&builder->hash, end, n);
#endif
    }
}

HBS_INLINE void end_leaf(const hbs_ots *ots, leaf_builder *builder, uint8_t *last_end)
{
    if (!hbs_is_robust(ots->tree->params)) {
#if HOLDS_ENDS
        hbs_hash hash;
        hbs_begin_leaf(ots, &hash);
        hbs_hash_update(&hash, builder->ends,
                        hbs_tree_level(ots->tree)->chains * hbs_n(ots->tree->params));
        hbs_end_leaf(ots, &hash, last_end);
#else
        hbs_end_leaf(ots, &builder->hash, last_end);
#endif
    }
}

bool hbs_wots_recover(const hbs_tree *tree, uint32_t leaf, uint8_t *node, hbs_at values)
{
    const size_t n = hbs_n(tree->params);
    const unsigned chains = hbs_tree_level(tree)->chains;
    uint8_t digits[HBS_MAX_CHAINS];
    leaf_builder builder;
    hbs_ots ots;
#if HBS_CHAIN_BATCH > 1
    uint8_t ends[HBS_CHAIN_BATCH * HBS_MAX_N];
#else
    uint8_t *ends = node;
#endif

    hbs_open_ots(&ots, tree, leaf);
    uint8_t room[HBS_ROOM(HBS_COUNTER_BYTES)];
    const hbs_at counter = hbs_after(values, hbs_values_bytes(tree->params, tree->layer));
    const bool has_counter = hbs_has_encoding(tree->params, HBS_ENCODING_WOTSC);
    if (!hbs_encode_with(&ots, digits, node,
                         has_counter ? hbs_fetch(counter, HBS_COUNTER_BYTES, room) : NULL)) {
        return false;
    }
    begin_leaf(&ots, &builder);
    for (unsigned chain = 0; chain < chains; chain++) {
        const unsigned in_batch = chain % HBS_CHAIN_BATCH;
        if (in_batch == 0) {
            const size_t count = hbs_min(HBS_CHAIN_BATCH, chains - chain);
            hbs_fetch_into(ends, hbs_after(values, chain * n), count * n);
            if (hbs_read_has_failed(values)) {
                return false;
            }
            hbs_finish_chains(&ots, ends, chain, (unsigned)count, digits + chain);
        }
        if (HBS_CHAIN_BATCH > 1) {
            hbs_copy(node, ends + in_batch * n, n);
        }
        add_chain_end(&ots, &builder, node, chain);
    }
    end_leaf(&ots, &builder, node);
    return true;
}

#if HBS_SIGNS && !HBS_READS

static void compute_leaf(const hbs_tree *tree, uint8_t *node, uint32_t leaf)
{
    const hbs_level *level = hbs_tree_level(tree);
    leaf_builder builder;
    hbs_ots ots;
    hbs_open_ots(&ots, tree, leaf);
    begin_leaf(&ots, &builder);
    for (unsigned chain = 0; chain < level->chains; chain++) {
        hbs_secret_chain(&ots, node, chain, level->w - 1U);
        add_chain_end(&ots, &builder, node, chain);
    }
    end_leaf(&ots, &builder, node);
    hbs_wipe(&ots, sizeof ots);
}

void hbs_wots_leaves(const hbs_tree *tree, uint8_t *leaves, uint32_t first, uint32_t count)
{
#ifdef HBS_BACKEND_LEAVES
    if (HBS_BACKEND_LEAVES(tree, leaves, first, count)) {
        return;
    }
#endif
    for (uint32_t i = 0; i < count; i++) {
        compute_leaf(tree, leaves + i * hbs_n(tree->params), first + i);
    }
}

void hbs_wots_sign(const hbs_tree *tree, uint32_t leaf, uint8_t *values, const uint8_t *digest)
{
    const size_t n = hbs_n(tree->params);
    uint8_t digits[HBS_MAX_CHAINS];
    uint8_t value[HBS_MAX_N]; /* so that no secret passes through the caller's buffer */
    hbs_ots ots;
    hbs_open_ots(&ots, tree, leaf);
    hbs_encode_to_sign(&ots, digits, digest, values);
    for (unsigned chain = 0; chain < hbs_tree_level(tree)->chains; chain++) {
        hbs_secret_chain(&ots, value, chain, digits[chain]);
        hbs_copy(values + chain * n, value, n);
    }
    hbs_wipe(&ots, sizeof ots);
}

#endif
