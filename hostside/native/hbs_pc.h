/* The library as other languages on a PC see it. Python's declarations are generated from this file
 * (`make bindings`), so it holds plain declarations and no macros. Java's JNI code includes it.
 *
 * A function that makes a handle returns NULL if memory runs out. Each `free` takes NULL, and wipes
 * what the handle held. Threads may share a set or a key. Buffers have the sizes that the set gives
 * them. Layer 0 signs messages, and a layer's `counter` numbers its leaves across all its trees. */
#ifndef HBS_PC_H
#define HBS_PC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "hbs/status.h"

typedef struct hbs_pc_set hbs_pc_set;
typedef struct hbs_pc_key hbs_pc_key;
typedef struct hbs_pc_hash hbs_pc_hash;
typedef struct hbs_pc_verifier hbs_pc_verifier;

/* Back ends, for the whole process. No other thread may be computing while one is chosen. */

const char *hbs_pc_backend_name(unsigned number); /* from the slowest; NULL after the last */
const char *hbs_pc_backend_for(const hbs_pc_set *set);
bool hbs_pc_backend_is_available(const char *name);
bool hbs_pc_backend_select(const char *name); /* or "auto"; after a failure, all is portable */
void hbs_pc_backend_cache_prefixes(bool on);  /* off only to measure what PRF caching gains */

/* Parameter sets, in the numbers of hbs/options.h and hbs/hash/registry.h. */

typedef struct {
    uint32_t height, w, chains, tree_id, ots_id;
} hbs_pc_level;

typedef struct {
    uint32_t scheme, construction, hash, n, layers, encoding, zeros, sum, fors_trees, fors_height;
} hbs_pc_shape;

/* One level serves all layers; otherwise each layer has its own. NULL for an impossible set.
 * HSS levels whose typecodes differ in n or in hash give a set that only verifies: its seeds and
 * its secret key have the size 0. */
hbs_pc_set *hbs_pc_set_new(const hbs_pc_shape *shape, const hbs_pc_level *levels, size_t count);
void hbs_pc_set_free(hbs_pc_set *set);

typedef struct {
    size_t seeds, public_key, secret_key, signature;
} hbs_pc_sizes;

hbs_pc_sizes hbs_pc_set_sizes(const hbs_pc_set *set);

/* The set as an hbs_params, for programs that call hbs/ directly. */
const uint8_t *hbs_pc_set_params(const hbs_pc_set *set, size_t *bytes);

/* The form of an SLH-DSA message (hbs_slh_mode). NULL is the pure form with an empty context. */
typedef struct {
    const uint8_t *context;
    size_t context_bytes;
    unsigned prehash;
} hbs_pc_mode;

/* Verification. The key and the signature may have any length, and are copied. */

hbs_pc_verifier *hbs_pc_verifier_new(const hbs_pc_set *set, const uint8_t *public_key,
                                     size_t public_key_bytes, const uint8_t *signature,
                                     size_t signature_bytes);
hbs_status hbs_pc_verifier_begin(hbs_pc_verifier *verifier, bool bare_lms, const hbs_pc_mode *mode);
void hbs_pc_verifier_update(hbs_pc_verifier *verifier, const uint8_t *piece, size_t length);
hbs_status hbs_pc_verifier_finish(hbs_pc_verifier *verifier);
void hbs_pc_verifier_free(hbs_pc_verifier *verifier);

/* Whole secret keys, as firmware has them. */

hbs_status hbs_pc_keygen(const hbs_pc_set *set, uint8_t *public_key, uint8_t *secret_key,
                         const uint8_t *seeds);

/* For LMS and XMSS. Advances the key in RAM only. Tests may force an index; others pass NULL. */
hbs_status hbs_pc_sign_in_ram(const hbs_pc_set *set, uint8_t *signature, uint8_t *secret_key,
                              const uint64_t *index, const uint8_t *message, size_t length);

/* `feed` is called twice; each time it passes the same message to hbs_pc_hash_update, and returns
 * 0. `hedge` is n random bytes, or NULL for the deterministic form. */
hbs_status hbs_pc_sign_stateless(const hbs_pc_set *set, uint8_t *signature,
                                 const uint8_t *secret_key, const hbs_pc_mode *mode,
                                 const uint8_t *hedge, int (*feed)(void *, hbs_pc_hash *),
                                 void *context);

/* Signing in pieces, for signers that keep tree nodes or share out their work. Nothing here knows
 * which one-time keys are spent: that is the caller's duty. */

/* Copies its arguments. Building trees does not read the root. NULL for a set that only verifies.
 */
hbs_pc_key *hbs_pc_key_new(const hbs_pc_set *set, const uint8_t *seeds, const uint8_t *root);
void hbs_pc_key_free(hbs_pc_key *key);
void hbs_pc_key_public(const hbs_pc_key *key, uint8_t *public_key);

/* Nodes `first` to `first` + `count` - 1 at `height` of a layer's tree number `tree`. */
typedef struct {
    unsigned layer;
    uint64_t tree;
    unsigned height;
    uint32_t first, count;
    bool is_fors;       /* if so, the nodes are numbered across all the FORS trees... */
    uint32_t fors_leaf; /* ...under this leaf of the tree */
} hbs_pc_row;

void hbs_pc_row_from_leaves(const hbs_pc_key *key, const hbs_pc_row *row, uint8_t *nodes);
void hbs_pc_row_from_children(const hbs_pc_key *key, const hbs_pc_row *row, uint8_t *nodes,
                              const uint8_t *children);

/* The upper part of a tree: every row from height `lowest` up to the root, each from the left. */
typedef struct {
    const uint8_t *nodes;
    unsigned lowest; /* at most 9 */
} hbs_pc_rows;

/* Writes the authentication path of a row of one leaf. False unless it leads to `root`. */
bool hbs_pc_path(const hbs_pc_key *key, const hbs_pc_row *leaf, const hbs_pc_rows *rows,
                 const uint8_t *root, uint8_t *path);

/* SLH-DSA in three steps. The first takes the arguments of hbs_pc_sign_stateless, writes the
 * signature's randomizer, and gives a digest of up to 64 bytes. */
hbs_status hbs_pc_stateless_begin(const hbs_pc_key *key, uint8_t *signature, uint8_t *digest,
                                  const hbs_pc_mode *mode, const uint8_t *hedge,
                                  int (*feed)(void *, hbs_pc_hash *), void *context);

/* The digest picks a leaf in each FORS tree, and then in each layer. This gives pick `number` as a
 * row of one leaf, and returns the offset at which the caller must write its path. */
size_t hbs_pc_stateless_pick(const hbs_pc_key *key, const uint8_t *digest, unsigned number,
                             hbs_pc_row *leaf);

/* Writes the rest. Each path must be the true one, or an upper one-time key signs a wrong root. */
void hbs_pc_stateless_finish(const hbs_pc_key *key, uint8_t *signature, const uint8_t *digest);

/* The rest of this part is for LMS and XMSS alone. */

/* Where a layer's part lies in a signature; `path` counts from `offset`. */
typedef struct {
    size_t offset, bytes, path;
} hbs_pc_span;

hbs_pc_span hbs_pc_layer_span(const hbs_pc_key *key, unsigned layer);

/* Writes an upper layer's part, all but the path. One counter must never sign two roots. */
void hbs_pc_sign_root(const hbs_pc_key *key, unsigned layer, uint64_t counter,
                      const uint8_t *child_root, uint8_t *part);

/* The tree that a layer last used, as the key's stored state has it. Its root is trusted. */
typedef struct {
    uint64_t number;
    uint8_t root[64];
    bool is_signed; /* the part of the layer above, which signs this root, is stored too */
} hbs_pc_tree;

typedef enum {
    HBS_PC_KEPT,  /* whatever rows are at hand for the layer, if any; they are checked */
    HBS_PC_LOST,  /* those were wrong: build the tree from the seeds, and keep it */
    HBS_PC_TRIAL, /* build a new tree from the seeds */
    HBS_PC_NEW    /* build it again, and keep it */
} hbs_pc_source;

/* Gives rows that stay valid until its next call; or NULL as their nodes, for none or a failure. */
typedef void (*hbs_pc_get_rows)(void *context, unsigned layer, uint64_t tree, hbs_pc_source source,
                                hbs_pc_rows *rows);

/* Moves each layer's tree on to the one that signature `index` needs, and writes all of `signature`
 * that does not depend on the message. On entry, `signature` holds the stored upper parts in their
 * spans. The caller stores `trees` and those parts with the next index before it releases anything.
 *
 * HBS_ERR_FAULT: a new tree came out differently twice. HBS_ERR_KEY_DAMAGED: the seeds do not give
 * a stored root. HBS_ERR_STORAGE: `get` failed. */
hbs_status hbs_pc_advance(const hbs_pc_key *key, uint64_t index, hbs_pc_tree *trees,
                          hbs_pc_get_rows get, void *context, uint8_t *signature);

/* `attempt` is 0, or the try that a search chose. */
void hbs_pc_randomizer(const hbs_pc_key *key, uint64_t index, uint64_t attempt,
                       uint8_t *randomizer);

/* The hash of signature `index`'s message. Taking its digest does not end it. */
hbs_pc_hash *hbs_pc_hash_new(const hbs_pc_key *key, uint64_t index, const uint8_t *randomizer);
void hbs_pc_hash_update(hbs_pc_hash *hash, const uint8_t *piece, size_t length);
void hbs_pc_hash_digest(const hbs_pc_hash *hash, uint8_t *digest);
void hbs_pc_hash_free(hbs_pc_hash *hash);

/* Writes the signature's header and its bottom layer, all but the path. */
void hbs_pc_sign_digest(const hbs_pc_key *key, uint64_t index, const uint8_t *randomizer,
                        const uint8_t *digest, uint8_t *signature);

/* WOTS-R: among `count` tries from `first` on, the first whose digest takes a verifier the fewest
 * chain steps. A try varies the randomizer and hashes the whole message, or appends its number to
 * the message that `hash` has taken in. */
typedef struct {
    uint64_t attempt;
    unsigned steps;
} hbs_pc_best;

unsigned hbs_pc_digest_steps(const hbs_pc_key *key, const uint8_t *digest);
hbs_pc_best hbs_pc_search_randomizers(const hbs_pc_key *key, uint64_t index, const uint8_t *message,
                                      size_t length, uint64_t first, uint64_t count);
hbs_pc_best hbs_pc_search_counters(const hbs_pc_key *key, const hbs_pc_hash *hash, uint64_t first,
                                   uint64_t count);

/* Measuring. */

/* Signs under a key with one real leaf in each tree. The bytes that `signature` holds on entry
 * become the sibling nodes. Returns the chain steps that verification will walk. The seeds must be
 * thrown away: each call makes another key from them. */
unsigned hbs_pc_sign_sparse(const hbs_pc_set *set, const uint8_t *seeds, uint64_t index,
                            const uint8_t *message, size_t length, uint8_t *public_key,
                            uint8_t *signature);

/* An x86-64 processor's time-stamp counter; 0 on any other. */
uint64_t hbs_pc_ticks(void);

/* The ticks of one whole verification, or 0 if it fails. */
uint64_t hbs_pc_time_verify(const hbs_pc_set *set, const uint8_t *public_key,
                            size_t public_key_bytes, const uint8_t *signature,
                            size_t signature_bytes, const uint8_t *message, size_t length);

#endif
