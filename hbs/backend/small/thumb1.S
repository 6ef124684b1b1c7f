// SHA-256 on the Cortex-M0, M0+ and M23, for thumb1_blocks.c.
#include "hbs/backend/small/backend.h"
#if HBS_SMALL_THUMB1
#define UNROLLED 0
#include "hbs/backend/thumb1/assembly.h"
#endif
