"""The names and identifiers of hbsm4.variants, as tables for C and for Java.

`python -m tools.sets` prints Java's, which `make java` puts into the jar. It needs only the
standard library. `make presets` writes C's.
"""

from collections.abc import Iterable, Iterator, Sequence

from hbsm4 import __version__
from hbsm4.variants import (
    HASHES,
    oids,
    registered,
    research,
    shape,
    shipped,
    standard_sets,
    stateless,
)
from hbsm4.variants.encodings import ENCODING_NUMBERS, MAX_EXPECTED_TRIES, Encoding


def _place_among(values: Iterable[Sequence[object]], *names: str) -> str:
    """A constant expression of C: the position of the macro's arguments in a list."""
    tests = (
        " && ".join(f"({n}) == {v}" for n, v in zip(names, each, strict=True)) for each in values
    )
    return "(" + "".join(f"{test} ? {at} : \\\n     " for at, test in enumerate(tests)) + "0xDEAD)"


def _in_c(families: Iterable[registered.Family]) -> list[tuple[str, int]]:
    return [(f"HBS_HASH_{name.upper()}", n) for name, n in families]


def c_macros() -> Iterator[str]:
    """Identifiers run through the heights, widths or shapes, family by family."""
    lms, xmss = _in_c(registered.LMS_FAMILIES), _in_c(registered.XMSS_FAMILIES)
    widths = [[w.bit_length() - 1] for w in registered.LMS_CHAIN_LENGTHS]
    single, multiple = registered.XMSS_SHAPES, registered.XMSSMT_SHAPES
    yield f"HBS_LMS_FIRST_TYPE {registered.FIRST_LMS_TYPE}"
    yield f"HBS_LMS_HEIGHTS {len(registered.LMS_HEIGHTS)}"
    yield f"HBS_LMS_WIDTHS {len(widths)}"
    yield f"HBS_XMSS_SHAPES {len(single)}"
    yield f"HBS_XMSSMT_SHAPES {len(multiple)}"
    yield f"HBS_LMS_FAMILIES {len(lms)}"
    for scheme, families in (("LMS", lms), ("XMSS", xmss)):
        yield f"HBS_{scheme}_FAMILY_ROWS " + ", \\\n    ".join(f"{{{h}, {n}}}" for h, n in families)
        yield f"HBS_{scheme}_FAMILY(hash, n) {_place_among(families, 'hash', 'n')}"
    yield f"HBS_LMS_HEIGHT(h) {_place_among(([h] for h in registered.LMS_HEIGHTS), 'h')}"
    yield f"HBS_LMS_WIDTH(W) {_place_among(widths, 'W')}"
    yield f"HBS_XMSS_SHAPE(h) {_place_among(([h] for h, _ in single), 'h')}"
    yield f"HBS_XMSSMT_SHAPE(h, d) {_place_among(multiple, 'h', 'd')}"
    for name, numbers in stateless.SETS["slhdsa"].items():
        yield f"HBS_SLHDSA_{name.upper()}(hash) HBS_SLHDSA_SET{('hash', *numbers[:5])}".replace(
            "'", ""
        )


def _der(oid: str) -> str:
    """X.690 section 8.19, in hex."""
    first, second, *rest = map(int, oid.split("."))
    return bytes(
        arc >> shift & 0x7F | 0x80 * (shift > 0)
        for arc in (40 * first + second, *rest)
        for shift in range(max(arc.bit_length() - 1, 0) // 7 * 7, -1, -7)
    ).hex()


def java_rows() -> Iterator[Sequence[object]]:
    """A row is its table, its key and its values. Sets.java reads them."""
    yield "constant", "version", __version__
    yield "constant", "named-oid", _der(oids.NAMED_VARIANT)
    yield "constant", "hashed-oids", research.FIRST_OF_HASHED, research.LAST_ENCODING_WITH_FIELDS
    yield "constant", "most-counter-tries", MAX_EXPECTED_TRIES
    yield "constant", "most-xmss", shape.MAX_XMSS_HEIGHT, shape.MAX_XMSS_LAYERS
    yield from (("scheme", name, number) for name, number in shape.SCHEME_NUMBERS.items())
    yield from (("construction", name, n) for name, n in shape.CONSTRUCTION_NUMBERS.items())
    for name, number in ENCODING_NUMBERS.items():
        yield "encoding", name, number, Encoding(name).default_tries
    for each in HASHES.values():
        sizes = [f"n{n}" for n in shape.OUTPUT_BYTES if n <= each.max_n and each.stateful]
        yield "hash", each.name, each.number, *sizes, *["simplepre"] * each.precomputes
    for name, layout in research.LAYOUTS.items():
        places = (":".join(map(str, (field, *place))) for field, place in layout.places.items())
        yield "layout", name, layout.base, *places
    for (name, n), short in registered.XMSS_FAMILIES.items():
        yield "family", f"{short.lower()}_{8 * n}", name
    yield from (("family", short, name) for short, name in stateless.HASH_NAMES.items())
    hashed = (each for each in shipped() if research.is_hashed_oid(each.identifiers[0][0]))
    for variant in (*standard_sets(), *hashed):
        yield "identifiers", variant, *variant.identifiers[0]
        yield "identified", "{}:{}:{}".format(variant.scheme, *variant.identifiers[0]), variant
    for scheme, families in stateless.SCHEME_HASHES.items():
        for family in families:
            for name, (n, *rest) in stateless.listed_sets(scheme, family).items():
                spelt = "n{}-h{}-d{}-a{}-k{}-w{}".format(8 * n, *rest)
                yield "stateless", f"{scheme}-{family}-{name}", spelt
    for oid, algorithm in oids.ALGORITHMS.items():
        if algorithm == oids.Algorithm(algorithm.name):
            yield "oid", oid, _der(oid), algorithm.name


if __name__ == "__main__":
    for row in java_rows():
        print(*row, sep="\t")
