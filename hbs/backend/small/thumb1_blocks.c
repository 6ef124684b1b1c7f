/* SHA-256's blocks on the Cortex-M0, M0+ and M23. */
#include "hbs/hash/sha2.h"

#ifdef HBS_SMALL_THUMB1_BLOCKS

#include "hbs/backend/thumb1/kernels.h"

void HBS_BACKEND_SHA256_BLOCKS(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    hbs_thumb1_blocks(state, blocks, count);
}

#endif
