/* journal CASE: the journal alone, on two sectors of three slots. Each key that it stores is filled
 * with its number, and a key older than the last one saved must never come back. */
#include "tests/library/programs/simulated_flash.h"

enum {
    KEY_BYTES = HBS_FLASH_UNIT,
    SLOT_BYTES = 3 * HBS_FLASH_UNIT,
    SLOTS_PER_SECTOR = 3,
    SECTOR_BYTES = SLOTS_PER_SECTOR * SLOT_BYTES
};

/* The flash calls of a save, after any erase. */
enum { HEADER_CALL, KEY_CALL, MARK_CALL };

static simulated_flash chip;
static hbs_flash flash;
static hbs_journal journal;

static bool save(hbs_journal *to, int number)
{
    uint8_t key[KEY_BYTES];
    const hbs_storage storage = hbs_journal_storage(to);
    memset(key, number, sizeof key);
    return storage.save(storage.context, key, sizeof key) == 0;
}

static void cut_save(int number, int call, tear how)
{
    chip.calls_until_cut = call;
    chip.how = how;
    CHECK(!save(&journal, number));
    chip.is_off = false;
}

/* The number of the key that is loaded, or the error. */
static int boot(hbs_journal *into)
{
    uint8_t key[KEY_BYTES];
    const hbs_status status = hbs_journal_open(into, &flash, key, sizeof key);
    return status == HBS_OK ? key[0] : status;
}

/* Starts again, with key `number` as the newest record, in slot `number`. */
static void fill_up_to(int number)
{
    const uint8_t first[KEY_BYTES] = {0};
    flash = blank_flash(&chip, SECTOR_BYTES, 2);
    CHECK(hbs_journal_create(&journal, &flash, first, sizeof first) == HBS_OK);
    for (int next = 1; next <= number; next++) {
        CHECK(save(&journal, next));
    }
}

/* The bits of a torn key that had not quite been programmed now read as programmed. */
static void settle(int slot, int number)
{
    memset(chip.bytes + (size_t)slot * SLOT_BYTES + HBS_FLASH_UNIT, number, KEY_BYTES);
}

static void sector_lost_after_a_missed_mark(void)
{
    for (int resets = 0; resets < 2; resets++) {
        fill_up_to(2);
        cut_save(3, 1 + MARK_CALL, NOT_STARTED);
        CHECK((resets == 0 || boot(&journal) == 3) && save(&journal, 4));
        memset(chip.bytes + SECTOR_BYTES, 0xFF, SECTOR_BYTES);
        CHECK(boot(&journal) == HBS_ERR_JOURNAL_DAMAGED);
    }
}

/* In each slot but a sector's first, which is erased before it is tried again. */
static void torn_record_reads_whole_later(void)
{
    for (int torn = 1; torn < 2 * SLOTS_PER_SECTOR; torn++) {
        if (torn % SLOTS_PER_SECTOR != 0) {
            fill_up_to(torn - 1);
            cut_save(torn, KEY_CALL, ALL_BUT_ONE_BIT);
            CHECK(boot(&journal) == torn - 1 && save(&journal, 100));
            settle(torn, torn);
            CHECK(boot(&journal) == 100);
        }
    }
}

static void torn_record_has_the_highest_number(void)
{
    fill_up_to(0);
    cut_save(1, KEY_CALL, ALL_BUT_ONE_BIT);
    cut_save(2, KEY_CALL, ALL_BUT_ONE_BIT);
    CHECK(boot(&journal) == 0 && save(&journal, 100));
    settle(2, 2);
    CHECK(boot(&journal) == HBS_ERR_JOURNAL_DAMAGED);
}

/* Until the other journal has gone twice around the flash. */
static void two_journals(void)
{
    hbs_journal stale;
    fill_up_to(1);
    CHECK(boot(&stale) == 1);
    for (int number = 2; number < 2 + 4 * SLOTS_PER_SECTOR; number++) {
        CHECK(save(&journal, number) && !save(&stale, 100) && boot(&journal) == number);
    }
}

int main(int argc, char **argv)
{
    static const test_case cases[] = {CASE(sector_lost_after_a_missed_mark),
                                      CASE(torn_record_reads_whole_later),
                                      CASE(torn_record_has_the_highest_number), CASE(two_journals)};
    CHECK(argc == 2);
    run_case(cases, sizeof cases / sizeof cases[0], argv[1]);
    return 0;
}
