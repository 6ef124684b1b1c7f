/* m4compact: loops for a 1 KiB instruction cache, with fused chains for each scheme. SHA-2 is here.
 * The sponges are m4's over looped kernels, and stay portable without the DSP extension. */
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

#if HBS_CORE_HAS_DSP && HBS_USES_SPONGE && !defined(__ASSEMBLER__)
#include "hbs/backend/m4/ascon/backend.h"
#include "hbs/backend/m4/gimli/backend.h"
#include "hbs/backend/m4/keccak/backend.h"

/* Last: it takes what no family has announced. */
#include "hbs/backend/m4/sponge/backend.h"
#endif

#endif
