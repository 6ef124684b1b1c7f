/* Gimli-Hash: the permutation, block kernels for the sponge back end, and fused chains. */
#ifndef HBS_M4_GIMLI_BACKEND_H
#define HBS_M4_GIMLI_BACKEND_H

#if HBS_USES_HASH(HBS_HASH_GIMLI)

#include "hbs/backend/m4/gimli/kernels.h"

#define HBS_BACKEND_GIMLI HBS_NAME(hbs_m4_gimli)

#ifndef HBS_RUNTIME_PARAMS
#define HBS_M4_SPONGE_RATE 16
#define HBS_M4_SPONGE_DIGEST HBS_M4_KERNEL(gimli_digest)

/* The fused chains read and write the caller's values as words. */
#if HBS_N == 32 && (HBS_USES_LMS || HBS_USES_XMSS) && !HBS_STRICT_ALIGNMENT
#define HBS_M4_GIMLI_CHAINS
#define HBS_M4_SAVED_STATES
#define HBS_BACKEND_CHAIN HBS_NAME(hbs_m4_gimli_chain)
#if HBS_USES_LMS
#define HBS_BACKEND_SECRET_CHAIN HBS_NAME(hbs_m4_gimli_secret_chain)
#endif
#endif
#endif

#endif

#endif
