/* What the prover calls: the library's own way into each kernel, and nothing else. */
#include "hbs/ops/ops.h"

typedef struct {
    uint32_t layer, tree_high, tree_low, leaf, chain, position;
} place;

/* One step of a chain, as a verifier makes it. */
void prove_step(uint8_t *value, const uint8_t *seed, const place *at)
{
    hbs_tree tree;
    hbs_ots ots;
#if HBS_USES_SLH
    hbs_slh_seeded seeded;
#if HBS_ADDS_SHA512
    /* hbs_slh_seed would also run SHA-512, which no chain uses and the prover cannot follow. */
    uint8_t block[HBS_SHA256_BLOCK_BYTES] = {0};
    hbs_copy(block, seed, HBS_N);
    hbs_hash_init_as(&seeded.narrow, NULL, HBS_HASH_SHA256);
    hbs_hash_update(&seeded.narrow, block, sizeof block);
#else
    hbs_slh_seed(&seeded, NULL, seed);
#endif
    tree.seeded = &seeded;
#endif
    hbs_open_tree(&tree, NULL, seed, NULL, at->layer, (uint64_t)at->tree_high << 32 | at->tree_low);
    hbs_open_ots(&ots, &tree, at->leaf);
    hbs_chain(&ots, value, at->chain, at->position, at->position + 1);
}

#if HBS_HASH == HBS_HASH_SHA256
void prove_block(uint32_t state[8], const uint8_t *block)
{
    hbs_sha256 hash;
    hash.length = 0;
    hbs_copy(hash.state, state, sizeof hash.state);
    hbs_sha256_update(&hash, block, HBS_SHA256_BLOCK_BYTES);
    hbs_copy(state, hash.state, sizeof hash.state);
}
#else
void prove_permutation(uint8_t bytes[200])
{
    const hbs_permutation *permutation = hbs_shake256.permutation;
    _Alignas(8) uint32_t state[50] = {0};
    permutation->xor_bytes(state, 0, bytes, sizeof state);
    permutation->permute(state);
    permutation->read_bytes(state, 0, bytes, sizeof state);
}
#endif

int main(void)
{
    return 0;
}
