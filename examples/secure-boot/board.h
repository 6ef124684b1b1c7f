/* All that the boot loader and the application need of the board. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stdint.h>

/* The start of every image. The length takes the first word that ARMv7-M leaves reserved. */
typedef struct {
    const void *stack_top;
    void (*reset)(void);
    void (*faults[5])(void);
    const void *image_bytes;
} vector_table;

void board_print(const char *text);

/* A product would read a fuse, which a signed update blows once the first key is lost or spent. */
bool board_first_key_is_retired(void);

/* Lets the MPU forbid execution in the slots and in RAM, until board_start. */
void board_lock_slots(void);

#define BOARD_PERMIT 0x3CA5965AU
extern volatile uint32_t board_permit;

/* Hands the processor to another image, as a reset would. It faults unless board_permit is
 * BOARD_PERMIT, so a processor that strays into it starts nothing. */
_Noreturn void board_start(const vector_table *image);

#endif
