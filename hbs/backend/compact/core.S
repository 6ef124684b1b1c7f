// SHA-256's compression function (FIPS 180-4 section 6.2.2) as two loops, of eight schedule words
// and of eight rounds. They take 52 of an instruction cache's 64 lines of 16 bytes, and the loop
// that calls them must fit into the rest.
//
// On a Cortex-M33, the result of a load, of UMAAL or of a shifted operand comes a cycle late. So no
// such result feeds the very next instruction, an order that costs the Cortex-M4 nothing.
//
// These routines are for the assembly of this folder: they save no register.
#include "hbs/backend/compact/kernels.h"
#if HBS_COMPACT_SHA256 && HBS_CORE_HAS_DSP
#include "hbs/backend/compact/macros.h"

// The caches of ARMv8-M chips are larger, which leaves room for longer passes.
#define LONG_PASSES (__ARM_ARCH >= 8)

at  .req r3                             // walks through the work area
one .req lr                             // with a factor of one, UMAAL adds two words at once

// new = σ1(back2) + back7 + σ0(back15) + back16, for the schedule word `index` of this pass.
// Then `back16` is loaded with the next word's back15: the store costs nothing after that load.
// `width` is n if `new` and `back2` are low registers.
.macro schedule_word index, width, new, back2, back7, back15, back16
    lsrs.n  r2, \back15, #3
    lsrs.\width \new, \back2, #10
    eor     \new, \new, \back2, ror #17
    eor     r2, r2, \back15, ror #7
    eor     \new, \new, \back2, ror #19
    eor     r2, r2, \back15, ror #18
    add.n   \new, \back7
    umaal   \new, r2, \back16, one
    ldr.n   \back16, [at, #(4 * (\index + 2))]
    str.\width \new, [at, #(4 * (\index + 16))]
.endm

.macro eight_words first
    schedule_word \first+0, n, r4, r7, r8, r1, r0
    schedule_word \first+1, w, r8, r11, r5, r0, r1
    schedule_word \first+2, n, r5, r4, r9, r1, r0
    schedule_word \first+3, w, r9, r8, r6, r0, r1
    schedule_word \first+4, n, r6, r5, r10, r1, r0
    schedule_word \first+5, w, r10, r9, r7, r0, r1
    schedule_word \first+6, n, r7, r6, r11, r1, r0
    schedule_word \first+7, w, r11, r10, r4, r0, r1
.endm

// Rounds `index` and `index` + 1 of this pass, in which `at` is one word short of the first W.
// They leave the new a and b in c and d, and the new e and f in g and h.
.macro two_rounds index, a, b, c, d, e, f, g, h
    ldr.w   r2, [at, #(HBS_COMPACT_CONSTANTS + 4 * \index + 4)]
    ldr.w   r12, [at, #(HBS_COMPACT_CONSTANTS + 4 * \index + 8)]
  .if \index < 6
    ldr.n   r0, [at, #(4 * \index + 4)]
    ldr.n   r1, [at, #(4 * \index + 8)]
  .else
    ldr.w   r0, [at, #28]
    ldr.w   r1, [at, #32]!
    // No register is free to count passes. But of the constants that end a pass, K[63] alone is
    // this large. So is K[3], which makes a run of just the first four rounds possible.
    cmp.w   r12, #0xC6000000
  .endif
    umaal   r2, r0, \h, one
    umaal   r12, r1, \g, one

    // Ch is the sum of two halves that have no bit in common. Σ1(x) is x ^ x ror 5 ^ x ror 19,
    // rotated by 6, and Σ0(x) is x ^ x ror 11 ^ x ror 20, rotated by 2.
    eor     \h, \e, \e, ror #5
    and.w   r0, \e, \f
    eor     \h, \h, \e, ror #19
    bic.w   r1, \g, \e
    umaal   r2, r0, r1, one
    eor     \g, \a, \a, ror #11
    add     r2, r2, \h, ror #6          // T1 of the first round
    eor     \g, \g, \a, ror #20
    add.w   \h, \d, r2                  // its e
    eor     r0, \h, \h, ror #5
    add     \d, r2, \g, ror #2
    eor     \g, r0, \h, ror #19
    and.w   r0, \h, \e
    bic.w   r1, \f, \h
    umaal   r12, r0, r1, one

    // Maj(a, b, x) = (a & b) + ((a ^ b) & x) in both rounds.
    and.w   r0, \a, \b
    eor.w   r1, \a, \b
    and.w   r2, \c, r1
    umaal   \d, r2, r0, one             // the first round's a
    add     r12, r12, \g, ror #6        // T1 of the second
    eor     r2, \d, \d, ror #11
    and.w   r1, r1, \d
    umaal   r1, r0, r12, one
    eor     r2, r2, \d, ror #20
    add.w   \g, \c, r12
    add     \c, r1, r2, ror #2
.endm

    HBS_KERNEL_CODE(hbs_compact_core)
    .balign 16

// Computes the schedule of the block in the work area at r3, and runs the rounds from number
// 4 * r1 on, which is at most 12, starting with the working variables at r0. Leaves those in r4 to
// r11, and r3 at AFTER_LAST_ROUND. 8 bytes of stack.
function hbs_compact_mix
    add.n   r0, r1                      // an aligned address has room for it
    push.n  {r0, lr}
    ldr.n   r0, [at]
    ldr.n   r1, [at, #(4 * 1)]
    ldr.n   r5, [at, #(4 * 10)]         // the last seven words stay in registers
    ldr.n   r6, [at, #(4 * 12)]
    ldr.w   r7, [at, #(4 * 14)]
    ldr.w   r8, [at, #(4 * 9)]
    ldr.w   r9, [at, #(4 * 11)]
    ldr.w   r10, [at, #(4 * 13)]
    ldr.w   r11, [at, #(4 * 15)]
    mov.w   one, #1
    add.w   r12, at, #(4 * 48)
.Lwords:
    eight_words 0
#if LONG_PASSES
    eight_words 8
    adds.n  at, #64
#else
    adds.n  at, #32
#endif
    cmp.n   at, r12
    bne.w   .Lwords
    pop.n   {r0}
    subs.n  at, #(4 * 48 + 4)
    and.w   r1, r0, #3
    bic.w   r0, r0, #3

.Lrounds:
    lsrs.n  r1, r1, #1                  // whole passes to skip; the carry is half a pass
    ldm.w   r0, {r4-r11}
    add.w   at, at, r1, lsl #5
    bcs.n   .Lfour_rounds
.Leight_rounds:
    two_rounds 0, r4, r5, r6, r7, r8, r9, r10, r11
    two_rounds 2, r6, r7, r4, r5, r10, r11, r8, r9
.Lfour_rounds:
    two_rounds 4, r4, r5, r6, r7, r8, r9, r10, r11
    two_rounds 6, r6, r7, r4, r5, r10, r11, r8, r9
    bcc.w   .Leight_rounds
    pop.n   {pc}
    .size   hbs_compact_mix, . - hbs_compact_mix

// The same without the schedule, and with r3 one word short of the work area. With r1 = 1 and r3
// five words short, it runs the first four rounds alone, and leaves r3 at AFTER_FOURTH_ROUND.
function hbs_compact_rounds
    push.n  {lr}
    mov.w   one, #1
    b.w     .Lrounds
    .size   hbs_compact_rounds, . - hbs_compact_rounds

// Copies the round constants into the work area at r3, which it keeps. No stack.
function hbs_compact_load_constants
    movw    r0, #:lower16:hbs_sha256_round_constants
    movt    r0, #:upper16:hbs_sha256_round_constants
    add.w   r1, r3, #HBS_COMPACT_CONSTANTS
#if LONG_PASSES
  .rept 8
    ldm.w   r0!, {r4-r11}
    stm.w   r1!, {r4-r11}
  .endr
#else
1:  ldm.w   r0!, {r4-r11}
    stm.w   r1!, {r4-r11}
    cmp.w   r11, #0xC6000000            // as in two_rounds
    bcc.n   1b
#endif
    bx      lr
    .size   hbs_compact_load_constants, . - hbs_compact_load_constants

#endif
