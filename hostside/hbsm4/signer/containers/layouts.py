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
    obstacle: str | None = None  # why a signature with a sound form cannot be checked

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


def _tree_of(tree_type: int) -> Variant | None:
    """Some tree of this LMS typecode, which gives all but the chains."""
    standard = (t for t in standard_sets() if t.is_lms and t.identifiers[0][0] == tree_type)
    return identified.lms_tree(tree_type, tree_type & ~0xFF | 1) or next(standard, None)


def _tree_over(ots_type: int) -> Variant | None:
    """Some tree over this LM-OTS typecode, which gives all but the height."""
    standard = (t for t in standard_sets() if t.is_lms and t.identifiers[0][1] == ots_type)
    return identified.lms_tree(ots_type & ~0xFF | 1, ots_type) or next(standard, None)


def mismatch(tree_type: int, ots_type: int) -> str | None:
    """RFC 8554 section 5.1 advises one hash for both, and SP 800-208 section 4 demands it."""
    tree, ots = _tree_of(tree_type), _tree_over(ots_type)
    if tree is None or ots is None or (tree.hash, tree.n) == (ots.hash, ots.n):
        return None
    return (
        f"its tree has m = {tree.n} over {tree.hash} and its one-time keys n = {ots.n} over "
        f"{ots.hash}, and hbsm4 needs the two to agree"
    )


def of_lms(signature: bytes, scheme: str) -> Layout | None:
    """The typecodes of every level name the whole set (RFC 8554 sections 5.4 and 6.2)."""
    layers, end = (1, 0) if scheme == "lms" else (word(signature) + 1, HSS_HEADER_BYTES)
    trees: list[Variant] = []
    index, obstacle = 0, None
    while len(trees) < min(layers, MAX_HSS_LAYERS):
        if trees:  # the child's key: two typecodes, I and the root
            child = _tree_of(word(signature, end))
            end += 24 + child.n if child else len(signature)
        leaf, ots_type = word(signature, end), word(signature, end + 4)
        ots = _tree_over(ots_type)
        end += 8 + ots.n * (1 + ots.chains()) if ots else len(signature)
        tree_type = word(signature, end)
        if (tree := _tree_of(tree_type)) is None:
            return None
        end += 4 + tree.height * tree.n
        index, obstacle = (index << tree.height) + leaf, obstacle or mismatch(tree_type, ots_type)
        trees.append(identified.lms_tree(tree_type, ots_type) or tree)
    if (len(trees), end) != (layers, len(signature)):
        return None
    if obstacle or len({(tree.hash, tree.n) for tree in trees}) > 1:
        return Layout(scheme, tuple(trees), index, obstacle)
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
