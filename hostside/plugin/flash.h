/* The flash interface of an STM32F4 or L4: one slow array behind a prefetch buffer and two caches.
 * Times are in cycles, and docs/cycle-model.md gives the rules' sources. */
#ifndef FLASH_H
#define FLASH_H

#include <stdbool.h>
#include <stdint.h>

/* hbsm4/hardware.py has each chip's values. */
typedef struct {
    unsigned wait_states;
    unsigned line_bytes;      /* what one read of the array gives */
    unsigned prefetch;        /* 1 if the next line of code is read ahead */
    unsigned lines_per_entry; /* neighbours that a cache keeps and drops together */
    unsigned code_entries;
    unsigned data_entries;
} flash_design;

/* Returns whether the design is one that can be priced. */
bool flash_start(flash_design design);

/* Where a line is does not depend on the time, so finding it and waiting for it are two steps. */
typedef uint8_t flash_finding; /* these bits; none for a line that the cache holds */
enum { FLASH_MISSED = 1, FLASH_PREFETCHED = 2, FLASH_READS_AHEAD = 4 };

typedef struct {
    int32_t array_free_at;
    int32_t prefetch_ends_at;
} flash_times;

uint32_t flash_line_at(uint32_t address);

/* Both leave the line in its cache. */
flash_finding flash_find_code(uint32_t line);
bool flash_misses_data(uint32_t address);

/* The cycles that a line is waited for, if it is asked for at `time`. */
int flash_wait(flash_times *times, flash_finding finding, int time);

#endif
