#include "hbs/backend/m4/builds.h"
#include "hbs/hash/sponge.h"

#if HBS_M4_SPONGES && HBS_USES_HASH(HBS_HASH_ASCON)

#include "hbs/backend/m4/interleaved.h"

const hbs_permutation HBS_BACKEND_ASCON = {.permute = HBS_M4_KERNEL(ascon_permute),
                                           .xor_bytes = hbs_interleaved_xor_bytes,
                                           .read_bytes = hbs_interleaved_read_bytes,
                                           .absorb_blocks = HBS_M4_KERNEL(ascon_absorb)};

#endif
