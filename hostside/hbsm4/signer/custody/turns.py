"""Finds the ledger that answers for a key file, and takes that file's turn."""

import contextlib
import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from hbsm4.errors import RunError, UsageError
from hbsm4.signer.custody.encryption import Keyring
from hbsm4.signer.custody.keyfile import KeyState
from hbsm4.signer.custody.ledger import Ledger, LocalLedger
from hbsm4.signer.custody.lockedkey import LockedKey

ENVIRONMENT_VARIABLE = "HBSM4_LEDGER"


def given_url(ledger: str | None) -> str | None:
    """libpq would take an empty one for whatever server is nearest."""
    if ledger is not None and not ledger.strip():
        raise UsageError("the ledger's URL is empty")
    return (ledger or os.environ.get(ENVIRONMENT_VARIABLE, "")).strip() or None


def url_for(path: Path, state: KeyState, ledger: str | None) -> str | None:
    """None for a file that is not shared. The environment's URL is meant for those that are."""
    url = given_url(ledger)
    if state.share and url is None:
        raise UsageError(
            f"{path} is shared, and works only with its database: "
            f"give --ledger URL, or set {ENVIRONMENT_VARIABLE}"
        )
    if ledger is not None and not state.share and not state.variant.stateless:
        raise UsageError(f"{path} is not shared, so no database answers for it: see 'key share'")
    return url if state.share else None


@contextlib.contextmanager
def local(path: Path, read: KeyState, keyring: Keyring) -> Iterator[LocalLedger]:
    """`read` is what the file held before the lock was taken."""
    with closing(LockedKey(path, keyring)) as file:
        if (file.state.public_key, file.state.share) != (read.public_key, read.share):
            raise RunError(f"{path} was replaced while it was in use")
        yield LocalLedger(file)


@contextlib.contextmanager
def turn(path: Path, read: KeyState, keyring: Keyring, url: str | None) -> Iterator[Ledger]:
    if url is None:
        with local(path, read, keyring) as ledger:
            yield ledger
        return
    from hbsm4.signer.custody import database, shared

    with database.connected(url) as connection:
        yield shared.SharedLedger(path, read, connection)
