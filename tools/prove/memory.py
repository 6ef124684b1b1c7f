"""The memory of a proof: the image, the arguments, and the live stack. All else is refused."""

from .words import ProofError, Word, constant, of_bits, unknown

STACK = range(0x20010000, 0x20012000)


class Memory:
    def __init__(self, image: bytes, *, is_strict: bool) -> None:
        self._image = image  # at address 0, and only read
        self._is_strict = is_strict  # whether the core faults on an unaligned access
        self._bytes: dict[int, tuple[Word, int]] = {}  # a word, and which of its bytes
        self._writable: dict[int, bool] = {}  # for each byte of the arguments
        self._stack_pointer = STACK.stop

    def place(self, address: int, words: list[Word], *, writable: bool) -> None:
        for offset in range(4 * len(words)):
            self._bytes[address + offset] = words[offset // 4], offset % 4
            self._writable[address + offset] = writable

    def move_stack(self, pointer: int) -> None:
        """An interrupt may overwrite whatever lies below the stack pointer."""
        if not STACK.start <= pointer <= STACK.stop:
            raise ProofError("the stack pointer leaves the stack")
        for address in range(self._stack_pointer, pointer):
            self._bytes.pop(address, None)
        self._stack_pointer = pointer

    def code(self, address: int) -> bytes:
        return self._image[address : address + 4]

    def _check(self, address: int, size: int, *, writes: bool) -> None:
        if self._is_strict and address % size:
            raise ProofError(f"{address:#x} is not aligned")
        for each in range(address, address + size):
            is_readable = each in self._writable or each < len(self._image)
            is_allowed = self._writable.get(each) if writes else is_readable
            if not (is_allowed or self._stack_pointer <= each < STACK.stop):
                raise ProofError(f"{each:#x} is neither an argument nor on its own stack")

    def load(self, address: int, size: int) -> Word:
        self._check(address, size, writes=False)
        if address < len(self._image):
            return constant(int.from_bytes(self._image[address : address + size], "little"))
        parts = [self._bytes.get(address + i) or (unknown(), 0) for i in range(size)]
        if parts == [(parts[0][0], i) for i in range(4)]:
            return parts[0][0]
        return of_bits([bit for word, i in parts for bit in word.bits[8 * i : 8 * i + 8]])

    def store(self, address: int, size: int, word: Word) -> None:
        self._check(address, size, writes=True)
        self._bytes.update({address + i: (word, i) for i in range(size)})
