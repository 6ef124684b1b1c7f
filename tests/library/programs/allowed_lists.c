/* allowed_lists LIST KEY MESSAGE SIGNATURE, the last three in hex: prints what hbs_verify returns
 * under the named list, and then what the streaming calls do. */
#include "hbs/sizes.h"
#include "hbs/standard_sets.h"
#include "tests/library/programs/support.h"

#define SHA2(n) HBS_LMS_LEVEL(HBS_HASH_SHA256, n, 5, 8)
#define SHAKE(n) HBS_LMS_LEVEL(HBS_HASH_SHAKE256, n, 5, 1)

static const struct {
    const char *name;
    size_t count;
    hbs_params sets[2];
} lists[] = {
    {"sha2,shake", 2, {HBS_SLHDSA_128S(HBS_HASH_SHA256), HBS_SLHDSA_128S(HBS_HASH_SHAKE256)}},
    {"sha2", 1, {HBS_SLHDSA_128S(HBS_HASH_SHA256)}},
    {"shake", 1, {HBS_SLHDSA_128S(HBS_HASH_SHAKE256)}},
    {"xmss",
     2,
     {HBS_XMSS_SET(HBS_HASH_SHA256, 32, 10, 1), HBS_XMSS_SET(HBS_HASH_SHA512, 64, 10, 1)}},
    {"even", 1, {HBS_HSS_SET(HBS_HASH_SHA256, 32, 2, SHA2(32), SHA2(32))}},
    {"two n", 1, {HBS_HSS_SET(HBS_HASH_SHA256, 32, 2, SHA2(24), SHA2(32))}},
    {"two hashes",
     1,
     {HBS_HSS_SET(HBS_HASH_SHAKE256, 24, 3, SHAKE(32), HBS_LMS_LEVEL(HBS_HASH_SHA256, 32, 5, 1),
                  SHAKE(24))}},
};

static uint8_t *from_hex(const char *hex, size_t *length)
{
    *length = strlen(hex) / 2;
    uint8_t *bytes = copy_of((const uint8_t *)hex, *length);
    for (size_t i = 0; i < *length; i++) {
        const char digits[3] = {hex[2 * i], hex[2 * i + 1], 0};
        bytes[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    return bytes;
}

static int read_memory(void *start, size_t offset, uint8_t *out, size_t length)
{
    memcpy(out, (const uint8_t *)start + offset, length);
    return 0;
}

int main(int argc, char **argv)
{
    CHECK(argc == 5);
    size_t which = 0;
    while (strcmp(lists[which].name, argv[1]) != 0) {
        CHECK(++which < sizeof lists / sizeof lists[0]);
    }
    const hbs_policy policy = {lists[which].sets, lists[which].count, false};
    size_t lengths[3];
    uint8_t *key = from_hex(argv[2], &lengths[0]);
    uint8_t *text = from_hex(argv[3], &lengths[1]);
    uint8_t *signature = from_hex(argv[4], &lengths[2]);
    const hbs_signed input = {key, lengths[0], signature, lengths[2]};

    hbs_verifier verifier;
    hbs_status streamed = hbs_verify_begin(&verifier, &policy, &input);
    if (streamed == HBS_OK) {
        CHECK(hbs_size_of_public_key(verifier.passes[0].claim.params) == input.public_key_bytes);
        CHECK(hbs_size_of_signature(verifier.passes[0].claim.params) == input.signature_bytes);
        hbs_verify_update(&verifier, text, lengths[1]);
        streamed = hbs_verify_finish(&verifier);
    }
    if (strncmp(argv[1], "two", 3) == 0) {
        CHECK(hbs_keygen(policy.sets, NULL, NULL, NULL) == HBS_ERR_UNSUPPORTED_SET);
    }
    const hbs_status whole = hbs_verify(&policy, &input, text, lengths[1]);
    const hbs_source sources[] = {{read_memory, signature, lengths[2]},
                                  {read_memory, text, lengths[1]}};
    CHECK(hbs_verify_from(&policy, key, lengths[0], &sources[0], &sources[1]) == whole);
    printf("%d %d\n", whole, streamed);
    free(key);
    free(text);
    free(signature);
    return 0;
}
