/* Verification through read functions. It is the verifier of hbs/api/verify.c, whose sources are
 * compiled again here, with HBS_READS, as static functions: see hbs/base/reading.h. */
#define HBS_READS 1
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* those of the schemes that a build lacks */
#endif

#include "hbs/api/verify_steps.h"

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "hbs/api/policy.c"
#include "hbs/scheme/fors.c"
#include "hbs/scheme/hss_uneven.c"
#include "hbs/scheme/lms_verify.c"
#include "hbs/scheme/slh_verify.c"
#include "hbs/scheme/xmss_verify.c"
#include "hbs/trees/merkle.c"
#include "hbs/trees/wots.c"
/* NOLINTEND(bugprone-suspicious-include) */

enum {
    PIECE_BYTES = 256,
#ifdef HBS_RUNTIME_PARAMS
    MOST_HEADS = HBS_USES_LMS ? HBS_MAX_LEVELS : 1,
#else
    MOST_HEADS = HBS_USES_LMS ? HBS_LAYERS : 1,
#endif
    /* The top layer's key is the caller's. */
    ALL_HEADS_BYTES = MOST_HEADS * HBS_HEAD_BYTES - HBS_LMS_KEY_ROOT - HBS_MAX_N
};

typedef struct {
    const hbs_policy *policy;
    const uint8_t *public_key;
    size_t public_key_bytes;
    const hbs_source *signature;
    const hbs_source *message;
    const hbs_slh_mode *mode; /* NULL unless the set must be stateless */
} request;

/* Not inlined, so that the piece and the hash are off the stack before the chains are walked. */
static HBS_NOINLINE bool digest_stored_message(const hbs_claim *claim, const request *asked,
                                               uint8_t *digest)
{
    hbs_reader reader = {asked->message, false};
    const size_t bytes = asked->message->bytes;
    uint8_t piece[PIECE_BYTES];
    hbs_hash hash;
    begin_message(claim, asked->mode, &hash);
    for (size_t done = 0, length; done < bytes && !reader.has_failed; done += length) {
        length = hbs_min(sizeof piece, bytes - done);
        hbs_hash_update(&hash, hbs_fetch((hbs_at){&reader, done}, length, piece), length);
    }
    end_message(claim, &hash, digest);
    return !reader.has_failed;
}

HBS_INLINE hbs_status check_claim(const hbs_claim *claim, const request *asked)
{
    uint8_t digest[HBS_MAX_DIGEST];
#if HBS_USES_SLH
    if (asked->mode != NULL &&
        !(hbs_is_stateless(claim->params) && hbs_slh_mode_is_valid(asked->mode))) {
        return HBS_ERR_MODE;
    }
#endif
    if (hbs_read_has_failed(hbs_body_of(claim)) || !digest_stored_message(claim, asked, digest)) {
        return HBS_ERR_STORAGE;
    }
    return check_digest(claim, digest);
}

static hbs_status one_pass(const request *asked)
{
    const hbs_signed input = {asked->public_key, asked->public_key_bytes, NULL,
                              asked->signature->bytes};
    const uint32_t failures = hbs_hash_failures();
    hbs_reader reader = {asked->signature, false};
    uint8_t heads[ALL_HEADS_BYTES];
    hbs_held_claim held;
    held.start = (hbs_at){&reader, 0};
    held.heads = heads;
    hbs_status status = parse(&held.claim, asked->policy, &input);
    if (status == HBS_OK) {
        do {
            status = check_claim(&held.claim, asked);
        } while (status == HBS_ERR_BAD_SIGNATURE &&
                 parse_as_a_later_set(&held.claim, asked->policy, &input));
    }
    return reader.has_failed ? HBS_ERR_STORAGE : hbs_unless_hash_failed(failures, status);
}

hbs_status hbs_verify_from(const hbs_policy *policy, const uint8_t *public_key,
                           size_t public_key_bytes, const hbs_source *signature,
                           const hbs_source *message)
{
    const request asked = {policy, public_key, public_key_bytes, signature, message, NULL};
    return one_pass(&asked);
}

#if HBS_USES_SLH
hbs_status hbs_slh_verify_from(const hbs_policy *policy, const uint8_t *public_key,
                               size_t public_key_bytes, const hbs_source *signature,
                               const hbs_source *message, const hbs_slh_mode *mode)
{
    static const hbs_slh_mode pure = {NULL, 0, HBS_PREHASH_NONE};
    const request asked = {policy,    public_key, public_key_bytes,
                           signature, message,    mode != NULL ? mode : &pure};
    return one_pass(&asked);
}
#endif

#ifdef HBS_HARDENED
/* Each pass has a copy of the arguments to itself. */
typedef struct {
    request copies[2];
    unsigned next;
} two_requests;

static HBS_NOINLINE hbs_status next_pass(volatile void *context)
{
    volatile two_requests *both = context;
    const request asked = both->copies[both->next++ % 2];
    return one_pass(&asked);
}

hbs_verdict hbs_verify_from_hardened(const hbs_policy *policy, const uint8_t *public_key,
                                     size_t public_key_bytes, const hbs_source *signature,
                                     const hbs_source *message)
{
    volatile two_requests both = {
        {{policy, public_key, public_key_bytes, signature, message, NULL},
         {policy, public_key, public_key_bytes, signature, message, NULL}},
        0};
    return hbs_verdict_of(next_pass, &both);
}
#endif
