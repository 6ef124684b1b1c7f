/* The constants of Keccak-p[1600]. Narrower lanes take them modulo their width. */
#ifndef HBS_HASH_KECCAK_CONSTANTS_H
#define HBS_HASH_KECCAK_CONSTANTS_H

#include <stdint.h>

/* Iota's 24 constants (FIPS 202 section 3.2.5), as the initialiser of an array of `word`, so that
 * narrow lanes pay for a narrow table. */
#define HBS_KECCAK_ROUND_CONSTANTS(word)                                                           \
    {                                                                                              \
        (word)0x0000000000000001, (word)0x0000000000008082, (word)0x800000000000808a,              \
        (word)0x8000000080008000, (word)0x000000000000808b, (word)0x0000000080000001,              \
        (word)0x8000000080008081, (word)0x8000000000008009, (word)0x000000000000008a,              \
        (word)0x0000000000000088, (word)0x0000000080008009, (word)0x000000008000000a,              \
        (word)0x000000008000808b, (word)0x800000000000008b, (word)0x8000000000008089,              \
        (word)0x8000000000008003, (word)0x8000000000008002, (word)0x8000000000000080,              \
        (word)0x000000000000800a, (word)0x800000008000000a, (word)0x8000000080008081,              \
        (word)0x8000000000008080, (word)0x0000000080000001, (word)0x8000000080008008,              \
    }

/* Rho's rotation of the lane x + 5y (section 3.2.2). */
static const uint8_t keccak_rho_offsets[25] = {
    0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14,
};

#endif
