#include "hbs/scheme/registered.h"

#ifdef HBS_RUNTIME_PARAMS

#include "hbs/base/bytes.h"
#include "hbs/scheme/xmss_format.h"

static bool is_lms_key(const uint8_t *key, size_t bytes)
{
    return bytes > HBS_LMS_KEY_ROOT &&
           hbs_lms_family_of(hbs_load_be32(key + HBS_LMS_KEY_TREE_TYPE)).n ==
               bytes - HBS_LMS_KEY_ROOT &&
           hbs_load_be32(key + HBS_LMS_KEY_OTS_TYPE) - 1 < HBS_LMS_FAMILIES * HBS_LMS_WIDTHS;
}

/* OIDs run through the shapes, family by family (RFC 8391, SP 800-208). */
static bool is_xmss_key(uint32_t oid, size_t bytes, unsigned shapes)
{
    static const hbs_family families[] = {HBS_XMSS_FAMILY_ROWS};
    for (unsigned family = 0; family < sizeof families / sizeof families[0]; family++) {
        if (oid - (1 + family * shapes) < shapes) {
            return bytes == HBS_XMSS_KEY_ROOT + 2U * families[family].n;
        }
    }
    return false;
}

bool hbs_is_registered_key(const uint8_t *key, size_t bytes)
{
    if (bytes < HBS_HSS_HEADER_BYTES) {
        return false;
    }
    const uint32_t first = hbs_load_be32(key);
    return is_lms_key(key, bytes) || is_xmss_key(first, bytes, HBS_XMSS_SHAPES) ||
           is_xmss_key(first, bytes, HBS_XMSSMT_SHAPES) ||
           (first - 1 < HBS_MAX_LEVELS &&
            is_lms_key(key + HBS_HSS_HEADER_BYTES, bytes - HBS_HSS_HEADER_BYTES));
}

#endif
