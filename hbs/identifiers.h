/* Generated from the Python package by `make presets`. */
#ifndef HBS_IDENTIFIERS_H
#define HBS_IDENTIFIERS_H

#define HBS_LMS_FIRST_TYPE 5
#define HBS_LMS_HEIGHTS 5
#define HBS_LMS_WIDTHS 4
#define HBS_XMSS_SHAPES 3
#define HBS_XMSSMT_SHAPES 8
#define HBS_LMS_FAMILIES 4
#define HBS_LMS_FAMILY_ROWS {HBS_HASH_SHA256, 32}, \
    {HBS_HASH_SHA256, 24}, \
    {HBS_HASH_SHAKE256, 32}, \
    {HBS_HASH_SHAKE256, 24}
#define HBS_LMS_FAMILY(hash, n) ((hash) == HBS_HASH_SHA256 && (n) == 32 ? 0 : \
     (hash) == HBS_HASH_SHA256 && (n) == 24 ? 1 : \
     (hash) == HBS_HASH_SHAKE256 && (n) == 32 ? 2 : \
     (hash) == HBS_HASH_SHAKE256 && (n) == 24 ? 3 : \
     0xDEAD)
#define HBS_XMSS_FAMILY_ROWS {HBS_HASH_SHA256, 32}, \
    {HBS_HASH_SHA512, 64}, \
    {HBS_HASH_SHAKE128, 32}, \
    {HBS_HASH_SHAKE256, 64}, \
    {HBS_HASH_SHA256, 24}, \
    {HBS_HASH_SHAKE256, 32}, \
    {HBS_HASH_SHAKE256, 24}
#define HBS_XMSS_FAMILY(hash, n) ((hash) == HBS_HASH_SHA256 && (n) == 32 ? 0 : \
     (hash) == HBS_HASH_SHA512 && (n) == 64 ? 1 : \
     (hash) == HBS_HASH_SHAKE128 && (n) == 32 ? 2 : \
     (hash) == HBS_HASH_SHAKE256 && (n) == 64 ? 3 : \
     (hash) == HBS_HASH_SHA256 && (n) == 24 ? 4 : \
     (hash) == HBS_HASH_SHAKE256 && (n) == 32 ? 5 : \
     (hash) == HBS_HASH_SHAKE256 && (n) == 24 ? 6 : \
     0xDEAD)
#define HBS_LMS_HEIGHT(h) ((h) == 5 ? 0 : \
     (h) == 10 ? 1 : \
     (h) == 15 ? 2 : \
     (h) == 20 ? 3 : \
     (h) == 25 ? 4 : \
     0xDEAD)
#define HBS_LMS_WIDTH(W) ((W) == 1 ? 0 : \
     (W) == 2 ? 1 : \
     (W) == 4 ? 2 : \
     (W) == 8 ? 3 : \
     0xDEAD)
#define HBS_XMSS_SHAPE(h) ((h) == 10 ? 0 : \
     (h) == 16 ? 1 : \
     (h) == 20 ? 2 : \
     0xDEAD)
#define HBS_XMSSMT_SHAPE(h, d) ((h) == 20 && (d) == 2 ? 0 : \
     (h) == 20 && (d) == 4 ? 1 : \
     (h) == 40 && (d) == 2 ? 2 : \
     (h) == 40 && (d) == 4 ? 3 : \
     (h) == 40 && (d) == 8 ? 4 : \
     (h) == 60 && (d) == 3 ? 5 : \
     (h) == 60 && (d) == 6 ? 6 : \
     (h) == 60 && (d) == 12 ? 7 : \
     0xDEAD)
#define HBS_SLHDSA_128S(hash) HBS_SLHDSA_SET(hash, 16, 63, 7, 12, 14)
#define HBS_SLHDSA_128F(hash) HBS_SLHDSA_SET(hash, 16, 66, 22, 6, 33)
#define HBS_SLHDSA_192S(hash) HBS_SLHDSA_SET(hash, 24, 63, 7, 14, 17)
#define HBS_SLHDSA_192F(hash) HBS_SLHDSA_SET(hash, 24, 66, 22, 8, 33)
#define HBS_SLHDSA_256S(hash) HBS_SLHDSA_SET(hash, 32, 64, 8, 14, 22)
#define HBS_SLHDSA_256F(hash) HBS_SLHDSA_SET(hash, 32, 68, 17, 9, 35)
#define HBS_LAST_ENCODING 4

#endif
