"""Reads a private key, ours or SLH-DSA's in PKCS#8, as it is at this moment."""

import logging
import stat
from pathlib import Path
from typing import NamedTuple

from hbsm4 import native
from hbsm4.errors import UsageError
from hbsm4.native.stateful import TreeState
from hbsm4.signer import files
from hbsm4.signer.containers import foreign
from hbsm4.signer.custody import keyfile
from hbsm4.signer.custody.encryption import Keyring

_log = logging.getLogger(__package__)


class PrivateKey(NamedTuple):
    state: keyfile.KeyState  # to change a stateful key's, take a LockedKey
    is_pkcs8: bool = False
    prehash: str | None = None  # the only one allowed, where the key's OID is HashSLH-DSA's


def read(path: Path, keyring: Keyring | None = None) -> PrivateKey:
    """Without a keyring, an encrypted key gives all but its secret seeds."""
    data = files.read_start(path, keyfile.MAX_BYTES)
    secret = None if data.startswith(keyfile.MAGIC) else foreign.read(data, path)
    if secret is None:
        return PrivateKey(keyfile.decode(data, path, keyring))
    # PKCS#8 has no checksum.
    if native.load().keypair(secret.variant, secret.seeds)[0] != secret.public_key:
        raise UsageError(f"{path} is damaged: its seeds do not give its public key")
    state = keyfile.KeyState(secret.variant, secret.seeds, 0, (TreeState(0, secret.root),))
    return PrivateKey(state, is_pkcs8=True, prehash=secret.prehash)


def warn_if_others_can_read(path: Path) -> None:
    with files.explained("read", path):
        mode = path.stat().st_mode
    if stat.S_ISREG(mode) and mode & (stat.S_IRGRP | stat.S_IROTH):
        _log.warning(
            "other users can read %s (mode %o); 'chmod 600' stops that", path, stat.S_IMODE(mode)
        )
