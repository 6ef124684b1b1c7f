#include "block.h"

#include "cores.h"
#include "digest.h"

enum { CORE_REGISTERS = 16, LONGEST_IT_BLOCK = 4 };

/* Bytes are never unaligned, and those in flash are mostly looked up in tables, by an index. */
static bool needs_watching(const thumb_instruction *instruction)
{
    return pipeline_may_be_unaligned(instruction) ||
           (instruction->kind == THUMB_LOAD && __builtin_popcount(instruction->address_from) > 1);
}

/* Watching every access would halve QEMU's speed. Words at whole-word offsets from an unchanged
 * base are all equally aligned and in one memory, so the first stands for the rest, unless one may
 * be skipped. */
void block_choose_watched(block *code)
{
    step *first_from[CORE_REGISTERS] = {NULL};
    size_t guarded_until = LONGEST_IT_BLOCK; /* the block may start inside an IT block */

    for (size_t i = 0; i < code->length; i++) {
        step *next = &code->steps[i];
        const thumb_instruction *instruction = &next->instruction;
        next->owner = code;
        next->watched = next;
        next->far_data = instruction->address_from == THUMB_PC;
        if (needs_watching(instruction)) {
            step *watched = next;
            if (instruction->word_offset && i >= guarded_until) {
                step **first = &first_from[__builtin_ctz(instruction->address_from)];
                watched = *first = *first != NULL ? *first : next;
            }
            watched->accesses++;
            next->watched = watched;
        }
        for (unsigned r = 0; r < CORE_REGISTERS; r++) {
            if ((instruction->results | instruction->written_back) & 1U << r) {
                first_from[r] = NULL;
            }
        }
        if (instruction->kind == THUMB_IT) {
            guarded_until = i + 1 + instruction->guards;
        }
    }
}

const price *block_find_price(block *code, pipeline before, bool jumped)
{
    price *found = &code->prices[jumped];
    pipeline state = before;
    found->before = before;
    found->cycles = 0;
    found->digest = code->start | jumped;
    for (size_t i = 0; i < code->length; i++) {
        step *next = &code->steps[i];
        issue issued = next->issued[jumped] =
            core_issue(&state, &next->instruction, jumped && i == 0, next->watched->far_data);
        found->cycles += issued.cycles;
        uint64_t timing = (uint64_t)issued.cycles << 8 | (uint8_t)issued.start;
        found->digest = digest_with(found->digest, timing << 32 | 1);
    }
    found->after[false] = state;
    found->after[true] = pipeline_at_jump(state);
    return found;
}
