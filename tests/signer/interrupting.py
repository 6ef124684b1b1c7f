"""Kills a signer, or fills its disk, at each step that changes or locks a file."""

import errno
import fcntl
import itertools
import os
import shutil
import signal

from hbsm4.errors import Hbsm4Error
from tests.signer.support import in_child, logs

CALLS = ("open", "write", "fsync", "replace", "unlink", "posix_fallocate", "fchown", "fchmod")
STEPS = [(os, name) for name in (*CALLS, "mkdir", "ftruncate", "link", "utime", "close")]
STEPS.append((fcntl, "flock"))


def interrupt_at(number, interruption):
    """Makes the process's call number `number` that changes or locks a file go wrong."""
    counter = itertools.count()

    def wrapped(name, real):
        def call(*arguments, **options):
            if next(counter) == number:
                if name == "write":
                    real(arguments[0], arguments[1][: len(arguments[1]) // 2])
                interruption(name)
            return real(*arguments, **options)

        return call

    for module, name in STEPS:
        setattr(module, name, wrapped(name, getattr(module, name)))
    return counter


def kill(_):
    os.kill(os.getpid(), signal.SIGKILL)


def fill_disk(name):
    if name != "close":
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def steps_in(work):
    def count():
        counter = interrupt_at(-1, None)
        work()
        return next(counter)

    return in_child(count)


def interrupted(work, number, interruption):
    def attempt():
        interrupt_at(number, interruption)
        return work()

    return in_child(attempt)


def snapshot(folder):
    """The files of a key's folder, and the logs."""
    return {path: path.read_bytes() for path in (*folder.iterdir(), *logs().glob("*"))}


def restore(folder, files):
    shutil.rmtree(logs(), ignore_errors=True)
    for path in folder.iterdir():
        path.unlink()
    for path, data in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)


def at_every_step(folder, work, interruption):
    """Yields each outcome, with the files as that interruption left them."""
    before = snapshot(folder)
    restore(folder, before)
    for number in range(steps_in(work)):
        restore(folder, before)
        outcome = interrupted(work, number, interruption)
        if interruption is kill:
            assert outcome is None, number
        else:
            assert isinstance(outcome, Hbsm4Error) or not isinstance(outcome, Exception), outcome
        yield outcome
