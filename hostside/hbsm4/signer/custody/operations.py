"""Looks after a private key: splits it, recovers an old copy, encrypts, exports, shows its log."""

import logging
import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Literal

from hbsm4.errors import RunError, UsageError
from hbsm4.signer import cache, files, locks
from hbsm4.signer.containers import publickey
from hbsm4.signer.custody import history, keyfile, privatekey
from hbsm4.signer.custody.encryption import Keyring, Passphrase
from hbsm4.signer.custody.keyfile import KeyState, Owner
from hbsm4.signer.custody.lockedkey import LockedKey
from hbsm4.signer.custody.logfile import Entry
from hbsm4.signer.describing import KeyInfo, describe_private
from hbsm4.signer.message import Source

_log = logging.getLogger(__package__)


def _own_key(path: Path) -> KeyState:
    key = privatekey.read(path)
    if key.is_pkcs8:
        raise UsageError(f"{path} is in PKCS#8, and hbsm4 changes only key files of its own")
    return key.state


def _stateful_key(path: Path) -> KeyState:
    state = privatekey.read(path).state
    if state.variant.stateless:
        raise UsageError(f"{path} is stateless: it has no indices, and may simply be copied")
    return state


def _locked(path: Path, keyring: Keyring) -> closing[LockedKey]:
    privatekey.read(path, keyring)  # so that nobody waits for the lock while a passphrase is typed
    return closing(LockedKey(path, keyring))


def _refuse_taken_name(new: Path, key: Path, state: KeyState) -> None:
    if os.path.lexists(new):
        raise UsageError(f"{new} exists already, and split never overwrites a file")
    caches = [cache.path_of(key, layer) for layer in range(state.variant.layers)]
    if files.is_scratch(new) or files.resolved(new) in caches:
        raise UsageError(f"the signer keeps the name {new} for itself; choose another")


def _halves(path: Path, state: KeyState, take: int) -> tuple[KeyState, KeyState]:
    if not 1 <= take <= state.left:
        raise UsageError(f"cannot take {take} indices from {path}, which has {state.left} left")
    border = state.end - take
    owner = Owner(border, state.owner.generation + 1)
    return replace(state, end=border), replace(state, used=border, owner=owner)


def _give_up(
    locked: LockedKey, log: history.History, kept: KeyState, given: KeyState, to: Path
) -> None:
    """Takes the indices out of the old file, and logs that. The new file must not exist yet."""
    before = locked.state
    locked.store(kept)
    entry = {"event": "split", "key": os.path.abspath(locked.given), "to": os.path.abspath(to)}
    try:
        log.record(entry | {"first": given.used, "last": given.end - 1}, kept, given)
    except RunError as error:
        if not log.withdraw_failed_record():
            raise _lost(error, given) from error
        locked.store(before)
        raise


def _lost(error: Exception, given: KeyState) -> RunError:
    return RunError(f"{error}; the split may have lost {history.span(given.used, given.end)}")


def split_key(
    key: files.StrPath, take: int, output: files.StrPath, *, passphrase: Passphrase = None
) -> tuple[KeyInfo, KeyInfo]:
    """Moves the last `take` unused indices into a new key file, and describes both files.

    The indices leave the old file before they enter the new one, so a crash can only lose them.
    """
    path, new = Path(key), Path(output)
    unlocked = _stateful_key(path)
    _refuse_taken_name(new, files.resolved(path), unlocked)
    with (
        _locked(path, Keyring(passphrase)) as locked,
        history.locked(locked.state, to_record=True) as log,
    ):
        log.refuse_rollback(path, locked.state)
        kept, given = _halves(path, locked.state, take)
        data = keyfile.encode(given)
        with files.explained("create", new), locks.locked_folder(new.parent):
            _refuse_taken_name(new, locked.path, kept)
            with closing(files.replace_under_lock(new, files.OWNER_ONLY)) as file:
                with files.explained("create", new, RunError):
                    file.reserve(len(data))
                _give_up(locked, log, kept, given, new)
                try:
                    with files.explained("write", new, RunError):
                        file.commit(data)
                except RunError as error:
                    raise _lost(error, given) from error
        cache.copy(locked.path, new, kept.variant.layers)
    return describe_private(kept), describe_private(given)


def recover_key(
    key: files.StrPath, *, skip: int | None = None, passphrase: Passphrase = None
) -> KeyInfo:
    """Takes what the log shows as spent out of a restored key, and then `skip` more indices."""
    path = Path(key)
    unlocked = _stateful_key(path)
    if skip is None:
        with history.locked(unlocked) as log:
            if not log.marks:
                raise UsageError(
                    f"this machine has no log of {path}, so it cannot tell what is spent. Give "
                    "--skip N, where N is at least the signatures made since this copy was taken"
                )
    with (
        _locked(path, Keyring(passphrase)) as locked,
        history.locked(locked.state, to_record=True) as log,
    ):
        before, skipped = locked.state, skip or 0
        sound = log.unspent(before)
        if not 0 <= skipped <= sound.left:
            raise UsageError(f"cannot skip {skip} indices of {path}, which has {sound.left} left")
        after = replace(sound, used=sound.used + skipped)
        if after != before:
            locked.store(after)
            entry = {"event": "recovered", "key": os.path.abspath(path), "skipped": skipped}
            log.record(entry | {"first": after.used, "left": after.left}, after)
        elif skip is None:
            _log.info("the log shows no index of %s as spent, so nothing has changed", path)
    if skip is None:
        _log.info("the log has only this machine's signatures; --skip N allows for any others")
    return describe_private(after)


def encrypt_key(
    key: files.StrPath, *, passphrase: Passphrase = None, old_passphrase: Passphrase = None
) -> None:
    """In place. With `old_passphrase`, it changes that of a key which is encrypted already."""
    path = Path(key)

    def check(state: KeyState) -> None:
        if state.encrypted and old_passphrase is None:
            raise UsageError(
                f"{path} is encrypted already; to change its passphrase, give --old-passphrase-file"
            )

    check(_own_key(path))
    cipher = Keyring(passphrase).new_cipher()
    with _locked(path, Keyring(old_passphrase)) as locked:
        check(locked.state)
        locked.store(locked.state.under(cipher))


def decrypt_key(key: files.StrPath, *, passphrase: Passphrase = None) -> None:
    """In place."""
    path = Path(key)
    if not _own_key(path).encrypted:
        raise UsageError(f"{path} is not encrypted")
    with _locked(path, Keyring(passphrase)) as locked:
        locked.store(locked.state.under(None))


def export_private_key(
    key: files.StrPath, form: Literal["pem", "der"] = "pem", *, passphrase: Passphrase = None
) -> bytes:
    """An SLH-DSA key as PKCS#8 (RFC 9909), in the clear. A stateful key is refused."""
    from hbsm4.signer.containers import pkcs8  # slow to import

    def encoded(found: privatekey.PrivateKey) -> bytes:
        state = found.state
        secret = pkcs8.SecretKey(state.variant, state.seeds, state.trees[-1].root, found.prehash)
        return pkcs8.to_der(secret) if form == "der" else pkcs8.to_pem(secret)

    found = privatekey.read(Path(key))
    data = encoded(found)  # so that a refusal needs no passphrase
    return (
        encoded(privatekey.read(Path(key), Keyring(passphrase))) if found.state.encrypted else data
    )


def key_log(key: Source, *, params: str | None = None) -> Iterator[Entry]:
    """What this machine has done with a key, oldest first. Its public key is enough."""
    data, name = publickey.read(key)
    found = publickey.candidates(data, name, None, params)[0]
    return history.entries((found.as_scheme("hss") or found).wire)
