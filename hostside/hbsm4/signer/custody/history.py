"""What this machine knows of a key: its log, and the indices that the log rules out.

A file uses its indices in rising order, and a split gives away the top of a range. So one mark for
each file says it all: the index that the file has reached. Every entry repeats all the marks.
"""

import contextlib
import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from hbsm4.errors import RunError, UsageError
from hbsm4.signer import files, locks
from hbsm4.signer.containers import publickey
from hbsm4.signer.custody import logfile
from hbsm4.signer.custody.keyfile import KeyState, Owner

_BEGUN = "begun"
_log = logging.getLogger(__package__)


class RolledBackError(UsageError):
    """The key file holds indices that are spent, or that belong to another file."""


def span(start: int, end: int) -> str:
    return f"index {start}" if end - start == 1 else f"indices {start} to {end - 1}"


def log_path(public_key: bytes) -> Path | None:
    """None for a user without a home. The XDG specification says to ignore a relative path."""
    for state in (os.environ.get("XDG_STATE_HOME", ""), os.path.expanduser("~/.local/state")):
        if os.path.isabs(state):
            return Path(state, "hbsm4", logfile.name_of(public_key))
    return None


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
                yield {name: value for name, value in entry.items() if name != "marks"}


class History:
    """A key's log while it is locked, or the lack of one."""

    def __init__(self, file: logfile.LogFile | None) -> None:
        self._file = file
        rows = file.last["marks"] if file else []
        self.marks = {Owner(origin, generation): reached for origin, generation, reached in rows}

    def unspent(self, state: KeyState) -> KeyState:
        """The state, with its range narrowed until it overlaps nothing in the log."""
        start, end = state.used, state.end
        for owner, reached in self.marks.items():
            if owner > state.owner:
                end = min(end, owner.origin)
            else:
                start = max(start, reached)
        return replace(state, used=min(start, end), end=end)

    def refuse_rollback(self, path: Path, state: KeyState) -> None:
        sound = self.unspent(state)
        if sound.left == state.left:
            return
        if sound.used > state.used:
            overlap = f"{span(state.used, sound.used)} as spent"
        else:
            overlap = f"{span(max(sound.end, state.used), state.end)} as given to another file"
        raise RolledBackError(
            f"{path} is an old copy: the log shows {overlap}. Use the newer file, or if that is "
            "gone, run 'hbsm4 key recover' on this one"
        )

    def record(self, fields: Mapping[str, object], *states: KeyState) -> None:
        """Appends an entry, with the marks of the files as they now are on the disk."""
        if self._file is None:
            return
        marks = dict(self.marks)
        stateful = [state for state in states if not state.variant.stateless]
        for state in stateful:
            marks[state.owner] = max(state.used, marks.get(state.owner, 0))
        for state in stateful:
            # A range that ends early shows a split, even one that was made on another machine.
            if state.end < state.variant.capacity and all(o.origin != state.end for o in marks):
                marks[Owner(state.end)] = state.end
        rows = [[*owner, reached] for owner, reached in sorted(marks.items())]
        with files.explained("append to the log", self._file.path, RunError):
            self._file.append({**fields, "marks": rows})
        self.marks = marks

    def withdraw_failed_record(self) -> bool:
        """Whether the log is now known to hold nothing of it."""
        try:
            if self._file:
                self._file.withdraw_failed_append()
        except OSError:
            return False
        return True


def _begin(path: Path | None, state: KeyState, public_key: bytes) -> None:
    reason = "there is no home folder"
    if path:
        first = {"event": _BEGUN, "variant": state.variant.name, "public_key": public_key.hex()}
        try:
            logfile.create(path, {**first, "marks": []})
            return
        except OSError as error:
            reason = f"{path.parent}: {error.strerror}"
    _log.warning(
        "cannot start a log (%s), so this is not recorded%s; XDG_STATE_HOME says where logs go",
        reason,
        "" if state.variant.stateless else " and an old copy of the key would not be refused",
    )


@contextlib.contextmanager
def locked(state: KeyState, *, to_record: bool = False) -> Iterator[History]:
    """Locks the key's log, which all its files share. Take the key file's own lock first."""
    public_key = publickey.of_private(state).wire
    path = log_path(public_key)
    if to_record and not (path and _may_exist(path)):
        _begin(path, state, public_key)
    with contextlib.ExitStack() as opened:
        file = None
        if path and _may_exist(path):
            with files.explained("open the log", path, RunError):
                file = logfile.LogFile(path, opened.enter_context(locks.locked(path)))
        yield History(file)
