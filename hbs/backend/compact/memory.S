// Copying and zeroing, 16 bytes at a time at any alignment. libc's forms would push more of the
// compression function out of the instruction cache, and copy unaligned data by bytes. No stack.
#include "hbs/backend/compact/backend.h"
#if HBS_COMPACT_KERNELS && HBS_CORE_HAS_DSP
#include "hbs/backend/compact/macros.h"

    HBS_KERNEL_CODE(hbs_compact_memory)
    .balign 4

function HBS_BACKEND_COPY
    subs.n  r2, #16
    blo.n   2f
1:
  .irp offset, 0, 4, 8, 12
    ldr.n   r3, [r1, #\offset]
    str.n   r3, [r0, #\offset]
  .endr
    adds.n  r0, #16
    adds.n  r1, #16
    subs.n  r2, #16
    bhs.n   1b
2:  adds.n  r2, #12
    blo.n   6f
5:  ldr.n   r3, [r1, r2]
    str.n   r3, [r0, r2]
    subs.n  r2, #4
    bhs.n   5b
6:  adds.n  r2, #4
    b.n     4f
3:  ldrb.n  r3, [r1, r2]
    strb.n  r3, [r0, r2]
4:  subs.n  r2, #1
    bhs.n   3b
    movs.n  r3, #0                      // it may have been a secret
    bx      lr
    .size   HBS_BACKEND_COPY, . - HBS_BACKEND_COPY

function HBS_BACKEND_ZERO
    movs.n  r2, #0
    b.n     2f
1:
  .irp offset, 0, 4, 8, 12
    str.n   r2, [r0, #\offset]
  .endr
    adds.n  r0, #16
2:  subs.n  r1, #16
    bhs.n   1b
    adds.n  r1, #16
    b.n     4f
3:  strb.n  r2, [r0, r1]
4:  subs.n  r1, #1
    bhs.n   3b
    bx      lr
    .size   HBS_BACKEND_ZERO, . - HBS_BACKEND_ZERO

#endif
