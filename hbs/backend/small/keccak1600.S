// Keccak-f[1600] (FIPS 202 section 3) in the least flash: in place, on plain 64-bit lanes, with
// each step a loop. 108 bytes of stack.
#include "hbs/backend/small/backend.h"
#include "hbs/base/section.h"
#if HBS_SMALL_KECCAK1600

    .syntax unified
    .thumb
    HBS_KERNEL_CODE(hbs_small_keccak1600)
    .balign 4

    .equ    ROW, 40                     // bytes
    .equ    STATE_BYTES, 5 * ROW
    .equ    FRAME, 2 * ROW              // the columns' parities, twice, so that no index wraps
    .equ    FEEDBACK, 0x71000000        // of iota's LFSR, which is a register's top byte
    .equ    LFSR_AT_END, 0x8E000000     // after 24 rounds

state .req r7
end   .req r8
lfsr  .req r9

// void permute(uint32_t state[50])
    .global HBS_SMALL_PERMUTE_1600
    .type   HBS_SMALL_PERMUTE_1600, %function
HBS_SMALL_PERMUTE_1600:
    push    {r4-r9, lr}
    sub     sp, #FRAME
    mov     state, r0
    add     end, r0, #STATE_BYTES
    mov     lfsr, #0x01000000

.Lround:
    movs    r6, #ROW - 4
.Lparity:                               // of half a column
    adds    r5, state, r6
    ldr     r0, [r5]
    ldr     r1, [r5, #ROW]
    ldr     r2, [r5, #2 * ROW]
    ldr     r3, [r5, #3 * ROW]
    ldr     r4, [r5, #4 * ROW]
    add     r5, sp, r6
    eors    r0, r1
    eors    r0, r2
    eors    r0, r3
    eors    r0, r4
    str     r0, [r5]
    str     r0, [r5, #ROW]
    subs    r6, #4
    bhs     .Lparity

    movs    r6, #ROW - 8
.Ltheta:                                // on a column
    add     r5, sp, r6
    ldrd    r0, r1, [r5, #4 * 8]
    ldrd    r2, r3, [r5, #8]
    eor     r0, r0, r2, lsl #1
    eor     r0, r0, r3, lsr #31
    adds    r2, r2, r2
    adcs    r3, r3
    eors    r1, r3
    adds    r5, state, r6
1:  ldrd    r2, r3, [r5]
    eors    r2, r0
    eors    r3, r1
    strd    r2, r3, [r5], #ROW
    cmp     r5, end
    blo     1b
    subs    r6, #8
    bhs     .Ltheta

// Rho and pi, along algorithm 2's cycle of lanes. Multiplying both halves by r6 rotates a lane by
// less than 32 bits. Whether the halves must also trade places is in the table's offsets.
    movw    lr, #:lower16:.Lplaces
    movt    lr, #:upper16:.Lplaces
    ldrd    r0, r1, [state, #8]
    movs    r6, #1
    mov     r12, #31
.Lrho_and_pi:
    ldrb    r4, [lr], #1
    ror     r6, r6, r12
    eor     r5, r4, #4
    umull   r2, r3, r0, r6
    umlal   r3, r2, r1, r6
    ldr     r0, [state, r4]
    ldr     r1, [state, r5]
    str     r2, [state, r4]
    str     r3, [state, r5]
    sub     r12, #1
    cmp     r12, #31 - 24
    bne     .Lrho_and_pi

    mov     r6, state
    mov     r12, #4
.Lchi:                                  // on half a row
    ldr     r0, [r6]
    ldr     r1, [r6, #8]
    ldr     r2, [r6, #16]
    ldr     r3, [r6, #24]
    ldr     r4, [r6, #32]
.macro chi offset, word, next, after_next
    bic     r5, \after_next, \next
    eors    r5, \word
    str     r5, [r6, #\offset]
.endm
    chi     0, r0, r1, r2
    chi     8, r1, r2, r3
    chi     16, r2, r3, r4
    chi     24, r3, r4, r0
    chi     32, r4, r0, r1
    add     r6, r12
    eor     r12, #4 ^ (ROW - 4)         // to the other half, or to the next row
    cmp     r6, end
    blo     .Lchi

// Iota, by algorithms 5 and 6. The last of its bits is the lane's highest.
    ldrd    r0, r1, [state]
    movs    r2, #0
1:  ubfx    r3, lfsr, #24, #1
    lsl     r4, r3, r2
    eors    r0, r4
    lsls    lfsr, #1
    it      cs
    eorcs   lfsr, #FEEDBACK
    cmp     r2, #63
    add     r2, r2
    add     r2, r2, #1
    bne     1b
    eor     r1, r1, r3, lsl #31
    strd    r0, r1, [state]
    cmp     lfsr, #LFSR_AT_END
    bne     .Lround

#if HBS_SIGNS
    mov     r0, sp
    movs    r1, #FRAME
    bl      HBS_BACKEND_ZERO            // which leaves no secret in r0 to r2
#endif
    add     sp, #FRAME
    pop     {r4-r9, pc}
    .size   HBS_SMALL_PERMUTE_1600, . - HBS_SMALL_PERMUTE_1600

    HBS_KERNEL_DATA(hbs_small_keccak_places)
.Lplaces:                               // where each lane's low half goes
    .set    x, 1
    .set    y, 0
    .set    step, 0
    .set    trades, 0
    .rept   24
    .set    step, step + 1
    .set    trades, trades ^ ((step * (step + 1) / 2) >> 5 & 1)
    .set    next_y, (2 * x + 3 * y) % 5
    .set    x, y
    .set    y, next_y
    .byte   8 * x + ROW * y + 4 * trades
    .endr

#endif
