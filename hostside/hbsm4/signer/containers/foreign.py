"""Other tools' private keys: SLH-DSA in PKCS#8 is read, and the rest are named and refused."""

import re
from typing import TYPE_CHECKING

from hbsm4.errors import UsageError
from hbsm4.signer.containers import forms
from hbsm4.signer.containers.layouts import word
from hbsm4.support import outputs
from hbsm4.variants import Variant, identified

if TYPE_CHECKING:
    from hbsm4.signer.containers.pkcs8 import SecretKey

MAX_BYTES = 1 << 20
_WHY_NOT_STATEFUL = (
    "hbsm4 does not take it over, because two signers with one key would use a one-time key "
    "twice. Sign with the tool that made it, or give its public key to verify"
)
_MCUBOOT_LABEL = "MCUBOOT LMS PRIVATE KEY"

# An index of 8 bytes, and one byte for each of 8 levels, with 0xFF for those unused.
_HASH_SIGS = re.compile(rb"\0{4}.{4}(?=[^\0\xff])[^\0]{7}\xff.{24}(?:.{8}){0,3}", re.DOTALL)
_PYHSSLMS = re.compile(rb"\0\0\0[\x01-\x08]\x11{4}\0\0\0")


def _is_one_lms_tree(data: bytes) -> bool:
    """The typecodes, SEED, I and the index, as pyhsslms stores one tree."""
    tree = identified.lms_tree(word(data), word(data, 4)) if len(data) <= 60 else None
    return tree is not None and len(data) == 28 + tree.n and word(data[-4:]) <= tree.capacity


def _xmss_reference_sizes(variant: Variant) -> tuple[int, int]:
    """Of the reference code's secret key with its OID: without and with its traversal state."""
    n, layers, height = variant.n, variant.layers, variant.levels[0].height
    plain = 4 + variant.index_bytes + 4 * n
    traversal = (3 * height + height // 2 + 1) * n + 8 * height + 9
    return plain, plain + (2 * layers - 1) * traversal + (layers - 1) * variant.chains() * n


def _is_xmss_reference(data: bytes) -> bool:
    """Its command-line tool stores the public key before the secret one."""
    return 0 < word(data) < 0x100 and any(
        len(data) - start in _xmss_reference_sizes(variant) and word(data, start) == word(data)
        for variant in identified.xmss_sets(word(data))
        for start in (0, variant.public_key_bytes)
    )


def _raw_stateful_kind(data: bytes) -> str | None:
    if _HASH_SIGS.fullmatch(data):
        return "HSS/LMS as hash-sigs and wolfSSL store it"
    if _PYHSSLMS.match(data) or _is_one_lms_tree(data):
        return "HSS/LMS as pyhsslms stores it"
    if _is_xmss_reference(data):
        return "XMSS or XMSS^MT as the reference code and liboqs store it"
    return None


def is_private_key(data: bytes) -> bool:
    """Whether a file's content is a private key, usable here or not."""
    return bool(outputs.is_private_key(data) or _raw_stateful_kind(data))


def _from_blocks(blocks: list[forms.Block]) -> "SecretKey":
    from hbsm4.signer.containers import pkcs8  # slow to import

    keys = {each for each in blocks if not each.label or each.label.endswith("PRIVATE KEY")}
    if len(keys) != 1:
        raise UsageError("it holds several different keys, or a damaged one; keep only one")
    label, content = keys.pop()
    form = outputs.private_key_form(content)
    if label == _MCUBOOT_LABEL:
        raise pkcs8.StatefulKeyError("LMS as MCUboot's imgtool stores it")
    if form == outputs.ENCRYPTED_PKCS8 or label.startswith("ENCRYPTED"):
        raise UsageError("it is encrypted PKCS#8; `openssl pkey -in FILE` decrypts it")
    if label != "PRIVATE KEY" and form != outputs.PKCS8:
        raise UsageError(f"it is {form or label}, and not for SLH-DSA in PKCS#8")
    return pkcs8.from_der(content)


def read(data: bytes, name: object) -> "SecretKey | None":
    """The SLH-DSA key in PKCS#8, or None if this is no private key.

    UsageError names any other private key, and says why it cannot be used.
    """
    if not is_private_key(data):
        return None
    from hbsm4.signer.containers import pkcs8  # slow to import

    kind = _raw_stateful_kind(data)
    try:
        if kind is None:
            return _from_blocks(forms.unpack(data))
    except pkcs8.StatefulKeyError as error:
        kind = str(error)
    except UsageError as error:
        raise UsageError(f"cannot use the private key {name}: {error}") from None
    raise UsageError(f"{name} is another tool's stateful private key ({kind}). {_WHY_NOT_STATEFUL}")
