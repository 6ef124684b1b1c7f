/* With HBS_HARDENED, a signer verifies each signature before it releases it. */
#ifndef HBS_SELF_CHECK_H
#define HBS_SELF_CHECK_H

#include "hbs/signing/paths.h"

/* Writes the paths and upper layers of a whole signature again. False if they differ. */
bool hbs_upper_layers_repeat(const hbs_key *key, const uint8_t *cache, const hbs_prepared *prepared,
                             uint8_t *signature);

/* Takes the message's digest under `randomizer`, since the signature may have overwritten the
 * message. The digest is overwritten in turn. */
bool hbs_is_own_signature(const hbs_key *key, const uint8_t *signature, const uint8_t *randomizer,
                          uint8_t *digest);

#endif
