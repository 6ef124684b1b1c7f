/* Every hash that the library knows. Macros only, so that assembly files can include it. */
#ifndef HBS_HASH_REGISTRY_H
#define HBS_HASH_REGISTRY_H

#include "hbs/config.h"

/* Stored keys and research identifiers hold these numbers, so they never change. They stay below
 * 32, since HBS_HASHES is a mask of them. */
#define HBS_HASH_SHA256 1
#define HBS_HASH_SHA512 2
#define HBS_HASH_SHAKE128 3
#define HBS_HASH_SHAKE256 4
#define HBS_HASH_KECCAK800R22 5
#define HBS_HASH_KECCAK800R12 6
#define HBS_HASH_GIMLI 7
#define HBS_HASH_ASCON 8
#define HBS_HASH_HARAKA 9 /* for SLH-DSA alone */

/* One row a sponge: its number, the hbs_sponge_kind that its primitive file defines, the kind that
 * SIMPLE+PRE uses, and the words in its state. */
#define HBS_FOR_EACH_SPONGE(ROW)                                                                   \
    ROW(HBS_HASH_SHAKE128, hbs_shake128, hbs_shake128, 50)                                         \
    ROW(HBS_HASH_SHAKE256, hbs_shake256, hbs_shake256, 50)                                         \
    ROW(HBS_HASH_KECCAK800R22, hbs_keccak800r22, hbs_keccak800r22_rate64, 25)                      \
    ROW(HBS_HASH_KECCAK800R12, hbs_keccak800r12, hbs_keccak800r12_rate64, 25)                      \
    ROW(HBS_HASH_HARAKA, hbs_haraka_sponge, hbs_haraka_sponge, 18)                                 \
    ROW(HBS_HASH_GIMLI, hbs_gimli_hash, hbs_gimli_hash, 12)                                        \
    ROW(HBS_HASH_ASCON, HBS_NAME(hbs_ascon_hash256), HBS_NAME(hbs_ascon_hash256), 10)

/* One row for each hash that is no sponge: its number, the name in its context hbs_<name> and in
 * its functions hbs_<name>_init, _update and _final, and the bytes in its digest. */
#define HBS_FOR_EACH_OTHER_HASH(ROW)                                                               \
    ROW(HBS_HASH_SHA256, sha256, HBS_SHA256_BYTES)                                                 \
    ROW(HBS_HASH_SHA512, sha512, HBS_SHA512_BYTES)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): each row adds a term to one expression. */
#define HBS_OR_IF_USED(id, kind, pre_kind, words) || HBS_USES_HASH(id)
#define HBS_USES_SPONGE (0 HBS_FOR_EACH_SPONGE(HBS_OR_IF_USED))
#define HBS_USES_KECCAK1600 (HBS_USES_HASH(HBS_HASH_SHAKE128) || HBS_USES_HASH(HBS_HASH_SHAKE256))

#endif
