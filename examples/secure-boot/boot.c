/* A boot loader that starts the application only if one of its two keys has signed it. */
#include "api.h"
#include "board.h"
#include "boot_key.h"
#include "hbs/verify.h"
#if __has_include("spare_key.h")
#include "spare_key.h"
#define HAS_SPARE_KEY
_Static_assert(sizeof spare_public_key == CRYPTO_PUBLICKEYBYTES, "the key is not of VARIANT");
#endif

_Static_assert(sizeof boot_public_key == CRYPTO_PUBLICKEYBYTES, "the key is not of VARIANT");

/* The two slots of memory.ld. */
extern const uint8_t signature_slot[], application_slot[], application_slot_bytes[];

#define APPLICATION ((const vector_table *)application_slot)

/* The bytes that are signed. The length is among them, so it is only bounded here. */
static size_t application_bytes(void)
{
    const size_t length = (size_t)APPLICATION->image_bytes;
    return length >= sizeof *APPLICATION && length <= (size_t)application_slot_bytes ? length : 0;
}

static hbs_status check_under(const uint8_t *key, size_t length)
{
    const hbs_signed input = {key, CRYPTO_PUBLICKEYBYTES, signature_slot, CRYPTO_BYTES};
    return hbs_verify(NULL, &input, application_slot, length);
}

/* The whole decision. It takes nothing from its caller, so two runs of it share nothing. */
__attribute__((noinline)) static hbs_status check_application(volatile void *reason)
{
    const size_t length = application_bytes();
    hbs_status status = HBS_ERR_BAD_SIGNATURE;
    if (length > 0 && !board_first_key_is_retired()) {
        status = check_under(boot_public_key, length);
    }
#ifdef HAS_SPARE_KEY
    if (length > 0 && status != HBS_OK) {
        status = check_under(spare_public_key, length);
    }
#endif
    *(volatile hbs_status *)reason = status;
    return status;
}

static const char *explanation(hbs_status reason)
{
    if (application_bytes() == 0) {
        return "no application\n";
    }
    if (reason == HBS_ERR_SET_NOT_ALLOWED) {
        return "the key is of another parameter set\n";
    }
    return reason == HBS_ERR_BAD_SIGNATURE ? "the signature does not match\n"
                                           : "the signature is malformed\n";
}

int main(void)
{
    volatile hbs_status reason = HBS_ERR_NOT_BEGUN;
    board_lock_slots();
#ifdef HBS_HARDENED
    _Static_assert(BOARD_PERMIT == HBS_VERDICT_SIGNED, "the verdict is the permit");
    board_permit = hbs_verdict_of(check_application, &reason);
    const bool is_signed = hbs_is_signed(&board_permit);
#else
    const bool is_signed = check_application(&reason) == HBS_OK;
    board_permit = is_signed ? BOARD_PERMIT : 0;
#endif
    if (is_signed) {
        board_print("boot: the signature is good\n");
        board_start(APPLICATION); /* which looks at the permit itself */
    }
    board_print("boot: refused: ");
    board_print(explanation(reason));
    return 1;
}
