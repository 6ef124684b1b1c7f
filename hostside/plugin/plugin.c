/* A QEMU TCG plugin that counts Cortex-M cycles. It prices each translated block for the state in
 * which it finds the pipeline, so the count does not depend on where QEMU cuts its blocks.
 *
 * Firmware reads the count by calling model_clock.S. Each reading ends an interval, and with the
 * argument profile=FILE or trace=FILE, one line of JSON about that interval goes to FILE. The
 * argument flash= adds wait states; it lists the fields of a flash_design. core= names another
 * core than the Cortex-M4, and has no wait states. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "block.h"
#include "cores.h"
#include "digest.h"
#include "flash.h"
#include "memory.h"
#include "qemu_api.h"
#include "waiting.h"

int qemu_plugin_version = PLUGIN_API;

/* The start of model_clock.S, and where in it the count goes. */
static const uint8_t CLOCK_CODE[] = {0x4C, 0xF2, 0x0C, 0x10, 0xDF, 0xE9, 0x02, 0x01};
enum { CLOCK_ALIGNMENT = 32, CLOCK_COUNT_OFFSET = 16 };

_Static_assert(sizeof(pipeline) == sizeof(uint64_t), "a state must compare as one word");

static uint64_t cycles;
static const price AT_RESET;
static const price *last = &AT_RESET; /* of the running block */
static uint32_t next_address;

static bool has_wait_states;
static struct {
    const block *code;
    bool jumped;
    uint64_t start;
} unsettled;

static FILE *report;
static enum { COUNT, PROFILE, TRACE } mode;
static uint64_t interval_start;
static uint64_t trace_digest;
static block *profiled_blocks;
static block *running;
static uint64_t running_since;

/* Out of line, to keep the common path free of saved registers. */
static __attribute__((noinline)) void find_price_and_count(block *code, bool jumped)
{
    last = block_find_price(code, last->after[jumped], jumped);
    cycles += last->cycles;
}

static void count_block(unsigned cpu, void *data)
{
    (void)cpu;
    block *code = data;
    bool jumped = code->start != next_address;
    const price *known = &code->prices[jumped];
    next_address = code->end;
    if (known->cycles == 0 || memcmp(&known->before, &last->after[jumped], sizeof(pipeline)) != 0) {
        find_price_and_count(code, jumped);
        return;
    }
    cycles += known->cycles;
    last = known;
}

/* A block's waits depend on the data that it reads, so they are added when it has run. */
static void settle_waits(void)
{
    if (unsettled.code != NULL) {
        unsigned unaligned = (unsigned)(cycles - unsettled.start - last->cycles);
        cycles += waiting_cycles(unsettled.code, unsettled.jumped, unaligned);
        unsettled.code = NULL;
    }
}

static void count_block_and_waits(unsigned cpu, void *data)
{
    const block *code = data;
    if (has_wait_states) {
        settle_waits();
        unsettled.code = code;
        unsettled.jumped = code->start != next_address;
        unsettled.start = cycles;
    }
    count_block(cpu, data);
}

static void note_read(unsigned cpu, qemu_plugin_meminfo_t info, uint64_t address, void *data)
{
    (void)cpu;
    (void)info;
    if (is_in_flash((uint32_t)address)) {
        waiting_note_read(data, (uint32_t)address);
    }
}

/* The running block was priced for the memory that this access went to the time before. */
static __attribute__((noinline)) void find_price_again(step *moved)
{
    block *code = moved->owner;
    bool jumped = last == &code->prices[true];
    moved->far_data = !moved->far_data;
    code->prices[!jumped].cycles = 0;
    cycles -= last->cycles;
    cycles += block_find_price(code, last->before, jumped)->cycles;
}

static void watch_access(unsigned cpu, qemu_plugin_meminfo_t info, uint64_t address, void *data)
{
    (void)cpu;
    (void)info;
    step *watched = data;
    if (address % 4 != 0) {
        unsigned each = pipeline_unaligned((uint32_t)address, watched->instruction.access_bytes);
        cycles += (uint64_t)watched->accesses * each;
    }
    if (is_on_system_bus((uint32_t)address) == watched->far_data) {
        find_price_again(watched);
    }
}

/* Books all cycles since the last call, unaligned accesses too, on the block that was running. */
static void book_running_block(void)
{
    if (cycles != running_since) {
        if (running->profiled_cycles == 0) {
            running->next_profiled = profiled_blocks;
            profiled_blocks = running;
        }
        running->profiled_cycles += cycles - running_since;
    }
    running_since = cycles;
}

static void profile_block(unsigned cpu, void *data)
{
    settle_waits();
    book_running_block();
    running = data;
    count_block_and_waits(cpu, data);
}

static void trace_address(uint64_t address)
{
    trace_digest = digest_with(trace_digest, address);
}

static void trace_block(unsigned cpu, void *data)
{
    const block *code = data;
    /* The jumps determine every instruction address, wherever QEMU cuts its blocks. */
    if (code->start != next_address) {
        trace_address((uint64_t)next_address << 32 | code->start);
    }
    count_block_and_waits(cpu, data);
}

static void trace_access(unsigned cpu, qemu_plugin_meminfo_t info, uint64_t address, void *data)
{
    const step *watched = data;
    trace_address((uint64_t)(watched->instruction.address | 1U) << 32 | (uint32_t)address);
    if (watched->accesses > 0) {
        watch_access(cpu, info, address, data);
    }
}

static void report_interval(void)
{
    (void)fprintf(report, "{\"cycles\": %" PRIu64 ", \"trace\": %" PRIu64 ", \"blocks\": [",
                  cycles - interval_start, trace_digest);
    for (block *code = profiled_blocks; code != NULL; code = code->next_profiled) {
        (void)fprintf(report, "[%" PRIu32 ", %" PRIu64 "]%s", code->start, code->profiled_cycles,
                      code->next_profiled != NULL ? ", " : "");
        code->profiled_cycles = 0;
    }
    if (fputs("]}\n", report) == EOF || fflush(report) != 0) {
        perror("cycle plugin: cannot write its report");
        abort();
    }
    profiled_blocks = NULL;
    interval_start = cycles;
    trace_digest = 0;
}

static const on_execution ON_BLOCK[] = {
    [COUNT] = count_block_and_waits, [PROFILE] = profile_block, [TRACE] = trace_block};

static void read_clock(unsigned cpu, void *data)
{
    block *code = data;
    ON_BLOCK[mode](cpu, code);
    for (unsigned i = 0; i < sizeof cycles; i++) {
        code->clock_count[i] = (uint8_t)(cycles >> (8 * i));
    }
    if (mode == PROFILE) {
        book_running_block();
    }
    if (report != NULL) {
        report_interval();
    }
}

static bool may_read_flash(const thumb_instruction *instruction)
{
    bool reads = instruction->kind == THUMB_LOAD || instruction->kind == THUMB_LOAD_MULTIPLE ||
                 instruction->kind == THUMB_BRANCH_TABLE;
    return reads && !(instruction->address_from & THUMB_SP);
}

static bool is_clock(uint32_t address, const uint8_t *bytes)
{
    return address % CLOCK_ALIGNMENT == 0 && memcmp(bytes, CLOCK_CODE, sizeof CLOCK_CODE) == 0;
}

static void instrument(struct qemu_plugin_tb *translated)
{
    size_t length = qemu_plugin_tb_n_insns(translated);
    /* Blocks live as long as QEMU does: it translates a firmware image only once. */
    block *code = calloc(1, sizeof(block) + length * sizeof(step));
    if (code == NULL) {
        perror("cycle plugin");
        abort();
    }
    code->length = length;
    for (size_t i = 0; i < length; i++) {
        static uint8_t outside_memory[sizeof CLOCK_CODE];
        struct qemu_plugin_insn *source = qemu_plugin_tb_get_insn(translated, i);
        uint32_t address = (uint32_t)qemu_plugin_insn_vaddr(source);
        uint8_t *bytes = qemu_plugin_insn_haddr(source);
        if (bytes == NULL) {
            bytes = outside_memory;
        }
        if (i == 0) {
            code->start = address;
            code->clock_count = is_clock(address, bytes) ? bytes + CLOCK_COUNT_OFFSET : NULL;
        }
        code->steps[i].instruction = thumb_decode(address, bytes);
        code->end = address + code->steps[i].instruction.size;
    }
    block_choose_watched(code);
    for (size_t i = 0; i < length; i++) {
        if (mode == TRACE || code->steps[i].accesses > 0) {
            qemu_plugin_register_vcpu_mem_cb(
                qemu_plugin_tb_get_insn(translated, i), mode == TRACE ? trace_access : watch_access,
                QEMU_PLUGIN_CB_NO_REGS, QEMU_PLUGIN_MEM_RW, &code->steps[i]);
        }
        if (has_wait_states && may_read_flash(&code->steps[i].instruction)) {
            qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(translated, i), note_read,
                                             QEMU_PLUGIN_CB_NO_REGS, QEMU_PLUGIN_MEM_RW,
                                             &code->steps[i]);
        }
    }
    on_execution callback = mode == COUNT && !has_wait_states ? count_block : ON_BLOCK[mode];
    if (code->clock_count != NULL) {
        callback = read_clock;
    }
    qemu_plugin_register_vcpu_tb_exec_cb(translated, callback, QEMU_PLUGIN_CB_NO_REGS, code);
}

#if PLUGIN_API >= 7
static void on_translation(struct qemu_plugin_tb *translated, void *data)
{
    (void)data;
    instrument(translated);
}
#else
static void on_translation(qemu_plugin_id_t id, struct qemu_plugin_tb *translated)
{
    (void)id;
    instrument(translated);
}
#endif

static bool open_report(int wanted, const char *path)
{
    if (report != NULL) {
        return false;
    }
    mode = wanted;
    report = fopen(path, "w");
    return report != NULL;
}

static bool start_flash(const char *text)
{
    flash_design design = {0};
    unsigned *fields[] = {&design.wait_states,     &design.line_bytes,   &design.prefetch,
                          &design.lines_per_entry, &design.code_entries, &design.data_entries};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        char *end = NULL;
        *fields[i] = (unsigned)strtoul(text, &end, 10);
        if (end == text || *end != (i + 1 < sizeof fields / sizeof *fields ? ':' : '\0')) {
            return false;
        }
        text = end + 1;
    }
    has_wait_states = design.wait_states > 0;
    return flash_start(design);
}

static bool take_argument(const char *argument)
{
    if (strncmp(argument, "profile=", strlen("profile=")) == 0) {
        return open_report(PROFILE, argument + strlen("profile="));
    }
    if (strncmp(argument, "trace=", strlen("trace=")) == 0) {
        return open_report(TRACE, argument + strlen("trace="));
    }
    if (strncmp(argument, "core=", strlen("core=")) == 0) {
        return core_choose(argument + strlen("core="));
    }
    return strncmp(argument, "flash=", strlen("flash=")) == 0 &&
           start_flash(argument + strlen("flash="));
}

int qemu_plugin_install(qemu_plugin_id_t id, const struct qemu_info_t *info, int argc, char **argv)
{
    (void)info;
    for (int i = 0; i < argc; i++) {
        if (!take_argument(argv[i])) {
            (void)fputs("cycle plugin: takes profile=FILE or trace=FILE, to be written, core=NAME, "
                        "flash=WAIT_STATES:LINE_BYTES:PREFETCH:LINES_PER_ENTRY:CODE_ENTRIES:"
                        "DATA_ENTRIES\n",
                        stderr);
            return -1;
        }
    }
#if PLUGIN_API >= 7
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation, NULL);
#else
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
#endif
    return 0;
}
