"""Builds and loads the library, and calls it on whole messages and keys in RAM."""

import ctypes
import hashlib
import itertools
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import Array, byref, c_size_t, c_uint64, create_string_buffer
from dataclasses import dataclass
from enum import IntEnum

from hbsm4.errors import RunError, UsageError
from hbsm4.native import stateless
from hbsm4.native.builder import Built, build
from hbsm4.native.structs import Save, Signed, Storage, params_of, policy_of
from hbsm4.variants import Variant


class Status(IntEnum):
    """hbs/status.h."""

    OK = 0
    BAD_SIGNATURE = -1
    PUBLIC_KEY_LENGTH = -2
    SET_NOT_ALLOWED = -3
    SIGNATURE_LENGTH = -4
    SIGNATURE_TYPE = -5
    INDEX_RANGE = -6
    NOT_BEGUN = -7
    UNSUPPORTED_SET = -8
    MODE = -9
    KEY_EXHAUSTED = -16
    KEY_MISMATCH = -17
    KEY_DAMAGED = -18
    CACHE_DAMAGED = -19
    RANDOM = -20
    STORAGE = -21


class LibraryError(RunError):
    def __init__(self, status: Status) -> None:
        super().__init__(f"the library refused: {status.name.lower().replace('_', ' ')}")
        self.status = status


@dataclass(frozen=True)
class Sparse:
    """A valid signature under a key that has one real leaf in each tree."""

    public_key: bytes
    signature: bytes
    chain_steps: int  # that verification walks


def _check(code: int) -> None:
    if code != Status.OK:
        raise LibraryError(Status(code))


def default_backend() -> str:
    return os.environ.get("HBSM4_BACKEND", "").strip().lower() or "auto"


class Library:
    def __init__(self, built: Built) -> None:
        self.built = built
        self.c = ctypes.CDLL(str(built.path))
        self.c.hbs_secret_key_bytes.restype = c_size_t
        self._selected = "portable"

    def room_for(self, structure: str) -> Array[c_uint64]:
        """Aligned memory for one of the structures in hostside/native/sizes.c."""
        size = c_size_t.in_dll(self.c, f"{structure}_size").value
        return (c_uint64 * -(-size // 8))()

    def backends(self) -> list[str]:
        """The back ends that this build holds, from the slowest; the processor may lack some."""
        self.c.hbs_x86_name.restype = ctypes.c_char_p
        names = itertools.takewhile(bool, map(self.c.hbs_x86_name, itertools.count()))
        return [name.decode() for name in names]

    def backend_for(self, variant: Variant) -> str:
        """The back end that computes this variant's chains now."""
        self.c.hbs_x86_name_for.restype = ctypes.c_char_p
        return str(self.c.hbs_x86_name_for(byref(params_of(variant))).decode())

    def can_run(self, backend: str) -> bool:
        return bool(self.c.hbs_x86_is_available(os.fsencode(backend)))

    def select(self, backend: str) -> None:
        """Chooses a back end, or "auto", for the whole process. No thread may be computing."""
        if backend not in (known := ["auto", *self.backends()]):
            raise UsageError(f"unknown back end {backend!r}; choose from {', '.join(known)}")
        if not self.can_run(backend):
            raise UsageError(f"this processor cannot run the back end {backend}")
        self._selected = backend if self.c.hbs_x86_select(backend.encode()) else "portable"
        if self._selected != backend:
            raise RunError(f"the back end {backend} disagrees with the portable code")

    @contextmanager
    def using(self, backend: str) -> Iterator[None]:
        before = self._selected
        try:
            self.select(backend)
            yield
        finally:
            self.select(before)

    def keypair(self, variant: Variant, seeds: bytes) -> tuple[bytes, bytearray]:
        """The keys that crypto_sign_keypair makes when randombytes gives `seeds`."""
        if len(seeds) != variant.seed_bytes:
            raise ValueError(f"{variant} needs {variant.seed_bytes} bytes of seeds")
        if variant.stateless:
            status, public, secret = stateless.keypair(self.c, variant, seeds)
            _check(status)
            return public, bytearray(secret)
        params = byref(params_of(variant))
        public_key = create_string_buffer(variant.public_key_bytes)
        secret_key = create_string_buffer(self.c.hbs_secret_key_bytes(params))
        _check(self.c.hbs_keygen(params, public_key, secret_key, seeds))
        return public_key.raw, bytearray(secret_key.raw)

    def sign(
        self,
        variant: Variant,
        secret_key: bytearray,
        message: bytes,
        *,
        index: int | None = None,
        hedge: bytes | None = None,
    ) -> bytes:
        """Signs, and advances the key in RAM only. Tests may force the `index`.

        A stateless key has no index. It takes n random bytes as `hedge`, or None for none.
        """
        if variant.stateless:
            status, signed = stateless.sign(self.c, variant, bytes(secret_key), message, hedge)
            _check(status)
            return signed
        params = params_of(variant)
        if len(secret_key) != self.c.hbs_secret_key_bytes(byref(params)):
            raise LibraryError(Status.KEY_MISMATCH)
        key = (ctypes.c_char * len(secret_key)).from_buffer(secret_key)
        if index is not None:
            self.c.hbs_key_write_index(byref(params), key, c_uint64(index))
        signer = self.room_for("hbs_signer")
        in_ram = Storage(Save(lambda *_: 0), None)
        signature = create_string_buffer(variant.signature_bytes)
        _check(self.c.hbs_signer_open(signer, byref(params), key, in_ram))
        _check(self.c.hbs_signer_sign(signer, signature, message, c_size_t(len(message))))
        return signature.raw

    def verify(
        self,
        variant: Variant,
        public_key: bytes,
        message: bytes,
        signature: bytes,
        *,
        bare_lms: bool = False,
    ) -> Status:
        policy = policy_of([variant], bare_lms=bare_lms)
        signed = Signed(public_key, len(public_key), signature, len(signature))
        return Status(
            self.c.hbs_verify(byref(policy), byref(signed), message, c_size_t(len(message)))
        )

    def sparse(
        self, variant: Variant, seed: bytes, message: bytes, *, index: int | None = None
    ) -> Sparse:
        """Signs under a key of its own. The seed gives the key, the siblings and the index."""
        stream = hashlib.shake_256(seed).digest(8 + variant.seed_bytes + variant.signature_bytes)
        if index is None:
            index = int.from_bytes(stream[:8]) % variant.capacity
        seeds, siblings = stream[8 : 8 + variant.seed_bytes], stream[8 + variant.seed_bytes :]
        public_key = create_string_buffer(variant.public_key_bytes)
        signature = create_string_buffer(siblings, len(siblings))
        steps = self.c.hbs_sign_sparse(
            byref(params_of(variant)),
            seeds,
            c_uint64(index),
            message,
            c_size_t(len(message)),
            public_key,
            signature,
        )
        return Sparse(public_key.raw, signature.raw, steps)


_loading = threading.Lock()
_loaded: dict[tuple[str, str], Library] = {}


def load(impl: str = "x86", cflags: str = "-O3") -> Library:
    """The library with the vector back end (`x86`) or without (`ref`), built if need be."""
    with _loading:
        if (impl, cflags) not in _loaded:
            library = Library(build(impl, cflags))
            if impl == "x86":
                library.select(default_backend())
            _loaded[impl, cflags] = library
        return _loaded[impl, cflags]
