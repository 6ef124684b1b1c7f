/* SLH-DSA verification: FIPS 205 algorithms 13, 20, 24 and 25. */
#include "hbs/scheme/scheme_verify.h"

#if HBS_USES_SLH

#include "hbs/ops/ops.h"
#include "hbs/scheme/fors.h"
#include "hbs/scheme/slh_format.h"
#include "hbs/trees/merkle.h"
#include "hbs/trees/wots.h"

/* A key holds no identifier, so only the lengths tell sets apart. */
hbs_status hbs_slh_parse(hbs_claim *claim, const hbs_signed *input)
{
    if (input->public_key_bytes != 2 * hbs_n(claim->params)) {
        return HBS_ERR_PUBLIC_KEY_LENGTH;
    }
    if (input->signature_bytes != hbs_slh_sig_bytes(claim->params)) {
        return HBS_ERR_SIGNATURE_LENGTH;
    }
#if HBS_READS
    hbs_set_body(claim, hbs_start_of(claim, input));
    hbs_keep_head(claim, 0, 0, hbs_n(claim->params));
#endif
    hbs_slh_open_claim(claim, input->public_key, HBS_READS ? claim->signature : input->signature);
    return HBS_OK;
}

bool hbs_slh_verify_digest(const hbs_claim *claim, const uint8_t *digest)
{
    const hbs_params *params = claim->params;
    hbs_slh_place place = hbs_slh_place_of(params, digest);
    uint8_t node[HBS_MAX_N] = {0};
    hbs_slh_seeded seeded;
    hbs_slh_seed(&seeded, params, claim->public_key);
    for (unsigned layer = 0; layer < hbs_layers(params); layer++) {
        const hbs_at values = hbs_after(hbs_body_of(claim), hbs_slh_layer_offset(params, layer));
        hbs_tree tree;
        tree.seeded = &seeded;
        hbs_open_tree(&tree, params, claim->public_key, NULL, layer, place.tree);
        if (layer == 0) {
            hbs_fors_recover(&tree, place.leaf, hbs_body_of(claim), digest, node);
        }
        if (!hbs_wots_recover(&tree, place.leaf, node, values)) {
            return false;
        }
        hbs_climb climb = hbs_climb_from(&tree, 0, place.leaf, node);
        hbs_merkle_follow(&climb, hbs_after(values, hbs_ots_bytes(params, 0)),
                          hbs_height(params, 0));
        place = hbs_slh_parent_of(params, place);
    }
    return hbs_equal(node, claim->public_key + hbs_n(params), hbs_n(params));
}

#endif
