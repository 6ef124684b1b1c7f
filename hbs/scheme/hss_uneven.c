/* RFC 8554 section 6.3. */
#include "hbs/scheme/hss_uneven.h"

#if HBS_VERIFIES_UNEVEN

#include "hbs/base/bytes.h"
#include "hbs/scheme/registered.h"
#include "hbs/scheme/scheme_verify.h"

#if !HBS_READS
bool hbs_is_uneven(const hbs_params *params)
{
    if (!hbs_is_lms(params) || !params->mixed || params->layers > HBS_MAX_LEVELS) {
        return false;
    }
    const hbs_family bottom = hbs_lms_family_of(params->levels[0].tree_id);
    bool differs = false;
    for (unsigned layer = 0; layer < params->layers; layer++) {
        const hbs_family family = hbs_lms_family_of(params->levels[layer].tree_id);
        if (family.n == 0) {
            return false;
        }
        differs = differs || family.n != bottom.n || family.hash != bottom.hash;
    }
    return differs;
}

hbs_params hbs_uneven_layer(const hbs_params *params, unsigned layer)
{
    const hbs_family family = hbs_lms_family_of(params->levels[layer].tree_id);
    return (hbs_params){.scheme = HBS_SCHEME_HSS,
                        .hash = family.hash,
                        .n = family.n,
                        .layers = 1,
                        .levels = {params->levels[layer]}};
}

size_t hbs_uneven_key_bytes(const hbs_params *params)
{
    const hbs_params top = hbs_uneven_layer(params, params->layers - 1U);
    return HBS_HSS_HEADER_BYTES + hbs_lms_key_bytes(&top);
}
#endif

/* Where a layer's signature ends, counted from the end of the HSS header. */
static size_t end_of(const hbs_params *params, unsigned layer)
{
    size_t end = 0;
    for (; layer < params->layers; layer++) {
        const hbs_params set = hbs_uneven_layer(params, layer);
        const bool is_top = layer + 1 == params->layers;
        end += (is_top ? 0 : hbs_lms_key_bytes(&set)) + hbs_lms_sig_bytes(&set, 0);
    }
    return end;
}

#if !HBS_READS
size_t hbs_uneven_sig_bytes(const hbs_params *params)
{
    return HBS_HSS_HEADER_BYTES + end_of(params, 0);
}
#endif

/* A layer's bare LMS key and signature. Do not copy it. */
typedef struct {
    hbs_params set;
    hbs_held_claim held;
} bare_layer;

static void find_layer(bare_layer *out, const hbs_claim *whole, unsigned layer)
{
    const bool is_top = layer + 1 == whole->params->layers;
    out->set = hbs_uneven_layer(whole->params, layer);
    hbs_claim *claim = &out->held.claim;
    const size_t offset = end_of(whole->params, layer) - hbs_lms_sig_bytes(&out->set, 0);
    claim->params = &out->set;
#if HBS_READS
    out->held.start = hbs_after(hbs_body_of(whole), offset);
    out->held.heads = hbs_held(whole)->heads + hbs_head_place(whole->params, layer);
#endif
    hbs_set_body(claim, hbs_after(hbs_body_of(whole), offset));
    claim->public_key =
        is_top ? whole->public_key : claim->signature - hbs_lms_key_bytes(&out->set);
}

/* With no signature, parsing ends at the signature's length only if the key is sound. */
static hbs_status check_key(const hbs_params *params, const hbs_signed *input)
{
    if (input->public_key_bytes < HBS_HSS_HEADER_BYTES) {
        return HBS_ERR_PUBLIC_KEY_LENGTH;
    }
    if (hbs_load_be32(input->public_key) != params->layers) {
        return HBS_ERR_SET_NOT_ALLOWED;
    }
    const hbs_signed key = {input->public_key + HBS_HSS_HEADER_BYTES,
                            input->public_key_bytes - HBS_HSS_HEADER_BYTES, NULL, 0};
    bare_layer top;
    top.set = hbs_uneven_layer(params, params->layers - 1U);
    top.held.claim.params = &top.set;
    const hbs_status status = hbs_lms_parse(&top.held.claim, &key, true);
    return status == HBS_ERR_SIGNATURE_LENGTH ? HBS_OK : status;
}

hbs_status hbs_uneven_parse(hbs_claim *claim, const hbs_signed *input)
{
    const hbs_params *params = claim->params;
    hbs_status status = check_key(params, input);
    if (status != HBS_OK) {
        return status;
    }
    if (input->signature_bytes != hbs_uneven_sig_bytes(params)) {
        return HBS_ERR_SIGNATURE_LENGTH;
    }
    if (hbs_word_at(hbs_start_of(claim, input)) != params->layers - 1U) {
        return HBS_ERR_SIGNATURE_TYPE;
    }
    claim->public_key = input->public_key + HBS_HSS_HEADER_BYTES;
    hbs_set_body(claim, hbs_after(hbs_start_of(claim, input), HBS_HSS_HEADER_BYTES));
    for (unsigned layer = params->layers; status == HBS_OK && layer > 0; layer--) {
        bare_layer part;
        find_layer(&part, claim, layer - 1);
        const size_t key_bytes = hbs_lms_key_bytes(&part.set);
        const size_t signature_bytes = hbs_lms_sig_bytes(&part.set, 0);
        if (layer < params->layers) {
            hbs_keep_head(claim, hbs_head_place(params, layer - 1) - key_bytes,
                          end_of(params, layer - 1) - signature_bytes - key_bytes, key_bytes);
        }
        const hbs_signed bare = {part.held.claim.public_key, key_bytes, part.held.claim.signature,
                                 signature_bytes};
        status = hbs_lms_parse(&part.held.claim, &bare, true);
    }
    /* A lower layer's key is a part of the signature. */
    return status == HBS_ERR_SET_NOT_ALLOWED ? HBS_ERR_SIGNATURE_TYPE : status;
}

void hbs_uneven_begin_claimed_message(const hbs_claim *claim, hbs_hash *hash)
{
    bare_layer bottom;
    find_layer(&bottom, claim, 0);
    hbs_lms_begin_claimed_message(&bottom.held.claim, hash);
}

/* Not inlined, so that the hash context is off the stack before the chains are walked. */
static HBS_NOINLINE void digest_key(const hbs_claim *signer, const uint8_t *key, size_t bytes,
                                    uint8_t *digest)
{
    hbs_hash hash;
    hbs_lms_begin_claimed_message(signer, &hash);
    hbs_hash_update(&hash, key, bytes);
    hbs_hash_final(&hash, digest);
}

bool hbs_uneven_verify_digest(const hbs_claim *claim, uint8_t *digest)
{
    bare_layer part;
    find_layer(&part, claim, 0);
    for (unsigned layer = 1; hbs_lms_verify_digest(&part.held.claim, digest); layer++) {
        if (layer == claim->params->layers) {
            return true;
        }
        const uint8_t *child_key = part.held.claim.public_key;
        const size_t child_bytes = hbs_lms_key_bytes(&part.set);
        find_layer(&part, claim, layer);
        digest_key(&part.held.claim, child_key, child_bytes, digest);
    }
    return false;
}

#endif
