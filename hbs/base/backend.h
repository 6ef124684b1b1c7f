/* The contract between the library and a back end: every hook, with its prototype and its rules.
 *
 * A back end's header announces each hook that it has by defining the hook's macro as the name of
 * its own function, object or type. That header holds only macros and types. What is not announced
 * stays portable C, and the portable form of each hook is the twin that tests compare it with.
 *
 * For every hook:
 * - It gives the same bytes as its twin.
 * - Values are n bytes long, and every byte pointer may be unaligned. With HBS_STRICT_ALIGNMENT, it
 *   must not read or write a word through such a pointer.
 * - It uses no heap, and no branch or address that depends on a secret.
 * - In a build that signs, it leaves no secret on the stack.
 * - Its name goes through HBS_NAME, so that HBS_NAMESPACE applies. */
#ifndef HBS_BACKEND_H
#define HBS_BACKEND_H

#include "hbs/base/core.h"
#include "hbs/params.h"

typedef struct hbs_hash hbs_hash;                         /* hbs/hash/hash.h */
typedef struct hbs_permutation hbs_permutation;           /* hbs/hash/sponge.h */
typedef struct hbs_haraka_constants hbs_haraka_constants; /* hbs/hash/haraka.h */
typedef struct hbs_tree hbs_tree;                         /* hbs/ops/tree.h */
typedef struct hbs_ots hbs_ots;
typedef struct hbs_node_address hbs_node_address;
typedef struct hbs_slh_seeded hbs_slh_seeded; /* hbs/ops/slh_ops.h */

/* After the types, which a back end's header may use. */
#include "hbs/own_backend.h"

#if HBS_M4_KERNELS && defined(HBS_BACKEND_SHA256_BLOCKS)
#error "m4's chains do not call HBS_BACKEND_SHA256_BLOCKS: use it with m4small or ref"
#elif HBS_M4_KERNELS
#include "hbs/backend/m4/backend.h"
#elif HBS_COMPACT_KERNELS
#include "hbs/backend/compact/backend.h"
#elif HBS_SMALL_KERNELS
#include "hbs/backend/small/backend.h"
#elif HBS_XKCP_KERNELS
#include "hbs/backend/xkcp/backend.h"
#elif HBS_X86_KERNELS
#include "hbs/backend/x86/backend.h"
#endif

/* NOLINTBEGIN(readability-redundant-declaration): a hook may be a kernel with its own header. */

/* ---- Memory: memcpy, and memset to zero. The length may be 0. ---- */

#ifdef HBS_BACKEND_COPY
void HBS_BACKEND_COPY(void *out, const void *in, size_t length);
#endif
#ifdef HBS_BACKEND_ZERO
void HBS_BACKEND_ZERO(void *out, size_t length);
#endif

/* ---- Primitives ---- */

/* SHA-2's compression of `count` blocks, which is one or more. */
#ifdef HBS_BACKEND_SHA256_BLOCKS
void HBS_BACKEND_SHA256_BLOCKS(uint32_t state[8], const uint8_t *blocks, size_t count);
#endif
#ifdef HBS_BACKEND_SHA512_BLOCKS
void HBS_BACKEND_SHA512_BLOCKS(uint64_t state[8], const uint8_t *blocks, size_t count,
                               const uint64_t round_constants[80]);
#endif

/* HBS_BACKEND_SHA256_STREAM, defined as nothing, says that the back end defines hbs_sha256_init,
 * _update and _final of hbs/hash/sha2.h itself. A copy of a context must still be a midstate. */

/* A sponge's permutation, which owns the layout of its state. */
#ifdef HBS_BACKEND_KECCAK1600
extern const hbs_permutation HBS_BACKEND_KECCAK1600;
#endif
#ifdef HBS_BACKEND_KECCAK800R22
extern const hbs_permutation HBS_BACKEND_KECCAK800R22;
#endif
#ifdef HBS_BACKEND_KECCAK800R12
extern const hbs_permutation HBS_BACKEND_KECCAK800R12;
#endif
#ifdef HBS_BACKEND_GIMLI
extern const hbs_permutation HBS_BACKEND_GIMLI;
#endif
#ifdef HBS_BACKEND_ASCON
extern const hbs_permutation HBS_BACKEND_ASCON;
#endif

/* Both or neither: PREPARE puts the round constants into the form that PERMUTE wants. */
#ifdef HBS_BACKEND_HARAKA_PERMUTE
void HBS_BACKEND_HARAKA_PREPARE(hbs_haraka_constants *constants, const uint8_t *bytes);
void HBS_BACKEND_HARAKA_PERMUTE(const hbs_haraka_constants *constants, uint8_t *state);
#endif

/* ---- A SHA-256 peripheral: all three, or none ----
 *
 * It holds one hash at a time, and is never asked to save or load a state. START gives up any
 * unfinished hash. Each returns 0, or anything else for a failure, which ends that hash.
 *
 * It gets the messages. If HBS_BACKEND_HASH_EVERYTHING is defined too, it gets every SHA-256 hash,
 * a signer's secret ones included, and FINISH must wipe what it keeps of them. */
#ifdef HBS_BACKEND_HASH_START
int HBS_BACKEND_HASH_START(void);
int HBS_BACKEND_HASH_UPDATE(const uint8_t *data, size_t length); /* one or more bytes */
int HBS_BACKEND_HASH_FINISH(uint8_t digest[32]);
#endif

/* ---- Precomputation ----
 *
 * HBS_BACKEND_TREE_STATE and HBS_BACKEND_OTS_STATE are types. They become the member `backend` of
 * hbs_tree and of hbs_ots (a one-time key), which the library wipes after signing. These two hooks
 * fill that member, once the others are set. A verifier's tree has no secret seed. */

#ifdef HBS_BACKEND_OPEN_TREE
void HBS_BACKEND_OPEN_TREE(hbs_tree *tree);
#endif
#ifdef HBS_BACKEND_OPEN_OTS
void HBS_BACKEND_OPEN_OTS(hbs_ots *ots);
#endif

/* XMSS: sets `hash` to the state after PRF's prefix and PUB_SEED. */
#ifdef HBS_BACKEND_BEGIN_PRF
void HBS_BACKEND_BEGIN_PRF(hbs_hash *hash, const hbs_tree *tree);
#endif

/* ---- Whole chains and nodes. A hook may use ots->backend as scratch space. ---- */

/* Walks `value` from position `from` to `to`, which may be equal. */
#ifdef HBS_BACKEND_CHAIN
void HBS_BACKEND_CHAIN(hbs_ots *ots, uint8_t *value, unsigned chain, unsigned from, unsigned to);
#endif

/* Derives the chain's secret start, and walks it to position `to`, which may be 0. */
#ifdef HBS_BACKEND_SECRET_CHAIN
void HBS_BACKEND_SECRET_CHAIN(hbs_ots *ots, uint8_t *value, unsigned chain, unsigned to);
#endif

/* The node at `at`, from its children. `out` may be either child. */
#ifdef HBS_BACKEND_NODE
void HBS_BACKEND_NODE(const hbs_tree *tree, const hbs_node_address *at, uint8_t *out,
                      const uint8_t *left, const uint8_t *right);
#endif

/* SLH-DSA: a FORS secret or leaf, as hbs_slh_fors_value gives it. `out` may be `in`. */
#ifdef HBS_BACKEND_FORS_VALUE
void HBS_BACKEND_FORS_VALUE(hbs_ots *ots, uint32_t type, uint32_t index, uint8_t *out,
                            const uint8_t *in);
#endif

/* ---- Batches, for vector units ----
 *
 * Each returns false, and changes nothing, for a set or a processor that it does not cover. */

/* Walks `count` chains, starting with number `first`, from positions from[i] to their ends. */
#ifdef HBS_BACKEND_CHAINS
bool HBS_BACKEND_CHAINS(const hbs_ots *ots, uint8_t *values, unsigned first, unsigned count,
                        const uint8_t *from);
#endif
#ifndef HBS_CHAIN_BATCH
#define HBS_CHAIN_BATCH 1 /* the largest `count` */
#endif

/* Computes `count` leaves from the secret seed, starting with number `first`. */
#ifdef HBS_BACKEND_LEAVES
bool HBS_BACKEND_LEAVES(const hbs_tree *tree, uint8_t *leaves, uint32_t first, uint32_t count);
#endif
#ifndef HBS_LEAF_BATCH
#define HBS_LEAF_BATCH 1 /* the largest `count`: a power of two */
#endif

/* NOLINTEND(readability-redundant-declaration) */

#endif
