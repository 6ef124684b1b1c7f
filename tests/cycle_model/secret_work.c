/* Runs each operation that touches a secret between two readings of the clock, so that the plugin
 * traces it. The digits of a signature are public, so chain positions are fixed here. */
#include "hal.h"
#include "hbs/ops/ops.h"
#include "randombytes.h"

#include "api.h"

/* As in test_kernel_traces.py. */
enum {
    OPEN,
    SECRET_START,
    SECRET_STEP,
    SECRET_CHAIN,
    CHAIN,
    FORS,
    KEYGEN,
    LEAK_INDEX,
    LEAK_BRANCH
};
enum { SECRET_BYTES = 192, VALUE_BYTES = 64, LEAF = 3, CHAIN_NUMBER = 7 };

static struct {
    uint8_t operation;
    uint8_t secret[SECRET_BYTES];
} request;

static hbs_tree tree;
static hbs_ots ots;
static uint8_t value[VALUE_BYTES];

static void open_key(void)
{
    static const uint8_t public_seed[VALUE_BYTES] = {1, 2, 3};

#if HBS_USES_SLH
    static hbs_slh_seeded seeded;
    hbs_slh_seed(&seeded, NULL, public_seed);
    tree.seeded = &seeded;
#endif
    hbs_open_tree(&tree, &hbs_pinned_params, public_seed, request.secret, 0, 0);
    hbs_open_ots(&ots, &tree, LEAF);
}

static void generate_key(void)
{
    static uint8_t public_key[CRYPTO_PUBLICKEYBYTES], secret_key[CRYPTO_SECRETKEYBYTES];

    randombytes_replay(request.secret, sizeof request.secret);
    if (crypto_sign_keypair(public_key, secret_key) != 0) {
        hal_fail("key generation failed");
    }
    hbs_copy(value, public_key + sizeof public_key - VALUE_BYTES / 2, VALUE_BYTES / 2);
}

/* Both ways take the same cycles and touch no data, so only instruction addresses tell. */
static void branch_on(unsigned bit)
{
    __asm__ volatile("   .syntax unified\n" /* GCC's default on ARMv6-M is the divided one */
                     "   cmp %0, #0\n"
                     "   beq.n 1f\n"
                     "   nop\n"
                     "   b.n 2f\n"
                     "1: b.n 2f\n"
                     "   nop\n"
                     "2: nop\n" ::"l"(bit)
                     : "cc");
}

static void operate(void)
{
    static volatile uint8_t table[2];
    const unsigned last = hbs_pinned_params.levels[0].w - 1U;

    switch (request.operation) {
    case OPEN:
        open_key();
        break;
    case SECRET_START:
        hbs_secret_chain(&ots, value, CHAIN_NUMBER, 0);
        break;
    case SECRET_STEP:
        hbs_secret_chain(&ots, value, CHAIN_NUMBER, 1);
        break;
    case SECRET_CHAIN:
        hbs_secret_chain(&ots, value, CHAIN_NUMBER, last);
        break;
    case CHAIN:
        hbs_chain(&ots, value, CHAIN_NUMBER, 0, last);
        break;
#if HBS_USES_SLH
    case FORS:
        hbs_fors_value(&ots, HBS_ADDRESS_FORS_PRF, LEAF, value, request.secret);
        hbs_fors_value(&ots, HBS_ADDRESS_FORS_TREE, LEAF, value, value);
        break;
#endif
    case KEYGEN:
        generate_key();
        break;
    case LEAK_INDEX:
        hbs_secret_chain(&ots, value, CHAIN_NUMBER, 0);
        (void)table[value[0] & 1];
        break;
    case LEAK_BRANCH:
        hbs_secret_chain(&ots, value, CHAIN_NUMBER, 0);
        branch_on(value[0] & 1);
        break;
    default:
        hal_fail("unknown operation");
    }
}

int main(void)
{
    for (;;) {
        hal_receive(&request, sizeof request);
        open_key();
        hbs_copy(value, request.secret, sizeof value);
        hal_get_time();
        operate();
        hal_get_time();
        hal_send(value, sizeof value);
    }
}
