"""Writes a variant's api.h."""

from hbsm4.variants.encodings import constant_sum_top_counts
from hbsm4.variants.extensions import require_complete
from hbsm4.variants.implementations import with_traits
from hbsm4.variants.stateless import Stateless
from hbsm4.variants.variant import Variant


def level_initializer(variant: Variant, layer: int) -> str:
    """An hbs_level: height, chain length, chains, and the two identifiers."""
    level = variant.levels[layer]
    tree_id, ots_id = variant.identifiers[layer]
    return f"{{{level.height}, {level.w}, {variant.chains(layer)}, {tree_id:#x}, {ots_id:#x}}}"


def scheme_macro(variant: Variant) -> str:
    own = "SLHDSA" if variant.stateless else variant.scheme.upper()
    return "HBS_SCHEME_" + ("HSS" if variant.is_lms else own)


def _top_counts_initializer(variant: Variant) -> str:
    """Where hbs/trees/encoding/constant_sum.c starts: a count a line, in words, lowest first."""
    lines = []
    for count in constant_sum_top_counts(variant.n, variant.w):
        words = (f"{count >> bit & 0xFFFFFFFF:#x}" for bit in range(0, count.bit_length(), 32))
        lines.append("    {{" + ", ".join(words) + "}},")
    return " \\\n".join(["{", *lines, "}"])


def _optional_macros(variant: Variant) -> str:
    macros: dict[str, object] = {}
    encoding = variant.encoding
    if encoding.name:
        macros["HBS_ENCODING"] = f"HBS_ENCODING_{encoding.name.upper()}"
    if encoding.name == "cs":
        macros |= {"HBS_MAX_W": variant.w, "HBS_TOP_COUNTS": _top_counts_initializer(variant)}
    if encoding.has_counter:
        macros |= {"HBS_SUM": encoding.sum, "HBS_ZEROS": encoding.zeros}
    if isinstance(variant, Stateless):
        macros |= {"HBS_FORS_TREES": variant.fors_trees, "HBS_FORS_HEIGHT": variant.fors_height}
    return "".join(f"#define {name} {value}\n" for name, value in macros.items())


def api_header(variant: Variant) -> str:
    require_complete()
    layers = range(variant.layers if variant.mixed else 1)
    levels = ", ".join(level_initializer(variant, layer) for layer in layers)
    standard = f" ({variant.standard_name})" if variant.standard_name else ""
    cached = with_traits("m4", tree_cache=True).name
    return f"""\
/* {variant.name}{standard}
 * Status: {variant.status}. Security: {variant.security_bits} bits. Written by `hbsm4 new`. */
#ifndef HBS_API_H
#define HBS_API_H

#define CRYPTO_ALGNAME "{variant.name}"
#define CRYPTO_PUBLICKEYBYTES {variant.public_key_bytes}
#define CRYPTO_BYTES {variant.signature_bytes}
/* CRYPTO_SECRETKEYBYTES is the first of these, or for {cached} the second. */
#define HBS_PLAIN_KEY_BYTES {variant.secret_key_bytes()}
#define HBS_CACHED_KEY_BYTES {variant.secret_key_bytes(cached)}

#define HBS_SCHEME {scheme_macro(variant)}
#define HBS_CONSTRUCTION HBS_CONSTRUCTION_{variant.construction.upper() or "NONE"}
#define HBS_HASH HBS_HASH_{variant.hash.upper()}
#define HBS_N {variant.n}
#define HBS_LAYERS {variant.layers}
#define HBS_MAX_HEIGHT {variant.tallest_tree}
#define HBS_MAX_CHAINS {max(map(variant.chains, layers))}
#define HBS_LEVEL_COUNT {len(layers)}
#define HBS_LEVELS {{{levels}}} /* height, w, chains, identifiers */
{_optional_macros(variant)}
#include "hbs/sign_api.h"

#endif
"""
