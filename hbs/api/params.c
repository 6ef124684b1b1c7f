/* Checks parameters that arrive at run time, since they size every buffer. */
#include "hbs/params.h"

#ifdef HBS_RUNTIME_PARAMS

#include "hbs/identifiers.h"
#include "hbs/scheme/hss_uneven.h"
#include "hbs/scheme/slh_format.h"
#include "hbs/trees/encoding.h"

enum { MAX_HSS_LAYERS = 8, MAX_XMSS_TOTAL_HEIGHT = 63, MAX_FORS_HEIGHT = 25, MASK_BITS = 32 };

static bool encoding_fits(const hbs_params *params, const hbs_level *level)
{
    if (params->encoding != HBS_ENCODING_CHECKSUM &&
        (params->encoding > HBS_LAST_ENCODING || !HBS_USES_ENCODING(params->encoding) ||
         !(hbs_is_robust(params) ||
           (hbs_is_stateless(params) && params->encoding == HBS_ENCODING_CS)))) {
        return false;
    }
    if (params->encoding == HBS_ENCODING_CS) {
        return level->w >= 2 && level->w <= HBS_MAX_W && level->chains >= 2;
    }
    const unsigned bits = hbs_digit_bits(level->w);
    /* Digits that straddle bytes must still end with the digest. */
    if (bits == 0 || ((bits == 3 || bits == 6) && !(hbs_is_stateless(params) && params->n == 24))) {
        return false;
    }
    size_t chains = 0;
    for (size_t bit = 0; bit < 8 * hbs_n(params); bit += bits) {
        chains++;
    }
    if (params->encoding == HBS_ENCODING_WOTSC) {
        return level->chains >= 2 && level->chains + (size_t)params->zeros == chains;
    }
    for (size_t checksum = chains * (level->w - 1U); checksum > 0; checksum >>= bits) {
        chains++;
    }
    return chains == level->chains;
}

static bool stateless_supported(const hbs_params *params)
{
    const bool has_hash =
        params->hash == HBS_HASH_SHA256
            ? params->n == 16 || HBS_USES_HASH(HBS_HASH_SHA512)
            : params->hash == HBS_HASH_SHAKE256 || params->hash == HBS_HASH_HARAKA;
    return has_hash && params->construction == HBS_CONSTRUCTION_NONE && !params->mixed &&
           params->n <= HBS_SLH_MAX_N && params->fors_height <= HBS_MAX_HEIGHT &&
           params->fors_height <= MAX_FORS_HEIGHT && params->fors_trees >= 1 &&
           params->fors_trees <= UINT32_MAX >> params->fors_height &&
           hbs_slh_tree_bits(params) <= 64 && hbs_slh_digest_bytes(params) <= HBS_MAX_DIGEST;
}

static bool level_supported(const hbs_params *params, unsigned layer)
{
    const unsigned height = hbs_height(params, layer);
    return height >= 1 && height <= HBS_MAX_HEIGHT &&
           hbs_level_of(params, layer)->chains <= HBS_MAX_CHAINS &&
           encoding_fits(params, hbs_level_of(params, layer));
}

static bool scheme_supported(const hbs_params *params)
{
    if (params->scheme >= MASK_BITS || !HBS_USES_SCHEME(params->scheme) || params->layers == 0) {
        return false;
    }
    if (hbs_is_stateless(params)) {
        return stateless_supported(params);
    }
    if (params->hash == HBS_HASH_HARAKA) {
        return false;
    }
#if HBS_VERIFIES_UNEVEN
    if (hbs_is_uneven(params)) {
        return false;
    }
#endif
    if (params->scheme == HBS_SCHEME_HSS) {
        return params->construction == HBS_CONSTRUCTION_NONE && params->layers <= MAX_HSS_LAYERS;
    }
    return params->scheme == (params->layers == 1 ? HBS_SCHEME_XMSS : HBS_SCHEME_XMSSMT) &&
           params->construction >= HBS_CONSTRUCTION_ROBUST &&
           params->construction <= HBS_CONSTRUCTION_SIMPLEPRE && !params->mixed &&
           hbs_total_height(params) <= MAX_XMSS_TOTAL_HEIGHT;
}

bool hbs_params_supported(const hbs_params *params)
{
    if (params == NULL || !scheme_supported(params) || params->n < 16 || params->n % 8 != 0 ||
        params->n > HBS_MAX_N || params->n > hbs_hash_output_limit(params)) {
        return false;
    }
    for (unsigned layer = 0; layer < params->layers; layer++) {
        if (!level_supported(params, layer)) {
            return false;
        }
    }
    return true;
}

#endif
