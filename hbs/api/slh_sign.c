/* SLH-DSA key generation and signing: FIPS 205 algorithms 12, 18, 19, 22 and 23. */
#include "hbs/slhdsa/slhdsa.h"

#if HBS_USES_SLH && HBS_SIGNS

#include "hbs/api/slh_digest.h"
#include "hbs/ops/ops.h"
#include "hbs/scheme/fors.h"
#include "hbs/scheme/scheme_verify.h"
#include "hbs/scheme/slh_format.h"
#include "hbs/signing/fingerprint.h"
#include "hbs/trees/subtree.h"
#include "hbs/trees/wots.h"

static void open_tree(hbs_tree *tree, const hbs_params *params, const hbs_slh_seeded *seeded,
                      const uint8_t *secret_key, unsigned layer, uint64_t address)
{
    tree->seeded = seeded;
    hbs_open_tree(tree, params, secret_key + HBS_SLH_PK_SEED * hbs_n(params), secret_key, layer,
                  address);
}

hbs_status hbs_slh_keygen(const hbs_params *params, uint8_t *public_key, uint8_t *secret_key,
                          const uint8_t *seeds)
{
    if (!hbs_params_supported(params) || !hbs_is_stateless(params)) {
        return HBS_ERR_UNSUPPORTED_SET;
    }
    const size_t n = hbs_n(params);
    hbs_slh_seeded seeded;
    hbs_tree top;
    hbs_copy(secret_key, seeds, 3 * n);
    hbs_slh_seed(&seeded, params, secret_key + HBS_SLH_PK_SEED * n);
    open_tree(&top, params, &seeded, secret_key, hbs_layers(params) - 1, 0);
    hbs_build_subtree(&top, secret_key + HBS_SLH_PK_ROOT * n, hbs_height(params, 0), 0, NULL);
    HBS_PUBLISH(secret_key + HBS_SLH_PK_ROOT * n, n);
    hbs_copy(public_key, secret_key + HBS_SLH_PK_SEED * n, 2 * n);
    hbs_wipe(&top, sizeof top);
    return HBS_OK;
}

/* Not inlined, so that the hash context is off the stack before any tree is built. */
static HBS_NOINLINE bool digest_message(const hbs_params *params, const uint8_t *secret_key,
                                        const hbs_slh_mode *mode, const uint8_t *hedge,
                                        hbs_slh_message message, uint8_t *randomizer,
                                        uint8_t *digest)
{
    return hbs_slh_digest_to_sign(params, secret_key, mode, hedge, message, randomizer, digest);
}

/* Writes all but the randomizer, and tells whether the top tree has the key's root. */
static HBS_NOINLINE bool sign_digest(const hbs_params *params, uint8_t *signature,
                                     const uint8_t *secret_key, const uint8_t *digest)
{
    const size_t n = hbs_n(params);
    hbs_slh_place place = hbs_slh_place_of(params, digest);
    uint8_t node[HBS_MAX_N] = {0};
    hbs_slh_seeded seeded;
    hbs_tree tree;
    hbs_slh_seed(&seeded, params, secret_key + HBS_SLH_PK_SEED * n);
    for (unsigned layer = 0; layer < hbs_layers(params); layer++) {
        uint8_t *values = signature + hbs_slh_layer_offset(params, layer);
        const hbs_path path = {place.leaf, values + hbs_ots_bytes(params, 0)};
        open_tree(&tree, params, &seeded, secret_key, layer, place.tree);
        if (layer == 0) {
            hbs_fors_sign(&tree, place.leaf, signature, digest, node);
            HBS_PUBLISH(node, n);
        }
        hbs_wots_sign(&tree, place.leaf, values, node);
        hbs_build_subtree(&tree, node, hbs_height(params, 0), 0, &path);
        HBS_PUBLISH(node, n);
        place = hbs_slh_parent_of(params, place);
    }
    hbs_wipe(&tree, sizeof tree);
    return hbs_equal(node, secret_key + HBS_SLH_PK_ROOT * n, n);
}

hbs_status hbs_slh_sign_fed(const hbs_params *params, uint8_t *signature, const uint8_t *secret_key,
                            const hbs_slh_mode *mode, const uint8_t *hedge, hbs_slh_message message)
{
    if (!hbs_params_supported(params) || !hbs_is_stateless(params)) {
        return HBS_ERR_UNSUPPORTED_SET;
    }
    if (!hbs_slh_mode_is_valid(mode)) {
        return HBS_ERR_MODE;
    }
    const uint32_t failures = hbs_hash_failures();
    uint8_t randomizer[HBS_MAX_N];
    uint8_t digest[HBS_MAX_DIGEST];
    if (!digest_message(params, secret_key, mode, hedge, message, randomizer, digest)) {
        return HBS_ERR_STORAGE;
    }
    if (hbs_hash_failures() != failures) {
        return HBS_ERR_HASH;
    }
    hbs_copy(signature, randomizer, hbs_n(params));
    if (!sign_digest(params, signature, secret_key, digest)) {
        hbs_wipe(signature, hbs_slh_sig_bytes(params));
        return HBS_ERR_KEY_DAMAGED;
    }
    HBS_PUBLISH(signature, hbs_slh_sig_bytes(params));
#ifdef HBS_HARDENED
    hbs_claim claim = {.params = params};
    hbs_slh_open_claim(&claim, secret_key + HBS_SLH_PK_SEED * hbs_n(params), signature);
    uint8_t first[HBS_MAX_N];
    uint8_t second[HBS_MAX_N];
    hbs_fingerprint(&claim, signature, hbs_slh_sig_bytes(params), first);
    const bool has_root = sign_digest(params, signature, secret_key, digest);
    hbs_fingerprint(&claim, signature, hbs_slh_sig_bytes(params), second);
    if (!has_root || !hbs_equal(first, second, hbs_n(params)) ||
        !hbs_equal(signature, randomizer, hbs_n(params)) ||
        !hbs_slh_verify_digest(&claim, digest)) {
        hbs_wipe(signature, hbs_slh_sig_bytes(params));
        return HBS_ERR_FAULT;
    }
#endif
    return HBS_OK;
}

typedef struct {
    const uint8_t *bytes;
    size_t length;
} in_memory;

static int feed_from_memory(void *context, hbs_hash *hash)
{
    const in_memory *message = context;
    hbs_hash_update(hash, message->bytes, message->length);
    return 0;
}

hbs_status hbs_slh_sign(const hbs_params *params, uint8_t *signature, const uint8_t *secret_key,
                        const hbs_slh_mode *mode, const uint8_t *hedge, const uint8_t *message,
                        size_t length)
{
    in_memory whole = {message, length};
    return hbs_slh_sign_fed(params, signature, secret_key, mode, hedge,
                            (hbs_slh_message){feed_from_memory, &whole});
}

#endif
