/* The timing of the Cortex-M0, M0+ and M33 with no wait states (docs/cycle-model.md).
 * A change of any price here needs a new VERSION in hbsm4/model/plugin.py. */
#include "cores.h"

#include <string.h>

enum { M33_DIVIDE_CYCLES = 4 }; /* as for the M4: the operands, which decide it, are not seen */

issue (*core_issue)(pipeline *, const thumb_instruction *, bool, bool) = pipeline_issue;

static bool is_branch(const thumb_instruction *instruction)
{
    return instruction->kind == THUMB_BRANCH || instruction->kind == THUMB_BRANCH_LATE ||
           instruction->kind == THUMB_RETURN;
}

static bool loads_pc(const thumb_instruction *instruction)
{
    return instruction->kind == THUMB_BRANCH_TABLE ||
           (!is_branch(instruction) && (instruction->results & THUMB_PC));
}

/* Whether a jump is taken shows only at the next instruction, which so pays for it. */
static issue after_any_jump(pipeline *state, bool jumped, unsigned own, unsigned if_it_jumps)
{
    unsigned start = jumped ? state->jump_cycles : 0;
    state->jump_cycles = (uint8_t)if_it_jumps;
    return (issue){.start = (int8_t)start, .cycles = (uint8_t)(start + own)};
}

/* Table 3-1 of each core's Technical Reference Manual, with the multiplier of one cycle. The only
 * 32-bit instruction that compiled code has is BL. */
static issue issue_on_armv6m(pipeline *state, const thumb_instruction *instruction, bool jumped,
                             unsigned refill)
{
    unsigned own = instruction->access_bytes != 0 ? 2 : instruction->words + instruction->size / 2U;
    return after_any_jump(state, jumped, own, refill);
}

static issue issue_on_m0(pipeline *state, const thumb_instruction *instruction, bool jumped,
                         bool far_data)
{
    (void)far_data;
    return issue_on_armv6m(state, instruction, jumped, 2);
}

static issue issue_on_m0plus(pipeline *state, const thumb_instruction *instruction, bool jumped,
                             bool far_data)
{
    (void)far_data;
    return issue_on_armv6m(state, instruction, jumped, 1);
}

static unsigned own_cycles_on_m33(const thumb_instruction *instruction)
{
    switch (instruction->kind) {
    case THUMB_LOAD_MULTIPLE:
    case THUMB_STORE_MULTIPLE:
        return instruction->words;
    case THUMB_DIVIDE:
        return M33_DIVIDE_CYCLES;
    default:
        return 1;
    }
}

static issue issue_on_m33(pipeline *state, const thumb_instruction *instruction, bool jumped,
                          bool far_data)
{
    (void)far_data;
    bool is_narrow = instruction->size == 2;
    bool waits = ((instruction->operands | instruction->address_from) & state->late_registers) != 0;
    /* A 16-bit branch or IT issues together with a 16-bit instruction. A branch needs its flags. */
    bool is_paired = is_narrow && state->can_fold && !jumped &&
                     (instruction->kind == THUMB_IT ||
                      (instruction->kind == THUMB_BRANCH && !state->wrote_flags));
    unsigned own = is_paired ? 0 : own_cycles_on_m33(instruction) + waits;

    bool is_late = instruction->is_two_stage || instruction->kind == THUMB_LOAD;
    state->late_registers = is_late ? instruction->results : 0;
    state->can_fold = is_narrow && !is_paired && !is_branch(instruction);
    state->wrote_flags = instruction->sets_flags;
    return after_any_jump(state, jumped, own, loads_pc(instruction) ? 2 : 1);
}

bool core_choose(const char *name)
{
    static const struct {
        const char *name;
        issue (*issue)(pipeline *, const thumb_instruction *, bool, bool);
    } cores[] = {{"cortex-m0", issue_on_m0},
                 {"cortex-m0plus", issue_on_m0plus},
                 {"cortex-m4", pipeline_issue},
                 {"cortex-m33", issue_on_m33}};
    for (size_t i = 0; i < sizeof cores / sizeof *cores; i++) {
        if (strcmp(name, cores[i].name) == 0) {
            core_issue = cores[i].issue;
            return true;
        }
    }
    return false;
}
