// hbs_compact_blocks of kernels.h: SHA-256 over the blocks of a message.
#include "hbs/backend/compact/kernels.h"
#if HBS_COMPACT_SHA256 && HBS_CORE_HAS_DSP
#include "hbs/backend/compact/macros.h"

// The frame is the work area, and then the arguments.
#define STATE HBS_COMPACT_WORK_BYTES
#define DATA (STATE + 4)
#define COUNT (STATE + 8)

    HBS_KERNEL_CODE(hbs_compact_blocks)
    .balign 4

function hbs_compact_blocks
    push.w  {r0-r2, r4-r11, lr}
    sub.w   sp, sp, #HBS_COMPACT_WORK_BYTES
    mov.w   r3, sp
    bl      hbs_compact_load_constants
.Lblock:
    ldr.n   r1, [sp, #DATA]
    ldr.n   r0, [sp, #STATE]
    mov.n   r2, sp
    mov.n   r3, sp
  .irp offset, 0, 16, 32, 48
    ldr.n   r4, [r1, #\offset]          // LDM would need aligned data
    ldr.n   r5, [r1, #(\offset + 4)]
    ldr.n   r6, [r1, #(\offset + 8)]
    ldr.n   r7, [r1, #(\offset + 12)]
    rev.n   r4, r4
    rev.n   r5, r5
    rev.n   r6, r6
    rev.n   r7, r7
    stmia.n r2!, {r4-r7}
  .endr
    adds.n  r1, #64
    str.n   r1, [sp, #DATA]
    movs.w  r1, #0
    bl      hbs_compact_mix

    ldr.n   r0, [sp, #STATE]
    ldr.n   r3, [sp, #COUNT]
    add_state 8
    subs.n  r0, #16
    subs.n  r3, #1
    stm.w   r0, {r4-r11}
    str.n   r3, [sp, #COUNT]
    bne.n   .Lblock

#if HBS_SIGNS
    wipe_stack HBS_COMPACT_CONSTANTS
#endif
    add.w   sp, sp, #(HBS_COMPACT_WORK_BYTES + 12)
    pop.w   {r4-r11, pc}
    .size   hbs_compact_blocks, . - hbs_compact_blocks

#endif
