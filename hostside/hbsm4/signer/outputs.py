"""Where a signature, and a file with its counter appended, may and do go."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from hbsm4.errors import UsageError
from hbsm4.signer import cache, files
from hbsm4.signer.containers import foreign, layouts
from hbsm4.support import outputs
from hbsm4.variants import Variant


def check(path: Path, kind: outputs.Kind | None, force: bool) -> None:
    """The rule of support/outputs.py, with the private keys that only the signer can tell."""
    outputs.check(path, None, force=True)
    if os.path.isfile(path) and foreign.is_private_key(files.read_start(path, foreign.MAX_BYTES)):
        raise UsageError(f"will not write to {path}: it is a private key")
    # What goes to an open descriptor replaces nothing.
    outputs.check(path, kind, force=force or files.descriptor_named(path) is not None)


class Outputs:
    """Opened before a one-time key is spent, so that a wrong path costs nothing."""

    def __init__(self, key: Path, variant: Variant, message: Path | None, force: bool) -> None:
        key = files.resolved(key)
        self._variant, self._force = variant, force
        self._in_use = {
            "the file to be signed": message,
            "the key's scratch file": files.scratch_of(key),
            **{f"node cache {layer}": cache.path_of(key, layer) for layer in range(variant.layers)},
        }
        self._open = contextlib.ExitStack()
        self._signature: files.Output | None = None
        self._appended: files.Output | None = None

    def _open_one(self, path: Path, kind: outputs.Kind | None, size: int = 0) -> files.Output:
        for what, other in self._in_use.items():
            if other and files.same_file(path, other) and not path.is_char_device():
                raise UsageError(f"will not write to {path}: it is {what}")
        self._in_use["the other output"] = path
        check(path, kind, self._force)
        return self._open.enter_context(contextlib.closing(files.Output(path, size)))

    def open(
        self, signature: files.StrPath | None, size: int, appended: files.StrPath | None
    ) -> None:
        kind = outputs.Kind("a signature", lambda old: bool(layouts.readings(old, self._variant)))
        if signature is not None:
            self._signature = self._open_one(Path(signature), kind, size)
        if appended is not None:
            self._appended = self._open_one(Path(appended), None)

    def copying(self, signed: Iterable[bytes]) -> Iterator[bytes]:
        """Passes on the signed bytes, so that those written are the very ones that are checked."""
        for piece in signed:
            if self._appended:
                self._appended.write(piece)
            yield piece

    def release(self, signature: bytes) -> None:
        if self._appended:
            self._appended.commit()
        if self._signature:
            self._signature.commit(signature)

    def close(self) -> None:
        self._open.close()
