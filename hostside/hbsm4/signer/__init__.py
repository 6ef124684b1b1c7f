"""Keys and detached signatures on the PC; docs/signer.md is the manual.

Unusable input raises hbsm4.errors.UsageError, and any other failure hbsm4.errors.RunError.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hbsm4.signer.custody.ledger import KeyExhaustedError, NotVouchedError, RolledBackError
from hbsm4.signer.custody.logfile import DamagedLogError
from hbsm4.signer.publickeys import export_public_key
from hbsm4.signer.signing import Signed, sign
from hbsm4.signer.verifying import InvalidSignatureError, verify

if TYPE_CHECKING:
    from hbsm4.signer.describing import KeyInfo, SignatureInfo, info
    from hbsm4.signer.generating import keygen
    from hbsm4.signer.operations import (
        adopt_key,
        decrypt_key,
        encrypt_key,
        export_private_key,
        key_log,
        recover_key,
        share_key,
        split_key,
    )

__all__ = [
    "DamagedLogError",
    "InvalidSignatureError",
    "KeyExhaustedError",
    "KeyInfo",
    "NotVouchedError",
    "RolledBackError",
    "SignatureInfo",
    "Signed",
    "adopt_key",
    "decrypt_key",
    "encrypt_key",
    "export_private_key",
    "export_public_key",
    "info",
    "key_log",
    "keygen",
    "recover_key",
    "share_key",
    "sign",
    "split_key",
    "verify",
]


def __getattr__(name: str) -> object:
    """Loads the rest on first use, so that `sign` starts sooner."""
    for part in ("describing", "generating", "operations") if name in __all__ else ():
        if hasattr(module := import_module(f"{__name__}.{part}"), name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
