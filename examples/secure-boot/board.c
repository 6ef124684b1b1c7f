/* Start-up and console for QEMU's mps2-an386. Replace this file and memory.ld for your board. */
#include "board.h"

#define MPU ((volatile uint32_t *)0xE000ED90)
#define CPACR (*(volatile uint32_t *)0xE000ED88)
#define UART ((volatile uint32_t *)0x40004000)

enum { UART_DATA, UART_STATE, UART_CONTROL, UART_BAUD_DIVISOR = 4 };
enum { UART_TX_FULL = 1, UART_TX_ENABLE = 1, DIVISOR_115200 = 217, CPACR_FPU_ACCESS = 0xF << 20 };
enum { SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026, FAULT_STATUS = 3 };
/* The ARMv7-M manual, section B3.5. Each region has a pair of registers: a base and attributes. */
enum { MPU_CONTROL = 1, MPU_REGIONS = 3, MPU_ON_ALSO_IN_FAULTS = 7, REGION_VALID = 1 << 4 };
enum { NEVER_EXECUTE = 1 << 28, READ_WRITE = 3 << 24, CACHEABLE = 1 << 17 };
#define REGION(size_bits, rights) ((rights) | READ_WRITE | CACHEABLE | ((size_bits)-1) << 1 | 1)
enum { RETIRED = 0x52455449 };

extern uint32_t data_image[], data_start[], data_end[], bss_end[], stack_top[], image_bytes[];
extern uint32_t kernels_image[], kernels_start[], kernels_end[];
extern const volatile uint32_t retirement_fuse;

volatile uint32_t board_permit;

int main(void);
void reset(void);

/* Ends QEMU through semihosting. A product would wait for an update instead. */
static _Noreturn void stop(int status)
{
    const uint32_t arguments[] = {APPLICATION_EXIT, (uint32_t)status};
    register uint32_t operation __asm__("r0") = SYS_EXIT_EXTENDED;
    register const uint32_t *block __asm__("r1") = arguments;
    for (;;) {
        __asm__ volatile("bkpt 0xAB" : : "r"(operation), "r"(block) : "memory");
    }
}

static void fault(void)
{
    stop(FAULT_STATUS);
}

__attribute__((section(".vectors"), used)) static const vector_table vectors = {
    stack_top, reset, {fault, fault, fault, fault, fault}, image_bytes};

void reset(void)
{
    CPACR |= CPACR_FPU_ACCESS; /* a hard-float build may use the FPU's registers */
    const uint32_t *source = kernels_image;
    for (uint32_t *word = kernels_start; word != kernels_end; word++) {
        *word = *source++;
    }
    __asm__ volatile("dsb\n isb" : : : "memory"); /* before any new code or FPU instruction runs */
    source = data_image;
    for (uint32_t *word = data_start; word != bss_end; word++) {
        *word = (uintptr_t)word < (uintptr_t)data_end ? *source++ : 0;
    }
    UART[UART_BAUD_DIVISOR] = DIVISOR_115200;
    UART[UART_CONTROL] = UART_TX_ENABLE;
    stop(main());
}

void board_print(const char *text)
{
    for (; *text != '\0'; text++) {
        while (UART[UART_STATE] & UART_TX_FULL) {
        }
        UART[UART_DATA] = (uint8_t)*text;
    }
}

bool board_first_key_is_retired(void)
{
    return retirement_fuse == RETIRED;
}

void board_lock_slots(void)
{
    static const uint32_t regions[] = {
        REGION_VALID + 0x00000000, REGION(20, NEVER_EXECUTE), /* region 0: all of flash */
        REGION_VALID + 0x00000001, REGION(16, 0),             /* 1: but for the boot loader */
        REGION_VALID + 0x20000002, REGION(16, NEVER_EXECUTE), /* 2: RAM */
    };
    for (unsigned i = 0; i < sizeof regions / sizeof regions[0]; i++) {
        MPU[MPU_REGIONS + i] = regions[i];
    }
    MPU[MPU_CONTROL] = MPU_ON_ALSO_IN_FAULTS;
    __asm__ volatile("dsb\n isb" : : : "memory");
}

/* One piece of assembly, so that the compiler can put no way in between the checks and the jump. */
void board_start(const vector_table *image)
{
    register const vector_table *table __asm__("r0") = image;
    __asm__ volatile(".rept 2\n"
                     "    movw r1, #:lower16:board_permit\n"
                     "    movt r1, #:upper16:board_permit\n"
                     "    ldr r2, [r1]\n"
                     "    movw r3, #(%c1 & 0xFFFF)\n"
                     "    movt r3, #(%c1 >> 16)\n"
                     "    subs r2, r2, r3\n"
                     "    bne 1f\n"
                     ".endr\n"
                     "    str r2, [r1]\n" /* the permit is used up */
                     "    movw r1, #0xED00\n"
                     "    movt r1, #0xE000\n"
                     "    str r2, [r1, #0x94]\n" /* MPU_CTRL */
                     "    str %0, [r1, #0x08]\n" /* VTOR */
                     "    dsb\n isb\n"
                     "    ldrd r1, r2, [%0]\n"
                     "    msr msp, r1\n"
                     "    bx r2\n"
                     "1:  udf #0\n udf #0"
                     :
                     : "r"(table), "i"(BOARD_PERMIT)
                     : "r1", "r2", "r3", "cc", "memory");
    __builtin_unreachable();
}
