"""Looks after a private key: splits, adopts, shares, recovers, encrypts and exports it."""

import logging
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from hbsm4.errors import Hbsm4Error, RunError, UsageError
from hbsm4.signer import cache, files, locks, publickeys
from hbsm4.signer.custody import database, history, keyfile, privatekey, shared, turns
from hbsm4.signer.custody.allotment import span
from hbsm4.signer.custody.encryption import Keyring, Passphrase
from hbsm4.signer.custody.keyfile import KeyState, Owner
from hbsm4.signer.custody.ledger import LocalLedger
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


def _unshared_key(path: Path) -> KeyState:
    state = _stateful_key(path)
    if state.share:
        raise UsageError(f"{path} is shared already: its indices are its database's alone")
    return state


def _local(path: Path, keyring: Keyring) -> AbstractContextManager[LocalLedger]:
    """The key is read first, so that nobody waits for the lock while a passphrase is typed."""
    return turns.local(path, privatekey.read(path, keyring).state, keyring)


def _refuse_taken_name(new: Path, key: Path, state: KeyState) -> None:
    with files.explained("create", new), suppress(FileNotFoundError):
        new.lstat()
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
    fields = {"to": os.path.abspath(to), "first": given.used, "last": given.end - 1}
    try:
        entry = history.event("split", locked.given, **fields)
        log.record(entry, log.allotment.with_split(kept, given))
    except RunError as error:
        if not log.withdraw_failed_record():
            raise _lost(error, given) from error
        locked.store(before)
        raise


def _lost(error: Exception, given: KeyState) -> RunError:
    return RunError(f"{error}; the split may have lost {span(given.used, given.end)}")


def split_key(
    key: files.StrPath, take: int, output: files.StrPath, *, passphrase: Passphrase = None
) -> tuple[KeyInfo, KeyInfo]:
    """Moves the last `take` unused indices into a new key file, and describes both files.

    The indices leave the old file before they enter the new one, so a crash can only lose them.
    The new file signs nowhere until it is adopted.
    """
    path, new = Path(key), Path(output)
    _refuse_taken_name(new, files.resolved(path), _unshared_key(path))
    with _local(path, Keyring(passphrase)) as ledger, ledger.vouching() as log:
        locked = ledger.file
        kept, given = _halves(path, locked.state, take)
        data = keyfile.encode(given)
        with files.explained("create", new), locks.locked_folder(new.parent):
            _refuse_taken_name(new, locked.path, kept)
            files.replace_under_lock(new, files.OWNER_ONLY).close()  # as its signer will
            with closing(files.NewFile(new, files.OWNER_ONLY)) as file:
                with files.explained("create", new, RunError):
                    files.reserve(file.descriptor, len(data))
                _give_up(locked, log, kept, given, new)
                try:
                    with files.explained("write", new, RunError):
                        file.commit(data)
                except RunError as error:
                    raise _lost(error, given) from error
        cache.copy(locked.path, new, kept.variant.layers)
    return describe_private(kept), describe_private(given)


def adopt_key(
    key: files.StrPath,
    first: int,
    last: int,
    *,
    ledger: str | None = None,
    passphrase: Passphrase = None,
) -> KeyInfo:
    """Gives your word that these indices are unused, and that no other file will use them.

    The file is narrowed to them, and this machine's log vouches for it. For a shared file, the
    database `ledger` does instead.
    """
    path = Path(key)
    url = turns.url_for(path, _stateful_key(path), ledger)
    with _local(path, Keyring(passphrase)) as local:
        if url is None:
            with local.adopting(first, last):
                pass
        else:
            with database.connected(url) as connection:
                shared.adopt(local, connection, first, last)
        return describe_private(local.file.state)


def share_key(
    key: files.StrPath, ledger: str | None = None, *, passphrase: Passphrase = None
) -> range:
    """Hands the unused indices to a database, and returns them. Copies then sign through it."""
    path = Path(key)
    _unshared_key(path)
    if (url := turns.given_url(ledger)) is None:
        raise UsageError(f"give --ledger URL, or set {turns.ENVIRONMENT_VARIABLE}")
    with _local(path, Keyring(passphrase)) as local:
        local.vouched()
        with database.connected(url) as connection:
            state = shared.share(local, connection)
    return range(state.used, state.end)


def recover_key(key: files.StrPath, *, passphrase: Passphrase = None) -> KeyInfo:
    """Takes what the log shows as spent, or as given away, out of a restored key."""
    path = Path(key)
    _unshared_key(path)
    with _local(path, Keyring(passphrase)) as local:
        before = local.file.state
        if (after := local.recover()) == before:
            _log.info("the log shows no index of %s as spent, so nothing has changed", path)
    return describe_private(after)


def _remove_clear_leftovers(path: Path, state: KeyState) -> None:
    """A killed signer can leave a scratch file, beside the key or where a split was to go."""
    folders = {path.parent}
    with suppress(Hbsm4Error):
        for entry in history.entries(state.public_key):
            folders |= {Path(entry["to"]).parent} if "to" in entry else set()

    def holds_the_secret(file: Path) -> bool:
        is_scratch = files.is_scratch(file) and file.is_file()
        return is_scratch and state.seeds[:8] in file.read_bytes()

    for folder in folders:
        files.remove_abandoned(folder, holds_the_secret)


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
    with _local(path, Keyring(old_passphrase)) as local:
        check(local.file.state)
        local.file.store(local.file.state.under(cipher))
        _remove_clear_leftovers(local.file.path, local.file.state)
        history.note(local.file.state, history.event("encrypted", path))


def decrypt_key(key: files.StrPath, *, passphrase: Passphrase = None) -> None:
    """In place."""
    path = Path(key)
    if not _own_key(path).encrypted:
        raise UsageError(f"{path} is not encrypted")
    with _local(path, Keyring(passphrase)) as local:
        local.file.store(local.file.state.under(None))
        history.note(local.file.state, history.event("decrypted", path))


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
    if found.state.encrypted:
        data = encoded(privatekey.read(Path(key), Keyring(passphrase)))
    history.note(found.state, history.event("exported", Path(key)))
    return data


def key_log(
    key: Source, *, params: str | None = None, ledger: str | None = None
) -> Iterator[Entry]:
    """What a ledger has of a key, oldest first. Its public key is enough.

    That is this machine's log, unless a database is named, and the file is not known to be local.
    """
    data, name = publickeys.read(key)
    found = publickeys.candidates(data, name, None, params)[0]
    public_key = (found.as_scheme("hss") or found).wire
    is_local = data.startswith(keyfile.MAGIC) and not keyfile.decode(data, name).share
    url = turns.given_url(ledger)
    if url is None or (ledger is None and (is_local or found.named.stateless)):
        return history.entries(public_key)
    with database.connected(url) as connection:
        return iter(connection.entries(public_key))
