/* A hardened SLH-DSA signer whose hash goes wrong once releases the honest signature or none. */
#include "hbs/slhdsa/slhdsa.h"
#include "tests/library/programs/support.h"

static unsigned long compressions, faulty_compression;

void faulty_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    hbs_sha256_blocks(state, blocks, count);
    state[0] ^= ++compressions == faulty_compression;
}

int main(int argc, char **argv)
{
    enum { FAULTS = 12, MOST_BYTES = 17088 };
    static uint8_t honest[MOST_BYTES];
    static uint8_t made[MOST_BYTES];
    const uint8_t seeds[48] = {1};
    uint8_t public_key[32];
    uint8_t key[64];
    CHECK(argc == 2);
    const hbs_params params = params_from_hex(argv[1]);
    CHECK(hbs_slh_keygen(&params, public_key, key, seeds) == HBS_OK);
    compressions = 0;
    CHECK(hbs_slh_sign(&params, honest, key, NULL, NULL, seeds, sizeof seeds) == HBS_OK);
    const unsigned long all = compressions;
    unsigned caught = 0;
    for (unsigned long fault = 1; fault <= FAULTS; fault++) {
        compressions = 0;
        faulty_compression = all * fault / (FAULTS + 1);
        const hbs_status status = hbs_slh_sign(&params, made, key, NULL, NULL, seeds, sizeof seeds);
        caught += status != HBS_OK;
        CHECK(status == HBS_OK ? memcmp(made, honest, sizeof made) == 0
                               : is_filled_with(made, sizeof made, 0));
    }
    printf("%u\n", caught);
    return 0;
}
