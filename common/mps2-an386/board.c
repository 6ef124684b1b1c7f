/* QEMU's mps2-an386. The link uses semihosting, which moves whole blocks and waits without
 * spinning; the emulated UART would take a round trip through QEMU's main loop for each byte. */
#include "board.h"
#include "cortex_m.h"

/* Arm's semihosting specification, version 2. */
enum { SYS_OPEN = 0x01, SYS_WRITE = 0x05, SYS_READ = 0x06, SYS_EXIT_EXTENDED = 0x20 };
enum { MODE_READ = 0, MODE_WRITE = 4, APPLICATION_EXIT = 0x20026 };

enum { LOG2_CODE_BYTES = 22 };

uint64_t model_clock(void);

static uint32_t console_input, console_output;

static uint32_t semihost(uint32_t operation, uint32_t first, uint32_t second, uint32_t third)
{
    const uint32_t arguments[] = {first, second, third};
    register uint32_t result __asm__("r0") = operation;
    register const uint32_t *block __asm__("r1") = arguments;

    __asm__ volatile("bkpt 0xAB" : "+r"(result) : "r"(block) : "memory");
    return result;
}

board_info board_init(enum clock_mode mode)
{
    static const char console[] = ":tt";

    (void)mode;
    /* This machine keeps code in RAM, where a write through a null pointer would go unnoticed. */
    mpu_protect(1, 0, LOG2_CODE_BYTES, MPU_READ_ONLY);
#ifdef TRAP_UNALIGNED
    SYSTEM_REGISTER(0xE000ED14) |= 1U << 3; /* CCR.UNALIGN_TRP */
#endif
    console_input = semihost(SYS_OPEN, (uint32_t)console, MODE_READ, sizeof console - 1);
    console_output = semihost(SYS_OPEN, (uint32_t)console, MODE_WRITE, sizeof console - 1);
    return (board_info){.emulated = 1};
}

void board_write(const uint8_t *data, size_t length)
{
    semihost(SYS_WRITE, console_output, (uint32_t)data, length);
}

size_t board_read(uint8_t *data, size_t capacity)
{
    size_t unread = semihost(SYS_READ, console_input, (uint32_t)data, capacity);
    if (unread >= capacity) {
        /* The host has hung up. */
        semihost(SYS_EXIT_EXTENDED, APPLICATION_EXIT, 0, 0);
    }
    return capacity - unread;
}

/* A fixed sequence (xorshift32), good for tests only. */
int board_random(uint8_t *data, size_t length)
{
    static uint32_t state = 1;

    for (size_t i = 0; i < length; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        data[i] = (uint8_t)state;
    }
    return 0;
}

uint64_t hal_get_time(void)
{
    return model_clock();
}
