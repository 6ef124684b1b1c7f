/* Initializers of hbs_params for the standard sets, for an allowed list (HBS_RUNTIME_PARAMS):
 *
 *   static const hbs_params allowed[] = {
 *       HBS_LMS_SET(HBS_HASH_SHA256, 32, 10, 4),           LMS_SHA256_M32_H10 with W4
 *       HBS_XMSS_SET(HBS_HASH_SHA256, 32, 20, 2),          XMSSMT-SHA2_20/2_256
 *       HBS_SLHDSA_128S(HBS_HASH_SHAKE256),
 *   };
 *
 * n is in bytes. The arguments must name a registered set; `hbsm4 list` shows them. */
#ifndef HBS_STANDARD_SETS_H
#define HBS_STANDARD_SETS_H

#include "hbs/identifiers.h"
#include "hbs/params.h"

/* Private: hbs_params by position, because C++11 cannot name the fields. */
#define HBS_STANDARD_SET(scheme, construction, hash, n, layers, mixed, k, a, ...)                  \
    {                                                                                              \
        scheme, construction, hash, n, layers, mixed, HBS_ENCODING_CHECKSUM, 0, 0, k, a,           \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

/* Chains for digits of `bits` bits: RFC 8554 appendix B. */
#define HBS_STANDARD_CHAINS(n, bits)                                                               \
    (8 * (n) / (bits) + ((bits) == 1 ? 8 + ((n) == 32) : (bits) == 2 ? 5 : (bits) == 4 ? 3 : 2))

/* Typecodes run through the heights, or the widths, family by family (RFC 8554, RFC 9858). */
#define HBS_LMS_LEVEL(hash, n, height, W)                                                          \
    {                                                                                              \
        height, 1 << (W), HBS_STANDARD_CHAINS(n, W),                                               \
            HBS_LMS_FIRST_TYPE + HBS_LMS_FAMILY(hash, n) * HBS_LMS_HEIGHTS +                       \
                HBS_LMS_HEIGHT(height),                                                            \
            1 + HBS_LMS_FAMILY(hash, n) * HBS_LMS_WIDTHS + HBS_LMS_WIDTH(W)                        \
    }

/* One HBS_LMS_LEVEL for each layer, FROM THE BOTTOM UP. For verification they may differ in hash
 * and in n; then give the top level's as `of_hash` and `of_n`. */
#define HBS_HSS_SET(hash, n, layers, ...)                                                          \
    HBS_STANDARD_SET(HBS_SCHEME_HSS, HBS_CONSTRUCTION_NONE, hash, n, layers, true, 0, 0,           \
                     __VA_ARGS__)
#define HBS_LMS_SET(hash, n, height, W) HBS_HSS_SET(hash, n, 1, HBS_LMS_LEVEL(hash, n, height, W))

/* OIDs run through the shapes, family by family (RFC 8391, SP 800-208). */
#define HBS_XMSS_OID(hash, n, h, d)                                                                \
    ((d) == 1 ? 1 + HBS_XMSS_FAMILY(hash, n) * HBS_XMSS_SHAPES + HBS_XMSS_SHAPE(h)                 \
              : 1 + HBS_XMSS_FAMILY(hash, n) * HBS_XMSSMT_SHAPES + HBS_XMSSMT_SHAPE(h, d))

/* `h` is the total height, and `d` is 1 for XMSS. */
#define HBS_XMSS_SET(hash, n, h, d)                                                                \
    HBS_STANDARD_SET((d) == 1 ? HBS_SCHEME_XMSS : HBS_SCHEME_XMSSMT, HBS_CONSTRUCTION_ROBUST,      \
                     hash, n, d, false, 0, 0,                                                      \
                     {(h) / (d), 16, HBS_STANDARD_CHAINS(n, 4), HBS_XMSS_OID(hash, n, h, d), 0})

/* FIPS 205 table 2 is HBS_SLHDSA_128S(hash), HBS_SLHDSA_128F(hash), and so on to 256F. The hash is
 * HBS_HASH_SHA256 for the SHA2 sets, or HBS_HASH_SHAKE256. */
#define HBS_SLHDSA_SET(hash, n, h, d, a, k)                                                        \
    HBS_STANDARD_SET(HBS_SCHEME_SLHDSA, HBS_CONSTRUCTION_NONE, hash, n, d, false, k, a,            \
                     {(h) / (d), 16, HBS_STANDARD_CHAINS(n, 4), 0, 0})

#endif
