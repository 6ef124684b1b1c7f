/* Calls the shipped verifier on any input, for Frama-C's Eva. Each buffer has its exact size, so a
 * read past an input is an error. The hash checks its arguments, and returns anything. */
#include "hbs/hash/hash.h"
#include "hbs/verify.h"

#ifdef __FRAMAC__
#include <__fc_builtin.h>
#else /* for the linter */
void Frama_C_make_unknown(char *out, size_t length);
int Frama_C_interval(int least, int most);
size_t Frama_C_size_t_interval(size_t least, size_t most);
void Frama_C_show_each_accepted(void);
#endif

/* Only the annotations use some of the names. */
/* NOLINTBEGIN(misc-unused-parameters,readability-redundant-declaration) */

enum { MOST_MESSAGE_BYTES = 1 << 20 };

static uint8_t key[CRYPTO_PUBLICKEYBYTES];
static uint8_t signature[CRYPTO_BYTES];
static uint8_t message[MOST_MESSAGE_BYTES];

static void fill(uint8_t *out, size_t length)
{
    Frama_C_make_unknown((char *)out, length);
}

void hbs_hash_init_as(hbs_hash *hash, const hbs_params *params, unsigned which)
{
    fill((uint8_t *)hash, sizeof *hash);
}

void hbs_hash_init(hbs_hash *hash, const hbs_params *params)
{
    hbs_hash_init_as(hash, params, HBS_HASH);
}

/*@ requires \initialized(hash);
    requires length == 0 || \valid_read(data + (0 .. length - 1));
    assigns \nothing; */
void hbs_hash_update(hbs_hash *hash, const uint8_t *data, size_t length);

void hbs_hash_final_bytes(hbs_hash *hash, uint8_t *out, size_t length)
{
    fill(out, length);
}

void hbs_hash_final(hbs_hash *hash, uint8_t *out)
{
    fill(out, HBS_N);
}

static int read_signature(void *context, size_t offset, uint8_t *out, size_t length)
{
    /*@ assert 0 < length && offset + length <= *(size_t *)context; */
    fill(out, length);
    return Frama_C_interval(-1, 1);
}

static int read_message(void *context, size_t offset, uint8_t *out, size_t length)
{
    fill(out, length);
    return Frama_C_interval(-1, 1);
}

/* Through each interface. The message's buffer is never shorter than its length. */
static hbs_status verify(int interface, const hbs_policy *policy, const hbs_signed *input)
{
    const size_t length = Frama_C_size_t_interval(0, MOST_MESSAGE_BYTES);
    if (interface == 0) {
        return hbs_verify(policy, input, message, length);
    }
    if (interface == 1) {
        hbs_verifier verifier;
        hbs_verify_begin(&verifier, policy, input);
        while (Frama_C_interval(0, 1)) {
            hbs_verify_update(&verifier, message, length);
        }
        return hbs_verify_finish(&verifier);
    }
    size_t bytes = input->signature_bytes;
    const hbs_source sources[] = {{read_signature, &bytes, bytes}, {read_message, NULL, length}};
    return hbs_verify_from(policy, input->public_key, input->public_key_bytes, &sources[0],
                           &sources[1]);
}

static void require_refused(int interface, const hbs_signed *input)
{
    const hbs_status status = verify(interface, NULL, input);
    /*@ assert refused: status != HBS_OK; */
    (void)status;
}

int main(void)
{
    const uint8_t *key_end = key + sizeof key;
    const uint8_t *nothing = signature + sizeof signature;
    fill(key, sizeof key);
    fill(signature, sizeof signature);
    fill(message, sizeof message);

    const hbs_signed whole = {key, sizeof key, signature, sizeof signature};
    if (verify(INTERFACE, NULL, &whole) == HBS_OK) {
        Frama_C_show_each_accepted();
    }

    /* With any other length, it reads no byte of the signature, and none past the key. */
    const size_t shorter = Frama_C_size_t_interval(0, sizeof signature - 1);
    const size_t longer = Frama_C_size_t_interval(sizeof signature + 1, SIZE_MAX);
    const size_t long_key = Frama_C_size_t_interval(sizeof key + 1, SIZE_MAX);
    require_refused(INTERFACE, &(hbs_signed){key, sizeof key, nothing, shorter});
    require_refused(INTERFACE, &(hbs_signed){key, sizeof key, nothing, longer});
    require_refused(INTERFACE, &(hbs_signed){key, long_key, nothing, sizeof signature});
    /*@ loop unroll CRYPTO_PUBLICKEYBYTES; */
    for (size_t bytes = 0; bytes < sizeof key; bytes++) {
        const hbs_signed short_key = {key_end - bytes, bytes, nothing, sizeof signature};
        require_refused(INTERFACE, &short_key);
    }

#if defined(INDEX_AT) && INTERFACE != 2
    /* The first index that the tree does not have. */
    const uint8_t index[] = {INDEX_BYTES};
    /*@ loop unroll 8; */
    for (size_t i = 0; i < sizeof index; i++) {
        signature[INDEX_AT + i] = index[i];
    }
    require_refused(INTERFACE, &whole);
#endif
    return 0;
}
/* NOLINTEND(misc-unused-parameters,readability-redundant-declaration) */
