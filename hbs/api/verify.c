/* Verification of a signature in memory. */
#include "hbs/verify.h"

#include "hbs/api/verify_steps.h"

/* Not inlined, so that the hash context is off the stack before the chains are walked. */
static HBS_NOINLINE void digest_message(const hbs_claim *claim, uint8_t *digest,
                                        const uint8_t *message, size_t length)
{
    hbs_hash hash;
    begin_message(claim, NULL, &hash);
    hbs_hash_update(&hash, message, length);
    end_message(claim, &hash, digest);
}

hbs_status hbs_verify(const hbs_policy *policy, const hbs_signed *input, const uint8_t *message,
                      size_t length)
{
    uint8_t digest[HBS_MAX_DIGEST];
    hbs_claim claim;
    const hbs_status status = parse(&claim, policy, input);
    if (status != HBS_OK) {
        return status;
    }
    const uint32_t failures = hbs_hash_failures();
    digest_message(&claim, digest, message, length);
    hbs_status verdict = check_digest(&claim, digest);
    while (verdict != HBS_OK && parse_as_a_later_set(&claim, policy, input)) {
        digest_message(&claim, digest, message, length);
        verdict = check_digest(&claim, digest);
    }
    return hbs_unless_hash_failed(failures, verdict);
}
HBS_PLAIN_SYMBOL(hbs_verify, HBS_VERIFIER_SWITCHES);

/* A hardened verifier makes each step twice. The second time, it takes its arguments from volatile
 * copies, so that one skipped move cannot mislead both passes. */
#if HBS_PASSES == 2
#define PASS static HBS_NOINLINE
#else
#define PASS HBS_INLINE
#endif

PASS hbs_status begin_pass(hbs_pass *pass, const hbs_policy *policy, const hbs_signed *input,
                           const hbs_slh_mode *mode)
{
    hbs_status status = parse(&pass->claim, policy, input);
#if HBS_USES_SLH
    if (status == HBS_OK && mode != NULL &&
        !(hbs_is_stateless(pass->claim.params) && hbs_slh_mode_is_valid(mode))) {
        status = HBS_ERR_MODE;
    }
#endif
    if (status == HBS_OK) {
        begin_message(&pass->claim, mode, &pass->message);
    } else {
        pass->claim.signature = NULL;
    }
#if HBS_PASSES == 2
    pass->bytes_given = 0;
#endif
    return status;
}

HBS_INLINE hbs_status begin(hbs_verifier *verifier, const hbs_policy *policy,
                            const hbs_signed *input, const hbs_slh_mode *mode)
{
#if HBS_PASSES == 2
    const volatile struct {
        hbs_verifier *verifier;
        const hbs_policy *policy;
        const hbs_signed *input;
        const hbs_slh_mode *mode;
    } again = {verifier, policy, input, mode};
    (void)begin_pass(&verifier->passes[0], policy, input, mode);
    return begin_pass(&again.verifier->passes[1], again.policy, again.input, again.mode);
#else
    return begin_pass(&verifier->passes[0], policy, input, mode);
#endif
}

hbs_status hbs_verify_begin(hbs_verifier *verifier, const hbs_policy *policy,
                            const hbs_signed *input)
{
    return begin(verifier, policy, input, NULL);
}
HBS_PLAIN_SYMBOL(hbs_verify_begin, HBS_VERIFIER_SWITCHES);

#if HBS_USES_SLH
hbs_status hbs_slh_verify_begin(hbs_verifier *verifier, const hbs_policy *policy,
                                const hbs_signed *input, const hbs_slh_mode *mode)
{
    static const hbs_slh_mode pure = {NULL, 0, HBS_PREHASH_NONE};
    return begin(verifier, policy, input, mode != NULL ? mode : &pure);
}
HBS_PLAIN_SYMBOL(hbs_slh_verify_begin, HBS_VERIFIER_SWITCHES);
#endif

PASS void update_pass(hbs_pass *pass, const uint8_t *piece, size_t length)
{
    if (pass->claim.signature != NULL) {
        hbs_hash_update(&pass->message, piece, length);
#if HBS_PASSES == 2
        pass->bytes_given += length;
#endif
    }
}

void hbs_verify_update(hbs_verifier *verifier, const uint8_t *piece, size_t length)
{
#if HBS_PASSES == 2
    const volatile struct {
        hbs_verifier *verifier;
        const uint8_t *piece;
        size_t length;
    } again = {verifier, piece, length};
    update_pass(&verifier->passes[0], piece, length);
    update_pass(&again.verifier->passes[1], again.piece, again.length);
#else
    update_pass(&verifier->passes[0], piece, length);
#endif
}

PASS hbs_status finish_pass(hbs_pass *pass)
{
    if (pass->claim.signature == NULL) {
        return HBS_ERR_NOT_BEGUN;
    }
    const uint32_t failures = hbs_hash_failures();
    uint8_t digest[HBS_MAX_DIGEST];
    end_message(&pass->claim, &pass->message, digest);
    const hbs_status status = check_digest(&pass->claim, digest);
    pass->claim.signature = NULL;
    return hbs_unless_hash_failed(failures, status);
}

hbs_status hbs_verify_finish(hbs_verifier *verifier)
{
    return finish_pass(&verifier->passes[0]);
}

#if HBS_PASSES == 2
typedef struct {
    hbs_pass *next;
    size_t message_bytes;
} finishing;

/* The count shows a piece whose call was skipped, and which so is missing from both passes. */
static HBS_NOINLINE hbs_status finish_next_pass(volatile void *context)
{
    volatile finishing *state = context;
    hbs_pass *pass = state->next++;
    const hbs_status status = finish_pass(pass);
    return pass->bytes_given == state->message_bytes ? status : HBS_ERR_BAD_SIGNATURE;
}

hbs_verdict hbs_verify_finish_hardened(hbs_verifier *verifier, size_t message_bytes)
{
    volatile finishing state = {verifier->passes, message_bytes};
    return hbs_verdict_of(finish_next_pass, &state);
}
#endif
