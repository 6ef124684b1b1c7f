/* The values that api.h and the compiler's command line choose from. Stored keys hold the
 * numbers of schemes and constructions, so these never change. Hashes: hbs/hash/registry.h. */
#ifndef HBS_OPTIONS_H
#define HBS_OPTIONS_H

/* -DHBS_CONFIG_FILE='"my_config.h"' names a header that holds the switches, in place of -D flags.
 * Assembly files read it too, so it may hold only macros. */
#ifdef HBS_CONFIG_FILE
#include HBS_CONFIG_FILE
#endif

#include "hbs/presets.h"

#define HBS_SCHEME_HSS 1 /* LMS is HSS with one layer */
#define HBS_SCHEME_XMSS 2
#define HBS_SCHEME_XMSSMT 3
#define HBS_SCHEME_SLHDSA 4 /* and SPHINCS-alpha, which differs in its encoding */

#define HBS_CONSTRUCTION_NONE 0 /* all but XMSS and XMSS^MT */
#define HBS_CONSTRUCTION_ROBUST 1
#define HBS_CONSTRUCTION_SIMPLE 2
#define HBS_CONSTRUCTION_SIMPLEPRE 3

#define HBS_ENCODING_CHECKSUM 0 /* that of every standard */
#define HBS_ENCODING_CS 1
#define HBS_ENCODING_WOTSB 2
#define HBS_ENCODING_WOTSBR 3
#define HBS_ENCODING_WOTSC 4

#endif
