"""The private key file: its bytes (docs/signer-formats.md), its lock, and how it advances."""

import contextlib
import fcntl
import hashlib
import os
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hbsm4 import variants
from hbsm4.errors import RunError, UsageError
from hbsm4.signer import files

MAGIC = b"HBSM4KEY"
VERSION = 1
MAX_BYTES = 1 << 20
_HEADER_BYTES = len(MAGIC) + 4
_CHECKSUM_BYTES = 32


@dataclass(frozen=True)
class TreeState:
    """The tree that a layer is using. Its root is trusted; cached nodes never are."""

    number: int  # among the trees of its layer
    root: bytes
    signature: bytes = b""  # by the layer above; empty at the top, and until it is first needed


@dataclass(frozen=True)
class KeyState:
    variant: variants.Variant
    seeds: bytes = field(repr=False)
    used: int  # also the next index
    trees: tuple[TreeState, ...]  # by layer, up to the top; a stateless key has the top alone

    @property
    def left(self) -> int:
        return self.variant.capacity - self.used


def _number(value: int) -> bytes:
    return value.to_bytes(8)


def encode(state: KeyState) -> bytes:
    fields = [state.variant.name.encode(), state.seeds, _number(state.used)]
    for tree in state.trees:
        fields += [_number(tree.number), tree.root, tree.signature]
    body = MAGIC + VERSION.to_bytes(4) + b"".join(len(f).to_bytes(4) + f for f in fields)
    return body + hashlib.sha256(body).digest()


def _split(data: bytes) -> Iterator[bytes]:
    while data:
        end = 4 + int.from_bytes(data[:4])
        if end > len(data):
            raise ValueError("a field is cut short")
        yield data[4:end]
        data = data[end:]


def _is_consistent(state: KeyState) -> bool:
    variant = state.variant
    if variant.stateless:
        sizes = [(len(tree.root), tree.number, tree.signature) for tree in state.trees]
        return (len(state.seeds), state.used, sizes) == (
            variant.seed_bytes,
            0,
            [(variant.n, 0, b"")],
        )
    if state.left < 0 or (len(state.seeds), len(state.trees)) != (
        variant.seed_bytes,
        variant.layers,
    ):
        return False
    number = max(state.used - 1, 0)
    for layer, tree in enumerate(state.trees):
        number >>= variant.levels[layer].height
        is_signed = state.used > 0 and layer + 1 < variant.layers
        size = variant.layer_bytes(layer + 1) if is_signed else 0
        if (tree.number, len(tree.root), len(tree.signature)) != (number, variant.n, size):
            return False
    return True


def _parse(body: bytes) -> KeyState:
    name, seeds, used, *rest = _split(body)
    trees = tuple(
        TreeState(int.from_bytes(number), root, signature)
        for number, root, signature in zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    )
    state = KeyState(variants.parse(name.decode()), seeds, int.from_bytes(used), trees)
    if not _is_consistent(state):
        raise ValueError("its state does not fit its parameters")
    return state


def decode(data: bytes, path: files.StrPath) -> KeyState:
    if not data.startswith(MAGIC):
        raise UsageError(f"{path} is not an hbsm4 private key, or it is damaged")
    body, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if hashlib.sha256(body).digest() != checksum:
        raise UsageError(f"{path} is damaged: its checksum is wrong. Never sign with an older copy")
    version = int.from_bytes(body[len(MAGIC) : _HEADER_BYTES])
    if version != VERSION:
        raise UsageError(f"{path} has format version {version}; this hbsm4 reads version {VERSION}")
    try:
        return _parse(body[_HEADER_BYTES:])
    except (ValueError, UsageError) as error:
        raise UsageError(f"{path} is not a usable key: {error}") from error


def read(path: Path) -> KeyState:
    """The state at this moment, without the lock: enough for a stateless key alone."""
    return decode(files.read_start(path, MAX_BYTES), path)


def is_key(path: Path) -> bool:
    try:
        return path.is_file() and files.read_start(path, len(MAGIC)).startswith(MAGIC)
    except (OSError, UsageError):
        return False


class LockedKey:
    """A key that no other signer can use until `close`.

    The lock is on the file itself, so every path to it meets the same lock. Advancing replaces
    the file: the new one is locked before it takes the name, and whoever waited on the old one
    starts again.
    """

    def __init__(self, path: Path, on_wait: Callable[[], None]) -> None:
        self._given = path
        self.path = files.resolved(path)
        if files.is_scratch(self.path):
            raise UsageError(f"{path} is a copy left by an interrupted signer, and must never sign")
        self._open = contextlib.ExitStack()
        try:
            with files.explained("open the key", path):
                self._descriptor = self._lock(on_wait)
                self._refuse_hard_links()
                with open(self._descriptor, "rb", closefd=False) as file:
                    self.state = decode(file.read(MAX_BYTES), path)
        except BaseException:
            self.close()
            raise

    def _lock(self, on_wait: Callable[[], None]) -> int:
        waited = False
        while True:
            if not stat.S_ISREG(os.stat(self.path).st_mode):
                raise UsageError(f"{self._given} is not a regular file, so it cannot keep state")
            descriptor = os.open(self.path, os.O_RDWR | os.O_NOFOLLOW)
            self._open.callback(os.close, descriptor)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if not waited:
                    on_wait()
                waited = True
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            if os.path.samestat(os.fstat(descriptor), os.stat(self.path)):
                return descriptor
            self._open.close()

    def _refuse_hard_links(self) -> None:
        links = os.fstat(self._descriptor).st_nlink
        if links > 1:
            raise UsageError(
                f"{self._given} has {links} hard links, and the others would keep the old state; "
                "remove them, and use symbolic links instead"
            )

    def advance(self, state: KeyState) -> None:
        """Returns only when the new state, and the folder entry that names it, are on the disk."""
        self._refuse_hard_links()
        with files.explained("store the state of", self._given, RunError):
            old = os.fstat(self._descriptor)
            if not os.path.samestat(old, os.stat(self.path)):
                raise RunError(f"{self._given} was replaced while it was signing")
            new = files.replace_under_lock(self.path, files.OWNER_ONLY)
            self._open.callback(new.close)
            fcntl.flock(new.descriptor, fcntl.LOCK_EX)
            files.copy_access(old, new.descriptor)
            new.commit(encode(state))
            if os.fstat(self._descriptor).st_nlink > 0:
                # It got a second name after the check. That name must not keep a spent index.
                os.ftruncate(self._descriptor, 0)
                files.sync(self._descriptor)
        self._descriptor, self.state = new.descriptor, state

    def close(self) -> None:
        self._open.close()
