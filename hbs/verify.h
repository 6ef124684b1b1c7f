/* Verification: in one call, with the message in pieces, or through read functions. It needs no
 * heap and no random source. */
#ifndef HBS_VERIFY_H
#define HBS_VERIFY_H

#include "hbs/base/link_guard.h"
#include "hbs/scheme/claim.h" /* hbs_signed: a public key and a signature */
#include "hbs/source.h"

/* Private: the switches that caller and library must share, for they size hbs_verifier. */
#if !defined(HBS_RUNTIME_PARAMS)
#define HBS_SET_SWITCHES ".hash" HBS_STRING(HBS_HASH) ".signature_of_" HBS_STRING(CRYPTO_BYTES)
#elif HBS_USES_HASH(HBS_HASH_HARAKA)
#define HBS_SET_SWITCHES ".runtime_params.haraka_and_" HBS_LARGEST_CONTEXT
#else
#define HBS_SET_SWITCHES ".runtime_params." HBS_LARGEST_CONTEXT
#endif
#if HBS_HAS_PERIPHERAL
#define HBS_PERIPHERAL_SWITCH ".peripheral"
#else
#define HBS_PERIPHERAL_SWITCH ""
#endif
#ifdef HBS_HARDENED
#define HBS_VERIFIER_SWITCHES HBS_SET_SWITCHES HBS_PERIPHERAL_SWITCH ".hardened"
#else
#define HBS_VERIFIER_SWITCHES HBS_SET_SWITCHES HBS_PERIPHERAL_SWITCH
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* What the verifier accepts. A build for one set (with api.h) accepts that set alone, ignores
 * `sets`, and takes NULL for the whole policy. A build with HBS_RUNTIME_PARAMS accepts those
 * listed; hbs/standard_sets.h has them. XMSS and XMSS^MT share OIDs, so a key can match a set of
 * each. SLH-DSA keys name no set, so hbs_verify tries every set whose lengths fit. A stream is read
 * only once, so `begin` takes the first of them: to pick another, pass a policy of that one set. */
typedef struct {
    const hbs_params *sets;
    size_t count;
    bool bare_lms; /* LMS keys and signatures come without HSS's four leading bytes */
} hbs_policy;

hbs_status hbs_verify(const hbs_policy *policy, const hbs_signed *input, const uint8_t *message,
                      size_t length) HBS_GUARDED(hbs_verify, HBS_VERIFIER_SWITCHES);

/* For a signature and a message that are not in memory. Each byte is read once, so storage that
 * changes meanwhile cannot mix two signatures. After a failed read the result is HBS_ERR_STORAGE.
 * A read comes before each chain and each tree node, and for each 256 bytes of the message. Where
 * several listed sets fit the key and the signature's length, each reads anew. */
hbs_status hbs_verify_from(const hbs_policy *policy, const uint8_t *public_key,
                           size_t public_key_bytes, const hbs_source *signature,
                           const hbs_source *message);

/* Private. A peripheral holds one hash at a time, so it cannot take a stream twice. */
#if defined(HBS_HARDENED) && !HBS_HAS_PERIPHERAL
#define HBS_PASSES 2
#else
#define HBS_PASSES 1
#endif

typedef struct { /* private */
    hbs_claim claim;
    hbs_hash message;
#if HBS_PASSES == 2
    size_t bytes_given;
#endif
} hbs_pass;

typedef struct { /* private */
    hbs_pass passes[HBS_PASSES];
} hbs_verifier;

/* The set, the key and the signature must stay in place, unchanged, until `finish` returns; they
 * may be in flash. Pieces have any size. Only HBS_OK from `finish` means that the message is
 * signed: after a failed `begin`, `update` does nothing and `finish` fails. */
hbs_status hbs_verify_begin(hbs_verifier *verifier, const hbs_policy *policy,
                            const hbs_signed *input)
    HBS_GUARDED(hbs_verify_begin, HBS_VERIFIER_SWITCHES);
void hbs_verify_update(hbs_verifier *verifier, const uint8_t *piece, size_t length);
hbs_status hbs_verify_finish(hbs_verifier *verifier);

#ifdef HBS_HARDENED
typedef uint32_t hbs_verdict;
#define HBS_VERDICT_SIGNED UINT32_C(0x3CA5965A)
#define HBS_VERDICT_REFUSED UINT32_C(0xC35A69A5)

/* Against one skipped instruction: calls `check` twice, and gives HBS_VERDICT_SIGNED only if it
 * returns HBS_OK both times. Let `check` do everything, from finding the key and the image on, and
 * the two passes share nothing. Keep the verdict in a volatile variable, and test it twice with
 * hbs_is_signed. After a fault, a refusal may be any other value than HBS_VERDICT_SIGNED. */
HBS_INLINE hbs_verdict hbs_verdict_of(hbs_status (*check)(volatile void *), volatile void *context)
{
    /* Each pass flips half of the bits, so no one branch, move or constant gives the verdict. */
    const hbs_verdict half = UINT32_C(0x0F0F0F0F);
    volatile hbs_verdict evidence = HBS_VERDICT_REFUSED;
    if (check(context) == HBS_OK) {
        evidence = evidence ^ half;
        __asm__ volatile("" : : : "memory"); /* lest the compiler reuse the first result */
        if (check(context) == HBS_OK) {
            evidence = evidence ^ ~half;
        }
    }
    const hbs_verdict verdict = evidence;
    evidence = 0; /* lest a later call that skips the first store should find it */
    return verdict;
}

/* These two do the library's work twice. They trust their arguments, and the pieces. */
hbs_verdict hbs_verify_from_hardened(const hbs_policy *policy, const uint8_t *public_key,
                                     size_t public_key_bytes, const hbs_source *signature,
                                     const hbs_source *message);

#if HBS_PASSES == 2
/* In place of `finish`. `message_bytes` is the length that all pieces should add up to. */
hbs_verdict hbs_verify_finish_hardened(hbs_verifier *verifier, size_t message_bytes);
#else
#undef hbs_verify_finish_hardened
#define hbs_verify_finish_hardened(verifier, message_bytes)                                        \
    _Pragma("GCC error \"a peripheral cannot hash a stream twice: use hbs_verdict_of\"") 0
#endif

/* Given a plain `==` twice, GCC compares the second reading with the first, which always agrees. */
HBS_INLINE bool hbs_is_signed(const volatile hbs_verdict *verdict)
{
    hbs_verdict expected = HBS_VERDICT_SIGNED;
    __asm__ volatile("" : "+r"(expected));
    return *verdict == expected;
}
#endif

#ifdef __cplusplus
}
#endif

#endif
