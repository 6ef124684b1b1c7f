"""SLH-DSA private keys in PKCS#8 (RFC 9909 section 7). Slow to import."""

from dataclasses import dataclass, field

from pyasn1.codec.der import encoder
from pyasn1_modules import rfc5958

from hbsm4 import variants
from hbsm4.errors import UsageError
from hbsm4.signer.containers import forms, x509
from hbsm4.variants import oids

_STATEFUL_SCHEMES = {"hss": "HSS/LMS", "xmss": "XMSS", "xmssmt": "XMSS^MT"}


@dataclass(frozen=True)
class SecretKey:
    variant: variants.Variant
    seeds: bytes = field(repr=False)  # SK.seed, SK.prf and PK.seed
    root: bytes
    prehash: str | None = None  # hashlib's name, where the key is for HashSLH-DSA alone

    @property
    def public_key(self) -> bytes:
        return self.seeds[-self.variant.n :] + self.root


class StatefulKeyError(UsageError):
    """The PKCS#8 file holds a stateful key, which the message describes."""


def to_der(key: SecretKey) -> bytes:
    """Without the optional public key, which some readers refuse."""
    if not key.variant.stateless:
        raise UsageError(
            f"{key.variant} is stateful: an exported copy would use its one-time keys again"
        )
    package = rfc5958.OneAsymmetricKey()
    package["version"] = 0
    x509.name_algorithm(package["privateKeyAlgorithm"], oids.of_stateless(key.variant, key.prehash))
    package["privateKey"] = key.seeds + key.root
    return bytes(encoder.encode(package))


def to_pem(key: SecretKey) -> bytes:
    return forms.pem("PRIVATE KEY", to_der(key))


def _algorithm(identifier: object) -> oids.Algorithm:
    oid, algorithm = x509.algorithm_named(identifier)
    if oid in oids.MAKERS_FORMS:
        raise StatefulKeyError(oids.MAKERS_FORMS[oid])
    if algorithm is None:
        raise UsageError(f"its algorithm, {oid}, is not SLH-DSA")
    if not algorithm.stateless:
        raise StatefulKeyError(f"{_STATEFUL_SCHEMES.get(algorithm.name, algorithm.name)} in PKCS#8")
    if algorithm.before_fips_205:
        raise UsageError("it is for SPHINCS+ from before FIPS 205, whose signatures differ")
    return algorithm


def from_der(data: bytes) -> SecretKey:
    package = x509.parse(data, rfc5958.OneAsymmetricKey())
    if package is None:
        raise UsageError("its PKCS#8 structure is damaged")
    algorithm = _algorithm(package["privateKeyAlgorithm"])
    variant, secret = variants.parse(algorithm.name), bytes(package["privateKey"])
    size = variant.secret_key_bytes()
    if len(secret) != size:
        raise UsageError(f"its key has {len(secret)} bytes, and {variant} needs {size}")
    key = SecretKey(variant, secret[: -variant.n], secret[-variant.n :], algorithm.prehash)
    if package["publicKey"].isValue and package["publicKey"].asOctets() != key.public_key:
        raise UsageError("the public key in it is not that of its private key")
    return key
