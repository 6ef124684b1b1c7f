"""Checks that the tables of hashes, encodings and presets agree with themselves and with C."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache

from hbsm4 import paths
from hbsm4.errors import UsageError
from hbsm4.variants.encodings import ENCODING_NUMBERS
from hbsm4.variants.hashes import HASHES
from hbsm4.variants.implementations import PRESETS

_MASK_BITS = 32  # of HBS_HASHES and HBS_ENCODINGS


def _text(name: str) -> str:
    return (paths.source_root() / name).read_text()


def _numbering(prefix: str, numbers: Mapping[str, int], header: str, fix: str) -> Iterator[str]:
    defined = dict(re.findall(rf"^#define {prefix}(\w+) (\d+)", _text(header), re.M))
    for name, number in numbers.items():
        macro = prefix + name.upper()
        if Counter(numbers.values())[number] > 1:
            sharing = " and ".join(each for each in numbers if numbers[each] == number)
            yield f"{sharing} both have the number {number}"
        if number >= _MASK_BITS:
            yield f"{macro} must be below {_MASK_BITS}"
        if defined.get(name.upper()) != str(number):
            yield f"{header} must define {macro} as {number}{fix}"


def _problems() -> Iterator[str]:
    encodings = {name or "checksum": number for name, number in ENCODING_NUMBERS.items()}
    hashes = {name: each.number for name, each in HASHES.items()}
    presets = {each.name: each.number for each in PRESETS}
    yield from _numbering("HBS_ENCODING_", encodings, "hbs/options.h", "")
    yield from _numbering("HBS_HASH_", hashes, "hbs/hash/registry.h", "")
    yield from _numbering("HBS_IMPL_", presets, "hbs/presets.h", ": run `make presets`")
    encoders = _text("hbs/trees/encoding.h") + _text("hbs/trees/encoding/checksum.c")
    for macro in (f"HBS_ENCODING_{name.upper()}" for name in filter(None, ENCODING_NUMBERS)):
        if not re.search(rf"\b{macro}\b", encoders):
            yield f"hbs_encode_with in hbs/trees/encoding.h has no case for {macro}"
    if f"HBS_LAST_ENCODING {max(encodings.values())}\n" not in _text("hbs/identifiers.h"):
        yield "hbs/identifiers.h is stale: run `make presets`"
    for macro in (f"HBS_HASH_{name.upper()}" for name in HASHES):
        if f"ROW({macro}," not in _text("hbs/hash/registry.h"):
            yield f"hbs/hash/registry.h has no ROW for {macro}"


@cache
def require_complete() -> None:
    """Before anything is built: C would take an unknown number for the default, in silence."""
    if problem := next(_problems(), None):
        raise UsageError(f"an extension is incomplete: {problem}")
