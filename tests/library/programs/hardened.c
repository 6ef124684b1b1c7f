/* HBS_HARDENED with run-time parameters: the verdicts, and a signer whose hash goes wrong once. */
#include "hbs/scheme/key.h"
#include "tests/library/programs/support.h"

static unsigned long compressions, faulty_compression;

void faulty_blocks(uint32_t state[8], const uint8_t *blocks, size_t count)
{
    hbs_sha256_blocks(state, blocks, count);
    state[0] ^= ++compressions == faulty_compression;
}

static hbs_verdict verdict_on(const fixture *made, size_t given, size_t stated)
{
    const hbs_policy policy = {&made->params, 1, false};
    const hbs_signed input = signed_in(made);
    hbs_verifier verifier;
    (void)hbs_verify_begin(&verifier, &policy, &input);
    hbs_verify_update(&verifier, message, given);
    const hbs_verdict verdict = hbs_verify_finish_hardened(&verifier, stated);
    CHECK(hbs_verify_finish_hardened(&verifier, stated) == HBS_VERDICT_REFUSED);
    return verdict;
}

static int store_nowhere(void *context, const uint8_t *secret_key, size_t bytes)
{
    (void)context;
    (void)secret_key;
    (void)bytes;
    return 0;
}

/* Always the first index, so the fixture's key is left as it is. */
static hbs_status sign_with_a_copy(const fixture *made)
{
    uint8_t *key = copy_of(made->secret_key, hbs_secret_key_bytes(&made->params));
    hbs_signer signer;
    CHECK(hbs_signer_open(&signer, &made->params, key, (hbs_storage){store_nowhere, NULL}) ==
          HBS_OK);
    compressions = 0;
    const hbs_status status = sign_message(made, &signer);
    free(key);
    return status;
}

/* No upper one-time key may sign anything else than it does without a fault. */
static bool has_upper_layers_of(const fixture *made, const uint8_t *honest)
{
    for (unsigned layer = 1; layer < made->params.layers; layer++) {
        const hbs_layer_span span = hbs_span_of(&made->params, layer);
        if (memcmp(made->signature + span.offset, honest + span.offset, span.bytes) != 0) {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    fixture made = fixture_of(params_from_hex(argv[1]));
    const size_t length = sizeof message - 1;
    CHECK(sign_with_a_copy(&made) == HBS_OK);
    const unsigned long all = compressions;
    CHECK(signature_verifies(&made));
    const size_t bytes = signed_in(&made).signature_bytes;
    uint8_t *honest = copy_of(made.signature, bytes);
    CHECK(verdict_on(&made, length, length) == HBS_VERDICT_SIGNED);
    CHECK(verdict_on(&made, length, length + 1) == HBS_VERDICT_REFUSED);
    CHECK(verdict_on(&made, length - 1, length - 1) == HBS_VERDICT_REFUSED);
    made.signature[0] ^= 0x80; /* so that `begin` fails */
    CHECK(verdict_on(&made, length, length) == HBS_VERDICT_REFUSED);

    unsigned long caught = 0;
    for (unsigned long chosen = 1; chosen <= all; chosen++) {
        faulty_compression = chosen;
        const hbs_status status = sign_with_a_copy(&made);
        faulty_compression = 0;
        caught += status == HBS_ERR_FAULT;
        CHECK(status == HBS_OK
                  ? signature_verifies(&made)
                  : is_filled_with(made.signature, bytes, 0));
        CHECK(status != HBS_OK || has_upper_layers_of(&made, honest));
    }
    printf("%lu\n", caught);
    free(honest);
    release(&made);
    return 0;
}
