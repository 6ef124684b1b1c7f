/* m4small: the least flash and RAM. It replaces libc's unrolled memcpy and memset, SHA-256 and
 * Keccak-f[1600]. */
#ifndef HBS_SMALL_BACKEND_H
#define HBS_SMALL_BACKEND_H

#include "hbs/base/core.h"
#include "hbs/hash/registry.h"

/* A Cortex-M3 gets the portable code, which Thumb-2 makes small enough. */
#define HBS_SMALL_THUMB1 (HBS_SMALL_KERNELS && HBS_CORE_IS_THUMB1 && HBS_USES_HASH(HBS_HASH_SHA256))
#define HBS_SMALL (HBS_SMALL_KERNELS && HBS_CORE_HAS_DSP)
#define HBS_SMALL_SHA256 (HBS_SMALL && HBS_USES_HASH(HBS_HASH_SHA256))
#define HBS_SMALL_KECCAK1600 (HBS_SMALL && HBS_USES_KECCAK1600)

/* The names differ, so that C and assembly do not link if only one of them is strict. */
#if HBS_SMALL && HBS_STRICT_ALIGNMENT
#define HBS_BACKEND_COPY HBS_NAME(hbs_small_copy_no_unaligned_access)
#define HBS_BACKEND_ZERO HBS_NAME(hbs_small_zero_no_unaligned_access)
#elif HBS_SMALL
#define HBS_BACKEND_COPY HBS_NAME(hbs_small_copy)
#define HBS_BACKEND_ZERO HBS_NAME(hbs_small_zero)
#endif

#if HBS_SMALL_SHA256 && !defined(HBS_BACKEND_SHA256_BLOCKS)
#define HBS_BACKEND_SHA256_STREAM
#elif HBS_SMALL_SHA256 && !defined(__ASSEMBLER__)
/* The portable stream calls the user's compression. It takes other names, because the assembly
 * does not read HBS_BACKEND_FILE and still defines the usual ones, for the linker to drop. */
#undef hbs_sha256_init
#undef hbs_sha256_update
#undef hbs_sha256_final
#define hbs_sha256_init HBS_NAME(hbs_portable_sha256_init)
#define hbs_sha256_update HBS_NAME(hbs_portable_sha256_update)
#define hbs_sha256_final HBS_NAME(hbs_portable_sha256_final)
#endif

#if HBS_SMALL_THUMB1 && !defined(HBS_BACKEND_SHA256_BLOCKS)
#define HBS_SMALL_THUMB1_BLOCKS
#define HBS_BACKEND_SHA256_BLOCKS HBS_NAME(hbs_small_thumb1_blocks)
#endif

#if HBS_SMALL_KECCAK1600
#define HBS_BACKEND_KECCAK1600 HBS_NAME(hbs_keccak1600_small)
#define HBS_SMALL_PERMUTE_1600 HBS_NAME(hbs_small_permute_1600)
#endif

/* The layout of hbs_sha256, which hbs/backend/small/layout.c checks. */
#define HBS_SMALL_SHA256_BLOCK 32
#define HBS_SMALL_SHA256_LENGTH 96
#define HBS_SMALL_SHA256_SIZE 104

#if (HBS_SMALL || HBS_SMALL_THUMB1) && !defined(__ASSEMBLER__)
#include <stddef.h>
#include <stdint.h>

#if HBS_SMALL_KECCAK1600
void HBS_SMALL_PERMUTE_1600(uint32_t *state);
#endif

/* Keeping the state after PRF's first block saves XMSS a third of its time, for 32 bytes. */
#if HBS_USES_HASH(HBS_HASH_SHA256) && !defined(HBS_RUNTIME_PARAMS) &&                              \
    !defined(HBS_BACKEND_HASH_EVERYTHING)
#if HBS_CONSTRUCTION == HBS_CONSTRUCTION_ROBUST && HBS_N == 32
#define HBS_SMALL_PRF_MIDSTATE
typedef struct {
    uint32_t prf_midstate[8];
} hbs_small_tree_state;
#define HBS_BACKEND_TREE_STATE hbs_small_tree_state
#define HBS_BACKEND_OPEN_TREE HBS_NAME(hbs_small_open_tree)
#define HBS_BACKEND_BEGIN_PRF HBS_NAME(hbs_small_begin_prf)
#endif
#endif
#endif

#endif
