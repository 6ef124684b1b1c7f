#include "stm32.h"

#include <libopencm3/cm3/cortex.h>
#include <libopencm3/cm3/scb.h>
#include <libopencm3/cm3/systick.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/rng.h>

#include "board.h"

enum {
    /* Over 0.1 s at 16 MHz, where a crystal needs 2 ms to start. */
    AWAIT_READS = 1 << 18,
    RNG_RESTARTS = 3,
    RNG_PIPELINE_WORDS = 12,
    TIMER_BITS = 24,
    TIMER_MASK = (1 << TIMER_BITS) - 1,
};

static volatile uint32_t timer_wraps;
static uint32_t last_random_word;

bool stm32_await(const volatile uint32_t *reg, uint32_t mask, uint32_t value)
{
    for (uint32_t reads = 0; reads < AWAIT_READS; reads++) {
        if ((*reg & mask) == value) {
            return true;
        }
    }
    return false;
}

void stm32_start_timer(void)
{
    systick_set_clocksource(STK_CSR_CLKSOURCE_AHB);
    systick_set_reload(TIMER_MASK);
    systick_clear();
    systick_interrupt_enable();
    systick_counter_enable();
}

void sys_tick_handler(void)
{
    timer_wraps++;
}

/* Zero lasts for one cycle, and could belong to either side of a wrap. */
static uint32_t read_timer(void)
{
    uint32_t remaining;
    do {
        remaining = STK_CVR;
    } while (remaining == 0);
    return remaining;
}

uint64_t hal_get_time(void)
{
    uint32_t was_masked = cm_mask_interrupts(1);
    uint32_t remaining = read_timer();

    /* A wrap whose interrupt is still pending is counted here, in the handler's place. */
    if (SCB_ICSR & SCB_ICSR_PENDSTSET) {
        SCB_ICSR = SCB_ICSR_PENDSTCLR;
        timer_wraps++;
        remaining = read_timer();
    }
    uint64_t wraps = timer_wraps;
    cm_mask_interrupts(was_masked);
    return wraps << TIMER_BITS | (TIMER_MASK - remaining);
}

/* Returns false after a seed error, when the word must not be used. */
static bool take_word(uint32_t *word)
{
    bool ready = stm32_await(&RNG_SR, RNG_SR_DRDY, RNG_SR_DRDY);
    uint32_t status = RNG_SR;
    if (status & RNG_SR_CECS) {
        hal_fail("the hardware RNG reports a clock error");
    }
    if (status & (RNG_SR_SECS | RNG_SR_SEIS)) {
        return false;
    }
    if (!ready) {
        hal_fail("the hardware RNG does not answer");
    }
    /* The continuous test of FIPS 140-2: each word is compared with the one before it. */
    *word = RNG_DR;
    if (*word == last_random_word) {
        hal_fail("the hardware RNG is stuck");
    }
    last_random_word = *word;
    return true;
}

/* The restart is RM0090's (section 24.3.2). The L4's generator also has a pipeline to empty. */
static bool take_word_after_restart(uint32_t *word)
{
    RNG_SR &= ~RNG_SR_SEIS;
    RNG_CR = 0;
    RNG_CR = RNG_CR_RNGEN;
    for (int spoiled = 0; spoiled < RNG_PIPELINE_WORDS; spoiled++) {
        if (!take_word(word)) {
            return false;
        }
    }
    return take_word(word);
}

static uint32_t random_word(void)
{
    uint32_t word = 0;
    bool good = take_word(&word);

    for (int restarts = 0; !good; restarts++) {
        if (restarts == RNG_RESTARTS) {
            hal_fail("the hardware RNG reports a seed error, after several restarts too");
        }
        good = take_word_after_restart(&word);
    }
    return word;
}

void stm32_start_rng(void)
{
    rcc_periph_clock_enable(RCC_RNG);
    stm32_await(&RCC_AHB2ENR, RCC_AHB2ENR_RNGEN, RCC_AHB2ENR_RNGEN);
    RNG_CR = RNG_CR_RNGEN;
    /* The first word is only for comparison, and the second makes it. */
    random_word();
    random_word();
}

void stm32_read_rng(uint8_t *data, size_t length)
{
    uint32_t word = 0;

    for (size_t i = 0; i < length; i++) {
        word = i % sizeof word == 0 ? random_word() : word >> 8;
        data[i] = (uint8_t)word;
    }
}

uint32_t board_chip_id(void)
{
    return MMIO32(0xE0042000U); /* DBGMCU_IDCODE: RM0090, 38.6.1 */
}
