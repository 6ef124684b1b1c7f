/* LMS and HSS verification: RFC 8554 sections 5.4.2 and 6.3. */
#include "hbs/scheme/scheme_verify.h"

#if HBS_USES_LMS

#include "hbs/ops/ops.h"
#include "hbs/scheme/lms_format.h"
#include "hbs/trees/merkle.h"
#include "hbs/trees/wots.h"

/* Only the fields before the chain values may be read through this. */
HBS_INLINE const uint8_t *signature_of(const hbs_claim *claim, unsigned layer)
{
    return claim->signature + (HBS_READS ? hbs_head_place(claim->params, layer)
                                         : hbs_lms_layer_offset(claim->params, layer));
}

HBS_INLINE hbs_at whole_signature_of(const hbs_claim *claim, unsigned layer)
{
    return hbs_after(hbs_body_of(claim), hbs_lms_layer_offset(claim->params, layer));
}

HBS_INLINE void keep_layer_head(const hbs_claim *claim, unsigned layer)
{
    const hbs_params *params = claim->params;
    const size_t key = layer + 1 == hbs_layers(params) ? 0 : hbs_lms_key_bytes(params);
    (void)key;
    hbs_keep_head(claim, hbs_head_place(params, layer) - key,
                  hbs_lms_layer_offset(params, layer) - key, key + hbs_lms_sig_values(params));
}

HBS_INLINE const uint8_t *key_of(const hbs_claim *claim, unsigned layer)
{
    if (layer + 1 == hbs_layers(claim->params)) {
        return claim->public_key;
    }
    return signature_of(claim, layer) - hbs_lms_key_bytes(claim->params);
}

HBS_INLINE bool key_has_types(const uint8_t *key, const hbs_level *level)
{
    return hbs_load_be32(key + HBS_LMS_KEY_TREE_TYPE) == level->tree_id &&
           hbs_load_be32(key + HBS_LMS_KEY_OTS_TYPE) == level->ots_id;
}

HBS_INLINE hbs_status check_layer(const hbs_claim *claim, unsigned layer)
{
    const hbs_level *level = hbs_level_of(claim->params, layer);
    const uint8_t *signature = signature_of(claim, layer);
    const hbs_at whole = whole_signature_of(claim, layer);
    const bool is_top = layer + 1 == hbs_layers(claim->params);
    keep_layer_head(claim, layer);
    if ((!is_top && !key_has_types(key_of(claim, layer), level)) ||
        hbs_load_be32(signature + HBS_LMS_SIG_OTS_TYPE) != level->ots_id ||
        hbs_word_at(hbs_after(whole, hbs_lms_sig_tree_type(claim->params, layer))) !=
            level->tree_id) {
        return HBS_ERR_SIGNATURE_TYPE;
    }
    if (hbs_load_be32(signature + HBS_LMS_SIG_LEAF) >> level->height != 0) {
        return HBS_ERR_INDEX_RANGE;
    }
    return HBS_OK;
}

hbs_status hbs_lms_parse(hbs_claim *claim, const hbs_signed *input, bool bare)
{
    const hbs_params *params = claim->params;
    const unsigned layers = hbs_layers(params);
    const size_t header = bare ? 0 : HBS_HSS_HEADER_BYTES;
    if (input->public_key_bytes < header + HBS_LMS_KEY_I) {
        return HBS_ERR_PUBLIC_KEY_LENGTH;
    }
    claim->public_key = input->public_key + header;
    if ((bare ? 1 : hbs_load_be32(input->public_key)) != layers ||
        !key_has_types(claim->public_key, hbs_level_of(params, layers - 1))) {
        return HBS_ERR_SET_NOT_ALLOWED;
    }
    if (input->public_key_bytes != header + hbs_lms_key_bytes(params)) {
        return HBS_ERR_PUBLIC_KEY_LENGTH;
    }
    if (input->signature_bytes != header + hbs_hss_sig_bytes(params) - HBS_HSS_HEADER_BYTES) {
        return HBS_ERR_SIGNATURE_LENGTH;
    }
    hbs_set_body(claim, hbs_after(hbs_start_of(claim, input), header));
    if (!bare && hbs_word_at(hbs_start_of(claim, input)) != layers - 1) {
        return HBS_ERR_SIGNATURE_TYPE;
    }
    hbs_status status = HBS_OK;
    for (unsigned layer = layers; status == HBS_OK && layer > 0; layer--) {
        status = check_layer(claim, layer - 1);
    }
    return status;
}

HBS_INLINE void begin_layer_message(const hbs_claim *claim, unsigned layer, hbs_hash *hash)
{
    const uint8_t *signature = signature_of(claim, layer);
    hbs_lms_begin_message(hash, claim->params, key_of(claim, layer) + HBS_LMS_KEY_I,
                          hbs_load_be32(signature + HBS_LMS_SIG_LEAF),
                          signature + HBS_LMS_SIG_RANDOMIZER);
}

void hbs_lms_begin_claimed_message(const hbs_claim *claim, hbs_hash *hash)
{
    begin_layer_message(claim, 0, hash);
}

/* An upper layer's message is the public key of the layer below. */
static HBS_NOINLINE void digest_child_key(const hbs_claim *claim, unsigned layer, uint8_t *digest)
{
    hbs_hash hash;
    begin_layer_message(claim, layer, &hash);
    hbs_hash_update(&hash, key_of(claim, layer - 1), hbs_lms_key_bytes(claim->params));
    hbs_hash_final(&hash, digest);
}

bool hbs_lms_verify_digest(const hbs_claim *claim, uint8_t *digest)
{
    const hbs_params *params = claim->params;
    for (unsigned layer = 0; layer < hbs_layers(params); layer++) {
        const uint8_t *key = key_of(claim, layer);
        const hbs_at signature = whole_signature_of(claim, layer);
        const uint32_t leaf = hbs_load_be32(signature_of(claim, layer) + HBS_LMS_SIG_LEAF);
        if (layer > 0) {
            digest_child_key(claim, layer, digest);
        }
        hbs_tree tree;
        hbs_open_tree(&tree, params, key + HBS_LMS_KEY_I, NULL, layer, 0);
        hbs_wots_recover(&tree, leaf, digest, hbs_after(signature, hbs_lms_sig_values(params)));
        hbs_climb climb = hbs_climb_from(&tree, 0, leaf, digest);
        hbs_merkle_follow(&climb, hbs_after(signature, hbs_lms_sig_path(params, layer)),
                          hbs_height(params, layer));
        if (!hbs_equal(digest, key + HBS_LMS_KEY_ROOT, hbs_n(params))) {
            return false;
        }
    }
    return true;
}

#endif
