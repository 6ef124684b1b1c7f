"""The one rule for every file that a command writes under a name that the user gave.

An output replaces only an empty file or one of its own kind, unless it is forced, and never a
private key.
"""

import codecs
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hbsm4.errors import UsageError

_BYTES_READ = 4 << 20

# How private keys start. These spare an ordinary `sign` the import of an ASN.1 reader.
SEQUENCE = rb"\x30(?:[\x00-\x80]|\x81.|\x82..|\x83...)"
PKCS8, ENCRYPTED_PKCS8 = "a private key in PKCS#8", "a private key in encrypted PKCS#8"
_PRIVATE_KEY_STARTS = {
    rb"HBSM4KEY": "an hbsm4 private key",
    rb"HBSM4JVM": "a state file of hbsm4's Java provider",
    SEQUENCE + rb"\x02\x01[\x00\x01]" + SEQUENCE + rb"\x06": PKCS8,
    2 * SEQUENCE + rb"\x06.\x2a\x86\x48\x86\xf7\x0d\x01[\x05\x0c]": ENCRYPTED_PKCS8,
    SEQUENCE + rb"\x02\x01\x03" + SEQUENCE + rb"\x06": "a PKCS#12 key store",
    SEQUENCE + rb"\x02\x01(?:\x00\x02[\x81\x82]|\x01\x04)": "a private key of RSA or ECDSA",
    rb"\xfe\xed\xfe\xed\0\0\0|\xce\xce\xce\xce\0\0\0": "a Java key store",
}


class Kind(NamedTuple):
    name: str  # with its article, as in "a signature"
    matches: Callable[[bytes], bool]  # is given a file's first 4 MiB


def starting_with(name: str, *starts: bytes) -> Kind:
    return Kind(name, lambda data: data.removeprefix(codecs.BOM_UTF8).startswith(starts))


def private_key_form(data: bytes) -> str | None:
    starts = _PRIVATE_KEY_STARTS.items()
    return next((form for start, form in starts if re.match(start, data, re.DOTALL)), None)


def is_private_key(data: bytes) -> bool:
    """Whether a file declares itself one: by its magic, its DER structure or a PEM label."""
    ascii_of_utf_16 = data.replace(b"\0", b"")
    label = re.search(rb"(?i)- ?BEGIN [A-Z0-9 :_+-]{0,60}PRIVATE.KEY", ascii_of_utf_16)
    return bool(private_key_form(data) or label)


def check(path: Path, kind: Kind | None, *, force: bool) -> None:
    """Raises UsageError unless the output may go there. No file is of the kind None."""
    if not os.path.isfile(path):
        return
    try:
        with path.open("rb") as file:
            data = file.read(_BYTES_READ)
    except OSError as error:
        raise UsageError(
            f"will not write to {path}: it is unreadable, and so could be a private key"
        ) from error
    if is_private_key(data):
        raise UsageError(f"will not write to {path}: it is a private key")
    if data and not force and not (kind and kind.matches(data)):
        found = f"is not {kind.name}" if kind else "is not empty"
        raise UsageError(f"will not write to {path}: it {found}; --force replaces it")
