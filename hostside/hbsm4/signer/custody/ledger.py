"""A stateful key signs only where a ledger vouches for it. This is the interface, and the default.

A ledger knows which indices of a key are spent, and which file may use the rest.
"""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hbsm4.errors import RunError, UsageError
from hbsm4.signer.custody import history
from hbsm4.signer.custody.allotment import span
from hbsm4.signer.custody.keyfile import KeyState
from hbsm4.signer.custody.lockedkey import LockedKey
from hbsm4.signer.custody.logfile import Entry

DANGER = "two signatures with one index let anyone forge"


class KeyExhaustedError(UsageError):
    """Every one-time key of the file has been used, or given to another file."""


class RolledBackError(UsageError):
    """The key file, or its database, holds indices that are spent or that belong elsewhere."""


class NotVouchedError(UsageError):
    """No ledger says that the file's indices are unused."""


def refuse_if_used_up(path: Path, state: KeyState) -> None:
    if state.left == 0:
        raise KeyExhaustedError(
            f"{path} is used up: it has no signature left; make a new key, "
            "or sign with a file that was split from this one"
        )


def lost_index(error: Exception, index: int) -> RunError:
    return RunError(f"{error}; index {index} is spent, and will be skipped")


class Ledger(ABC):
    """One file's turn: until it ends, no other signer gets that file's next index."""

    @abstractmethod
    def vouched(self) -> KeyState:
        """The state from which the file signs next. Without evidence, it refuses."""

    @abstractmethod
    def spend(self, after: KeyState, entry: Entry) -> None:
        """Returns only when that is durable. A signature is released after it, or never."""


class LocalLedger(Ledger):
    """This machine's log. The key file keeps the state, and the log vouches for it."""

    def __init__(self, file: LockedKey) -> None:
        self.file = file

    def _not_vouched(self) -> NotVouchedError:
        return NotVouchedError(
            f"no log on this machine vouches for {self.file.given}. It may be a copy whose indices "
            f"are used elsewhere, and {DANGER}. Sign where its log is (XDG_STATE_HOME), or if you "
            "are sure which indices are unused, see 'hbsm4 key adopt --help'"
        )

    @contextlib.contextmanager
    def vouching(self) -> Iterator[history.History]:
        """The log, locked, if it vouches for all of the file."""
        state = self.file.state
        refuse_if_used_up(self.file.given, state)
        with history.locked(state) as log:
            part = log.allotment.vouched_part(state)
            if objection := log.allotment.objection(state):
                can_recover = part or log.allotment.leaves_nothing(state)
                raise RolledBackError(
                    f"{self.file.given} is an old copy: the log shows {objection}. Use the newer "
                    "file"
                    + ", or if that is gone, run 'hbsm4 key recover' on this one"
                    * bool(can_recover)
                )
            if part is None or (part.start, part.end) != (state.used, state.end):
                raise self._not_vouched()
            yield log

    def vouched(self) -> KeyState:
        # The log is not held during the work, which would stop the key's other files for hours.
        with self.vouching():
            return self.file.state

    def spend(self, after: KeyState, entry: Entry) -> None:
        # The key is stored first, so that no crash leaves it behind its log.
        with self.vouching() as log:
            self.file.store(after)
            try:
                log.record(entry, log.allotment.with_file(after, "vouched"))
            except RunError as error:
                raise lost_index(error, after.used - 1) from error

    def recover(self) -> KeyState:
        """Narrows the file to the indices for which the log still vouches."""
        before = self.file.state
        with history.locked(before) as log:
            if part := log.allotment.vouched_part(before):
                after = replace(before, used=part.start, end=part.end)
            elif log.allotment.stretches and log.allotment.leaves_nothing(before):
                after = replace(before, end=before.used)
            else:
                raise self._not_vouched()
            if after != before:
                self.file.store(after)
                fields = {"first": after.used, "left": after.left}
                log.record(history.event("recovered", self.file.given, **fields), log.allotment)
        return after

    @contextlib.contextmanager
    def adopting(self, first: int, last: int) -> Iterator[tuple[KeyState, Entry]]:
        """Narrows the file, and logs that, once the caller too has found no objection."""
        before, path = self.file.state, self.file.given
        after = replace(before, used=first, end=last + 1)
        if not before.used <= first <= last < before.end:
            has = span(before.used, before.end) if before.left else "no index"
            raise UsageError(f"cannot adopt {first}-{last}: {path} has {has}, and never gains any")
        with history.locked(before, begin=True) as log:
            if objection := log.allotment.objection(after):
                raise RolledBackError(f"cannot adopt {first}-{last}: the log shows {objection}")
            entry = history.event("adopted", path, first=first, last=last)
            yield after, entry
            self.file.store(after)
            log.record(entry, log.allotment.with_adoption(before, after))
