"""Reads the parameter set from the identifiers in a public key and a signature."""

from dataclasses import dataclass, replace

from hbsm4.signer.containers import layouts
from hbsm4.signer.containers.layouts import HSS_HEADER_BYTES, Layout, word
from hbsm4.variants import Variant, identified, research
from hbsm4.variants.shape import MAX_HSS_LAYERS, OUTPUT_BYTES

SCHEMES = ("lms", "hss", "xmss", "xmssmt", "slhdsa", "sphincsa")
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
    is_bare_under_hss: bool = False  # so its maker's signatures may have either form

    def as_scheme(self, scheme: str) -> "PublicKey | None":
        """One LMS tree is a key of both `lms` and `hss`. None if this is no key of that scheme."""
        if scheme == self.scheme:
            return self
        if {scheme, self.scheme} != {"lms", "hss"} or self.layers > 1:
            return None
        wire = self.wire[HSS_HEADER_BYTES:] if scheme == "lms" else (1).to_bytes(4) + self.wire
        return replace(self, scheme=scheme, wire=wire)

    def signature_bytes(self, variant: Variant) -> int:
        return variant.signature_bytes - HSS_HEADER_BYTES * (self.scheme == "lms")

    def layout_of(self, signature: bytes) -> Layout | None:
        """None unless the signature has the length and the typecodes of this key's."""
        if not self.named.is_lms:
            return layouts.of_set(signature, self.named)
        found = layouts.of_lms(signature, self.scheme)
        if found is None or sum(part.layers for part in found.parts) != self.layers:
            return None
        top = found.parts[0]
        return found if replace(top, levels=top.levels[-1:]) == self.named else None

    @property
    def is_research(self) -> bool:
        if not self.named.is_lms:
            return self.named.status == "research"
        start = HSS_HEADER_BYTES if self.scheme == "hss" else 0
        return word(self.wire, start) >= research.FIRST_IDENTIFIER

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


def _lms_tree(key: bytes) -> Variant | None:
    return identified.lms_tree(word(key), word(key, 4))


def obstacle(wire: bytes) -> str | None:
    """Why these bytes, if they are a sound LMS key, cannot be used."""
    bare = wire[len(wire) % 8 :]  # only HSS's header leaves a remainder
    return layouts.mismatch(word(bare), word(bare, 4))


def needs_params(wire: bytes) -> bool:
    """Whether these bytes could be a key that does not name its set: SLH-DSA's or WOTS+C's."""
    # One random word in 64 is an OID of WOTS+C, so that alone says nothing.
    is_wotsc = len(wire) in _XMSS_KEY_BYTES and research.is_hashed_oid(word(wire))
    return is_wotsc or len(wire) in _STATELESS_KEY_BYTES


def _bears_identifier(wire: bytes, variant: Variant) -> bool:
    return variant.stateless or identified.bears_oid(variant, word(wire))


def readings(wire: bytes, named: Variant | None = None) -> list[PublicKey]:
    """Every public key that these bytes could be, given the set that the user may have named."""
    if named and len(wire) == named.public_key_bytes and _bears_identifier(wire, named):
        return [PublicKey(named.scheme, wire, named, named.layers)]
    found = []
    if (tree := _lms_tree(wire)) and len(wire) == tree.public_key_bytes - HSS_HEADER_BYTES:
        found.append(PublicKey("lms", wire, tree, 1))
    tree = _lms_tree(wire[HSS_HEADER_BYTES:])
    if tree and len(wire) == tree.public_key_bytes and 1 <= word(wire) <= MAX_HSS_LAYERS:
        found.append(PublicKey("hss", wire, tree, word(wire)))
    for variant in identified.xmss_sets(word(wire)):
        if len(wire) == variant.public_key_bytes:
            found.append(PublicKey(variant.scheme, wire, variant, variant.layers))
    return found
