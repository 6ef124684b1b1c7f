"""The private-use identifiers of research variants, written and read (docs/variants.md)."""

import hashlib
from typing import NamedTuple

from hbsm4.variants.winternitz import digit_bits

FIRST_IDENTIFIER = 0xE0000000
_FIRST_OF_ENCODINGS = 0xF0000000
_FIRST_OF_WOTSC = 0xFC000000
_ROBUST = 1  # the construction of every encoding


class Fields(NamedTuple):
    """What an identifier says. Hash, construction and encoding are the library's numbers."""

    hash: int
    n: int
    height: int  # of one tree
    w: int
    layers: int = 1
    construction: int = 0
    encoding: int = 0


def lms_typecodes(fields: Fields) -> tuple[int, int]:
    base = FIRST_IDENTIFIER | fields.hash << 16 | fields.n << 8
    return base | fields.height, base | digit_bits(fields.w)


def read_lms_typecodes(tree: int, ots: int) -> Fields | None:
    fields = Fields(tree >> 16 & 0xFF, tree >> 8 & 0xFF, tree & 0xFF, 1 << (ots & 0xFF))
    return fields if lms_typecodes(fields) == (tree, ots) else None


def xmss_oid(fields: Fields) -> int:
    size = fields.n // 8 - 1
    if fields.encoding:
        base = _FIRST_OF_ENCODINGS | (fields.encoding - 1) << 26 | fields.hash << 20 | size << 17
        return base | (fields.layers - 1) << 13 | fields.height << 8 | fields.w - 1
    base = FIRST_IDENTIFIER | fields.construction << 24 | fields.hash << 16 | size << 13
    return base | (digit_bits(fields.w) - 1) << 10 | fields.layers << 5 | fields.height


def read_xmss_oid(oid: int) -> Fields | None:
    if oid < FIRST_IDENTIFIER or is_wotsc_oid(oid):
        return None
    if oid >= _FIRST_OF_ENCODINGS:
        return Fields(
            hash=oid >> 20 & 0x3F,
            n=8 + 8 * (oid >> 17 & 7),
            height=oid >> 8 & 0x1F,
            w=1 + (oid & 0xFF),
            layers=1 + (oid >> 13 & 0xF),
            construction=_ROBUST,
            encoding=1 + (oid >> 26 & 3),
        )
    return Fields(
        hash=oid >> 16 & 0xFF,
        n=8 + 8 * (oid >> 13 & 7),
        height=oid & 0x1F,
        w=2 << (oid >> 10 & 7),
        layers=oid >> 5 & 0x1F,
        construction=oid >> 24 & 0xF,
    )


def wotsc_oid(name: str) -> int:
    """S and z leave no room for fields, so this one cannot be read back."""
    return _FIRST_OF_WOTSC | int.from_bytes(hashlib.sha256(name.encode()).digest()[:4]) >> 6


def is_wotsc_oid(oid: int) -> bool:
    return oid >= _FIRST_OF_WOTSC
