/* XMSS and XMSS^MT verification: RFC 8391 sections 4.1.10 and 4.2.5. */
#include "hbs/scheme/scheme_verify.h"

#if HBS_USES_XMSS

#include "hbs/ops/ops.h"
#include "hbs/scheme/xmss_format.h"
#include "hbs/trees/merkle.h"
#include "hbs/trees/wots.h"

static uint64_t index_of(const hbs_claim *claim)
{
    return hbs_load_be(claim->signature, hbs_xmss_index_bytes(claim->params));
}

hbs_status hbs_xmss_parse(hbs_claim *claim, const hbs_signed *input)
{
    const hbs_params *params = claim->params;
    if (input->public_key_bytes < HBS_XMSS_KEY_ROOT) {
        return HBS_ERR_PUBLIC_KEY_LENGTH;
    }
    if (hbs_load_be32(input->public_key) != hbs_level_of(params, 0)->tree_id) {
        return HBS_ERR_SET_NOT_ALLOWED;
    }
    if (input->public_key_bytes != hbs_xmss_key_bytes(params)) {
        return HBS_ERR_PUBLIC_KEY_LENGTH;
    }
    if (input->signature_bytes != hbs_xmss_sig_bytes(params)) {
        return HBS_ERR_SIGNATURE_LENGTH;
    }
    claim->public_key = input->public_key;
    hbs_set_body(claim, hbs_start_of(claim, input));
    hbs_keep_head(claim, 0, 0, hbs_xmss_layer_offset(params, 0));
    return index_of(claim) >> hbs_total_height(params) == 0 ? HBS_OK : HBS_ERR_INDEX_RANGE;
}

void hbs_xmss_begin_claimed_message(const hbs_claim *claim, hbs_hash *hash)
{
    hbs_xmss_begin_message(hash, claim->params,
                           claim->signature + hbs_xmss_index_bytes(claim->params),
                           claim->public_key + HBS_XMSS_KEY_ROOT, index_of(claim));
}

bool hbs_xmss_verify_digest(const hbs_claim *claim, uint8_t *digest)
{
    const hbs_params *params = claim->params;
    const unsigned height = hbs_height(params, 0);
    const uint8_t *root = claim->public_key + HBS_XMSS_KEY_ROOT;
    uint64_t address = index_of(claim);
    for (unsigned layer = 0; layer < hbs_layers(params); layer++) {
        const hbs_at values = hbs_after(hbs_body_of(claim), hbs_xmss_layer_offset(params, layer));
        const uint32_t leaf = (uint32_t)address & ((UINT32_C(1) << height) - 1);
        address >>= height;
        hbs_tree tree;
        hbs_open_tree(&tree, params, root + hbs_n(params), NULL, layer, address);
        if (!hbs_wots_recover(&tree, leaf, digest, values)) {
            return false;
        }
        hbs_climb climb = hbs_climb_from(&tree, 0, leaf, digest);
        hbs_merkle_follow(&climb, hbs_after(values, hbs_xmss_sig_path(params)), height);
    }
    return hbs_equal(digest, root, hbs_n(params));
}

#endif
