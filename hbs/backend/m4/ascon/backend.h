/* Ascon-Hash256: block kernels for the sponge back end, on bit-interleaved lanes. */
#ifndef HBS_M4_ASCON_BACKEND_H
#define HBS_M4_ASCON_BACKEND_H

#include "hbs/backend/m4/builds.h"

#if HBS_USES_HASH(HBS_HASH_ASCON)

#define HBS_BACKEND_ASCON HBS_NAME(hbs_m4_ascon)

/* Each wipes the scratch registers, and spills nothing secret. */
void HBS_M4_KERNEL(ascon_permute)(uint32_t *state);
void HBS_M4_KERNEL(ascon_absorb)(uint32_t *state, const uint8_t *blocks, size_t count, size_t rate);
void HBS_M4_KERNEL(ascon_digest)(uint8_t *out, const uint32_t *state, const uint8_t *blocks,
                                 size_t count);

#ifndef HBS_RUNTIME_PARAMS
#define HBS_M4_SPONGE_RATE 8
#define HBS_M4_SPONGE_DIGEST HBS_M4_KERNEL(ascon_digest)
#endif

#endif

#endif
