"""A key's secret seeds under a passphrase: Argon2id (RFC 9106), ChaCha20-Poly1305 (RFC 8439)."""

import os
import struct
import unicodedata
from collections.abc import Callable
from dataclasses import astuple, dataclass, field

from hbsm4.errors import RunError, UsageError

ENVIRONMENT_VARIABLE = "HBSM4_PASSPHRASE"

# A function is called once, and only if the passphrase is needed. None reads the environment.
Passphrase = str | Callable[[], str] | None

# RFC 9106 section 4, the second recommended option.
_MEMORY_KIB, _PASSES, _LANES = 1 << 16, 3, 4
# A file that asks for more than this would hold the machine for minutes.
_MOST_MEMORY_KIB, _MOST_PASSES, _MOST_LANES = 1 << 21, 16, 16
_SUITE = 1
_KEY_BYTES, _SALT_BYTES, _NONCE_BYTES, TAG_BYTES = 32, 16, 12, 16
_PROTECTION = struct.Struct(f">4I{_SALT_BYTES}s{_NONCE_BYTES}s")


@dataclass(frozen=True)
class Derivation:
    """How a passphrase becomes a cipher key."""

    memory_kib: int
    passes: int
    lanes: int
    salt: bytes

    def derive(self, passphrase: Callable[[], bytes]) -> bytes:
        from cryptography.exceptions import UnsupportedAlgorithm  # slow to import

        try:
            from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

            costs = {"iterations": self.passes, "lanes": self.lanes, "memory_cost": self.memory_kib}
            function = Argon2id(salt=self.salt, length=_KEY_BYTES, ad=None, secret=None, **costs)
            return function.derive(passphrase())
        except (ImportError, UnsupportedAlgorithm):
            raise RunError(
                "this Python's cryptography package has no Argon2id, which needs OpenSSL 3.2; "
                "the wheel from PyPI has it"
            ) from None


@dataclass(frozen=True)
class Protection:
    """What a key file says of its encryption."""

    derivation: Derivation
    nonce: bytes

    def encode(self) -> bytes:
        return _PROTECTION.pack(_SUITE, *astuple(self.derivation), self.nonce)

    @classmethod
    def decode(cls, data: bytes) -> "Protection":
        if len(data) != _PROTECTION.size or int.from_bytes(data[:4]) != _SUITE:
            raise ValueError("its encryption is of an unknown kind")
        _, memory_kib, passes, lanes, salt, nonce = _PROTECTION.unpack(data)
        if not (
            1 <= lanes <= _MOST_LANES
            and 1 <= passes <= _MOST_PASSES
            and 8 * lanes <= memory_kib <= _MOST_MEMORY_KIB
        ):
            raise ValueError("its Argon2id costs are out of range")
        return cls(Derivation(memory_kib, passes, lanes, salt), nonce)


@dataclass(frozen=True)
class Cipher:
    derivation: Derivation
    key: bytes = field(repr=False)

    def fresh_protection(self) -> Protection:
        return Protection(self.derivation, os.urandom(_NONCE_BYTES))

    def encrypt(self, nonce: bytes, secret: bytes, associated: bytes) -> bytes:
        from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305  # slow to import

        return ChaCha20Poly1305(self.key).encrypt(nonce, secret, associated)

    def decrypt(self, nonce: bytes, encrypted: bytes, associated: bytes) -> bytes | None:
        """None if the passphrase is wrong, or anything has been altered."""
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

        try:
            return ChaCha20Poly1305(self.key).decrypt(nonce, encrypted, associated)
        except InvalidTag:
            return None


class Keyring:
    """Asks for the passphrase once, and derives each cipher key once."""

    def __init__(self, passphrase: Passphrase) -> None:
        self._passphrase = passphrase
        self._ciphers: dict[Derivation, Cipher] = {}

    def _passphrase_bytes(self) -> bytes:
        if callable(self._passphrase):
            self._passphrase = self._passphrase()
        if self._passphrase is None:
            self._passphrase = os.environ.get(ENVIRONMENT_VARIABLE)
        if self._passphrase is None:
            raise UsageError(f"the key needs a passphrase: pass one, or set {ENVIRONMENT_VARIABLE}")
        if not self._passphrase:
            raise UsageError("the passphrase is empty")
        # Keyboards and systems spell an accented letter in different ways.
        return unicodedata.normalize("NFC", self._passphrase).encode(errors="surrogateescape")

    def cipher(self, derivation: Derivation) -> Cipher:
        if derivation not in self._ciphers:
            key = derivation.derive(self._passphrase_bytes)
            self._ciphers[derivation] = Cipher(derivation, key)
        return self._ciphers[derivation]

    def new_cipher(self) -> Cipher:
        return self.cipher(Derivation(_MEMORY_KIB, _PASSES, _LANES, os.urandom(_SALT_BYTES)))
