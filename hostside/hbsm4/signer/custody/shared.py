"""The ledger that many machines share. The database keeps the state, and key files never change."""

import os
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from hbsm4.errors import RunError, UsageError
from hbsm4.signer.custody import history, keyfile
from hbsm4.signer.custody.allotment import span
from hbsm4.signer.custody.database import Database, Row
from hbsm4.signer.custody.keyfile import KeyState
from hbsm4.signer.custody.ledger import (
    DANGER,
    Ledger,
    LocalLedger,
    NotVouchedError,
    RolledBackError,
    refuse_if_used_up,
)
from hbsm4.signer.custody.logfile import Entry

_SHARE_BYTES = 16
_RESTART = "If you are sure which indices are unused, see 'hbsm4 key adopt --help'"


class SharedLedger(Ledger):
    def __init__(self, path: Path, file: KeyState, database: Database) -> None:
        self._path, self._file, self._database = path, file, database
        database.require_durability()
        rows = database.locked_rows("share", file.share) if database.has_tables() else []
        if not rows or rows[0].home != database.home():
            known = "is a copy of the one that had" if rows else "knows nothing of"
            raise NotVouchedError(
                f"this database {known} {path}, so it cannot tell what is spent, and {DANGER}. "
                f"Sign through the one that the key was shared with. {_RESTART}"
            )
        (self._row,) = rows

    def _stop(self, evidence: str, reached: int) -> NoReturn:
        reason = f"the database has lost signatures: {evidence}"
        entry = history.event("stopped", self._path, reason=reason)
        self._database.write(self._row._replace(next_index=reached, stopped=reason), entry)
        self._database.commit()
        raise self._stopped(reason)

    def _stopped(self, reason: str) -> RolledBackError:
        return RolledBackError(f"{self._path} is stopped for everyone, since {reason}. {_RESTART}")

    def vouched(self) -> KeyState:
        row, file = self._row, self._file
        if row.stopped:
            raise self._stopped(row.stopped)
        if row.next_index < file.used:
            self._stop("the key file was adopted further on", file.used)
        state = replace(file, end=min(row.end_index, file.end))
        state = replace(state, used=min(row.next_index, state.end))
        refuse_if_used_up(self._path, state)
        with history.locked(state) as log:
            if objection := log.allotment.objection(state):
                reached = objection.end if objection.start == state.used else state.used
                self._stop(f"the log of {os.uname().nodename} shows {objection}", reached)
        return self._with_stored_trees(state) if row.trees else state

    def _with_stored_trees(self, state: KeyState) -> KeyState:
        """A root from the database must come with its signature, or we might sign a stranger's."""
        try:
            lower = keyfile.trees_of(self._row.trees)[:-1]
            state = replace(state, trees=(*lower, state.trees[-1]))
            if keyfile.is_consistent(state) and all(tree.signature for tree in lower):
                return state
        except ValueError:
            pass
        raise UsageError(f"the database's trees do not fit {self._path}. {_RESTART}")

    def spend(self, after: KeyState, entry: Entry) -> None:
        trees = keyfile.tree_fields(after.trees)
        self._database.write(self._row._replace(next_index=after.used, trees=trees), entry)
        self._database.commit()
        history.note(after, entry, lambda known: known.with_file(after, "shared"))


def _rows_of_key(database: Database, state: KeyState) -> list[Row]:
    """A signer holds its row while it waits for the log, so call this before locking the log."""
    database.set_up()
    return database.locked_rows("public_key", state.public_key)


def _write_range(database: Database, rows: list[Row], state: KeyState, entry: Entry) -> None:
    """Unless the database rules it out. The caller commits."""
    first = state.used
    for row in rows:
        if row.share == state.share:
            first = row.first_index
            if row.next_index <= state.used and state.end <= row.end_index:
                continue
            left = row.next_index < row.end_index
            problem = (
                f"has only {span(row.next_index, row.end_index)} left" if left else "is used up"
            )
            raise RolledBackError(f"the database rules that out: there, the key {problem}")
        if row.first_index < state.end and state.used < row.end_index:
            taken = span(row.first_index, row.end_index)
            raise RolledBackError(f"the database has {taken} from another file of this key")
    row = Row(state.share, state.public_key, database.home(), first, state.used, state.end)
    database.write(row, entry)


def share(local: LocalLedger, database: Database) -> KeyState:
    """The file and the log give the indices up before the database gets them."""
    rows = _rows_of_key(database, local.file.state)
    with local.vouching() as log:
        before = local.file.state
        after = replace(before, share=os.urandom(_SHARE_BYTES))
        entry = history.event("shared", local.file.given, first=after.used, last=after.end - 1)
        _write_range(database, rows, after, entry)
        local.file.store(after)
        try:
            try:
                log.record(entry, log.allotment.with_file(after, "shared"))
            except RunError:
                if log.withdraw_failed_record():
                    local.file.store(before)
                raise
            database.commit()
        except Exception as error:
            if local.file.state.share:
                raise RunError(
                    "the hand-over broke off. If 'hbsm4 key log --ledger' does not show it, "
                    "'hbsm4 key adopt --ledger' finishes it"
                ) from error
            raise
    return after


def adopt(local: LocalLedger, database: Database, first: int, last: int) -> None:
    rows = _rows_of_key(database, local.file.state)
    with local.adopting(first, last) as (after, entry):
        _write_range(database, rows, after, entry)
    database.commit()
