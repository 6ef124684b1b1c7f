/* What registered identifiers say of a key: the reverse of hbs/standard_sets.h. */
#ifndef HBS_REGISTERED_H
#define HBS_REGISTERED_H

#include "hbs/identifiers.h"
#include "hbs/scheme/lms_format.h"

/* The hash and n behind an LMS typecode (RFC 8554, RFC 9858). Both are 0 for any other number. */
typedef struct {
    uint8_t hash;
    uint8_t n;
} hbs_family;

static inline hbs_family hbs_lms_family_of(uint32_t tree_type)
{
    static const hbs_family families[] = {HBS_LMS_FAMILY_ROWS};
    for (unsigned family = 0; family < HBS_LMS_FAMILIES; family++) {
        if (tree_type - (HBS_LMS_FIRST_TYPE + family * HBS_LMS_HEIGHTS) < HBS_LMS_HEIGHTS) {
            return families[family];
        }
    }
    return (hbs_family){0, 0};
}

/* Whether these bytes have the identifiers and the length of some registered stateful set's key. */
bool hbs_is_registered_key(const uint8_t *key, size_t bytes);

#endif
