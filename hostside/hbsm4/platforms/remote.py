"""Calls a scheme's functions on the target, through mupq/server.c."""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum

from hbsm4.build import DoesNotFitError
from hbsm4.errors import RunError
from hbsm4.platforms.link import Link

GUARD = bytes(range(0xA0, 0xC0))
UNWRITTEN = b"\x5a"
TRANSFER_SECONDS = 10.0
CHUNK_BYTES = 2048
ARGUMENTS = 8
ALIGNMENT = 8


class _Command(IntEnum):
    DESCRIBE = 0
    ALLOCATE = 1
    WRITE = 2
    READ = 3
    CALL = 4


class Function(IntEnum):
    """As in mupq/scheme.h."""

    KEYPAIR = 0
    SIGN = 1
    OPEN = 2
    SIGNATURE = 3
    VERIFY = 4
    SET_INDEX = 5
    ENCAPS = 6
    DECAPS = 7
    PREPARE_ENCODING = 8
    ENCODE = 9


class WrongResultError(RunError):
    """The scheme ran, but did not do what it must."""


@dataclass(frozen=True)
class Sizes:
    public_key: int
    secret_key: int
    output: int  # a signature or a ciphertext
    shared_secret: int
    has_chain_kernel: int


@dataclass(frozen=True)
class Buffer:
    name: str
    address: int
    size: int


@dataclass(frozen=True)
class Call:
    cycles: int
    stack: int
    result: int
    hashing_cycles: int
    hash_calls: int
    counting_cycles: int  # what counting the hashing added to the cycles


class Remote:
    """Buffers in the target's RAM, and calls on them. deadline gives each function's seconds."""

    def __init__(
        self,
        link: Link,
        deadline: Callable[[Function], float],
        *,
        check_guards: bool = False,
        mask_interrupts: bool = False,
        input_flash: range | None = None,
    ) -> None:
        self.board = link.board
        self._link = link
        self._deadline = deadline
        self._check_guards = check_guards
        self._mask_interrupts = mask_interrupts
        self._start = self._top = self._end = 0  # of the RAM that buffers are stacked in
        self.has_input_flash = input_flash is not None
        self._free_flash = input_flash
        self.sizes = Sizes(*struct.unpack("<5I", self._ask(_Command.DESCRIBE)))

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Frees the buffers that were placed inside it."""
        top, free_flash = self._top, self._free_flash
        try:
            yield
        finally:
            self._top, self._free_flash = max(top, self._start), free_flash

    def place(self, name: str, content: bytes | int, misalignment: int = 0) -> Buffer:
        """A buffer between guards, that holds these bytes or has room for so many."""
        size = content if isinstance(content, int) else len(content)
        block = self._allocate(len(GUARD) + misalignment + size + len(GUARD))
        buffer = Buffer(name, block + len(GUARD) + misalignment, size)
        if self._check_guards:
            data = UNWRITTEN * content if isinstance(content, int) else content
            self.write(buffer, GUARD + data + GUARD, -len(GUARD))
        elif isinstance(content, bytes):
            self.write(buffer, content)
        return buffer

    def place_input(self, name: str, content: bytes) -> Buffer:
        """What a boot loader would read from flash. It lies there if the platform can do that."""
        if (free := self._free_flash) is None:
            return self.place(name, content)
        if len(content) > len(free):
            raise DoesNotFitError(f"does not fit: no flash left for {len(content)} bytes")
        buffer = Buffer(name, free.start, len(content))
        self._free_flash = free[len(content) + -len(content) % ALIGNMENT :]
        self.write(buffer, content)
        return buffer

    def write(self, buffer: Buffer, data: bytes, offset: int = 0) -> None:
        for start in range(0, len(data), CHUNK_BYTES):
            chunk = data[start : start + CHUNK_BYTES]
            self._ask(_Command.WRITE, buffer.address + offset + start, len(chunk), data=chunk)

    def read(self, buffer: Buffer, length: int | None = None, offset: int = 0) -> bytes:
        length = buffer.size if length is None else length
        return b"".join(
            self._ask(
                _Command.READ, buffer.address + offset + start, min(CHUNK_BYTES, length - start)
            )
            for start in range(0, length, CHUNK_BYTES)
        )

    def read_length(self, buffer: Buffer) -> int:
        """The value of a size_t."""
        return int.from_bytes(self.read(buffer), "little")

    def call(self, function: Function, *arguments: Buffer | int, random: bytes = b"") -> Call:
        """Calls a function, for which randombytes() hands out the given bytes."""
        words = [each.address if isinstance(each, Buffer) else each for each in arguments]
        words += [0] * (ARGUMENTS - len(words))
        with self.scope():
            pool = self.place("the random bytes", random).address if random else 0
            answer = self._ask(
                _Command.CALL,
                *(function, self._mask_interrupts, pool, len(random), *words),
                timeout=self._deadline(function),
            )
        if self._check_guards:
            for buffer in arguments:
                if isinstance(buffer, Buffer):
                    self._verify_guards(function, buffer)
        return Call(*struct.unpack("<QIi3Q", answer))

    def succeed(self, function: Function, *arguments: Buffer | int, random: bytes = b"") -> Call:
        """A call that must return 0."""
        call = self.call(function, *arguments, random=random)
        if call.result != 0:
            raise WrongResultError(f"{function.name.lower()} returned {call.result} on valid input")
        return call

    def _verify_guards(self, function: Function, buffer: Buffer) -> None:
        for side, offset in (("before", -len(GUARD)), ("past the end of", buffer.size)):
            if self.read(buffer, len(GUARD), offset) != GUARD:
                raise WrongResultError(f"{function.name.lower()} wrote {side} {buffer.name}")

    def _allocate(self, size: int) -> int:
        size += -size % ALIGNMENT
        while (lacking := self._top + size - self._end) > 0:
            (address,) = struct.unpack("<I", self._ask(_Command.ALLOCATE, 0, lacking))
            if not address:
                raise DoesNotFitError(f"does not fit: no RAM left for a buffer of {size} bytes")
            if address != self._end:  # the first block, or the scheme has called malloc() since
                self._start = self._top = address
            self._end = address + lacking
        self._top += size
        return self._top - size

    def _ask(
        self, command: _Command, *words: int, data: bytes = b"", timeout: float = TRANSFER_SECONDS
    ) -> bytes:
        request = struct.pack(f"<{1 + len(words)}I", command, *words) + data
        return self._link.request(request, timeout)
