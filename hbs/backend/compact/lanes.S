// The two functions of hbs/backend/m4/interleaved.h, in half the flash of their C. A lane that the
// bytes cover only in part passes through r5:r6 a byte at a time. 20 bytes of stack.
#include "hbs/backend/m4/builds.h"
#if HBS_M4_LOOPED && (HBS_USES_KECCAK1600 || HBS_USES_HASH(HBS_HASH_ASCON))
#include "hbs/backend/compact/macros.h"

words .req r0
at    .req r1                           // the next byte's offset from the start of this lane
bytes .req r2
left  .req r3

.macro exchange_bits distance, mask
    eor     r6, r5, r4, lsr #\distance
    and     r6, r6, #\mask
    eor     r4, r4, r6, lsl #\distance
    eor.w   r5, r5, r6
.endm

.macro exchange_halfwords new_first, first
    pkhbt   \new_first, \first, r5, lsl #16
    pkhtb   r5, r5, \first, asr #16
.endm

.macro enter
    push.n  {r4-r7, lr}
    lsrs.n  r4, at, #3
    add.w   words, words, r4, lsl #3
    and.w   at, at, #7
.endm

// Goes to `label` unless the whole lane is wanted.
.macro unless_whole label
    cbnz    at, \label
    cmp.n   left, #8
    blo.n   \label
.endm

    HBS_KERNEL_CODE(hbs_compact_lanes)
    .balign 4

function HBS_NAME(hbs_interleaved_xor_bytes)
    enter
    b.n     5f
1:  unless_whole 2f
    ldr.n   r6, [bytes]
    ldr.n   r5, [bytes, #4]
    adds.n  bytes, #8
    subs.n  left, #8
    b.n     4f
2:  movs.n  r6, #0
    movs.n  r5, #0
3:  lsls.n  r7, at, #3                  // a shift by 32 or more, or by less than 0, gives 0
    ldrb    r4, [bytes], #1
    lsl.w   r12, r4, r7
    subs.n  r7, #32
    lsls.n  r4, r7
    add.n   r6, r12
    add.n   r5, r4
    adds.n  at, #1
    subs.n  left, #1
    it      ne
    cmpne.n at, #8
    bne.n   3b
    movs.n  at, #0
4:  exchange_halfwords r4, r6
    exchange_bits 8, 0x00FF00FF
    exchange_bits 4, 0x0F0F0F0F
    exchange_bits 2, 0x33333333
    exchange_bits 1, 0x55555555
    ldm.w   words, {r6, r7}
    eors.n  r4, r6
    eors.n  r5, r7
    stmia.n words!, {r4, r5}
5:  cmp.n   left, #0
    bne.n   1b
    mov.n   r12, left                   // it may have held a secret
    pop.n   {r4-r7, pc}
    .size   HBS_NAME(hbs_interleaved_xor_bytes), . - HBS_NAME(hbs_interleaved_xor_bytes)

function HBS_NAME(hbs_interleaved_read_bytes)
    enter
1:  cbz     left, 5f
    ldmia.n words!, {r4, r5}
    exchange_bits 1, 0x55555555
    exchange_bits 2, 0x33333333
    exchange_bits 4, 0x0F0F0F0F
    exchange_bits 8, 0x00FF00FF
    exchange_halfwords r6, r4
    unless_whole 2f
    str.n   r6, [bytes]
    str.n   r5, [bytes, #4]
    adds.n  bytes, #8
    subs.n  left, #8
    b.n     1b
2:  lsls.n  r7, at, #3
    lsr.w   r4, r6, r7
    subs.n  r7, #32
    it      hs
    lsrhs.w r4, r5, r7
    strb    r4, [bytes], #1
    adds.n  at, #1
    subs.n  left, #1
    it      ne
    cmpne.n at, #8
    bne.n   2b
    movs.n  at, #0
    b.n     1b
5:  pop.n   {r4-r7, pc}
    .size   HBS_NAME(hbs_interleaved_read_bytes), . - HBS_NAME(hbs_interleaved_read_bytes)

#endif
