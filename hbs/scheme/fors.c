#include "hbs/scheme/fors.h"

#if HBS_USES_SLH

#include "hbs/ops/ops.h"
#include "hbs/scheme/slh_format.h"
#include "hbs/trees/merkle.h"

HBS_INLINE hbs_climb climb_from(const hbs_ots *ots, uint32_t index, uint8_t *node)
{
    return (hbs_climb){ots->tree, {HBS_ADDRESS_FORS_TREE, ots->leaf, 0, index}, node};
}

void hbs_fors_recover(const hbs_tree *tree, uint32_t leaf, hbs_at signature, const uint8_t *digest,
                      uint8_t *public_key)
{
    const hbs_params *params = HBS_PARAMS(tree->params);
    hbs_hash roots;
    hbs_ots ots;
    hbs_open_ots(&ots, tree, leaf);
    hbs_slh_begin_list(&ots, HBS_ADDRESS_FORS_ROOTS, &roots);
    for (unsigned number = 0; number < params->fors_trees; number++) {
        const hbs_at secret = hbs_after(signature, hbs_slh_fors_offset(params, number));
        hbs_climb climb = climb_from(&ots, hbs_fors_leaf(params, digest, number), public_key);
        hbs_fors_value(&ots, HBS_ADDRESS_FORS_TREE, climb.at.index, climb.node,
                       hbs_fetch(secret, params->n, climb.node));
        hbs_merkle_follow(&climb, hbs_after(secret, params->n), params->fors_height);
        hbs_hash_update(&roots, climb.node, params->n);
    }
    hbs_hash_final(&roots, public_key);
}

#if HBS_SIGNS && !HBS_READS
void hbs_fors_sign(const hbs_tree *tree, uint32_t leaf, uint8_t *signature, const uint8_t *digest,
                   uint8_t *public_key)
{
    const hbs_params *params = HBS_PARAMS(tree->params);
    const unsigned height = params->fors_height;
    uint8_t pending[HBS_MAX_HEIGHT * HBS_MAX_N];
    uint8_t node[HBS_MAX_N];
    hbs_hash roots;
    hbs_ots ots;
    hbs_open_ots(&ots, tree, leaf);
    hbs_slh_begin_list(&ots, HBS_ADDRESS_FORS_ROOTS, &roots);
    for (uint32_t number = 0; number < params->fors_trees; number++) {
        uint8_t *secret = signature + hbs_slh_fors_offset(params, number);
        const hbs_path path = {hbs_fors_leaf(params, digest, number), secret + params->n};
        for (uint32_t index = number << height; index < (number + 1) << height; index++) {
            hbs_climb climb = climb_from(&ots, index, node);
            hbs_fors_value(&ots, HBS_ADDRESS_FORS_PRF, index, node, tree->secret_seed);
            if (index == path.leaf) {
                hbs_copy(secret, node, params->n);
            }
            hbs_fors_value(&ots, HBS_ADDRESS_FORS_TREE, index, node, node);
            (void)hbs_merkle_add(&climb, pending, height, &path);
        }
        hbs_hash_update(&roots, node, params->n);
    }
    hbs_hash_final(&roots, public_key);
    hbs_wipe(&ots, sizeof ots);
}
#endif

#endif
