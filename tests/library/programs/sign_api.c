/* The sign API of the variant in api.h, on unaligned buffers of exact size. */
#include "api.h"
#include "tests/library/programs/support.h"

enum { MESSAGE_BYTES = 59, SIGNED_BYTES = CRYPTO_BYTES + MESSAGE_BYTES };

static bool random_source_fails;

int randombytes(uint8_t *out, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        out[i] = (uint8_t)next_random();
    }
    return random_source_fails ? -1 : 0;
}

static uint8_t *unaligned(size_t length)
{
    static uint8_t *blocks[8];
    static size_t count;
    blocks[count] = calloc(1, 1 + length);
    CHECK(blocks[count] != NULL);
    return blocks[count++] + 1;
}

#if HBS_USES_STATEFUL
/* A refused key leaves the caller's buffers alone. */
static void check_refusal(uint8_t *sm, uint8_t *sk, hbs_status expected)
{
    size_t length = 0;
    uint8_t *before = copy_of(sk, CRYPTO_SECRETKEYBYTES);
    memset(sm, 0, SIGNED_BYTES);
    CHECK(crypto_sign(sm, &length, message, sizeof message, sk) == expected && length == 0);
    CHECK(is_filled_with(sm, SIGNED_BYTES, 0) && memcmp(before, sk, CRYPTO_SECRETKEYBYTES) == 0);
    free(before);
}

static void check_state(uint8_t *sm, uint8_t *sk)
{
    const fixture made = {.params = hbs_pinned_params, .signature = sm};
    size_t length = 0;
    CHECK(index_in_signature(&made) == 1);
    for (size_t i = HBS_KEY_INDEX; i < CRYPTO_SECRETKEYBYTES; i++) {
        const bool in_head = i < hbs_key_head_bytes(NULL);
        sk[i] ^= 1;
        check_refusal(sm, sk, in_head ? HBS_ERR_KEY_DAMAGED : HBS_ERR_CACHE_DAMAGED);
        sk[i] ^= 1;
    }
    hbs_key_write_index(NULL, sk, hbs_capacity(NULL) - 1);
    CHECK(crypto_sign_signature(sm, &length, NULL, 0, sk) == 0);
    CHECK(index_in_signature(&made) == hbs_capacity(NULL) - 1);
    check_refusal(sm, sk, HBS_ERR_KEY_EXHAUSTED);
}
#endif

int main(void)
{
    uint8_t *pk = unaligned(CRYPTO_PUBLICKEYBYTES);
    uint8_t *sk = unaligned(CRYPTO_SECRETKEYBYTES);
    uint8_t *sm = unaligned(SIGNED_BYTES);
    size_t length = 0;
    random_source_fails = true;
    CHECK(crypto_sign_keypair(pk, sk) == HBS_ERR_RANDOM &&
          is_filled_with(sk, CRYPTO_SECRETKEYBYTES, 0));
    random_source_fails = false;
    CHECK(crypto_sign_keypair(pk, sk) == 0);

    memset(sm, 'm', MESSAGE_BYTES);
    CHECK(crypto_sign(sm, &length, sm, MESSAGE_BYTES, sk) == 0 && length == SIGNED_BYTES);
    CHECK(crypto_sign_open(sm, &length, sm, CRYPTO_BYTES - 1, pk) == HBS_ERR_SIGNATURE_LENGTH);
    CHECK(crypto_sign_open(sm, &length, sm, SIGNED_BYTES - 1, pk) == HBS_ERR_BAD_SIGNATURE &&
          length == 0);
    CHECK(crypto_sign_open(sm, &length, sm, SIGNED_BYTES, pk) == 0 && length == MESSAGE_BYTES);
    CHECK(is_filled_with(sm, MESSAGE_BYTES, 'm'));

    CHECK(crypto_sign_signature(sm, &length, NULL, 0, sk) == 0 && length == CRYPTO_BYTES);
    CHECK(crypto_sign_verify(sm, length, NULL, 0, pk) == 0);
#if HBS_USES_STATEFUL
    check_state(sm, sk);
#endif

    sk[HBS_USES_SLH ? CRYPTO_SECRETKEYBYTES - 1 : 5] ^= 8; /* the root, or the set's n */
    memset(sm, 0, SIGNED_BYTES);
    CHECK(crypto_sign_signature(sm, &length, NULL, 0, sk) ==
          (HBS_USES_SLH ? HBS_ERR_KEY_DAMAGED : HBS_ERR_KEY_MISMATCH));
    CHECK(is_filled_with(sm, SIGNED_BYTES, 0));
    puts("ok");
    return 0;
}
