"""What this machine knows of a key: its log, each entry of which repeats the whole allotment."""

import contextlib
import getpass
import logging
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from hbsm4.errors import Hbsm4Error, RunError
from hbsm4.signer import files, locks
from hbsm4.signer.custody import allotment, logfile
from hbsm4.signer.custody.allotment import Allotment
from hbsm4.signer.custody.keyfile import KeyState

_BEGUN = "begun"
_ADVICE = "XDG_STATE_HOME says where logs go"
_log = logging.getLogger(__package__)


def event(name: str, key: Path, **fields: object) -> logfile.Entry:
    """An entry for either ledger: what was done with which key file, by whom and where."""
    try:
        user = getpass.getuser()
    except (KeyError, OSError):  # a container may run under a number without a name
        user = str(os.getuid())
    where = {"key": os.path.abspath(key), "user": user, "host": os.uname().nodename}
    return {"event": name, **where, **fields}


def _folder() -> Path | None:
    """None for a user without a home. The XDG specification says to ignore a relative path."""
    for state in (os.environ.get("XDG_STATE_HOME", ""), os.path.expanduser("~/.local/state")):
        if os.path.isabs(state):
            return Path(state, "hbsm4")
    return None


def log_path(public_key: bytes) -> Path | None:
    folder = _folder()
    return folder and folder / logfile.name_of(public_key)


def writable_folder() -> Path:
    if (folder := _folder()) is None:
        raise RunError(f"cannot start a log without a home folder; {_ADVICE}")
    try:
        files.make_private_folder(folder)
        with locks.locked_folder(folder):
            files.replace_under_lock(folder / "probe", files.OWNER_ONLY).close()
    except OSError as error:
        raise RunError(f"cannot start a log in {folder}: {error.strerror}; {_ADVICE}") from error
    return folder


def _may_exist(path: Path) -> bool:
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError:
        # Our own folder may be shut with a log inside. Somebody else's home holds none of ours.
        return os.path.lexists(path.parent)
    return True


def entries(public_key: bytes) -> Iterator[logfile.Entry]:
    path = log_path(public_key)
    if path and _may_exist(path):
        for entry in logfile.entries(path):
            if entry["event"] != _BEGUN:
                yield {name: entry[name] for name in entry if name not in ("marks", "allotment")}


class History:
    """A key's log while it is locked, or the lack of one, which vouches for nothing."""

    def __init__(self, file: logfile.LogFile | None, state: KeyState) -> None:
        self._file, self.allotment = file, Allotment()
        if file and "allotment" in (last := file.last):
            self.allotment = Allotment.from_rows(last["allotment"])
        elif file and not state.variant.stateless:
            self.allotment = allotment.of_version_1(
                logfile.entries(file.path), state.variant.capacity
            )

    def record(self, entry: Mapping[str, object], after: Allotment) -> None:
        assert self._file, "only a log that was begun, or that vouched, is written"
        with files.explained("append to the log", self._file.path, RunError):
            self._file.append({**entry, "allotment": after.rows()})
        self.allotment = after

    def withdraw_failed_record(self) -> bool:
        """Whether the log is now known to hold nothing of it."""
        try:
            if self._file:
                self._file.withdraw_failed_append()
        except OSError:
            return False
        return True


@contextlib.contextmanager
def locked(state: KeyState, *, begin: bool = False) -> Iterator[History]:
    """Locks the key's log, which all its files share. Take the key file's own lock first."""
    public_key = state.public_key
    path = log_path(public_key)
    if begin and not (path and _may_exist(path)):
        path = writable_folder() / logfile.name_of(public_key)
        first = {"event": _BEGUN, "variant": state.variant.name, "public_key": public_key.hex()}
        with files.explained("start the log", path, RunError):
            logfile.create(path, {**first, "allotment": []})
    with contextlib.ExitStack() as opened:
        file = None
        if path and (begin or _may_exist(path)):
            with files.explained("open the log", path, RunError):
                file = logfile.LogFile(path, opened.enter_context(locks.locked(path)))
        yield History(file, state)


def note(
    state: KeyState,
    entry: Mapping[str, object],
    change: Callable[[Allotment], Allotment] = lambda known: known,
) -> None:
    """Records something on which no one-time key depends, and so only warns if it cannot."""
    try:
        with locked(state, begin=True) as log:
            log.record(entry, change(log.allotment))
    except Hbsm4Error as error:
        _log.warning("this is not in this machine's log: %s", error)
