// SHA-256 on the Cortex-M0, M0+ and M23, for without_dsp.c.
#include "hbs/backend/compact/kernels.h"
#if HBS_COMPACT_SHA256 && HBS_CORE_IS_THUMB1
#define UNROLLED 1
#include "hbs/backend/thumb1/assembly.h"
#endif
