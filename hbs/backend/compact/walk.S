// hbs_compact_walk of kernels.h: a whole chain of LMS (RFC 8554 section 4.3) or of SLH-DSA
// (FIPS 205 section 11.2). A step is one block, and the value stays in registers between steps.
#include "hbs/backend/compact/kernels.h"
#if HBS_COMPACT_WALK && HBS_CORE_HAS_DSP
#include "hbs/backend/compact/macros.h"

// The value starts in word 5 of the block, which it shares with the position.
#define POSITION (4 * 5)
#if HBS_USES_LMS
#define SHARED_BITS 8
#define MESSAGE_BYTES (23 + HBS_N)
#else
#define SHARED_BITS 16
#define MESSAGE_BYTES (64 + 22 + HBS_N)
#endif

#define WORDS (HBS_N / 4)
#if HBS_N == 16
#define LATER_WORDS r5, r6, r7
#elif HBS_N == 24
#define LATER_WORDS r5, r6, r7, r8, r9
#else
#define LATER_WORDS r5, r6, r7, r8, r9, r10, r11
#endif

// The frame is the working variables after four rounds, and then the arguments.
#define OUT 32
#define IN 36
#define STEPS 40
#define STATE 80

// Moves each word of the value from or to the bytes at r0, which may be unaligned.
.macro each_word instruction
    .set    .Loffset, 0
  .irp word, r4, LATER_WORDS
    \instruction \word, [r0, #.Loffset]
    .set    .Loffset, .Loffset + 4
  .endr
.endm

.macro swap_bytes
  .irp word, r4, LATER_WORDS
    rev     \word, \word
  .endr
.endm

// Shifts the value left by SHARED_BITS, one instruction a word: word * r1 + word + carry is
// (word << SHARED_BITS) + carry. Each result lands in the next word's register, and the last in r12.
.macro shift_in carry, word, earlier:vararg
    umaal   \carry, \word, \word, r1
  .ifnb \earlier
    shift_in \word, \earlier
  .endif
.endm

    HBS_KERNEL_CODE(hbs_compact_walk)
    .balign 4

function hbs_compact_walk
    push.w  {r1-r3, r4-r11, lr}
    sub.n   sp, #OUT
    mov.n   r3, r0
    bl      hbs_compact_load_constants

    ldr.n   r0, [sp, #STATE]
    subs.n  r3, #(4 * 5)
    movs.w  r1, #1
    bl      hbs_compact_rounds
    subs.n  r3, #AFTER_FOURTH_ROUND
    movs.n  r1, #0
    stm.w   sp, {r4-r11}

    movw    r2, #(8 * MESSAGE_BYTES)
    str.n   r2, [r3, #(4 * 15)]
  .irp index, 14, 13, 12, 11, 10
  .if \index > 5 + WORDS
    str.n   r1, [r3, #(4 * \index)]
  .endif
  .endr
    ldr.n   r0, [sp, #IN]
    ldr.n   r2, [r3, #POSITION]
    each_word ldr
    swap_bytes

    .balign 4
.Lstep:                                 // r2 holds the position, and r3 the work area
    add.w   r0, r3, #POSITION
    movw    r1, #((1 << SHARED_BITS) - 1)
    mov.w   r12, #(1 << (SHARED_BITS - 1))  // the padding's first bit
#if HBS_N == 16
    shift_in r12, r7, r6, r5, r4
#elif HBS_N == 24
    shift_in r12, r9, r8, r7, r6, r5, r4
#else
    shift_in r12, r11, r10, r9, r8, r7, r6, r5, r4
#endif
    bfi     r2, r4, #0, #SHARED_BITS
    stm.w   r0, {r2, LATER_WORDS, r12}
    mov.n   r0, sp
    movs.n  r1, #1
    bl      hbs_compact_mix

    ldr.n   r0, [sp, #STATE]
    subs.n  r3, #AFTER_LAST_ROUND
    add_state WORDS
    ldr.n   r0, [sp, #STEPS]
    ldr.n   r2, [r3, #POSITION]
    mov.w   r1, #(1 << SHARED_BITS)
    uadd8   r2, r2, r1
    subs.n  r0, #1
    str.n   r0, [sp, #STEPS]
    bne.n   .Lstep

    ldr.n   r0, [sp, #OUT]
    swap_bytes
    each_word str
#if HBS_SIGNS
    wipe_scratch_registers
#endif
    add.n   sp, #(STEPS + 4)
    pop.w   {r4-r11, pc}
    .size   hbs_compact_walk, . - hbs_compact_walk

#endif
