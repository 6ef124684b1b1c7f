// The functions of kernels.h that take one block at a time.
#include "hbs/backend/compact/kernels.h"
#if (HBS_COMPACT_XMSS || HBS_COMPACT_SLH_NODE) && HBS_CORE_HAS_DSP
#include "hbs/backend/compact/macros.h"

    HBS_KERNEL_CODE(hbs_compact_single)
    .balign 4

function hbs_compact_resume
    push.w  {r0, r1, r4-r11, lr}
    ldr.n   r1, [r3]
    adds.n  r0, r3, #4
.Lmix:
    mov.w   r3, r2
    bl      hbs_compact_mix
.Ladd_state:
    ldr.n   r0, [sp, #4]
    ldr.n   r3, [sp]
    add_state 8
    stm.w   r3, {r4-r11}
    pop.w   {r2, r3, r4-r11, pc}
    .size   hbs_compact_resume, . - hbs_compact_resume

function hbs_compact_compress
    push.w  {r0, r1, r4-r11, lr}
    mov.n   r0, r1
    movs.n  r1, #0
    b.w     .Lmix
    .size   hbs_compact_compress, . - hbs_compact_compress

#if HBS_N == 24
function hbs_compact_repeat
    push.w  {r0, r1, r4-r11, lr}
    mov.n   r0, r1
    movs.n  r1, #0
    sub.w   r3, r2, #4
    bl      hbs_compact_rounds
    b.w     .Ladd_state
    .size   hbs_compact_repeat, . - hbs_compact_repeat
#endif

function hbs_compact_begin
    push.w  {r4-r11, lr}
    mov.w   r3, r0
    bl      hbs_compact_load_constants
    pop.w   {r4-r11, pc}
    .size   hbs_compact_begin, . - hbs_compact_begin

#if HBS_COMPACT_XMSS
// The rounds stop after a large constant, and use only the sum of K and W. So for this one run,
// the fourth round gets the constant 2^32 - 1, and its word makes up the difference.
function hbs_compact_four_rounds
    push.w  {r4-r11, lr}
    ldr.n   r2, [r0]
    adds.n  r2, #1
    stmia.n r0!, {r2}
    lsls.n  r2, r2, #4
    adds.n  r3, r1, r2
    subs.n  r3, #4                      // the fourth round's word
    ldr.w   r1, [r3]
    ldr.w   r2, [r3, #HBS_COMPACT_CONSTANTS]
    push.n  {r0-r2}
    adds.n  r1, r1, r2
    adds.n  r1, #1
    str.n   r1, [r3]
    mov.w   r2, #0xFFFFFFFF
    str.w   r2, [r3, #HBS_COMPACT_CONSTANTS]
    subs.n  r3, #32
    movs.n  r1, #1
    bl      hbs_compact_rounds
    pop.n   {r0-r2}
    str.n   r1, [r3]
    str.w   r2, [r3, #HBS_COMPACT_CONSTANTS]
    stm.w   r0, {r4-r11}
    pop.w   {r4-r11, pc}
    .size   hbs_compact_four_rounds, . - hbs_compact_four_rounds
#endif

#endif
