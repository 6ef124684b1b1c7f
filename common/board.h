/* What a platform supplies, beside hal_get_time() and the MEMORY part of a linker script.
 * Start-up, fault reports and the link to the host are the same on all platforms. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

#include "hal.h"

/* Tests run at full speed. Benchmarks run at a clock that needs no flash wait states, unless the
 * build defines BENCHMARK_MHZ or BENCHMARK_WAIT_STATES. */
enum clock_mode { CLOCK_FAST, CLOCK_BENCHMARK };

typedef struct {
    uint32_t frequency_hz; /* 0 where there is no real clock */
    uint8_t wait_states;
    uint8_t emulated; /* 1 unless this is silicon */
} board_info;

/* Starts clocks, serial port, timer and random source. Once the serial port works, it may give up
 * with hal_fail(). */
board_info board_init(enum clock_mode mode);

void board_write(const uint8_t *data, size_t length);

/* Waits for input and returns how many bytes it stored, at least one. Bytes that were lost to an
 * overrun or to noise must not stop it: the link has them sent again. */
size_t board_read(uint8_t *data, size_t capacity);

/* Returns 0 on success. */
int board_random(uint8_t *data, size_t length);

/* With BOARD_IS_CHIP: the DBGMCU_IDCODE of an STM32, which holds the chip's revision. */
uint32_t board_chip_id(void);

/* Optional. */
void sys_tick_handler(void);

/* Optional. Makes the linker's region KERNEL_RAM usable, before any variable is. */
void board_map_kernel_ram(void);

#endif
