"""The object identifiers under which keys travel: the standards', and those of their drafts."""

from dataclasses import dataclass
from itertools import product

from hbsm4.errors import UsageError
from hbsm4.variants.variant import Variant


@dataclass(frozen=True)
class Algorithm:
    name: str  # a stateful scheme, or a set of SLH-DSA
    prehash: str | None = None  # hashlib's name, where the key is for HashSLH-DSA
    before_fips_205: bool = False  # the same keys, but signatures of another form
    is_named: bool = False  # under NAMED_VARIANT, so `name` is any variant's

    @property
    def stateless(self) -> bool:
        return self.name.startswith(("slhdsa", "sphincsa"))


def _slh_dsa() -> dict[str, Algorithm]:
    """RFC 9909 section 3."""
    found = {}
    prehashes = {"sha2": ("sha256", "sha512"), "shake": ("shake_128", "shake_256")}
    for place, (family, bits, goal) in enumerate(product(prehashes, (128, 192, 256), "sf")):
        name, prehash = f"slhdsa-{family}-{bits}{goal}", prehashes[family][bits > 128]
        found[f"2.16.840.1.101.3.4.3.{20 + place}"] = Algorithm(name)
        found[f"2.16.840.1.101.3.4.3.{35 + place}"] = Algorithm(name, prehash)
    return found


def _sphincs_plus() -> dict[str, Algorithm]:
    """Botan's arc for SPHINCS+ 3.1, and liboqs's, which also served for the draft of FIPS 205."""
    found = {}
    for place, (family, bits) in enumerate(product(("sha2", "shake"), (128, 192, 256))):
        for is_fast, goal in enumerate("sf"):
            algorithm = Algorithm(f"slhdsa-{family}-{bits}{goal}", before_fips_205=True)
            liboqs = ((16, 13) if bits == 128 else (12, 10))[is_fast]
            botan = f"{2 if family == 'sha2' else 1}.{1 + 2 * (place % 3) + is_fast}"
            found[f"1.3.9999.6.{4 + place}.{liboqs}"] = algorithm
            found[f"1.3.6.1.4.1.25258.1.12.{botan}"] = algorithm
    return found


# An algorithm is written under its first identifier.
ALGORITHMS = {
    "1.2.840.113549.1.9.16.3.17": Algorithm("hss"),  # RFC 9708
    "1.3.6.1.5.5.7.6.34": Algorithm("xmss"),  # RFC 9802
    "1.3.6.1.5.5.7.6.35": Algorithm("xmssmt"),
    "0.4.0.127.0.15.1.1.13.0": Algorithm("xmss"),  # RFC 9802's drafts
    "0.4.0.127.0.15.1.1.14.0": Algorithm("xmssmt"),
    **_slh_dsa(),
    **_sphincs_plus(),
}

# Ours, from a UUID (ITU-T X.667), for variants that no standard identifies. Its parameter is the
# variant's name, as a UTF8String.
NAMED_VARIANT = "2.25.43269396650800817729815310111748705716"

# Makers' own identifiers for stateful keys whose bytes follow no RFC.
MAKERS_FORMS = {
    "1.3.6.1.4.1.22554.2.2": "XMSS in Bouncy Castle's own form",
    "1.3.6.1.4.1.22554.2.3": "XMSS^MT in Bouncy Castle's own form",
    "1.3.6.1.4.1.25258.1.5": "XMSS in Botan's form of draft 6",
    "1.3.6.1.4.1.25258.1.8": "XMSS in Botan's form of draft 12",
    "1.3.6.1.4.1.25258.1.13": "HSS in Botan's own form",
}


def of_stateless(variant: Variant, prehash: str | None, before_fips_205: bool = False) -> Algorithm:
    is_named = variant.status != "approved" and prehash is None
    return Algorithm(variant.name, prehash, before_fips_205, is_named)


def identifier(algorithm: Algorithm) -> str:
    for oid, known in ALGORITHMS.items():
        if known == algorithm:
            return oid
    prehash = f" with the pre-hash {algorithm.prehash}" if algorithm.prehash else ""
    raise UsageError(f"X.509 and PKCS#8 have no identifier for {algorithm.name} keys{prehash}")
