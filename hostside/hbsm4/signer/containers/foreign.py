"""Other tools' private keys: SLH-DSA in PKCS#8 is read, and the rest are named and refused."""

import re
from typing import TYPE_CHECKING

from hbsm4.errors import UsageError
from hbsm4.signer.containers import pasted
from hbsm4.variants import Variant, identified

if TYPE_CHECKING:
    from hbsm4.signer.containers.pkcs8 import SecretKey

MAX_BYTES = 1 << 20
_WHY_NOT_STATEFUL = (
    "hbsm4 does not take it over, because two signers with one key would use a one-time key "
    "twice. Sign with the tool that made it, or give its public key to verify"
)
_LABEL = re.compile(r"- ?BEGIN ((?:[A-Z0-9]{1,20} ){0,3}PRIVATE KEY)", re.IGNORECASE)
_JAVA_STATE = b"HBSM4JVM"
_MCUBOOT_LABEL = "MCUBOOT LMS PRIVATE KEY"

# How DER keys start. These spare an ordinary `sign` the import of an ASN.1 reader.
_SEQUENCE = rb"\x30(?:[\x00-\x7f]|\x81.|\x82..|\x83...)"
_PKCS8 = re.compile(_SEQUENCE + rb"\x02\x01[\x00\x01]" + _SEQUENCE + rb"\x06", re.DOTALL)
_PKCS1_OR_SEC1 = re.compile(_SEQUENCE + rb"\x02\x01(?:\x00\x02[\x81\x82]|\x01\x04)", re.DOTALL)
_ENCRYPTED = re.compile(2 * _SEQUENCE + rb"\x06.\x2a\x86\x48\x86\xf7\x0d\x01[\x05\x0c]", re.DOTALL)

# An index of 8 bytes, and one byte for each of 8 levels, with 0xFF for those unused.
_HASH_SIGS = re.compile(rb"\0{4}.{4}(?=[^\0\xff])[^\0]{7}\xff.{24}(?:.{8}){0,3}", re.DOTALL)
_PYHSSLMS = re.compile(rb"\0\0\0[\x01-\x08]\x11{4}\0\0\0")


def _word(data: bytes, offset: int = 0) -> int:
    return int.from_bytes(data[offset : offset + 4])


def _is_one_lms_tree(data: bytes) -> bool:
    """The typecodes, SEED, I and the index, as pyhsslms stores one tree."""
    tree = identified.lms_tree(_word(data), _word(data, 4)) if len(data) <= 60 else None
    return tree is not None and len(data) == 28 + tree.n and _word(data[-4:]) <= tree.capacity


def _xmss_reference_sizes(variant: Variant) -> tuple[int, int]:
    """Of the reference code's secret key with its OID: without and with its traversal state."""
    n, layers, height = variant.n, variant.layers, variant.levels[0].height
    plain = 4 + variant.index_bytes + 4 * n
    traversal = (3 * height + height // 2 + 1) * n + 8 * height + 9
    return plain, plain + (2 * layers - 1) * traversal + (layers - 1) * variant.chains() * n


def _is_xmss_reference(data: bytes) -> bool:
    """Its command-line tool stores the public key before the secret one."""
    return 0 < _word(data) < 0x100 and any(
        len(data) - start in _xmss_reference_sizes(variant) and _word(data, start) == _word(data)
        for variant in identified.xmss_sets(_word(data))
        for start in (0, variant.public_key_bytes)
    )


def _raw_stateful_kind(data: bytes) -> str | None:
    if data.startswith(_JAVA_STATE):
        return "a state file of hbsm4's Java provider"
    if _HASH_SIGS.fullmatch(data):
        return "HSS/LMS as hash-sigs and wolfSSL store it"
    if _PYHSSLMS.match(data) or _is_one_lms_tree(data):
        return "HSS/LMS as pyhsslms stores it"
    if _is_xmss_reference(data):
        return "XMSS or XMSS^MT as the reference code and liboqs store it"
    return None


def _labels(text: str | None) -> list[str]:
    return [label.upper() for label in _LABEL.findall(text or "")]


def is_private_key(data: bytes) -> bool:
    """Whether a file's content is another tool's private key, usable here or not."""
    return bool(
        any(form.match(data) for form in (_PKCS8, _PKCS1_OR_SEC1, _ENCRYPTED))
        or _raw_stateful_kind(data)
        or _labels(pasted.as_text(data))
    )


def _pkcs8_der(data: bytes) -> bytes:
    text = pasted.as_text(data)
    labels = _labels(text)
    if _ENCRYPTED.match(data) or "ENCRYPTED PRIVATE KEY" in labels:
        raise UsageError("it is encrypted PKCS#8; `openssl pkey -in FILE` decrypts it")
    if _PKCS8.match(data):
        return data
    if text is None or "PRIVATE KEY" not in labels:
        raise UsageError(f"it is not for SLH-DSA{f' ({labels[0]})' if labels else ''}")
    blocks = {content for label, content in pasted.pem_blocks(text) if label == "PRIVATE KEY"}
    if len(blocks) > 1:
        raise UsageError("it holds several different keys; keep only the one that you mean")
    if not blocks or (der := blocks.pop()) is None:
        raise UsageError("its PEM block is damaged")
    return der


def read(data: bytes, name: object) -> "SecretKey | None":
    """The SLH-DSA key in PKCS#8, or None if this is no other tool's private key.

    UsageError names any other private key, and says why it cannot be used.
    """
    if not is_private_key(data):
        return None
    from hbsm4.signer.containers import pkcs8  # slow to import

    kind = _raw_stateful_kind(data)
    if _MCUBOOT_LABEL in _labels(pasted.as_text(data)):
        kind = "LMS as MCUboot's imgtool stores it"
    if kind is None:
        try:
            return pkcs8.from_der(_pkcs8_der(data))
        except pkcs8.StatefulKeyError as error:
            kind = str(error)
        except UsageError as error:
            raise UsageError(f"cannot use the private key {name}: {error}") from None
    raise UsageError(f"{name} is another tool's stateful private key ({kind}). {_WHY_NOT_STATEFUL}")
