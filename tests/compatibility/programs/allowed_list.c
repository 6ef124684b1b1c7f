/* A user of HBS_RUNTIME_PARAMS. Standard input is the flash of a device, after nine signatures. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "hbs/hash/registry.h"
#include "hbs/options.h"
#include "hbs/params.h"
#include "hbs/slhdsa/slhdsa.h"
#include "hbs/standard_sets.h"
#include "hbs/state/journal.h"

enum { SECTOR_BYTES = 8192, SECTORS = 2 };

static uint8_t chip[SECTORS * SECTOR_BYTES], seeds[96];
static uint8_t public_key[68], secret_key[SECTOR_BYTES], signature[17088];
static const uint8_t message[] = "message";

static int read_chip(void *context, size_t offset, uint8_t *data, size_t length)
{
    memcpy(data, (uint8_t *)context + offset, length);
    return 0;
}

static int program_chip(void *context, size_t offset, const uint8_t *data, size_t length)
{
    memcpy((uint8_t *)context + offset, data, length);
    return 0;
}

static int erase_chip(void *context, size_t sector)
{
    memset((uint8_t *)context + sector * SECTOR_BYTES, 0xFF, SECTOR_BYTES);
    return 0;
}

static const hbs_flash flash = {read_chip, program_chip, erase_chip, chip, SECTOR_BYTES, SECTORS};

static void go_on_from_released_flash(void)
{
    /* hss-sha256-n128-w4-h6-d2 */
    const hbs_level level = {3, 4, 68, 0xe0011003, 0xe0011002};
    const hbs_params set = {
        .scheme = HBS_SCHEME_HSS, .hash = HBS_HASH_SHA256, .n = 16, .layers = 2, .levels = {level}};
    const hbs_policy policy = {&set, 1, false};
    const hbs_signed input = {public_key, 44, signature, 2372};
    const size_t key_bytes = hbs_secret_key_bytes(&set);
    hbs_journal journal;
    hbs_signer signer;

    assert(hbs_keygen(&set, public_key, secret_key, seeds) == HBS_OK);
    assert(hbs_journal_create(&journal, &flash, secret_key, key_bytes) == HBS_ERR_JOURNAL_IN_USE);
    assert(hbs_journal_saves_per_erase(SECTOR_BYTES, key_bytes) > 0);
    for (unsigned index = 9; index < 18; index++) {
        assert(hbs_journal_open(&journal, &flash, secret_key, key_bytes) == HBS_OK);
        assert(hbs_signer_open(&signer, &set, secret_key, hbs_journal_storage(&journal)) == HBS_OK);
        assert(hbs_signer_remaining(&signer) == 64 - index);
        assert(hbs_signer_sign(&signer, signature, message, sizeof message) == HBS_OK);
        assert(hbs_verify(&policy, &input, message, sizeof message) == HBS_OK);
    }
}

static const hbs_params allowed[] = {
    HBS_LMS_SET(HBS_HASH_SHA256, 32, 5, 1),
    HBS_HSS_SET(HBS_HASH_SHAKE256, 24, 2, HBS_LMS_LEVEL(HBS_HASH_SHAKE256, 24, 5, 4),
                HBS_LMS_LEVEL(HBS_HASH_SHAKE256, 24, 10, 8)),
    HBS_XMSS_SET(HBS_HASH_SHA256, 32, 20, 2),
    HBS_SLHDSA_128S(HBS_HASH_SHAKE256),
    HBS_SLHDSA_192S(HBS_HASH_SHA256),
    HBS_SLHDSA_192F(HBS_HASH_SHA256),
    HBS_SLHDSA_256S(HBS_HASH_SHA256),
    HBS_SLHDSA_256F(HBS_HASH_SHA256),
};

static int forget(void *context, const uint8_t *key, size_t bytes)
{
    return context != NULL || key == NULL || bytes == 0;
}

static void verify_from_a_list(void)
{
    const size_t count = sizeof allowed / sizeof allowed[0];
    const hbs_policy all = {allowed, count, false}, bare = {allowed, 1, true};
    const hbs_policy others = {allowed + 1, 2, false};
    const hbs_signed input = {public_key, 60, signature, 8688};
    const hbs_signed bare_input = {public_key + 4, 56, signature + 4, 8684};
    hbs_signer signer;

    assert(hbs_keygen(allowed, public_key, secret_key, seeds) == HBS_OK);
    assert(hbs_signer_open(&signer, allowed, secret_key, (hbs_storage){forget, NULL}) == HBS_OK);
    assert(hbs_signer_sign(&signer, signature, message, sizeof message) == HBS_OK);
    assert(hbs_verify(&all, &input, message, sizeof message) == HBS_OK);
    assert(hbs_verify(&bare, &bare_input, message, sizeof message) == HBS_OK);
    assert(hbs_verify(&all, &input, message, 1) == HBS_ERR_BAD_SIGNATURE);
    assert(hbs_verify(&others, &input, message, sizeof message) != HBS_OK);
}

static int feed(void *context, hbs_hash *hash)
{
    hbs_hash_update(hash, context, sizeof message);
    return 0;
}

static void sign_without_state(void)
{
    static const hbs_params set = HBS_SLHDSA_128F(HBS_HASH_SHA256);
    static uint8_t fed[sizeof signature];
    const hbs_slh_mode mode = {message, 3, HBS_PREHASH_NONE};
    const hbs_slh_message pieces = {feed, (void *)message};
    const hbs_policy policy = {&set, 1, false};
    const hbs_signed input = {public_key, 32, signature, sizeof signature};
    hbs_verifier verifier;

    assert(hbs_slh_keygen(&set, public_key, secret_key, seeds) == HBS_OK);
    assert(hbs_slh_sign(&set, signature, secret_key, &mode, NULL, message, sizeof message) == 0);
    assert(hbs_slh_sign_fed(&set, fed, secret_key, &mode, NULL, pieces) == HBS_OK);
    assert(memcmp(fed, signature, sizeof fed) == 0);
    assert(hbs_slh_verify_begin(&verifier, &policy, &input, &mode) == HBS_OK);
    hbs_verify_update(&verifier, message, sizeof message);
    assert(hbs_verify_finish(&verifier) == HBS_OK);
}

int main(void)
{
    for (size_t i = 0; i < sizeof seeds; i++) {
        seeds[i] = (uint8_t)i;
    }
    memset(chip, 0xFF, sizeof chip);
    if (fread(chip, 1, sizeof chip, stdin) == 0) {
        return 1;
    }
    go_on_from_released_flash();
    verify_from_a_list();
    sign_without_state();
    puts("ok");
    return 0;
}
