// SHA-256 (FIPS 180-4) in the least flash and RAM: 56 bytes of stack. Every byte passes through
// the context's block, which then serves as the message schedule, 16 words at a time.
// The functions are those of hbs/hash/sha2.h.
#include "hbs/backend/small/backend.h"
#include "hbs/base/section.h"
#if HBS_SMALL_SHA256

#define BLOCK HBS_SMALL_SHA256_BLOCK
#define LENGTH HBS_SMALL_SHA256_LENGTH

    .syntax unified
    .thumb
    HBS_KERNEL_CODE(hbs_small_sha256)
    .balign 4

.macro function name
    .global \name
    .type   \name, %function
\name:
.endm

// out = sum + Σ(x), for rotations by p, q and r.
.macro add_big_sigma out, sum, x, spare, p, q, r
    eor     \spare, \x, \x, ror #(\q - \p)
    eor     \spare, \spare, \x, ror #(\r - \p)
    add     \out, \sum, \spare, ror #\p
.endm

// sum += σ(x), for rotations by p and q and a shift by s.
.macro add_small_sigma sum, x, spare, p, q, s
    lsr     \spare, \x, #\s
    eor     \spare, \spare, \x, ror #\p
    eor     \spare, \spare, \x, ror #\q
    add     \sum, \spare
.endm

// k += w + h + Ch(e, f, g) + Σ1(e), which gives T1. w is in r1; r1 and h are overwritten.
// With a factor of one, UMAAL adds two words at once.
.macro first_sum k, e, f, g, h
    umaal   \k, r1, \h, one
    and     r1, \e, \f
    bic     \h, \g, \e
    umaal   \k, r1, \h, one
    add_big_sigma \k, \k, \e, r1, 6, 11, 25
.endm

// The working variables.
va  .req r4
vb  .req r5
vc  .req r6
vd  .req r7
ve  .req r8
vf  .req r9
vg  .req r10
vh  .req r11
one .req r12

// Compresses the block of the context at r4, and leaves the block undefined.
    .type   compress, %function
compress:
    push    {r3-r11, lr}                // [sp] is a spare word, and [sp, #4] the context
    movs    r0, #BLOCK
1:  ldr     r1, [r4, r0]
    rev     r1, r1
    str     r1, [r4, r0]
    adds    r0, #4
    cmp     r0, #LENGTH
    bne     1b
    mov     r0, r4
    movw    lr, #:lower16:hbs_sha256_round_constants
    movt    lr, #:upper16:hbs_sha256_round_constants
    ldm     r0, {va-vh}

.Lsixteen_rounds:
    mov     one, #1
    subs    r0, #64                     // counts up to the context's address
.Ltwo_rounds:
    ldrd    r2, r3, [lr], #8
    ldr     r1, [r0, #(BLOCK + 64)]
    first_sum r2, ve, vf, vg, vh
    mov     vh, vf
    add     vf, vd, r2
    ldr     r1, [r0, #(BLOCK + 68)]
    adds    r0, #8
    first_sum r3, vf, ve, vh, vg
    mov     vg, ve
    add     ve, vc, r3

    // Maj(a, b, x) = (a & b) + ((a ^ b) & x) in both rounds.
    mov     vd, vb
    and     r1, va, vb
    eors    vb, va
    ands    vc, vb
    umaal   r2, vc, r1, one
    mov     vc, va
    add_big_sigma r2, r2, vc, va, 2, 13, 22
    ands    vb, r2
    umaal   r3, vb, r1, one
    mov     vb, r2
    add_big_sigma va, r3, vb, va, 2, 13, 22
    ldr     r1, [sp, #4]
    cmp     r0, r1
    bne     .Ltwo_rounds

    ldr     r1, [lr, #-4]               // of the constants that end 16 rounds, K[63] is the largest
    cmp     r1, #0xC6000000
    bcs     .Ladd_to_state

    // The next 16 words, in place. r1 is the offset of W[t - 16], and then of W[t - 15].
    str     lr, [sp]
    adds    r0, #BLOCK
    mov     lr, r0
    movs    r1, #0
1:  sub     r2, r1, #8
    and     r2, r2, #60
    ldr     r12, [r0, r1]
    ldr     r2, [r0, r2]
    adds    r1, #4
    ands    r1, r1, #60
    add_small_sigma r12, r2, r3, 17, 19, 10
    eor     r3, r1, #32                 // W[t - 7] is opposite W[t - 15]
    ldr     r2, [r0, r1]
    ldr     r3, [r0, r3]
    add     r12, r3
    add_small_sigma r12, r2, r3, 7, 18, 3
    str     r12, [lr], #4
    bne     1b
    ldrd    lr, r0, [sp]
    b       .Lsixteen_rounds

.Ladd_to_state:
    ldm     r0!, {r1-r3, lr}
    add     va, r1
    add     vb, r2
    add     vc, r3
    add     vd, lr
    ldm     r0!, {r1-r3, lr}
    add     ve, r1
    add     vf, r2
    add     vg, r3
    add     vh, lr
    stmdb   r0, {va-vh}
    movs    r1, #0                      // no part of the state stays behind
    movs    r2, #0
    pop     {r3-r11, pc}
    .size   compress, . - compress

function hbs_sha256_init
    movs    r1, #0
    strd    r1, r1, [r0, #LENGTH]
    movw    r1, #:lower16:hbs_sha256_initial
    movt    r1, #:upper16:hbs_sha256_initial
    movs    r2, #32
    b       HBS_BACKEND_COPY
    .size   hbs_sha256_init, . - hbs_sha256_init

function hbs_sha256_update
    push    {r4-r6, lr}
    mov     r4, r0
    mov     r5, r1
    mov     r6, r2
1:  cbz     r6, 2f
    ldrd    r1, r3, [r4, #LENGTH]
    and     r0, r1, #63                 // bytes held
    rsb     r2, r0, #64                 // bytes to take
    cmp     r2, r6
    it      hi
    movhi   r2, r6
    adds    r1, r2
    adc     r3, r3, #0
    strd    r1, r3, [r4, #LENGTH]
    add     r0, r4
    adds    r0, #BLOCK
    mov     r1, r5
    add     r5, r2
    subs    r6, r2
    bl      HBS_BACKEND_COPY
    ldr     r0, [r4, #LENGTH]
    lsls    r0, r0, #26
    bne     2f
    bl      compress
    b       1b
2:  pop     {r4-r6, pc}
    .size   hbs_sha256_update, . - hbs_sha256_update

// Pads as in section 5.1.1. Only SLH-DSA's message digests are no multiple of 4 bytes.
function hbs_sha256_final
    push    {r4-r6, lr}
    mov     r4, r0
    mov     r5, r1
    mov     r6, r2
    ldr     r1, [r4, #LENGTH]
    and     r1, r1, #63
    add     r0, r1
    movs    r2, #0x80
    strb    r2, [r0, #BLOCK]!
    adds    r0, #1
    rsbs    r1, r1, #55                 // zeros before the length
    bhs     1f
    adds    r1, #8
    bl      HBS_BACKEND_ZERO
    bl      compress
    add     r0, r4, #BLOCK
    movs    r1, #56
1:  bl      HBS_BACKEND_ZERO
    ldrd    r0, r1, [r4, #LENGTH]
    lsls    r1, r1, #3
    orr     r1, r1, r0, lsr #29
    lsls    r0, r0, #3
    rev     r0, r0
    rev     r1, r1
    strd    r1, r0, [r4, #(BLOCK + 56)]
    bl      compress
#if HBS_USES_SLH || HBS_STRICT_ALIGNMENT
2:  subs    r6, #1
    eor     r0, r6, #3                  // big-endian
    ldrb    r0, [r4, r0]
    strb    r0, [r5, r6]
#else
2:  subs    r6, #4
    ldr     r0, [r4, r6]
    rev     r0, r0
    str     r0, [r5, r6]
#endif
    bne     2b
#if HBS_SIGNS
    mov     r0, r4
    movs    r1, #HBS_SMALL_SHA256_SIZE
    bl      HBS_BACKEND_ZERO
#endif
    pop     {r4-r6, pc}
    .size   hbs_sha256_final, . - hbs_sha256_final

#endif
