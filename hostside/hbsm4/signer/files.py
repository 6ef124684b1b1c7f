"""Files that are written whole or not at all, and that survive a power cut once written."""

import contextlib
import errno
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from hbsm4.errors import Hbsm4Error, RunError, UsageError
from hbsm4.signer import locks
from hbsm4.support import outputs

OWNER_ONLY = 0o600
OWNER_ONLY_FOLDER = 0o700
ORDINARY = 0o666
STANDARD_INPUT = Path("/dev/stdin")
STANDARD_OUTPUT = Path("/dev/stdout")
STANDARD_ERROR = Path("/dev/stderr")
_TEMPORARY = re.compile(r"\.hbsm4-[0-9a-f]+\.tmp")
_MOST_LINKS = 40
_OWN_DESCRIPTORS = "/proc/self/fd"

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
        import fcntl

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


class NewFile:
    """A file that replaces nothing. Its secret is never under another name, for a crash to leave.

    Where the file system allows, it has no name at all until it is whole.
    """

    def __init__(self, path: Path, mode: int) -> None:
        self._path, self._is_named, self._is_whole = path, False, False
        try:
            os.stat(_OWN_DESCRIPTORS)
            self.descriptor = os.open(path.parent, os.O_WRONLY | os.O_TMPFILE, mode)
        except (AttributeError, OSError):
            self.descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
            self._is_named = True

    def commit(self, data: bytes) -> None:
        write_all(self.descriptor, data)
        sync(self.descriptor)
        if not self._is_named:
            # Only with a folder's descriptor does Python ask the system to follow the link.
            os.link(f"{_OWN_DESCRIPTORS}/{self.descriptor}", self._path, src_dir_fd=self.descriptor)
            self._is_named = True
        sync_folder(self._path.parent)
        self._is_whole = True

    def close(self) -> None:
        if self._is_named and not self._is_whole:
            with contextlib.suppress(OSError):
                os.unlink(self._path)
        os.close(self.descriptor)


def create(path: Path, data: bytes, mode: int) -> None:
    """Writes a new file durably. Fails if anything has that name, even a dangling link."""
    with contextlib.closing(NewFile(path, mode)) as file:
        file.commit(data)


def reserve(descriptor: int, size: int) -> None:
    """Shows a full disk early, where the system can."""
    if size and sys.platform == "linux":
        try:
            os.posix_fallocate(descriptor, 0, size)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise


def make_private_folder(folder: Path) -> None:
    """With any missing parents, and durably."""
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(OWNER_ONLY_FOLDER, exist_ok=True)
        sync_folder(folder.parent)


def remove_abandoned(folder: Path, is_meant: Callable[[Path], object]) -> None:
    """A writer locks its temporary file, so one without a lock is that of a writer who died."""
    names: list[str] = []
    with contextlib.suppress(OSError):
        names = os.listdir(folder)
    for name in names:
        with contextlib.suppress(OSError), contextlib.ExitStack() as opened:
            if not name.startswith(".") or not is_meant(folder / name):
                continue
            flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
            descriptor = locks.open_unshared(folder / name, flags)
            opened.callback(locks.close, descriptor)
            locks.lock(descriptor, wait=False)
            os.unlink(folder / name)


class Replacement:
    """The next content of a file, in a scratch file beside it until `commit`."""

    def __init__(self, target: Path, mode: int, scratch: Path) -> None:
        self._target, self._scratch = target, scratch
        self._committed = False
        self.descriptor = locks.open_unshared(scratch, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)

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
        locks.close(self.descriptor)


def _replace_without_lock(target: Path) -> Replacement:
    remove_abandoned(target.parent, lambda path: _TEMPORARY.fullmatch(path.name))
    while True:
        new = Replacement(target, ORDINARY, target.with_name(f".hbsm4-{os.urandom(8).hex()}.tmp"))
        with contextlib.suppress(OSError):  # where nobody can lock it, nobody removes it
            locks.lock(new.descriptor)
        if os.fstat(new.descriptor).st_nlink > 0:
            return new
        new.close()  # another writer took it for abandoned, just before the lock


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


def descriptor_named(path: Path) -> int | None:
    """The open file that /dev/stdout, /dev/fd/3 or a link to one of them stands for."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and resolved(path.parent) == resolved(Path("/dev/fd")):
            return int(path.name)
        if not os.path.islink(path):
            break
        path = path.parent / path.readlink()
    return None


def _duplicate_for_writing(descriptor: int) -> int:
    """Opening its name again would lose the position, and so undo the shell's >>."""
    import fcntl  # which some systems lack, and verifying never needs

    is_open = os.path.lexists(f"/dev/fd/{descriptor}")
    if not is_open or fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
        raise OSError(errno.EBADF, "it is not open for writing")
    return os.dup(descriptor)


class Output:
    """Where a result goes: a file, which is replaced whole, or a pipe, device or open descriptor.

    Opening it early shows a wrong path or a full disk before anything has been spent. It is never
    a private key.
    """

    def __init__(self, path: Path, size: int = 0) -> None:
        self._path = path
        self._file: Replacement | None = None
        with explained("write", path):
            outputs.check(path, None, force=True)
            if (descriptor := descriptor_named(path)) is not None:
                self._descriptor = _duplicate_for_writing(descriptor)
            elif _is_special(path):
                self._descriptor = os.open(path, os.O_WRONLY)
            else:
                self._file = _replace_without_lock(resolved(path))
        if self._file:
            with contextlib.ExitStack() as on_failure, explained("write", path, RunError):
                on_failure.callback(self.close)
                reserve(self._file.descriptor, size)
                on_failure.pop_all()

    def write(self, data: bytes) -> None:
        with explained("write", self._path, RunError):
            write_all(self._file.descriptor if self._file else self._descriptor, data)

    def commit(self, data: bytes = b"") -> None:
        self.write(data)
        if self._file:
            with explained("write", self._path, RunError):
                outputs.check(self._path, None, force=True)  # hours may have passed
                self._file.commit(b"")

    def close(self) -> None:
        if self._file:
            self._file.close()
        else:
            os.close(self._descriptor)


def write_output(path: Path, data: bytes) -> None:
    with contextlib.closing(Output(path, len(data))) as output:
        output.commit(data)


def write_secret(path: Path, data: bytes) -> None:
    """In place of whatever file the caller has agreed to replace."""
    with explained("write", path):
        if descriptor_named(path) is not None or _is_special(path):
            return write_output(path, data)
        resolved(path).unlink(missing_ok=True)
        return create(resolved(path), data, OWNER_ONLY)
