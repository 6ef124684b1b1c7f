/* The functions of kernels.h in ARMv6-M's instructions. The including file defines UNROLLED as 0
 * or 1. They hold no constant, and take at most 40 bytes of stack.
 *
 * Logic reaches only r0 to r7, and a rotation takes its count from a register. But an addition
 * reaches every register, so whatever is only added waits in r8 to r12. */
#include "hbs/backend/thumb1/kernels.h"
#include "hbs/base/section.h"

#ifdef __ASSEMBLER__
/* clang-format off */

    .syntax unified
    .thumb
    HBS_KERNEL_CODE(hbs_thumb1_sha256)
    .balign 4

.macro function name
    .global \name
    .type   \name, %function
\name:
.endm

sum     .req r8                         // h, and then T1
words   .req r11
consts  .req r12

// `bc` holds b ^ c, and c and d are high registers. The new a lands in t, and the new e in `by`.
.macro round index, a, b, bc, t, e, f, g, by, d
    mov     \t, words
    ldr     \t, [\t, #(4 * (\index))]
    add     sum, \t
    mov     \t, consts
    ldr     \t, [\t, #(4 * (\index))]
    add     sum, \t
    movs    \t, \f                      // Ch
    eors    \t, \g
    ands    \t, \e
    eors    \t, \g
    add     sum, \t
    movs    \t, \e                      // Σ1, by 11, 11 + 14 and 11 + 14 + 13
    movs    \by, #13
    rors    \t, \by
    eors    \t, \e
    movs    \by, #14
    rors    \t, \by
    eors    \t, \e
    movs    \by, #11
    rors    \t, \by
    add     sum, \t
    movs    \t, \a                      // Σ0, by 22, 22 + 12 and 22 + 12 + 11: it keeps the 11
    rors    \t, \by
    eors    \t, \a
    movs    \by, #12
    rors    \t, \by
    eors    \t, \a
    movs    \by, #22
    rors    \t, \by
    add     \t, sum
    mov     \by, \d
    add     \by, sum
    mov     sum, \g
    mov     \d, \b
    eors    \b, \a                      // Maj is b ^ ((a ^ b) & (b ^ c))
    ands    \bc, \b
    eors    \bc, \b
    eors    \bc, \a
    adds    \t, \t, \bc
.endm

// After four rounds, each variable is back in its register.
.macro four_rounds first
    round \first + 0, r0, r1, r2, r3, r4, r5, r6, r7, r10
    round \first + 1, r3, r0, r1, r2, r7, r4, r5, r6, r9
    round \first + 2, r2, r3, r0, r1, r6, r7, r4, r5, r10
    round \first + 3, r1, r2, r3, r0, r5, r6, r7, r4, r9
.endm

function hbs_thumb1_rounds
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    mov     r6, r10
    mov     r7, r11
    push    {r0, r4-r7}
    ldr     r4, [sp, #40]
    lsls    r4, r4, #2
    adds    r5, r3, r4
    mov     lr, r5                      // the end of the constants
#if UNROLLED
    movs    r5, #16                     // an odd number of fours starts in the middle
    ands    r4, r5
    subs    r2, r2, r4
    subs    r3, r3, r4
#endif
    mov     words, r2
    mov     consts, r3
    ldm     r1, {r0-r7}
    mov     r9, r2
    mov     r10, r3
    mov     sum, r7
    eors    r2, r1
#if UNROLLED
    ldr     r3, [sp, #40]
    lsrs    r3, r3, #3
    bcc     1f
    b       2f
1:  four_rounds 0
2:  four_rounds 4
    movs    r3, #32
#else
1:  four_rounds 0
    movs    r3, #16
#endif
    add     words, r3
    add     consts, r3
    cmp     consts, lr
    beq     3f
    b       1b

3:  mov     r11, r6
    ldr     r6, [sp, #44]
    pop     {r7}
    ldm     r6!, {r2, r3}
    adds    r0, r0, r2
    adds    r1, r1, r3
    ldm     r6!, {r2, r3}
    add     r2, r9
    add     r3, r10
    stm     r7!, {r0-r3}
    ldm     r6!, {r0-r3}
    adds    r0, r0, r4
    adds    r1, r1, r5
    add     r2, r11
    add     r3, sum
    stm     r7!, {r0-r3}
    pop     {r0-r3}                     // which also leaves no part of the state in them
    mov     r8, r0
    mov     r9, r1
    mov     r10, r2
    mov     r11, r3
    pop     {r4-r7, pc}
    .size   hbs_thumb1_rounds, . - hbs_thumb1_rounds

// r0 points at W[t - 16], which r12 holds. r4 to r7 are the counts of the rotations.
.macro schedule_word index
    ldr     r2, [r0, #(4 * (\index + 1))]
    movs    r1, r2
    rors    r1, r4
    eors    r1, r2
    rors    r1, r5
    lsrs    r3, r2, #3
    eors    r1, r3
    add     r1, r12
    mov     r12, r2
    ldr     r3, [r0, #(4 * (\index + 9))]
    adds    r1, r1, r3
    ldr     r2, [r0, #(4 * (\index + 14))]
    movs    r3, r2
    rors    r3, r6
    eors    r3, r2
    rors    r3, r7
    lsrs    r2, r2, #10
    eors    r3, r2
    adds    r1, r1, r3
    str     r1, [r0, #(4 * (\index + 16))]
.endm

function hbs_thumb1_expand
    push    {r4-r7, lr}
    movs    r4, #11
    movs    r5, #7
    movs    r6, #2
    movs    r7, #17
    ldr     r1, [r0]
    mov     r12, r1
    movs    r1, #(4 * 48)
    adds    r1, r0, r1
    mov     lr, r1
1:  schedule_word 0
#if UNROLLED
  .irp index, 1, 2, 3, 4, 5             // as many as a branch reaches over
    schedule_word \index
  .endr
    adds    r0, #24
#else
    adds    r0, #4
#endif
    cmp     r0, lr
    bne     1b
    pop     {r4-r7, pc}
    .size   hbs_thumb1_expand, . - hbs_thumb1_expand

// The core faults on a word or a halfword that is not aligned.
function hbs_thumb1_load
    movs    r2, #64
    adds    r2, r0, r2
    mov     r12, r2
    lsls    r2, r1, #31
    bne     3f
#if UNROLLED
    bcs     2f
1:
  .rept 4
    ldm     r1!, {r2, r3}
    rev     r2, r2
    rev     r3, r3
    stm     r0!, {r2, r3}
  .endr
    cmp     r0, r12
    bne     1b
    bx      lr
#endif
2:
  .rept 1 + UNROLLED
    ldrh    r2, [r1]
    ldrh    r3, [r1, #2]
    adds    r1, #4
    lsls    r3, r3, #16
    orrs    r2, r3
    rev     r2, r2
    stm     r0!, {r2}
  .endr
    cmp     r0, r12
    bne     2b
    bx      lr
3:  ldrb    r2, [r1]
  .irp offset, 1, 2, 3
    ldrb    r3, [r1, #\offset]
    lsls    r2, r2, #8
    orrs    r2, r3
  .endr
    adds    r1, #4
    stm     r0!, {r2}
    cmp     r0, r12
    bne     3b
    bx      lr
    .size   hbs_thumb1_load, . - hbs_thumb1_load

/* clang-format on */
#endif
