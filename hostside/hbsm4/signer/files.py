"""Files that are written whole or not at all, and that survive a power cut once written."""

import contextlib
import errno
import fcntl
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from hbsm4.errors import Hbsm4Error, RunError, UsageError

OWNER_ONLY = 0o600
ORDINARY = 0o666
STANDARD_INPUT = Path("/dev/stdin")
STANDARD_OUTPUT = Path("/dev/stdout")

StrPath = str | os.PathLike[str]


@contextlib.contextmanager
def explained(doing: str, path: object, kind: type[Hbsm4Error] = UsageError) -> Iterator[None]:
    """Turns an OSError into one line that names the user's file, not a scratch file."""
    try:
        yield
    except OSError as error:
        raise kind(f"cannot {doing} {path}: {error.strerror or error}") from error


def resolved(path: Path) -> Path:
    """Follows symbolic links. Unlike Path.resolve, it leaves a loop for open() to report."""
    return Path(os.path.realpath(path))


def same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return resolved(one) == resolved(other)


def read_start(path: Path, limit: int) -> bytes:
    """Up to one byte more than `limit`, so that the caller can tell that a file is too long."""
    with explained("read", path), path.open("rb") as file:
        return file.read(limit + 1)


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # whose fsync stops at the drive's cache
        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        sync(descriptor)
    finally:
        os.close(descriptor)


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def copy_access(model: os.stat_result, descriptor: int) -> None:
    """Signing as root must not take a key from its owner. Other users may lack the right."""
    with contextlib.suppress(PermissionError):
        os.fchown(descriptor, model.st_uid, -1)
    with contextlib.suppress(PermissionError):
        os.fchown(descriptor, -1, model.st_gid)
        os.fchmod(descriptor, stat.S_IMODE(model.st_mode))


def create(path: Path, data: bytes, mode: int) -> None:
    """Writes a new file durably. Fails if anything has that name, even a dangling link."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        write_all(descriptor, data)
        sync(descriptor)
        sync_folder(path.parent)
    except BaseException:
        path.unlink()
        raise
    finally:
        os.close(descriptor)


class Replacement:
    """The next content of a file, in a scratch file beside it until `commit`."""

    def __init__(self, target: Path, mode: int = ORDINARY, scratch: Path | None = None) -> None:
        self._target = target
        self._scratch = scratch or target.with_name(f".hbsm4-{os.urandom(8).hex()}.tmp")
        self._committed = False
        self.descriptor = os.open(self._scratch, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)

    def commit(self, data: bytes) -> None:
        write_all(self.descriptor, data)
        sync(self.descriptor)
        os.replace(self._scratch, self._target)
        self._committed = True
        sync_folder(self._target.parent)

    def close(self) -> None:
        if not self._committed:
            with contextlib.suppress(OSError):
                os.unlink(self._scratch)
        os.close(self.descriptor)


def scratch_of(target: Path) -> Path:
    return target.with_name(f".{target.name}.new")


def is_scratch(path: Path) -> bool:
    return path.name.startswith(".") and path.suffix == ".new"


def replace_under_lock(target: Path, mode: int) -> Replacement:
    """A replacement that reuses one scratch name, so that killed writers leave no pile behind."""
    scratch = scratch_of(target)
    scratch.unlink(missing_ok=True)
    return Replacement(target, mode, scratch)


def _is_special(path: Path) -> bool:
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False


class Output:
    """Where a result goes: a file, which is replaced whole, or a pipe or device.

    Opening it early shows a wrong path or a full disk before anything has been spent.
    """

    def __init__(self, path: Path, size: int = 0) -> None:
        self._path = path
        self._file: Replacement | None = None
        with explained("write", path):
            if path == STANDARD_OUTPUT:
                self._descriptor = os.dup(1)
            elif _is_special(path):
                self._descriptor = os.open(path, os.O_WRONLY)
            else:
                self._file = Replacement(resolved(path))
        if self._file and size and sys.platform == "linux":
            try:
                os.posix_fallocate(self._file.descriptor, 0, size)
            except OSError as error:
                if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                    self._file.close()
                    raise RunError(f"cannot write {path}: {error.strerror}") from error

    def write(self, data: bytes) -> None:
        with explained("write", self._path, RunError):
            write_all(self._file.descriptor if self._file else self._descriptor, data)

    def commit(self, data: bytes = b"") -> None:
        self.write(data)
        if self._file:
            with explained("write", self._path, RunError):
                self._file.commit(b"")

    def close(self) -> None:
        if self._file:
            self._file.close()
        else:
            os.close(self._descriptor)


def write_output(path: Path, data: bytes) -> None:
    with contextlib.closing(Output(path, len(data))) as output:
        output.commit(data)
