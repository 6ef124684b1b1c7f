/* Section numbers are those of the ARMv7-M Architecture Reference Manual (DDI 0403E). */
#include "thumb.h"

static unsigned field(unsigned halfword, unsigned lowest, unsigned width)
{
    return (halfword >> lowest) & ((1U << width) - 1);
}

static bool bit(unsigned halfword, unsigned position)
{
    return field(halfword, position, 1) != 0;
}

static uint16_t low_register(unsigned halfword, unsigned lowest)
{
    return (uint16_t)(1U << field(halfword, lowest, 3));
}

static uint16_t any_register(unsigned halfword, unsigned lowest)
{
    return (uint16_t)(1U << field(halfword, lowest, 4));
}

/* In 32-bit encodings, a destination of PC means "no result": CMP, TST, PLD, VMRS to the flags. */
static uint16_t destination(unsigned halfword, unsigned lowest)
{
    return any_register(halfword, lowest) & (uint16_t)~THUMB_PC;
}

static void set_single(thumb_instruction *out, bool load, uint16_t data, unsigned address_from,
                       unsigned bytes)
{
    out->kind = load ? THUMB_LOAD : THUMB_STORE;
    out->results = load ? data : 0;
    out->address_from = (uint16_t)address_from;
    out->access_bytes = (uint8_t)bytes;
}

static void set_multiple(thumb_instruction *out, bool load, unsigned list, uint16_t base)
{
    out->kind = load ? THUMB_LOAD_MULTIPLE : THUMB_STORE_MULTIPLE;
    out->results = load ? (uint16_t)list : 0;
    out->address_from = base;
    out->words = (uint8_t)__builtin_popcount(list);
}

/* The offset counts halfwords, and has so many bits with its sign. */
static void set_conditional_branch(thumb_instruction *out, unsigned offset, unsigned bits)
{
    unsigned sign = 1U << (bits - 1);
    out->kind = THUMB_BRANCH;
    out->conditional = true;
    out->target = out->address + 4 + 2 * ((offset ^ sign) - sign);
}

/* A5.2.2 and A5.2.3 */
static void decode_narrow_registers(thumb_instruction *out, unsigned code)
{
    enum { TST = 8, CMP = 10, CMN = 11, HIGH_CMP = 1, HIGH_BX = 3 };
    if (!bit(code, 10)) {
        unsigned operation = field(code, 6, 4);
        bool compares = operation == TST || operation == CMP || operation == CMN;
        out->results = compares ? 0 : low_register(code, 0);
        return;
    }
    unsigned operation = field(code, 8, 2);
    if (operation != HIGH_CMP && operation != HIGH_BX) {
        out->results = (uint16_t)(1U << (field(code, 7, 1) << 3 | field(code, 0, 3)));
    }
    if (operation == HIGH_BX || out->results == THUMB_PC) {
        out->kind = any_register(code, 3) == THUMB_LR ? THUMB_RETURN : THUMB_BRANCH_LATE;
    }
}

/* A5.2.4, register offset */
static void decode_narrow_indexed(thumb_instruction *out, unsigned code)
{
    static const uint8_t bytes[8] = {4, 2, 1, 1, 4, 2, 1, 2};
    unsigned operation = field(code, 9, 3);
    bool load = operation >= 3;
    set_single(out, load, low_register(code, 0), low_register(code, 3) | low_register(code, 6),
               bytes[operation]);
    if (!load) {
        out->kind = THUMB_STORE_INDEXED;
    }
}

/* A5.2.5 */
static void decode_narrow_miscellaneous(thumb_instruction *out, unsigned code)
{
    if ((code & 0x0500) == 0x0100) { /* CBZ, CBNZ */
        out->kind = THUMB_BRANCH_LATE;
        out->conditional = true;
    } else if ((code & 0x0600) == 0x0400) { /* PUSH, POP */
        bool load = bit(code, 11);
        unsigned link = load ? THUMB_PC : THUMB_LR;
        set_multiple(out, load, field(code, 0, 8) | (bit(code, 8) ? link : 0), THUMB_SP);
    } else if ((code & 0x0F00) == 0x0000) { /* ADD SP, SUB SP */
        out->results = THUMB_SP;
    } else if ((code & 0x0700) == 0x0200) { /* extend, reverse */
        out->results = low_register(code, 0);
    } else if (code == 0xBF00) {
        out->kind = THUMB_NOP;
    } else if ((code & 0x0F00) == 0x0F00 && field(code, 0, 4) != 0) {
        out->kind = THUMB_IT;
        out->guards = (uint8_t)(4 - __builtin_ctz(code));
    }
}

/* A5.2 */
static void decode_narrow(thumb_instruction *out, unsigned code)
{
    bool load = bit(code, 11);
    switch (code >> 12) {
    case 0x0:
    case 0x1: /* shift, add, subtract */
        out->results = low_register(code, 0);
        break;
    case 0x2:
    case 0x3: /* 8-bit immediate; 0x28 is CMP */
        out->results = (code & 0xF800) == 0x2800 ? 0 : low_register(code, 8);
        break;
    case 0x4:
        if (load) {
            set_single(out, true, low_register(code, 8), THUMB_PC, 4);
        } else {
            decode_narrow_registers(out, code);
        }
        break;
    case 0x5:
        decode_narrow_indexed(out, code);
        break;
    case 0x6:
        set_single(out, load, low_register(code, 0), low_register(code, 3), 4);
        out->word_offset = true;
        break;
    case 0x7:
        set_single(out, load, low_register(code, 0), low_register(code, 3), 1);
        break;
    case 0x8:
        set_single(out, load, low_register(code, 0), low_register(code, 3), 2);
        break;
    case 0x9:
        set_single(out, load, low_register(code, 8), THUMB_SP, 4);
        break;
    case 0xA: /* ADR, ADD from SP */
        out->results = low_register(code, 8);
        break;
    case 0xB:
        decode_narrow_miscellaneous(out, code);
        break;
    case 0xC:
        set_multiple(out, load, field(code, 0, 8), low_register(code, 8));
        break;
    case 0xD: /* conditions 14 and 15 are UDF and SVC */
        if (field(code, 8, 4) < 14) {
            set_conditional_branch(out, field(code, 0, 8), 8);
        }
        break;
    default:
        out->kind = THUMB_BRANCH;
        break;
    }
}

/* A5.3.5 and A5.3.6 */
static void decode_multiple(thumb_instruction *out, unsigned first, unsigned second)
{
    bool load = bit(first, 4);
    uint16_t base = any_register(first, 0);
    if (!bit(first, 6)) {
        set_multiple(out, load, second, base);
    } else if (bit(first, 8) || bit(first, 5)) { /* LDRD, STRD */
        set_multiple(out, load, any_register(second, 12) | any_register(second, 8), base);
        out->words = 2;
    } else if (bit(first, 7) && load && field(second, 5, 3) == 0) {
        out->kind = THUMB_BRANCH_TABLE;
        out->address_from = base | any_register(second, 0);
    } else { /* Exclusive loads and stores both time like a load, and cannot be unaligned. */
        unsigned status = bit(first, 7) ? 0 : 8;
        set_single(out, true, any_register(second, load ? 12 : status), base, 1);
    }
}

/* A5.3.7 to A5.3.10 */
static void decode_single(thumb_instruction *out, unsigned first, unsigned second)
{
    bool load = bit(first, 4);
    uint16_t base = any_register(first, 0);
    unsigned bytes = 1U << field(first, 5, 2);
    uint16_t data = bytes == 4 ? any_register(second, 12) : destination(second, 12);
    set_single(out, load, data, base, bytes);
    out->word_offset = bytes == 4 && field(second, 0, 2) == 0;
    if (bit(first, 7) || base == THUMB_PC) { /* 12-bit offset */
        return;
    }
    if (bit(second, 11)) { /* 8-bit offset */
        out->written_back = bit(second, 8) ? base : 0;
        return;
    }
    out->address_from |= any_register(second, 0);
    out->word_offset = false;
    if (!load) {
        out->kind = THUMB_STORE_INDEXED;
    }
}

/* A5.3.4 */
static void decode_control(thumb_instruction *out, unsigned first, unsigned second)
{
    if (bit(second, 12)) { /* B, BL */
        out->kind = THUMB_BRANCH;
    } else if (field(first, 7, 3) != 7) {
        unsigned high = field(first, 10, 1) << 2 | field(second, 11, 1) << 1 | field(second, 13, 1);
        set_conditional_branch(out, high << 17 | field(first, 0, 6) << 11 | field(second, 0, 11),
                               20);
    } else if (first == 0xF3AF && second == 0x8000) {
        out->kind = THUMB_NOP;
    } else if (first == 0xF3EF) { /* MRS */
        out->results = destination(second, 8);
    }
}

/* A6.4 */
static thumb_kind fpu_arithmetic_kind(unsigned first, unsigned second)
{
    enum { VMLA = 0x00, VNMLA = 0x10, VDIV = 0x80, VFNMA = 0x90, VFMA = 0xA0, OTHER = 0xB0 };
    switch (first & 0xB0) {
    case VMLA:
    case VNMLA:
    case VFNMA:
    case VFMA:
        return THUMB_FPU_ACCUMULATE;
    case VDIV:
        return THUMB_FPU_DIVIDE;
    case OTHER: /* VSQRT is among them */
        return field(first, 0, 4) == 1 && field(second, 6, 2) == 3 ? THUMB_FPU_DIVIDE : THUMB_FPU;
    default:
        return THUMB_FPU;
    }
}

/* A6.4 to A6.7 */
static void decode_fpu(thumb_instruction *out, unsigned first, unsigned second)
{
    bool load = bit(first, 4);
    if (bit(first, 9) && !bit(second, 4)) {
        out->kind = fpu_arithmetic_kind(first, second);
    } else if (bit(first, 9)) { /* VMOV with one core register, VMRS, VMSR */
        out->kind = THUMB_FPU;
        out->results = load ? destination(second, 12) : 0;
    } else if ((first & 0x01E0) == 0x0040) {
        out->kind = THUMB_FPU_MOVE_PAIR;
        out->results = load ? any_register(second, 12) | any_register(first, 0) : 0;
    } else {
        bool one_register = bit(first, 8) && !bit(first, 5); /* VLDR, VSTR */
        set_multiple(out, load, 0, any_register(first, 0));
        out->words = (uint8_t)(one_register ? 1 + field(second, 8, 1) : field(second, 0, 8));
    }
}

/* A5.3 */
static void decode_wide(thumb_instruction *out, unsigned first, unsigned second)
{
    if ((first & 0xFE00) == 0xE800) {
        decode_multiple(out, first, second);
    } else if ((first & 0xEC00) == 0xEC00) {
        decode_fpu(out, first, second);
    } else if ((first & 0xF800) == 0xF000 && bit(second, 15)) {
        decode_control(out, first, second);
    } else if ((first & 0xFE00) == 0xF800) {
        decode_single(out, first, second);
    } else if ((first & 0xFFD0) == 0xFB90) {
        out->kind = THUMB_DIVIDE;
        out->results = destination(second, 8);
    } else if ((first & 0xFF80) == 0xFB80) { /* long multiplication */
        out->results = destination(second, 8) | destination(second, 12);
    } else {
        out->results = destination(second, 8);
    }
}

/* A5.2.1 to A5.2.3, and A5.2.5 */
static void find_narrow_operands(thumb_instruction *out, unsigned code)
{
    enum { RSB = 9, MVN = 15, HIGH_MOV = 2 };
    uint16_t first = low_register(code, 0);
    uint16_t second = low_register(code, 3);
    out->sets_flags = code < 0x4400 || (code & 0xFF00) == 0x4500;
    if (code < 0x2000) { /* the sum of two registers has a third */
        out->operands = second | ((code & 0xFC00) == 0x1800 ? low_register(code, 6) : 0);
    } else if (code < 0x4000) {
        out->operands = code < 0x2800 ? 0 : low_register(code, 8);
    } else if (code < 0x4400) {
        unsigned operation = field(code, 6, 4);
        out->operands = second | (operation == RSB || operation == MVN ? 0 : first);
    } else if (code < 0x4800) {
        unsigned other = 1U << (field(code, 7, 1) << 3 | field(code, 0, 3));
        out->operands = any_register(code, 3) | (field(code, 8, 2) < HIGH_MOV ? other : 0);
    } else if ((code & 0xF500) == 0xB100) { /* CBZ, CBNZ */
        out->operands = first;
    } else if ((code & 0xF700) == 0xB200) { /* extend, reverse */
        out->operands = second;
    }
}

/* A5.3.1, A5.3.3 and A5.3.11 to A5.3.17. Where an instruction has no first operand, it names PC. */
static void find_wide_operands(thumb_instruction *out, unsigned first, unsigned second)
{
    uint16_t left = destination(first, 0);
    if ((first & 0xFE00) == 0xEA00) { /* a shifted register */
        bool shifts = (second & 0x70F0) != 0;
        bool only_shifts = (first & 0x01EF) == 0x004F;
        out->operands = left | any_register(second, 0);
        out->is_two_stage = shifts && !only_shifts;
    } else if ((first & 0xFA00) == 0xF000 && !bit(second, 15)) { /* a modified constant */
        out->operands = left;
        out->is_two_stage = left != 0 && (bit(first, 10) || bit(second, 14));
    } else if ((first & 0xFA00) == 0xF200 && !bit(second, 15)) {
        out->operands = (first & 0x0170) == 0x0040 ? 0 : left; /* MOVW and MOVT have none */
    } else if ((first & 0xFE00) == 0xFA00) {
        bool is_long = (first & 0xFFC0) == 0xFBC0;
        bool is_short = (first & 0xFF80) == 0xFB00 && destination(second, 12) != 0;
        out->operands = left | any_register(second, 0);
        out->is_two_stage = is_long || is_short;
    }
}

thumb_instruction thumb_decode(uint32_t address, const uint8_t *code)
{
    unsigned first = code[0] | (unsigned)code[1] << 8;
    thumb_instruction out = {.address = address, .size = first >= 0xE800 ? 4 : 2};
    if (out.size == 2) {
        decode_narrow(&out, first);
        find_narrow_operands(&out, first);
    } else {
        unsigned second = code[2] | (unsigned)code[3] << 8;
        decode_wide(&out, first, second);
        find_wide_operands(&out, first, second);
    }
    return out;
}
