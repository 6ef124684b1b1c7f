/* signer SET CASE: one promise of hbs/sign.h, on a set with two layers of height 3. */
#include "tests/library/programs/support.h"

static fixture made;
static shelf stored;
static hbs_signer signer;

static uint64_t sign_next(void)
{
    CHECK(sign_message(&made, &signer) == HBS_OK && signature_verifies(&made));
    return index_in_signature(&made);
}

static int save_before_any_output(void *context, const uint8_t *secret_key, size_t bytes)
{
    uint64_t index = 0;
    CHECK(is_filled_with(made.signature, made.signature_bytes, 0));
    CHECK(hbs_key_read_index(&made.params, secret_key, &index) == HBS_OK && index == 1);
    return put_on_shelf(context, secret_key, bytes);
}

static void stores_first(void)
{
    const hbs_storage storage = {save_before_any_output, &stored};
    CHECK(hbs_signer_open(&signer, &made.params, made.secret_key, storage) == HBS_OK);
    CHECK(sign_next() == 0 && stored.saves == 1);
    CHECK(hbs_signer_open(&signer, &made.params, made.secret_key, (hbs_storage){NULL, NULL}) ==
          HBS_ERR_STORAGE);
    CHECK(sign_message(&made, &signer) == HBS_ERR_NOT_BEGUN);
}

static void failing_storage(void)
{
    stored.fails = true;
    CHECK(sign_message(&made, &signer) == HBS_ERR_STORAGE);
    CHECK(hbs_signer_reserve(&signer, 4) == HBS_ERR_STORAGE);
    CHECK(sign_message(&made, &signer) ==
          HBS_ERR_STORAGE); /* the failed reservation gave nothing */
    CHECK(is_filled_with(made.signature, made.signature_bytes, 0));
    stored.fails = false;
    const uint64_t index = sign_next();
    CHECK(reload(&made, &stored, &signer) == HBS_OK && sign_next() == index + 1);
}

static void reservations(void)
{
    CHECK(hbs_signer_reserve(&signer, 12) == HBS_OK && hbs_signer_reserve(&signer, 5) == HBS_OK);
    for (uint64_t index = 0; index < 10; index++) {
        CHECK(hbs_signer_remaining(&signer) == 64 - index && sign_next() == index);
    }
    CHECK(stored.saves == (HBS_TREE_CACHE ? 2 : 1)); /* the second tree's upper signature */
    CHECK(reload(&made, &stored, &signer) == HBS_OK && hbs_signer_remaining(&signer) == 52);
    CHECK(sign_next() == 12);
}

static void reserving_too_many(void)
{
    CHECK(hbs_signer_reserve(&signer, 65) == HBS_ERR_KEY_EXHAUSTED);
    CHECK(hbs_signer_reserve(&signer, UINT64_MAX) == HBS_ERR_KEY_EXHAUSTED);
    CHECK(stored.saves == 0 && memcmp(made.secret_key, stored.key, made.key_bytes) == 0);
    CHECK(hbs_signer_remaining(&signer) == 64 && hbs_signer_reserve(&signer, 64) == HBS_OK);
    CHECK(sign_next() == 0);
}

static void damaged_keys(void)
{
    CHECK(sign_next() == 0);
    for (size_t i = 0; i < made.key_bytes; i++) {
        const hbs_status in_cache =
            i < hbs_key_head_bytes(&made.params) ? HBS_ERR_KEY_DAMAGED : HBS_ERR_CACHE_DAMAGED;
        const hbs_status expected = i < HBS_KEY_INDEX ? HBS_ERR_KEY_MISMATCH : in_cache;
        const uint8_t bit = (uint8_t)(1U << next_random() % 8);
        CHECK(reload(&made, &stored, &signer) == HBS_OK);
        made.secret_key[i] ^= bit; /* in RAM, under an open signer */
        CHECK(sign_message(&made, &signer) == expected);
        stored.key[i] ^= bit;
        CHECK(reload(&made, &stored, &signer) == expected && hbs_signer_remaining(&signer) == 0);
        stored.key[i] ^= bit;
    }
    CHECK(stored.saves == 1);
}

static void two_signers(void)
{
    hbs_signer twin = signer;
    CHECK(sign_next() == 0);
    CHECK(sign_message(&made, &twin) == HBS_ERR_KEY_DAMAGED);
}

/* As when a signer is passed by value. */
static void copied_reservation(void)
{
    CHECK(hbs_signer_reserve(&signer, 4) == HBS_OK);
    hbs_signer twin = signer;
    CHECK(sign_next() == 0);
    CHECK(sign_message(&made, &twin) == HBS_OK && index_in_signature(&made) == 4);
    CHECK(sign_message(&made, &signer) == HBS_ERR_KEY_DAMAGED);
}

int main(int argc, char **argv)
{
    static const test_case cases[] = {CASE(stores_first),      CASE(failing_storage),
                                      CASE(reservations),      CASE(reserving_too_many),
                                      CASE(damaged_keys),      CASE(two_signers),
                                      CASE(copied_reservation)};
    CHECK(argc == 3);
    made = fixture_of(params_from_hex(argv[1]));
    stored.key = copy_of(made.secret_key, made.key_bytes);
    CHECK(reload(&made, &stored, &signer) == HBS_OK);
    run_case(cases, sizeof cases / sizeof cases[0], argv[2]);
    return 0;
}
