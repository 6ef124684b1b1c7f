"""The file that holds a key's log (docs/formats.md): JSON lines, chained by checksums.

An append sets the file's modification time to that of its entry. While the two agree, nothing else
has written to the file, and reading its end is enough. Otherwise all of it is checked.
"""

import codecs
import contextlib
import hashlib
import json
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import Any

from hbsm4.errors import UsageError
from hbsm4.signer import files, locks

VERSION = 2
Entry = dict[str, Any]

_VERSION_FIELD, _CHECK_FIELD = "hbsm4_log", "check"
_CHECK_DIGITS = 32
_CHECK_START, _CHECK_END = f',"{_CHECK_FIELD}":"'.encode(), b'"}'
_TRAILER_BYTES = len(_CHECK_START) + _CHECK_DIGITS + len(_CHECK_END)
_BLANKS = b" \t\r\n\0"  # a crash can leave zeros where the end of a write should be
_TAIL_BYTES, _TAIL_LINES = 1 << 16, 16


class DamagedLogError(UsageError):
    """The log no longer says which indices are spent."""


def name_of(public_key: bytes) -> str:
    return f"{hashlib.sha256(public_key).hexdigest()[:32]}.log"


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _check(path: Path, line_before: bytes, body: bytes) -> bytes:
    """Covers the log's name, so that no other key's log passes for it."""
    text = path.name.encode() + line_before[-_TRAILER_BYTES:] + body
    return hashlib.sha256(text).hexdigest()[:_CHECK_DIGITS].encode()


def _sealed(path: Path, line_before: bytes, body: bytes) -> bytes:
    return body + _CHECK_START + _check(path, line_before, body) + _CHECK_END


def _follows(path: Path, line_before: bytes, line: bytes) -> bool:
    return line == _sealed(path, line_before, line[:-_TRAILER_BYTES])


def _new_line(path: Path, line_before: bytes, fields: Mapping[str, object]) -> bytes:
    text = json.dumps({_VERSION_FIELD: VERSION, "time": now(), **fields}, separators=(",", ":"))
    return _sealed(path, line_before, text.removesuffix("}").encode())


def _entry(path: Path, line: bytes) -> Entry:
    entry: Entry = json.loads(line)
    if (version := entry.pop(_VERSION_FIELD)) not in range(1, VERSION + 1):
        raise UsageError(f"{path} has format version {version}; this hbsm4 reads up to {VERSION}")
    del entry[_CHECK_FIELD]
    return entry


def _seconds(entry: Entry) -> int:
    return int(datetime.fromisoformat(entry["time"]).timestamp())


def _damaged(path: Path, number: int) -> DamagedLogError:
    return DamagedLogError(
        f"the log {path} is damaged at line {number}. It no longer says which indices are "
        "spent. If you know that by other means, move it away, and see 'hbsm4 key adopt --help'"
    )


def _sound_lines(path: Path, rows: Iterable[bytes]) -> Iterator[tuple[bytes, int]]:
    """Each line, and the offset at which its text ends. Leaves out a last one that is torn."""
    before, offset, number = b"", 0, 0
    for number, row in enumerate(rows, 1):
        line = row.removeprefix(codecs.BOM_UTF8).strip(_BLANKS)
        if _follows(path, before, line):
            yield line, offset + len(row.rstrip(_BLANKS))
            before = line
        elif line and (row.endswith(b"\n") or _holds_a_checksum(line)):
            raise _damaged(path, number)
        offset += len(row)
    if not before:
        raise _damaged(path, max(number, 1))


def _holds_a_checksum(fragment: bytes) -> bool:
    """A crash cuts a line short. One that goes on past its checksum was whole, and is damaged."""
    pattern = b"%b[0-9a-f]{%d}%b" % (_CHECK_START, _CHECK_DIGITS, re.escape(_CHECK_END))
    return re.search(pattern, fragment) is not None


def entries(path: Path) -> Iterator[Entry]:
    """Reads without the lock. Damage is raised after the entries that come before it."""
    with files.explained("read the log", path), path.open("rb") as file:
        for line, _ in _sound_lines(path, file):
            yield _entry(path, line)


def create(path: Path, first: Mapping[str, object]) -> None:
    """Unless it exists. A log appears with its first line, so an empty one is a damaged one."""
    with locks.locked_folder(path.parent):
        if not os.path.lexists(path):
            with contextlib.closing(files.replace_under_lock(path, files.OWNER_ONLY)) as new:
                new.commit(_new_line(path, b"", first) + b"\n")


class LogFile:
    """A log, through a descriptor that the caller has locked."""

    def __init__(self, path: Path, descriptor: int) -> None:
        self.path, self._descriptor = path, descriptor
        self._line, self._end = self._trusted_tail() or self._checked_whole()

    @property
    def last(self) -> Entry:
        return _entry(self.path, self._line)

    def _trusted_tail(self) -> tuple[bytes, int] | None:
        status = os.fstat(self._descriptor)
        tail = os.pread(self._descriptor, _TAIL_BYTES, max(status.st_size - _TAIL_BYTES, 0))
        # The first piece may be part of a line, but its checksum is all that the second needs.
        *lines, rest = tail.rsplit(b"\n", _TAIL_LINES)
        if rest or len(lines) < 2:
            return None
        if not all(_follows(self.path, *pair) for pair in pairwise(lines)):
            return None
        if status.st_mtime_ns != _seconds(_entry(self.path, lines[-1])) * 10**9:
            return None
        return lines[-1], status.st_size - 1

    def _checked_whole(self) -> tuple[bytes, int]:
        with open(self._descriptor, "rb", closefd=False) as file:
            return deque(_sound_lines(self.path, file), maxlen=1)[0]

    def append(self, fields: Mapping[str, object]) -> None:
        """Returns only when the entry is on the disk."""
        line = _new_line(self.path, self._line, fields)
        os.lseek(self._descriptor, self._end, os.SEEK_SET)
        if os.pread(self._descriptor, 2, self._end) != b"\n":  # a torn entry, or other line ends
            os.ftruncate(self._descriptor, self._end)
        files.write_all(self._descriptor, b"\n" + line + b"\n")
        files.sync(self._descriptor)
        self._line, self._end = line, self._end + 1 + len(line)
        with contextlib.suppress(OSError):  # which only costs the next signer a full check
            os.utime(self._descriptor, (_seconds(self.last),) * 2)

    def withdraw_failed_append(self) -> None:
        """Returns only when no part of it is on the disk."""
        os.ftruncate(self._descriptor, min(self._end + 1, os.fstat(self._descriptor).st_size))
        files.sync(self._descriptor)
