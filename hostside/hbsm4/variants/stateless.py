"""SLH-DSA (FIPS 205), its draft sets, any other shape, SPHINCS+ over Haraka, and SPHINCS-alpha."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from hbsm4.errors import UsageError
from hbsm4.variants import few_time
from hbsm4.variants.encodings import Encoding
from hbsm4.variants.shape import MAX_TREE_HEIGHT, Level
from hbsm4.variants.variant import Variant

HASH_NAMES = {"sha2": "sha256", "shake": "shake256", "haraka": "haraka"}
SCHEME_HASHES = {"slhdsa": ("sha2", "shake", "haraka"), "sphincsa": ("sha2", "shake")}

# n, h, d, a, k, w: FIPS 205 table 2, and table 4 of Zhang, Cui and Yu.
SETS = {
    "slhdsa": {
        "128s": (16, 63, 7, 12, 14, 16),
        "128f": (16, 66, 22, 6, 33, 16),
        "192s": (24, 63, 7, 14, 17, 16),
        "192f": (24, 66, 22, 8, 33, 16),
        "256s": (32, 64, 8, 14, 22, 16),
        "256f": (32, 68, 17, 9, 35, 16),
    },
    "sphincsa": {
        "128s": (16, 63, 9, 13, 12, 73),
        "128f": (16, 63, 21, 8, 25, 14),
        "192s": (24, 63, 9, 14, 17, 77),
        "192f": (24, 64, 16, 8, 37, 8),
        "256s": (32, 66, 11, 13, 23, 79),
        "256f": (32, 68, 17, 9, 35, 16),
    },
}
# The draft of SP 800-230, of 2026-04-13.
DRAFT_SETS = {
    "128-24": (16, 22, 1, 24, 6, 4),
    "192-24": (24, 21, 1, 25, 9, 8),
    "256-24": (32, 21, 1, 25, 12, 4),
}
_DRAFT_SIGNATURE_BITS = 24

SHAPE_FORM = "n<bits>-h<H>-d<D>-a<A>-k<K>-w<W>"
_SHAPE = r"n(\d+)-h(\d+)-d(\d+)-a(\d+)-k(\d+)-(?:w(\d+)|lgw(\d))"
_MOST_DIGEST_BYTES, _MOST_TREE_BITS, _MOST_SIGNATURE_BYTES = 64, 64, 1 << 16


@dataclass(frozen=True)
class Stateless(Variant):
    """Made by `stateless_variant`. Keys carry no identifier, and signing leaves them alone."""

    set_name: str = ""
    fors_height: int = 0
    fors_trees: int = 0

    def __post_init__(self) -> None:
        """`stateless_variant` has checked the parameters."""

    @property
    def is_lms(self) -> bool:
        return False

    @property
    def stateless(self) -> bool:
        return True

    @property
    def scheme(self) -> str:
        return "sphincsa" if self.encoding.name else "slhdsa"

    @property
    def _family(self) -> str:
        return next(short for short, full in HASH_NAMES.items() if full == self.hash)

    @property
    def name(self) -> str:
        return f"{self.scheme}-{self._family}-{self.set_name}"

    @property
    def status(self) -> str:
        if self.encoding.name or self.hash == "haraka" or self._is_own_shape:
            return "research"
        return "draft" if self.set_name in DRAFT_SETS else "approved"

    @property
    def _is_own_shape(self) -> bool:
        return self.set_name not in SETS[self.scheme] | DRAFT_SETS

    @property
    def standard_name(self) -> str | None:
        is_standard = self.status != "research"
        return f"SLH-DSA-{self._family.upper()}-{self.set_name}" if is_standard else None

    @property
    def identifiers(self) -> list[tuple[int, int]]:
        return [(0, 0)] * self.layers

    @property
    def security_bits(self) -> int:
        is_alpha_256 = self.scheme == "sphincsa" and self.n == 32  # its authors give 255
        return super().security_bits - is_alpha_256

    @property
    def capacity(self) -> int:
        """The signatures for which the security claim holds."""
        if self._is_own_shape:
            return 1 << (self.limit_bits or 0)
        return 1 << (
            _DRAFT_SIGNATURE_BITS if self.set_name in DRAFT_SETS else few_time.MOST_SIGNATURE_BITS
        )

    @property
    def limit_bits(self) -> int | None:
        return few_time.signature_bits(self.n, self.height, self.fors_height, self.fors_trees)

    @property
    def tallest_tree(self) -> int:
        return max(self.levels[0].height, self.fors_height)

    @property
    def public_key_bytes(self) -> int:
        return 2 * self.n

    def secret_key_bytes(self, impl: str = "m4") -> int:
        return 4 * self.n

    @property
    def signature_bytes(self) -> int:
        fors = self.fors_trees * (1 + self.fors_height)
        return (1 + fors) * self.n + self.layers * self.layer_bytes(0)

    @property
    def fors_hash_calls(self) -> int:
        """FORS's hash calls in signing: secrets, leaves, nodes and the roots' hash."""
        return self.fors_trees * ((3 << self.fors_height) - 1) + 1


def _read_shape(text: str) -> tuple[int, ...] | None:
    if not (match := re.fullmatch(_SHAPE, text, re.ASCII)):
        return None
    bits, height, layers, fors_height, fors_trees = map(int, match.groups()[:5])
    w = int(match[6]) if match[6] else 1 << int(match[7])
    index_bits = (
        fors_trees * fors_height,
        height - height // max(layers, 1),
        height // max(layers, 1),
    )
    limits = {
        "n must be 128, 192 or 256": bits in (128, 192, 256),
        "w must be 2, 4, 16 or 256; with n = 192, whose bits their digits fill, also 8 or 64": w
        in (2, 4, 16, 256)
        or (bits == 192 and w in (8, 64)),
        "d must divide h": layers >= 1 and height % layers == 0,
        f"h/d and a must be 1 to {MAX_TREE_HEIGHT}": all(
            1 <= each <= MAX_TREE_HEIGHT for each in (index_bits[2], fors_height)
        ),
        f"h - h/d must be at most {_MOST_TREE_BITS}": index_bits[1] <= _MOST_TREE_BITS,
        "k must be 1 to 255": 1 <= fors_trees <= 255,
        f"k·a and h must fit a digest of {_MOST_DIGEST_BYTES} bytes": sum(
            -(-each // 8) for each in index_bits
        )
        <= _MOST_DIGEST_BYTES,
    }
    if problem := next((text for text, holds in limits.items() if not holds), None):
        raise UsageError(problem)
    return bits // 8, height, layers, fors_height, fors_trees, w


def _check_own_shape(variant: Stateless) -> None:
    if variant.signature_bytes > _MOST_SIGNATURE_BYTES:
        raise UsageError("its signatures would be larger than 64 KiB")
    if variant.limit_bits is None:
        raise UsageError(
            f"k·a and h are too small: one signature leaves under {8 * variant.n} bits"
        )


def listed_sets(scheme: str, family: str) -> Mapping[str, tuple[int, ...]]:
    return SETS[scheme] | (DRAFT_SETS if scheme == "slhdsa" and family != "haraka" else {})


def stateless_variant(scheme: str, family: str, set_name: str) -> Stateless:
    if family not in SCHEME_HASHES[scheme]:
        raise UsageError(f"the hash must be one of {', '.join(SCHEME_HASHES[scheme])}")
    is_slh_dsa = scheme == "slhdsa"
    listed = listed_sets(scheme, family)
    shape = listed.get(set_name) or (_read_shape(set_name) if is_slh_dsa else None)
    if shape is None:
        raise UsageError(
            f"the set must be one of {', '.join(listed)}" + f", or {SHAPE_FORM}" * is_slh_dsa
        )
    n, height, layers, fors_height, fors_trees, w = shape
    if set_name not in listed:
        set_name = f"n{8 * n}-h{height}-d{layers}-a{fors_height}-k{fors_trees}-w{w}"
    levels = (Level(height // layers, w),) * layers
    encoding = Encoding("" if is_slh_dsa else "cs")
    variant = Stateless(
        "", HASH_NAMES[family], n, levels, encoding, set_name, fors_height, fors_trees
    )
    if set_name not in listed:
        _check_own_shape(variant)
    return variant
