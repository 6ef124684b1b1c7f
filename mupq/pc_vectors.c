/* An outside scheme on the PC, for hbsm4/bench/target_tests/vectors.py. Each round reads the random bytes
 * of key generation, those of signing or encapsulation, and a message. It prints a line of hex
 * fields: the public key, the secret key, and the signed message or the ciphertext and secret. */
#include <stdio.h>
#include <stdlib.h>

#include "common/board.h"
#include "common/randombytes.h"
#include "scheme.h"

enum { RANDOM_BYTES = 512, MESSAGE_BYTES = 59 }; /* as in hbsm4/bench/samples.py */

typedef int (*keypair_function)(uint8_t *, uint8_t *);
typedef int (*sign_function)(uint8_t *, size_t *, uint8_t *, size_t, uint8_t *);
typedef int (*encaps_function)(uint8_t *, uint8_t *, uint8_t *);

int board_random(uint8_t *data, size_t length)
{
    (void)data;
    (void)length;
    return -1;
}

static void print_field(const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        printf("%02x", bytes[i]);
    }
    putchar(' ');
}

static uint8_t *room(size_t bytes)
{
    uint8_t *memory = calloc(1, bytes + 1);
    if (memory == NULL) {
        abort();
    }
    return memory;
}

int main(void)
{
    const mupq_sizes sizes = mupq_scheme_sizes;
    const keypair_function keypair = (keypair_function)mupq_scheme_functions[MUPQ_KEYPAIR];
    const sign_function sign = (sign_function)mupq_scheme_functions[MUPQ_SIGN];
    const encaps_function encapsulate = (encaps_function)mupq_scheme_functions[MUPQ_ENCAPS];
    uint8_t *public_key = room(sizes.public_key), *secret_key = room(sizes.secret_key);
    uint8_t *output = room(sizes.output + MESSAGE_BYTES), *secret = room(sizes.shared_secret);
    struct {
        uint8_t for_key[RANDOM_BYTES], for_use[RANDOM_BYTES], message[MESSAGE_BYTES];
    } round;
    int failed = 0;

    while (!failed && fread(&round, sizeof round, 1, stdin) == 1) {
        size_t length = sizes.output;
        randombytes_replay(round.for_key, RANDOM_BYTES);
        failed = keypair(public_key, secret_key);
        print_field(public_key, sizes.public_key);
        print_field(secret_key, sizes.secret_key);
        randombytes_replay(round.for_use, RANDOM_BYTES);
        failed |= sign != NULL ? sign(output, &length, round.message, MESSAGE_BYTES, secret_key)
                               : encapsulate(output, secret, public_key);
        print_field(output, failed ? 0 : length);
        print_field(secret, sizes.shared_secret);
        putchar('\n');
    }
    free(public_key);
    free(secret_key);
    free(output);
    free(secret);
    return failed != 0;
}
