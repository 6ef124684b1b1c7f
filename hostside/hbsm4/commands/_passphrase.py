"""Where a command gets a key's passphrase: from a file, from the environment, or by asking."""

import codecs
import functools
import getpass
import os
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

import click

from hbsm4.commands._files import PATH
from hbsm4.errors import UsageError
from hbsm4.signer import files
from hbsm4.signer.custody.encryption import ENVIRONMENT_VARIABLE

passphrase_option = click.option(
    "--passphrase-file",
    type=PATH,
    metavar="FILE",
    help=f"It holds the passphrase, on one line. Otherwise {ENVIRONMENT_VARIABLE}, or a prompt.",
)

_MAX_FILE_BYTES = 1 << 16
_NO_SOURCE = f"the key needs a passphrase: give --passphrase-file, or set {ENVIRONMENT_VARIABLE}"


def _from_file(path: Path, is_new: bool) -> str:
    data = files.read_start(path, _MAX_FILE_BYTES)
    if len(data) > _MAX_FILE_BYTES:
        raise UsageError(f"{path} is too large to be a passphrase file")
    first_line, *others = data.splitlines() or [b""]
    if is_new and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise UsageError(f"{path} is in UTF-16; save the passphrase as UTF-8")
    # Keys were once made from the first line of any file, and those must still open.
    if is_new and any(line.strip() for line in others):
        raise UsageError(
            f"{path} has more than one line, and only the first would be the passphrase; "
            "write random bytes as one line of hex or base64"
        )
    return first_line.decode("utf-8-sig", "surrogateescape")


def _typed(prompt: str) -> str:
    if not (sys.stdin.isatty() or sys.stderr.isatty()):
        raise UsageError(_NO_SOURCE)
    try:
        with warnings.catch_warnings(action="error", category=getpass.GetPassWarning):
            return getpass.getpass(prompt)
    except (EOFError, getpass.GetPassWarning):  # the warning is that it would be echoed
        raise UsageError(_NO_SOURCE) from None


def _obtain(file: Path | None, is_new: bool) -> str:
    if file is not None:
        return _from_file(file, is_new)
    if ENVIRONMENT_VARIABLE in os.environ:
        return os.environ[ENVIRONMENT_VARIABLE]
    passphrase = _typed("New passphrase: " if is_new else "Passphrase: ")
    if is_new and _typed("The same again: ") != passphrase:
        raise UsageError("the two passphrases differ")
    return passphrase


def when_needed(file: Path | None, *, is_new: bool = False) -> Callable[[], str]:
    return functools.partial(_obtain, file, is_new)
