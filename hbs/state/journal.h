/* Keeps a secret key in NOR flash across power cuts. Each save appends a record, and the sectors
 * are used in turn. docs/library.md has the format, and what it survives. */
#ifndef HBS_STATE_JOURNAL_H
#define HBS_STATE_JOURNAL_H

#include "hbs/sign.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Every program call covers whole units of this many bytes, none of them twice between erases. */
enum { HBS_FLASH_UNIT = 16 };

/* Two or more equal sectors that read 0xFF when erased. Offsets count from the start of the first.
 * The callbacks return 0 on success; `data` may be unaligned. */
typedef struct {
    int (*read)(void *context, size_t offset, uint8_t *data, size_t length);
    int (*program)(void *context, size_t offset, const uint8_t *data, size_t length);
    int (*erase)(void *context, size_t sector);
    void *context;
    size_t sector_bytes;
    size_t sectors;
} hbs_flash;

typedef struct { /* private */
    const hbs_flash *flash;
    size_t key_bytes;
    size_t newest; /* the offset of the newest record */
    size_t next;   /* the offset of the first slot after it that may be free */
    uint32_t sequence;
    bool others_marked; /* known only after a save that succeeded */
} hbs_journal;

/* Stores a new key on blank flash, and refuses any other. `key_bytes` is a multiple of four. */
hbs_status hbs_journal_create(hbs_journal *journal, const hbs_flash *flash,
                              const uint8_t *secret_key, size_t key_bytes);

/* Loads the newest key. It writes nothing to flash. After an error, `secret_key` is wiped. */
hbs_status hbs_journal_open(hbs_journal *journal, const hbs_flash *flash, uint8_t *secret_key,
                            size_t key_bytes);

/* For hbs_signer_open. Its saves fail once another hbs_journal has saved to the same flash. */
hbs_storage hbs_journal_storage(hbs_journal *journal);

/* How many saves fit in a sector, that is, between two erases. */
size_t hbs_journal_saves_per_erase(size_t sector_bytes, size_t key_bytes);

#ifdef __cplusplus
}
#endif

#endif
