/* What the STM32 boards share: bounded waits, the cycle count and the random number generator. */
#ifndef STM32_H
#define STM32_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef BENCHMARK_WAIT_STATES
#define BENCHMARK_WAIT_STATES 0
#endif

/* 8N1. hostside/hbsm4/platforms/boards/catalog.py has the host's copy. */
enum { STM32_BAUD = 38400 };

/* Returns whether the masked register took the value within a few tenths of a second. */
bool stm32_await(const volatile uint32_t *reg, uint32_t mask, uint32_t value);

/* Starts what hal_get_time() reads. */
void stm32_start_timer(void);

/* Both end the program if the generator does not work: many callers ignore a returned error. */
void stm32_start_rng(void);
void stm32_read_rng(uint8_t *data, size_t length);

#endif
