"""Files that no output may replace, since nothing could make them again."""

import os
from pathlib import Path

from hbsm4.errors import UsageError
from hbsm4.signer.containers import foreign

PRIVATE_KEY_MAGIC = b"HBSM4KEY"
_LOG_START = b'{"hbsm4_log":'
_BYTES_READ = 1 << 20


def content(path: Path) -> str | None:
    """What the file is, if it is precious."""
    if not os.path.isfile(path):
        return None
    try:
        with path.open("rb") as file:
            start = file.read(_BYTES_READ)
    except PermissionError:
        return "unreadable, and so could be a private key"
    if start.startswith(PRIVATE_KEY_MAGIC) or foreign.is_private_key(start):
        return "a private key"
    return "a key's log" if start.startswith(_LOG_START) else None


def refuse_as_output(path: Path) -> None:
    if found := content(path):
        raise UsageError(f"will not write to {path}: it is {found}")
