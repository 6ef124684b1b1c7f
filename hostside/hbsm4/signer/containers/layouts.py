"""What a signature in wire format says about itself: its set, as far as it can, and its index."""

import zlib
from dataclasses import dataclass, replace

from hbsm4.variants import Variant, identified, shipped, standard_sets
from hbsm4.variants.shape import MAX_HSS_LAYERS

HSS_HEADER_BYTES = 4


@dataclass(frozen=True)
class Layout:
    scheme: str  # "lms" is one tree without the four leading bytes of HSS
    parts: tuple[Variant, ...]  # one set; or HSS's trees from the top, if they differ in n or hash
    index: int | None  # None in a stateless scheme

    @property
    def name(self) -> str:
        return ",".join(part.name for part in self.parts)

    @property
    def status(self) -> str:
        """SP 800-208 section 4 demands one hash function throughout; RFC 8554 does not."""
        if any(part.status == "research" for part in self.parts):
            return "research"
        return "rfc" if len(self.parts) > 1 else self.parts[0].status


def word(data: bytes, offset: int = 0) -> int:
    return int.from_bytes(data[offset : offset + 4])


def tree_of_one_time_key(ots_type: int) -> Variant | None:
    """Some tree over this LM-OTS typecode, which gives all but the height."""
    standard = (t for t in standard_sets() if t.is_lms and t.identifiers[0][1] == ots_type)
    return identified.lms_tree(ots_type & ~0xFF | 1, ots_type) or next(standard, None)


def _lms_tree(signature: bytes, start: int) -> Variant | None:
    """RFC 8554 section 5.4: q, the LM-OTS typecode, C, the chains, the LMS typecode, the path."""
    ots_type = word(signature, start + 4)
    some = tree_of_one_time_key(ots_type)
    if some is None:
        return None
    return identified.lms_tree(word(signature, start + 8 + some.n * (1 + some.chains())), ots_type)


def of_lms(signature: bytes, scheme: str) -> Layout | None:
    """The typecodes of every level name the whole set (RFC 8554 section 6.2)."""
    layers, end = (1, 0) if scheme == "lms" else (word(signature) + 1, HSS_HEADER_BYTES)
    trees: list[Variant] = []
    index = 0
    while len(trees) < min(layers, MAX_HSS_LAYERS):
        if trees:  # the child's key, whose size follows from its own typecodes
            child = identified.lms_tree(word(signature, end), word(signature, end + 4))
            end += child.public_key_bytes - HSS_HEADER_BYTES if child else len(signature)
        if (tree := _lms_tree(signature, end)) is None:
            return None
        index = (index << tree.height) + word(signature, end)
        trees.append(tree)
        end += tree.layer_bytes(0)
    if (len(trees), end) != (layers, len(signature)):
        return None
    if len({(tree.hash, tree.n) for tree in trees}) > 1:
        return Layout(scheme, tuple(trees), index)
    levels = tuple(tree.levels[0] for tree in reversed(trees))
    return Layout(scheme, (replace(trees[0], levels=levels),), index)


def of_set(signature: bytes, variant: Variant) -> Layout | None:
    """For XMSS and SLH-DSA, whose signatures bear no identifier."""
    if variant.is_lms or len(signature) != variant.signature_bytes:
        return None
    index = None if variant.stateless else int.from_bytes(signature[: variant.index_bytes])
    return Layout(variant.scheme, (variant,), index)


def readings(signature: bytes, also: Variant | None = None) -> list[Layout]:
    """All that these bytes could be without their key, among the sets with a name and `also`."""
    if typed := of_lms(signature, "hss") or of_lms(signature, "lms"):
        return [typed]
    # Beyond its length, such a signature shows only that it is as random as a hash value.
    if len(zlib.compress(signature)) < len(signature) * 0.99:
        return []

    def among(sets: list[Variant]) -> list[Layout]:
        found = filter(None, (of_set(signature, each) for each in dict.fromkeys(sets)))
        return [each for each in found if (each.index or 0) < each.parts[0].capacity]

    return among([also] if also else []) or among([*standard_sets(), *shipped()])
