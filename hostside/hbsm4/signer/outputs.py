"""Where a signature, and a file with its counter appended, may and do go."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from hbsm4.errors import UsageError
from hbsm4.signer import cache, files, precious, stateful
from hbsm4.signer.containers import identify, pasted, publickey
from hbsm4.signer.custody.keyfile import KeyState

_PUBLIC_LABELS = ("PUBLIC KEY", "CERTIFICATE")


def check_output(output: Path, protected: dict[str, Path | None]) -> None:
    """Refuses to write over one of the files named. files.Output guards all private keys."""
    for what, path in protected.items():
        if path and files.same_file(output, path) and not output.is_char_device():
            raise UsageError(f"will not write to {output}: it is {what}")


def _replaced_content(output: Path, limit: int) -> bytes:
    """The start of what writing here would destroy."""
    if not os.path.isfile(output) or files.descriptor_named(output) is not None:
        return b""
    return files.read_start(output, limit)


def _is_public_key(path: Path) -> bool:
    data = _replaced_content(path, publickey.MAX_BYTES)
    text = pasted.as_text(data)
    # An SLH-DSA key in wire format shows nothing but its length.
    readings = pasted.byte_strings(text or "") + [data] * (not data.isascii())
    if (data and path.suffix == ".pub") or any(map(identify.needs_params, readings)):
        return True
    if any(label.endswith(_PUBLIC_LABELS) for label, _ in pasted.pem_blocks(text or "")):
        return True
    try:
        return bool(publickey.candidates(data, str(path), None, None))
    except UsageError:
        return False


def refuse_public_key(output: Path) -> None:
    precious.refuse_as_output(output)  # which has the better name for a private key
    if _is_public_key(output):
        raise UsageError(f"will not write to {output}: it is a public key")


def _is_signature_of(state: KeyState, data: bytes) -> bool:
    if state.variant.stateless:  # without its message, only the length tells
        return len(data) == state.variant.signature_bytes
    return stateful.is_signature_of(state, data)


class Outputs:
    """Opened before a one-time key is spent, so that a wrong path costs nothing."""

    def __init__(self, key: Path, state: KeyState, message: Path | None) -> None:
        key, layers = files.resolved(key), state.variant.layers
        self._state, self._message = state, message
        self._protected = {
            "the key": key,
            "the file to be signed": message,
            "the public key": key.with_suffix(".pub"),
            "the key's scratch file": files.scratch_of(key),
            **{f"node cache {layer}": cache.path_of(key, layer) for layer in range(layers)},
        }
        self._open = contextlib.ExitStack()
        self._signature: files.Output | None = None
        self._appended: files.Output | None = None

    def _open_one(self, path: Path, size: int = 0) -> files.Output:
        check_output(path, self._protected)
        self._protected["the other output"] = path
        refuse_public_key(path)
        return self._open.enter_context(contextlib.closing(files.Output(path, size)))

    def _refuse_swapped(self, output: Path) -> None:
        size = self._state.variant.signature_bytes
        replaced = _replaced_content(output, size)
        if (
            replaced
            and self._message
            and _is_signature_of(self._state, _replaced_content(self._message, size))
            and not _is_signature_of(self._state, replaced)
        ):
            raise UsageError(
                f"{self._message} is a signature by this key, and {output} is not: are the two "
                f"swapped? If not, remove {output} first"
            )

    def open(
        self, signature: files.StrPath | None, size: int, appended: files.StrPath | None
    ) -> None:
        if signature is not None:
            self._signature = self._open_one(Path(signature), size)
            self._refuse_swapped(Path(signature))
        if appended is not None:
            self._appended = self._open_one(Path(appended))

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
