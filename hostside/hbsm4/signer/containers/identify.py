"""Reads the parameter set from the identifiers in a public key and a signature."""

from dataclasses import dataclass, replace

from hbsm4.variants import Variant, identified, research
from hbsm4.variants.shape import MAX_HSS_LAYERS, OUTPUT_BYTES

SCHEMES = ("lms", "hss", "xmss", "xmssmt", "slhdsa", "sphincsa")
_HSS_HEADER_BYTES = 4
_STATELESS_KEY_BYTES = (32, 48, 64)
_XMSS_KEY_BYTES = tuple(4 + 2 * n for n in OUTPUT_BYTES)  # the OID, the root and the seed


@dataclass(frozen=True)
class PublicKey:
    scheme: str  # "lms" is one tree without the four leading bytes of HSS
    wire: bytes
    named: Variant  # what the key's identifiers say: in HSS, the top tree alone
    layers: int
    prehash: str | None = None  # the only one allowed, where the key's OID is HashSLH-DSA's
    before_fips_205: bool = False  # its OID is that of SPHINCS+, or of the draft of FIPS 205

    def as_scheme(self, scheme: str) -> "PublicKey | None":
        """One LMS tree is a key of both `lms` and `hss`. None if this is no key of that scheme."""
        if scheme == self.scheme:
            return self
        if {scheme, self.scheme} != {"lms", "hss"} or self.layers > 1:
            return None
        wire = self.wire[_HSS_HEADER_BYTES:] if scheme == "lms" else (1).to_bytes(4) + self.wire
        return replace(self, scheme=scheme, wire=wire)

    def signature_bytes(self, variant: Variant) -> int:
        return variant.signature_bytes - _HSS_HEADER_BYTES * (self.scheme == "lms")

    def fits(self, signature: bytes) -> bool:
        """Whether a signature has the length that this key's identifiers, and its own, give."""
        variant = self.variant_of(signature)
        return variant is not None and len(signature) == self.signature_bytes(variant)

    @property
    def is_research(self) -> bool:
        if not self.named.is_lms:
            return self.named.status == "research"
        start = _HSS_HEADER_BYTES if self.scheme == "hss" else 0
        return _word(self.wire, start) >= research.FIRST_IDENTIFIER

    def admits(self, variant: Variant) -> bool:
        if not self.named.is_lms:
            return variant == self.named
        if not variant.is_lms:
            return False
        top = replace(variant, levels=variant.levels[-1:])
        return (top, variant.layers, variant.status == "research") == (
            self.named,
            self.layers,
            self.is_research,
        )

    def variant_of(self, signature: bytes) -> Variant | None:
        """The whole set. An HSS signature names the lower levels; None if it does not."""
        if self.layers == self.named.layers:
            return self.named
        levels, tree, offset = self.named.levels, self.named, _HSS_HEADER_BYTES
        while len(levels) < self.layers:
            offset += tree.layer_bytes(0)
            child = _lms_tree(signature[offset:])
            if child is None:
                return None
            offset += child.public_key_bytes - _HSS_HEADER_BYTES
            levels, tree = child.levels + levels, child
        return replace(self.named, levels=levels)


def _word(data: bytes, offset: int = 0) -> int:
    return int.from_bytes(data[offset : offset + 4])


def _lms_tree(key: bytes) -> Variant | None:
    return identified.lms_tree(_word(key), _word(key, 4))


def needs_params(wire: bytes) -> bool:
    """Whether these bytes could be a key that does not name its set: SLH-DSA's or WOTS+C's."""
    # One random word in 64 is an OID of WOTS+C, so that alone says nothing.
    is_wotsc = len(wire) in _XMSS_KEY_BYTES and research.is_hashed_oid(_word(wire))
    return is_wotsc or len(wire) in _STATELESS_KEY_BYTES


def _bears_identifier(wire: bytes, variant: Variant) -> bool:
    return variant.stateless or identified.bears_oid(variant, _word(wire))


def readings(wire: bytes, named: Variant | None = None) -> list[PublicKey]:
    """Every public key that these bytes could be, given the set that the user may have named."""
    if named and len(wire) == named.public_key_bytes and _bears_identifier(wire, named):
        return [PublicKey(named.scheme, wire, named, named.layers)]
    found = []
    if (tree := _lms_tree(wire)) and len(wire) == tree.public_key_bytes - _HSS_HEADER_BYTES:
        found.append(PublicKey("lms", wire, tree, 1))
    tree = _lms_tree(wire[_HSS_HEADER_BYTES:])
    if tree and len(wire) == tree.public_key_bytes and 1 <= _word(wire) <= MAX_HSS_LAYERS:
        found.append(PublicKey("hss", wire, tree, _word(wire)))
    for variant in identified.xmss_sets(_word(wire)):
        if len(wire) == variant.public_key_bytes:
            found.append(PublicKey(variant.scheme, wire, variant, variant.layers))
    return found
