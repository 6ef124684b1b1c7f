"""A key file that no other signer can use meanwhile, and how its state is replaced."""

import contextlib
import os
from pathlib import Path

from hbsm4.errors import RunError, UsageError
from hbsm4.signer import files, locks
from hbsm4.signer.custody import keyfile
from hbsm4.signer.custody.encryption import Keyring


class LockedKey:
    """The lock lasts until `close`.

    It is on the file itself, so every path to it meets the same lock. Storing replaces the file:
    the new one is locked before it takes the name, and whoever waited on the old one starts again.
    """

    def __init__(self, path: Path, keyring: Keyring) -> None:
        self.given = path
        self.path = files.resolved(path)
        if files.is_scratch(self.path):
            raise UsageError(f"{path} is a copy left by an interrupted signer, and must never sign")
        if not self.path.is_file() and path.exists():
            raise UsageError(f"{path} is not a regular file, so it cannot keep state")
        with contextlib.ExitStack() as opened, files.explained("open the key", path):
            self._descriptor = opened.enter_context(
                locks.locked(self.path, os.O_RDWR | os.O_NOFOLLOW)
            )
            self._refuse_hard_links()
            with open(self._descriptor, "rb", closefd=False) as file:
                self.state = keyfile.decode(file.read(keyfile.MAX_BYTES), path, keyring)
            self._open = opened.pop_all()

    def _refuse_hard_links(self) -> None:
        links = os.fstat(self._descriptor).st_nlink
        if links > 1:
            raise UsageError(
                f"{self.given} has {links} hard links, and the others would keep the old state; "
                "remove them, and use symbolic links instead"
            )

    def store(self, state: keyfile.KeyState) -> None:
        """Returns only when the new state, and the folder entry that names it, are on the disk."""
        self._refuse_hard_links()
        with files.explained("store the state of", self.given, RunError):
            old = os.fstat(self._descriptor)
            if not os.path.samestat(old, os.stat(self.path)):
                raise RunError(f"{self.given} was replaced while it was in use")
            new = files.replace_under_lock(self.path, files.OWNER_ONLY)
            self._open.callback(new.close)
            locks.lock(new.descriptor)
            files.copy_access(old, new.descriptor)
            if self.state.encrypted and not state.encrypted:
                with contextlib.suppress(PermissionError):  # a file system without modes
                    os.fchmod(new.descriptor, files.OWNER_ONLY)
            new.commit(keyfile.encode(state))
            if os.fstat(self._descriptor).st_nlink > 0:
                # It got a second name after the check. That name must not keep a spent index.
                os.ftruncate(self._descriptor, 0)
                files.sync(self._descriptor)
        self._descriptor, self.state = new.descriptor, state

    def close(self) -> None:
        self._open.close()
