/* hbs_verify_from beside hbs_verify, on a key, a signature and a message from standard input. */
#include "hbs/slhdsa/slhdsa.h"
#include "tests/library/programs/support.h"

enum { MOST_BYTES = 50000 };

typedef struct {
    uint8_t bytes[MOST_BYTES];
    uint8_t times_read[MOST_BYTES];
    hbs_source source;
} storage;

static storage stored_key, stored_signature, stored_message;
static unsigned long reads, failing_read;

/* A failed read gives the right bytes all the same, so only its status can lead to a refusal. */
static int read_stored(void *context, size_t offset, uint8_t *out, size_t length)
{
    storage *from = context;
    CHECK(length > 0 && offset + length <= from->source.bytes);
    for (size_t i = 0; i < length; i++) {
        out[i] = from->bytes[offset + i];
        from->times_read[offset + i]++;
    }
    return ++reads == failing_read;
}

static void load(storage *into, const char *length)
{
    into->source = (hbs_source){read_stored, into, strtoul(length, NULL, 10)};
    CHECK(fread(into->bytes, 1, into->source.bytes, stdin) == into->source.bytes);
}

static void forget_reads(void)
{
    reads = 0;
    memset(stored_signature.times_read, 0, MOST_BYTES);
    memset(stored_message.times_read, 0, MOST_BYTES);
}

static bool each_was_read(uint8_t times)
{
    return is_filled_with(stored_signature.times_read, stored_signature.source.bytes, times) &&
           is_filled_with(stored_message.times_read, stored_message.source.bytes, times);
}

#define STORED                                                                                     \
    stored_key.bytes, stored_key.source.bytes, &stored_signature.source, &stored_message.source

static void compare_with_memory(const hbs_policy *policy)
{
    const hbs_signed input = {stored_key.bytes, stored_key.source.bytes, stored_signature.bytes,
                              stored_signature.source.bytes};
    const hbs_status status = hbs_verify_from(policy, STORED);
    CHECK(status != HBS_OK);
    CHECK(status == hbs_verify(policy, &input, stored_message.bytes, stored_message.source.bytes));
}

int main(int argc, char **argv)
{
    CHECK(argc == 6);
    const hbs_params params = params_from_hex(argv[1]);
    const hbs_policy policy = {&params, 1, false};
    const unsigned long stride = strtoul(argv[5], NULL, 10);
    load(&stored_key, argv[2]);
    load(&stored_signature, argv[3]);
    load(&stored_message, argv[4]);

    CHECK(hbs_verify_from(&policy, STORED) == HBS_OK && each_was_read(1));
    const unsigned long all = reads;
    forget_reads();
    CHECK(hbs_verify_from_hardened(&policy, STORED) == HBS_VERDICT_SIGNED && each_was_read(2));
    const hbs_slh_mode other = {(const uint8_t *)"x", 1, HBS_PREHASH_NONE};
    const bool is_stateless = hbs_is_stateless(&params);
    CHECK(hbs_slh_verify_from(&policy, STORED, NULL) == (is_stateless ? HBS_OK : HBS_ERR_MODE));
    CHECK(hbs_slh_verify_from(&policy, STORED, &other) ==
          (is_stateless ? HBS_ERR_BAD_SIGNATURE : HBS_ERR_MODE));

    for (failing_read = 1; failing_read <= all; failing_read += stride) {
        reads = 0;
        CHECK(hbs_verify_from(&policy, STORED) == HBS_ERR_STORAGE && reads == failing_read);
    }
    reads = 0;
    failing_read = 2 * all;
    CHECK(hbs_verify_from_hardened(&policy, STORED) != HBS_VERDICT_SIGNED);
    failing_read = 0;

    for (size_t at = 0; at < stored_signature.source.bytes; at += at < 16 ? 1 : 97 * stride) {
        stored_signature.bytes[at] ^= 0x40;
        compare_with_memory(&policy);
        stored_signature.bytes[at] ^= 0x40;
    }
    stored_message.source.bytes--;
    compare_with_memory(&policy);
    CHECK(hbs_verify_from_hardened(&policy, STORED) == HBS_VERDICT_REFUSED);
    stored_signature.source.bytes--;
    compare_with_memory(&policy);
    printf("%lu\n", all);
    return 0;
}
