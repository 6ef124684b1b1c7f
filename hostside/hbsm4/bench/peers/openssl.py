"""ECDSA P-256 on the PC: OpenSSL, through the `cryptography` package."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import cryptography
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.backends.openssl import backend
from cryptography.hazmat.bindings import _rust
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

from hbsm4.bench import samples
from hbsm4.bench.samples import Sample
from hbsm4.variants import peers

LIBRARY = Path(_rust.__file__)
_CURVE = ec.SECP256R1()
_ALGORITHM = ec.ECDSA(hashes.SHA256())
_SCALAR_BYTES = peers.ECDSA_SIGNATURE_BYTES // 2


def versions() -> str:
    return f"{backend.openssl_version_text()}, in cryptography {cryptography.__version__}"


def _key(number: int) -> ec.EllipticCurvePrivateKey:
    scalar = int.from_bytes(samples.random("ecdsa", number)) % (_CURVE.group_order - 1) + 1
    return ec.derive_private_key(scalar, _CURVE)


def signed(number: int, length: int = samples.MESSAGE_BYTES) -> Sample:
    """A signature under a key of its own. RFC 6979 makes it the same in every run."""
    key, message = _key(number), samples.message(number, length)
    der = key.sign(message, ec.ECDSA(hashes.SHA256(), deterministic_signing=True))
    signature = b"".join(half.to_bytes(_SCALAR_BYTES) for half in utils.decode_dss_signature(der))
    point = key.public_key().public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    return Sample(point, message, signature, chain_steps=0)


def _verification(public_key: bytes, message: bytes, signature: bytes) -> Callable[[], None]:
    halves = signature[:_SCALAR_BYTES], signature[_SCALAR_BYTES:]
    der = utils.encode_dss_signature(*map(int.from_bytes, halves))
    key = ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, public_key)
    return partial(key.verify, der, message, _ALGORITHM)


def accepts(public_key: bytes, message: bytes, signature: bytes) -> bool:
    try:
        _verification(public_key, message, signature)()
    except (InvalidSignature, ValueError):
        return False
    return True


def calls(number: int) -> dict[str, Callable[[], object]]:
    """One sample of each operation, to be timed. The keys are loaded already."""
    sample = signed(number)
    return {
        "keygen": partial(ec.generate_private_key, _CURVE),
        "sign": partial(_key(number).sign, sample.message, _ALGORITHM),
        "verify": _verification(sample.public_key, sample.message, sample.signature),
    }
