/* m4compact: SHA-2 in loops that fit a 1 KiB instruction cache, with fused chains over SHA-256 for
 * each scheme. Other hashes stay portable. */
#ifndef HBS_COMPACT_BACKEND_H
#define HBS_COMPACT_BACKEND_H

#include "hbs/backend/compact/kernels.h"

#if HBS_CORE_HAS_DSP
#define HBS_BACKEND_COPY HBS_NAME(hbs_compact_copy)
#define HBS_BACKEND_ZERO HBS_NAME(hbs_compact_zero)
#endif

#if HBS_COMPACT_SHA512
#define HBS_BACKEND_SHA512_BLOCKS HBS_NAME(hbs_compact_sha512_blocks)
#endif

#if HBS_COMPACT_SHA256
#ifdef HBS_BACKEND_SHA256_BLOCKS
#error "m4compact's chains do not call HBS_BACKEND_SHA256_BLOCKS: use it with HBS_IMPL_REF"
#endif
#define HBS_BACKEND_SHA256_BLOCKS hbs_compact_blocks
#endif

#if HBS_COMPACT_WALK || HBS_COMPACT_XMSS
#define HBS_BACKEND_CHAIN HBS_NAME(hbs_compact_chain)
#if HBS_SIGNS
#define HBS_BACKEND_SECRET_CHAIN HBS_NAME(hbs_compact_secret_chain)
#endif
#endif

#if HBS_COMPACT_SLH
#define HBS_BACKEND_FORS_VALUE HBS_NAME(hbs_compact_fors_value)
#endif

#if HBS_COMPACT_ROBUST || HBS_COMPACT_SLH_NODE
#define HBS_BACKEND_NODE HBS_NAME(hbs_compact_node)
#endif

#if HBS_COMPACT_FUSES(HBS_CONSTRUCTION_ROBUST, 32) && !defined(__ASSEMBLER__)
typedef struct {
    uint32_t prf_midstate[8]; /* after PRF's first block, toByte(3, 32) || PUB_SEED */
} hbs_compact_tree_state;
#define HBS_BACKEND_TREE_STATE hbs_compact_tree_state
#define HBS_BACKEND_OPEN_TREE HBS_NAME(hbs_compact_open_tree)
#endif

#endif
