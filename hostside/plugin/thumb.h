/* Decodes a Thumb instruction as far as its timing depends on it. */
#ifndef THUMB_H
#define THUMB_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    THUMB_COMPUTE, /* data processing, multiplication and all that has no kind of its own */
    THUMB_NOP,
    THUMB_IT,
    THUMB_DIVIDE,
    THUMB_LOAD,           /* one word, halfword or byte */
    THUMB_STORE,          /* the same, with an immediate offset */
    THUMB_STORE_INDEXED,  /* the same, with a register offset */
    THUMB_LOAD_MULTIPLE,  /* LDM, POP, LDRD and every FPU load */
    THUMB_STORE_MULTIPLE, /* STM, PUSH, STRD and every FPU store */
    THUMB_BRANCH,         /* to an address that the instruction holds */
    THUMB_BRANCH_LATE,    /* to a register's value, or on a condition that a register holds */
    THUMB_RETURN,         /* to LR */
    THUMB_BRANCH_TABLE,
    THUMB_FPU,
    THUMB_FPU_MOVE_PAIR,
    THUMB_FPU_ACCUMULATE,
    THUMB_FPU_DIVIDE,
} thumb_kind;

enum { THUMB_SP = 1U << 13, THUMB_LR = 1U << 14, THUMB_PC = 1U << 15 };

/* Sets of core registers have bit n for register n. */
typedef struct {
    uint32_t address;
    uint32_t target; /* of a THUMB_BRANCH with a condition */
    thumb_kind kind;
    uint16_t results;      /* registers computed or loaded */
    uint16_t address_from; /* registers that a memory address is made from */
    uint16_t written_back; /* the base register of a pre- or post-indexed single access */
    uint16_t operands;     /* registers that are computed with, accumulators apart */
    uint8_t size;          /* 2 or 4 bytes */
    uint8_t words;         /* words moved by a multiple access */
    uint8_t access_bytes;  /* bytes moved by a single access */
    uint8_t guards;        /* instructions that an IT makes conditional */
    bool word_offset;      /* a single word, whole words away from its base register */
    bool sets_flags;       /* a 16-bit one, outside an IT block */
    bool is_two_stage;     /* it shifts an operand or accumulates a product */
    bool conditional;      /* a branch with a condition of its own */
} thumb_instruction;

/* `code` points at the instruction's bytes; only as many as it has are read. */
thumb_instruction thumb_decode(uint32_t address, const uint8_t *code);

#endif
