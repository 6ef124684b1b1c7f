/* The Cortex-M4's timing rules at zero wait states. docs/cycle-model.md gives their sources. */
#ifndef PIPELINE_H
#define PIPELINE_H

#include "thumb.h"

/* All that the instructions so far mean for the price of the next. Zero at reset. It is eight
 * bytes without padding, so that a price can be cached under the state that it was found for. */
typedef struct {
    uint16_t late_registers; /* written too late for the next instruction's address */
    uint8_t bus;             /* what the last instruction left on the data bus */
    int8_t halfwords;        /* fetched and not yet executed; -1 if the next to come is skipped */
    uint8_t fetches;         /* bit n is set if a word of code arrives in n cycles */
    uint8_t last_cycles : 7; /* for which the last instruction executes */
    bool wrote_flags : 1;    /* for the Cortex-M33 alone */
    uint8_t jump_cycles;     /* what it still costs if it jumped, before its target is fetched */
    uint8_t guarded : 3;     /* instructions left in the IT block */
    bool must_jump : 1;      /* it jumped, even if only to the next address */
    bool target_fetched : 1; /* it asked for its target while it was being decoded */
    bool may_take_long : 1;  /* so the fetch cannot count on room in the queue */
    bool wrote_lr : 1;
    bool can_fold : 1; /* an IT would be free */
} pipeline;

typedef struct {
    int8_t start;   /* cycles from the end of the last instruction; -1 if the two overlap */
    uint8_t cycles; /* all that it adds, those before its start included */
} issue;

/* `jumped` says that the instruction does not follow the last in memory, and `far_data` that a
 * single access of its goes to another memory than the stack's. */
issue pipeline_issue(pipeline *state, const thumb_instruction *instruction, bool jumped,
                     bool far_data);

/* The state without all that a jump makes irrelevant. */
pipeline pipeline_at_jump(pipeline state);

/* Whether the address of the instruction's data has to be watched for pipeline_unaligned(). */
bool pipeline_may_be_unaligned(const thumb_instruction *instruction);

/* The further cycles of a single access of 2 or 4 bytes. */
unsigned pipeline_unaligned(uint32_t address, unsigned bytes);

#endif
