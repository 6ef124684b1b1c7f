"""File locks that end with their owner.

A lock belongs to an open file, which a forked child would share, and keep locked for as long as it
lives. So whatever may be locked is opened here, and a child lets go of it at once.
"""

import contextlib
import errno
import logging
import os
import stat
import threading
from collections.abc import Iterator
from pathlib import Path

_log = logging.getLogger(__package__)
_descriptors: set[int] = set()
_no_fork = threading.RLock()


def _let_go_in_child() -> None:
    for descriptor in _descriptors:
        # The number stays taken, since objects that the child inherited may yet close it.
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, descriptor, inheritable=False)
        os.close(nothing)
    _no_fork.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_no_fork.acquire, after_in_parent=_no_fork.release, after_in_child=_let_go_in_child
    )


def lock(descriptor: int, *, wait: bool = True) -> None:
    """Without `wait`, it raises BlockingIOError if another has the lock."""
    import fcntl  # which some systems lack, and verifying never needs

    fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))


def open_unshared(path: Path, flags: int, mode: int = 0) -> int:
    """A descriptor that no forked child keeps. It must go to `close`."""
    with _no_fork:
        descriptor = os.open(path, flags, mode)
        _descriptors.add(descriptor)
    return descriptor


def close(descriptor: int) -> None:
    with _no_fork:
        _descriptors.discard(descriptor)
        os.close(descriptor)


@contextlib.contextmanager
def locked(path: Path, flags: int = os.O_RDWR) -> Iterator[int]:
    """Opens and locks a file or folder. If it is replaced meanwhile, the new one is locked."""
    has_waited = False
    while True:
        if not flags & os.O_DIRECTORY and not stat.S_ISREG(os.stat(path).st_mode):
            raise OSError(errno.EINVAL, "it is not a regular file")
        descriptor = open_unshared(path, flags)
        try:
            try:
                lock(descriptor, wait=False)
            except BlockingIOError:
                if not has_waited:
                    _log.info("waiting for %s, which another signer has locked", path)
                has_waited = True
                lock(descriptor)
            if os.path.samestat(os.fstat(descriptor), os.stat(path)):
                yield descriptor
                return
        finally:
            close(descriptor)


def locked_folder(folder: Path) -> contextlib.AbstractContextManager[int]:
    return locked(folder, os.O_RDONLY | os.O_DIRECTORY)
