"""A private key's state, and its bytes in a file (docs/formats.md)."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hbsm4 import native, variants
from hbsm4.errors import UsageError
from hbsm4.native.pieces import Key
from hbsm4.native.stateful import TreeState
from hbsm4.signer import files
from hbsm4.signer.containers import unread
from hbsm4.signer.custody import encryption

MAGIC = b"HBSM4KEY"
VERSION = 3
MAX_BYTES = 1 << 20
_HEADER_BYTES = len(MAGIC) + 4
_LENGTH_BYTES = 4
_CHECKSUM_BYTES = 32
_WIDE_BYTES = 16  # a stateless key's range ends at 2^64
_WHOLE_KEY = -1


class Owner(NamedTuple):
    """Tells the files of a split key apart. Of two that claim an index, the greater owns it."""

    origin: int = 0  # the first index that the file was given
    generation: int = 0  # the splits between it and the file that keygen wrote

    @property
    def successor(self) -> "Owner":
        """The least that a file split from this one can be."""
        return Owner(self.origin, self.generation + 1)


FIRST_OWNER = Owner()


@dataclass(frozen=True)
class KeyState:
    """The file owns the indices from `used` up to, but not including, `end`."""

    variant: variants.Variant
    seeds: bytes = field(repr=False)  # of an encrypted key without `cipher`: zeros where secret
    used: int
    trees: tuple[TreeState, ...]  # by layer, up to the top; a stateless key has the top alone
    end: int = _WHOLE_KEY
    owner: Owner = FIRST_OWNER
    share: bytes = b""  # of a shared file: the name of its range in the database
    encrypted: bool = False
    cipher: encryption.Cipher | None = None

    def __post_init__(self) -> None:
        if self.end == _WHOLE_KEY:
            object.__setattr__(self, "end", self.variant.capacity)

    @property
    def left(self) -> int:
        return self.end - self.used

    @property
    def key(self) -> Key:
        return Key(native.load(), self.variant, self.seeds, self.trees[-1].root)

    @property
    def public_key(self) -> bytes:
        return self.key.public_key()

    def under(self, cipher: encryption.Cipher | None) -> "KeyState":
        return replace(self, encrypted=cipher is not None, cipher=cipher)


def _secret_bytes(variant: variants.Variant) -> int:
    """The seeds end with a public one: I, or PUB_SEED."""
    return variant.n if variant.is_lms else 2 * variant.n


def _has_sound_trees(state: KeyState) -> bool:
    variant, trees = state.variant, state.trees
    if len(trees) != (1 if variant.stateless else variant.layers):
        return False
    for layer, tree in enumerate(trees[:-1]):
        if tree.number >> variant.levels[layer + 1].height != trees[layer + 1].number:
            return False
        if len(tree.signature) not in (0, variant.layer_bytes(layer + 1)):
            return False
    top = trees[-1]
    return (top.number, top.signature) == (0, b"") and {len(t.root) for t in trees} == {variant.n}


def is_consistent(state: KeyState) -> bool:
    variant = state.variant
    return (
        len(state.seeds) == variant.seed_bytes
        and state.owner.origin <= state.used <= state.end <= variant.capacity
        and not (variant.stateless and state.used)
        and _has_sound_trees(state)
    )


def _joined(fields: Sequence[bytes]) -> bytes:
    return b"".join(len(each).to_bytes(_LENGTH_BYTES) + each for each in fields)


def tree_fields(trees: Sequence[TreeState]) -> list[bytes]:
    return [each for tree in trees for each in (tree.number.to_bytes(8), tree.root, tree.signature)]


def encode(state: KeyState) -> bytes:
    if state.encrypted and state.cipher is None:
        raise ValueError("a key that was read without its passphrase cannot be written")
    border = _secret_bytes(state.variant)
    secret, protection = state.seeds[:border], state.cipher and state.cipher.fresh_protection()
    numbers = [each.to_bytes(_WIDE_BYTES) for each in (state.used, state.end, *state.owner)]
    head = [state.variant.name.encode(), state.seeds[border:], *numbers]
    head += [protection.encode() if protection else b"", state.share]
    body = MAGIC + VERSION.to_bytes(4) + _joined([*head, *tree_fields(state.trees)])
    if state.cipher and protection:
        secret = state.cipher.encrypt(protection.nonce, secret, body)
    body += _joined([secret])
    return body + hashlib.sha256(body).digest()


def _fields(body: bytes) -> Iterator[bytes]:
    start = _HEADER_BYTES
    while start < len(body):
        end = start + _LENGTH_BYTES + int.from_bytes(body[start : start + _LENGTH_BYTES])
        if end > len(body):
            raise ValueError("a field is cut short")
        yield body[start + _LENGTH_BYTES : end]
        start = end


def trees_of(fields: Sequence[bytes]) -> tuple[TreeState, ...]:
    rows = zip(fields[::3], fields[1::3], fields[2::3], strict=True)
    return tuple(TreeState(int.from_bytes(number), root, signed) for number, root, signed in rows)


class _Encrypted(NamedTuple):
    protection: encryption.Protection
    secret: bytes
    associated: bytes


def _parse(body: bytes, version: int) -> tuple[KeyState, _Encrypted | None]:
    if version == 1:
        name, seeds, used, *trees = _fields(body)
        variant = variants.parse(name.decode())
        return KeyState(variant, seeds, int.from_bytes(used), trees_of(trees)), None
    name, public_seed, used, end, origin, generation, protection, *rest, secret = _fields(body)
    share, *trees = rest if version > 2 else [b"", *rest]
    encrypted = None
    if protection:
        public = body[: -_LENGTH_BYTES - len(secret)]
        encrypted = _Encrypted(encryption.Protection.decode(protection), secret, public)
        secret = bytes(len(secret) - encryption.TAG_BYTES)
    state = KeyState(
        variants.parse(name.decode()),
        secret + public_seed,
        int.from_bytes(used),
        trees_of(trees),
        int.from_bytes(end),
        Owner(int.from_bytes(origin), int.from_bytes(generation)),
        share,
        encrypted is not None,
    )
    return state, encrypted


def decode(data: bytes, path: files.StrPath, keyring: encryption.Keyring | None = None) -> KeyState:
    """Without a keyring, an encrypted key gives all but its secret seeds."""
    if not data.startswith(MAGIC):
        kind = unread.kind_of(data)
        raise UsageError(f"{path} is not an hbsm4 private key" + f": it is {kind}" * bool(kind))
    body, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if hashlib.sha256(body).digest() != checksum:
        raise UsageError(
            f"{path} is damaged: its checksum is wrong. "
            "An older copy must pass 'hbsm4 key recover' before it signs"
        )
    version = int.from_bytes(body[len(MAGIC) : _HEADER_BYTES])
    if not 1 <= version <= VERSION:
        raise UsageError(f"{path} has format version {version}; this hbsm4 reads up to {VERSION}")
    try:
        state, encrypted = _parse(body, version)
        if not is_consistent(state):
            raise ValueError("its state does not fit its parameters")
    except (ValueError, UsageError) as error:
        raise UsageError(f"{path} is not a usable key: {error}") from error
    if encrypted is None or keyring is None:
        return state
    cipher = keyring.cipher(encrypted.protection.derivation)
    secret = cipher.decrypt(encrypted.protection.nonce, encrypted.secret, encrypted.associated)
    if secret is None:
        raise UsageError(f"wrong passphrase for {path}, or the file has been altered")
    return replace(state, seeds=secret + state.seeds[len(secret) :], cipher=cipher)
