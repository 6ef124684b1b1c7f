/* XMSS ROBUST (RFC 8391) and SIMPLE from the states in hbs/backend/m4/sponge/saved_states.h. */
#include "hbs/ops/ops.h"

#if defined(HBS_M4_SAVED_STATES) && HBS_USES_XMSS

#include "hbs/backend/m4/sponge/saved_states.h"
#include "hbs/backend/m4/sponge/tail.h"

#define ROBUST HBS_USES_CONSTRUCTION(HBS_CONSTRUCTION_ROBUST)

enum {
    /* An address (section 2.5) is layer and tree, its type, and a rest of four words. */
    TREE_BYTES = 12,
    TYPE_BYTES = 4,
    REST_BYTES = 16,
    LEAF = 0,
    CHAIN = 4,    /* or a node's height */
    POSITION = 8, /* or a node's index */
    KEY_AND_MASK = 12,

    /* Bytes in the saved states. */
    PREFIX_BYTES = HBS_N == 24 ? 4 : HBS_N,
    BEFORE_NODE = (ROBUST ? PREFIX_BYTES : 0) + HBS_N + TREE_BYTES,
    BEFORE_CHAIN = BEFORE_NODE + TYPE_BYTES,
    BEFORE_SECRET = PREFIX_BYTES + 2 * HBS_N + TREE_BYTES + TYPE_BYTES
};

#if ROBUST
static void save_prefix(hbs_tree *tree, unsigned which, uint8_t function)
{
    uint8_t prefix[PREFIX_BYTES] = {0};
    prefix[PREFIX_BYTES - 1] = function;
    hbs_hash_init(&tree->backend.saved[which], tree->params);
    hbs_hash_update(&tree->backend.saved[which], prefix, sizeof prefix);
}
#endif

void hbs_m4_sponge_open_tree(hbs_tree *tree)
{
    hbs_hash *saved = tree->backend.saved;
    uint8_t address[TREE_BYTES + TYPE_BYTES];
    hbs_store_be32(address, tree->layer);
    hbs_store_be(address + 4, 8, tree->address);
    hbs_store_be32(address + TREE_BYTES, HBS_ADDRESS_OTS);

#if ROBUST
    save_prefix(tree, HBS_SAVED_F, HBS_XMSS_F);
    save_prefix(tree, HBS_SAVED_H, HBS_XMSS_H);
    hbs_xmss_begin_keyed(&saved[HBS_SAVED_NODE], tree->params, HBS_XMSS_PRF, tree->public_seed);
#else
    hbs_hash_init(&saved[HBS_SAVED_NODE], tree->params);
    hbs_hash_update(&saved[HBS_SAVED_NODE], tree->public_seed, HBS_N);
#endif
    hbs_hash_update(&saved[HBS_SAVED_NODE], address, TREE_BYTES);
    saved[HBS_SAVED_CHAIN] = saved[HBS_SAVED_NODE];
    hbs_hash_update(&saved[HBS_SAVED_CHAIN], address + TREE_BYTES, TYPE_BYTES);

#if HBS_SIGNS
    if (tree->secret_seed != NULL) {
        hbs_hash *secret = &saved[HBS_SAVED_SECRET];
        hbs_xmss_begin_keyed(secret, tree->params, HBS_XMSS_PRF_KEYGEN, tree->secret_seed);
        hbs_hash_update(secret, tree->public_seed, HBS_N);
        hbs_hash_update(secret, address, sizeof address);
    }
#endif
}

HBS_INLINE void set_rest(uint8_t *rest, uint32_t leaf, uint32_t chain, uint32_t position)
{
    hbs_store_be32(rest + LEAF, leaf);
    hbs_store_be32(rest + CHAIN, chain);
    hbs_store_be32(rest + POSITION, position);
    hbs_store_be32(rest + KEY_AND_MASK, 0);
}

/* A tail that starts with the rest of a chain's address, and has `more` bytes after it. */
HBS_INLINE hbs_tail begin_chain(uint8_t *room, hbs_hash *settled, const hbs_ots *ots,
                                unsigned chain, size_t more)
{
    hbs_tail tail =
        hbs_tail_open(room, hbs_saved(ots->tree, HBS_SAVED_CHAIN), BEFORE_CHAIN, REST_BYTES + more);
    set_rest(tail.bytes, ots->leaf, chain, 0);
    hbs_tail_settle(&tail, settled, POSITION);
    return tail;
}

/* The same for a node's address, from its type on. */
HBS_INLINE hbs_tail begin_node(uint8_t *room, const hbs_tree *tree, const hbs_node_address *at,
                               size_t more)
{
    const hbs_tail tail = hbs_tail_open(room, hbs_saved(tree, HBS_SAVED_NODE), BEFORE_NODE,
                                        TYPE_BYTES + REST_BYTES + more);
    hbs_store_be32(tail.bytes, at->type);
    set_rest(tail.bytes + TYPE_BYTES, at->leaf, at->height - 1, at->index);
    return tail;
}

#if HBS_SIGNS
void hbs_m4_sponge_secret_chain(hbs_ots *ots, uint8_t *value, unsigned chain, unsigned to)
{
    _Alignas(4) uint8_t room[HBS_TAIL_ROOM(BEFORE_SECRET, REST_BYTES)];
    const hbs_tail tail =
        hbs_tail_open(room, hbs_saved(ots->tree, HBS_SAVED_SECRET), BEFORE_SECRET, REST_BYTES);
    set_rest(tail.bytes, ots->leaf, chain, 0);
    hbs_tail_digest(&tail, value);
    HBS_BACKEND_CHAIN(ots, value, chain, 0, to);
}
#endif

#if ROBUST

/* Fills `keyed` with the PRF's key, and with each input under the PRF's mask for it. */
HBS_INLINE void key_and_mask(const hbs_tail *prf, uint8_t *rest, uint8_t *keyed,
                             const uint8_t *const *inputs, size_t count)
{
    for (size_t slot = 0; slot <= count; slot++) {
        rest[KEY_AND_MASK + 3] = (uint8_t)slot;
        hbs_tail_digest(prf, keyed + slot * HBS_N);
    }
    for (size_t input = 0; input < count; input++) {
        uint8_t *masked = keyed + (1 + input) * HBS_N;
        for (size_t i = 0; i < HBS_N; i += 4) {
            const uint32_t word = hbs_load_le32(masked + i) ^ hbs_load_le32(inputs[input] + i);
            memcpy(masked + i, &word, sizeof word); /* hbs_copy might need it on the stack */
        }
    }
}

void hbs_m4_sponge_chain(hbs_ots *ots, uint8_t *value, unsigned chain, unsigned from, unsigned to)
{
    enum { F_BYTES = 2 * HBS_N };
    _Alignas(4) uint8_t prf_room[HBS_TAIL_ROOM(BEFORE_CHAIN, REST_BYTES)];
    _Alignas(4) uint8_t f_room[HBS_TAIL_ROOM(PREFIX_BYTES, F_BYTES)];
    const uint8_t *const input = value;
    hbs_hash settled;
    if (from == to) {
        return;
    }
    const hbs_tail prf = begin_chain(prf_room, &settled, ots, chain, 0);
    const hbs_tail f =
        hbs_tail_open(f_room, hbs_saved(ots->tree, HBS_SAVED_F), PREFIX_BYTES, F_BYTES);
    for (unsigned position = from; position < to; position++) {
        prf.bytes[POSITION + 3] = (uint8_t)position;
        key_and_mask(&prf, prf.bytes, f.bytes, &input, 1);
        hbs_tail_digest(&f, value);
    }
    hbs_wipe(f.bytes + HBS_N, HBS_N);
}

void hbs_m4_sponge_node(const hbs_tree *tree, const hbs_node_address *at, uint8_t *out,
                        const uint8_t *left, const uint8_t *right)
{
    enum { H_BYTES = 3 * HBS_N };
    _Alignas(4) uint8_t prf_room[HBS_TAIL_ROOM(BEFORE_NODE, TYPE_BYTES + REST_BYTES)];
    _Alignas(4) uint8_t h_room[HBS_TAIL_ROOM(PREFIX_BYTES, H_BYTES)];
    const uint8_t *const children[2] = {left, right};
    hbs_hash settled;
    hbs_tail prf = begin_node(prf_room, tree, at, 0);
    const hbs_tail h = hbs_tail_open(h_room, hbs_saved(tree, HBS_SAVED_H), PREFIX_BYTES, H_BYTES);
    hbs_tail_settle(&prf, &settled, TYPE_BYTES + KEY_AND_MASK);
    key_and_mask(&prf, prf.bytes + TYPE_BYTES, h.bytes, children, 2);
    hbs_tail_digest(&h, out);
}

#else

void hbs_m4_sponge_chain(hbs_ots *ots, uint8_t *value, unsigned chain, unsigned from, unsigned to)
{
    _Alignas(4) uint8_t room[HBS_TAIL_ROOM(BEFORE_CHAIN, REST_BYTES + HBS_N)];
    hbs_hash settled;
    if (from == to) {
        return;
    }
    const hbs_tail tail = begin_chain(room, &settled, ots, chain, HBS_N);
    uint8_t *current = tail.bytes + REST_BYTES;
    hbs_copy(current, value, HBS_N);
    for (unsigned position = from; position < to; position++) {
        tail.bytes[POSITION + 3] = (uint8_t)position;
        hbs_tail_digest(&tail, current);
    }
    hbs_copy(value, current, HBS_N);
    hbs_wipe(current, HBS_N);
}

void hbs_m4_sponge_node(const hbs_tree *tree, const hbs_node_address *at, uint8_t *out,
                        const uint8_t *left, const uint8_t *right)
{
    enum { CHILDREN = TYPE_BYTES + REST_BYTES, CHILDREN_BYTES = 2 * HBS_N };
    _Alignas(4) uint8_t room[HBS_TAIL_ROOM(BEFORE_NODE, CHILDREN + CHILDREN_BYTES)];
    const hbs_tail tail = begin_node(room, tree, at, CHILDREN_BYTES);
    hbs_copy(tail.bytes + CHILDREN, left, HBS_N);
    hbs_copy(tail.bytes + CHILDREN + HBS_N, right, HBS_N);
    hbs_tail_digest(&tail, out);
}

#endif

#endif
