"""Keys and detached signatures on the PC; docs/signer.md is the manual.

Unusable input raises hbsm4.errors.UsageError, and any other failure hbsm4.errors.RunError.
"""

from hbsm4.signer.containers.publickey import export_public_key
from hbsm4.signer.custody.history import RolledBackError
from hbsm4.signer.custody.logfile import DamagedLogError
from hbsm4.signer.custody.operations import (
    decrypt_key,
    encrypt_key,
    export_private_key,
    key_log,
    recover_key,
    split_key,
)
from hbsm4.signer.describing import KeyInfo, info
from hbsm4.signer.generating import keygen
from hbsm4.signer.signing import KeyExhaustedError, Signed, sign
from hbsm4.signer.verifying import InvalidSignatureError, verify

__all__ = [
    "DamagedLogError",
    "InvalidSignatureError",
    "KeyExhaustedError",
    "KeyInfo",
    "RolledBackError",
    "Signed",
    "decrypt_key",
    "encrypt_key",
    "export_private_key",
    "export_public_key",
    "info",
    "key_log",
    "keygen",
    "recover_key",
    "sign",
    "split_key",
    "verify",
]
