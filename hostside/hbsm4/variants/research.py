"""The private-use identifiers of research variants, written and read (docs/formats.md)."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

FIRST_IDENTIFIER = 0xE0000000
FIRST_OF_HASHED = 0xFC000000
_ROBUST = 1  # the construction of every encoding


class Layout(NamedTuple):
    """An identifier: its base, and each field's lowest bit, width, and the value that 0 means."""

    base: int
    places: dict[str, tuple[int, int, int]]

    def write(self, values: Mapping[str, int]) -> int:
        return self.base + sum(
            values[name] - least << shift for name, (shift, _, least) in self.places.items()
        )

    def read(self, identifier: int) -> dict[str, int] | None:
        values = {
            name: least + (identifier >> shift) % (1 << bits)
            for name, (shift, bits, least) in self.places.items()
        }
        return values if self.write(values) == identifier else None


# `hash`, `construction` and `encoding` are the library's numbers; `size` is n in units of 64 bits.
LAYOUTS = {
    "lms": Layout(FIRST_IDENTIFIER, {"hash": (16, 8, 0), "n": (8, 8, 0), "height": (0, 8, 0)}),
    "ots": Layout(FIRST_IDENTIFIER, {"hash": (16, 8, 0), "n": (8, 8, 0), "lgw": (0, 4, 0)}),
    "xmss": Layout(
        FIRST_IDENTIFIER,
        {"construction": (24, 4, 0), "hash": (16, 8, 0), "size": (13, 3, 1)}
        | {"lgw": (10, 3, 1), "layers": (5, 5, 0), "height": (0, 5, 0)},
    ),
    "encoded": Layout(
        0xF0000000,
        {"encoding": (26, 2, 1), "hash": (20, 6, 0), "size": (17, 3, 1)}
        | {"layers": (13, 4, 1), "height": (8, 5, 0), "w": (0, 8, 1)},
    ),
}
LAST_ENCODING_WITH_FIELDS = 3  # the next would fall among the hashed identifiers


class Fields(NamedTuple):
    """What an identifier says."""

    hash: int
    n: int
    height: int  # of one tree
    w: int
    layers: int = 1
    construction: int = 0
    encoding: int = 0

    def under(self, layout: str) -> int:
        derived = {"size": self.n // 8, "lgw": self.w.bit_length() - 1}
        return LAYOUTS[layout].write(self._asdict() | derived)


def _fields(values: dict[str, int]) -> Fields:
    if "size" in values:
        values["n"] = 8 * values.pop("size")
    if "lgw" in values:
        values["w"] = 1 << values.pop("lgw")
    return Fields(**values)


def read_lms_typecodes(tree: int, ots: int) -> Fields | None:
    of_tree, of_ots = LAYOUTS["lms"].read(tree), LAYOUTS["ots"].read(ots)
    return _fields(of_tree | of_ots) if of_tree and of_ots and tree >> 8 == ots >> 8 else None


def xmss_oid(fields: Fields, name: str) -> int:
    """WOTS+C and later encodings leave no room for fields, so theirs cannot be read back."""
    if fields.encoding > LAST_ENCODING_WITH_FIELDS:
        return FIRST_OF_HASHED | int.from_bytes(hashlib.sha256(name.encode()).digest()[:4]) >> 6
    return fields.under("encoded" if fields.encoding else "xmss")


def read_xmss_oid(oid: int) -> Fields | None:
    if not is_hashed_oid(oid) and (values := LAYOUTS["encoded"].read(oid)):
        return _fields(values | {"construction": _ROBUST})
    return _fields(values) if (values := LAYOUTS["xmss"].read(oid)) else None


def is_hashed_oid(oid: int) -> bool:
    return oid >= FIRST_OF_HASHED
