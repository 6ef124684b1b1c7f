"""A message of any size, read in pieces of a fixed size."""

import contextlib
import io
import mmap
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from hbsm4.errors import RunError
from hbsm4.signer import files

# Bytes are the message itself; a string is a file's name.
Source = bytes | bytearray | memoryview | files.StrPath

_PIECE_BYTES = 1 << 18
_LEAST_MAPPED_BYTES = 1 << 24


class Message:
    def __init__(self, source: Source) -> None:
        self._file: IO[bytes]
        self._also_reads: Callable[[bytes], None] | None = None
        self.path = Path(source) if isinstance(source, str | os.PathLike) else None
        with files.explained("read", self.path):
            if not isinstance(source, str | os.PathLike):
                self._file = io.BytesIO(
                    source if isinstance(source, bytes) else memoryview(source).tobytes()
                )
            elif self.path == files.STANDARD_INPUT:
                self._file = os.fdopen(os.dup(0), "rb")
            else:
                self._file = Path(source).open("rb")  # noqa: SIM115 (see close)
            self._start = self._file.tell() if self._file.seekable() else None

    def pieces(self) -> Iterator[bytes]:
        with files.explained("read", self.path):
            if self._start is not None:
                self._file.seek(self._start)
            while piece := self._file.read(_PIECE_BYTES):
                if self._also_reads:
                    self._also_reads(piece)
                yield piece

    @contextlib.contextmanager
    def also_read_by(self, reader: Callable[[bytes], None]) -> Iterator[None]:
        """Shows `reader` the very bytes that `pieces` gives meanwhile."""
        self._also_reads = reader
        try:
            yield
        finally:
            self._also_reads = None

    def _temporary_copy(self) -> IO[bytes]:
        with contextlib.ExitStack() as on_failure:
            with files.explained("keep a temporary copy of", self.path, RunError):
                copy = on_failure.enter_context(tempfile.TemporaryFile())
                copy.writelines(self.pieces())
                copy.flush()
            on_failure.pop_all()
        return copy

    def whole(self) -> bytes | memoryview:
        """A repeatable message in one piece.

        A large file is mapped, as a copy: reading the map of a file that shrinks ends the process.
        """
        if self.path is None or os.fstat(self._file.fileno()).st_size < _LEAST_MAPPED_BYTES:
            return b"".join(self.pieces())
        with self._temporary_copy() as copy, files.explained("read", self.path):
            if copy.tell() == 0:
                return b""
            mapped = mmap.mmap(copy.fileno(), 0, access=mmap.ACCESS_WRITE)
        return memoryview(mapped)

    def make_repeatable(self) -> None:
        """Copies a pipe to a temporary file, because signing reads the message more than once."""
        if self._start is None:
            copy = self._temporary_copy()
            self._file.close()
            self._file, self._start = copy, 0

    def close(self) -> None:
        self._file.close()


def read_whole(source: Source, what: str, limit: int) -> tuple[bytes, str]:
    """The bytes, cut a little past the limit, and what to call them in a message."""
    data = b""
    with contextlib.closing(Message(source)) as file:
        for piece in file.pieces():
            if len(data := data + piece) > limit:
                break
    if file.path is None:
        return data, what
    return data, "standard input" if file.path == files.STANDARD_INPUT else str(source)
