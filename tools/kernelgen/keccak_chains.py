"""Whole Winternitz chains on the Keccak sponges.

Each chain kernel is `(value, prefix, from, to, constants)`. The value and the prefix, which is the
part of a step's input that no step changes, are in the state's own form. The step number is a byte
that wraps, and at least one step is made. Input that is known to be zero costs nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .builds import UNROLLED, Build
from .emitter import Listing
from .interleaving import split_lane
from .keccak_flow import STACK, Block, Word
from .keccak_kernel import Kernel, State
from .keccak_round import Finish

VALUE, PREFIX, STEP, END, CONSTANTS = range(5)  # the arguments
LMS_STEP_OFFSET = 22  # after I || q || i (RFC 8554, algorithm 1)
ADDRESS_BYTES = 32
HASH_ADDRESS_OFFSET = 27  # its low byte (RFC 8391, section 2.5)
KEY_AND_MASK_OFFSET = 31
SLH_HASH_ADDRESS_OFFSET = 31  # its low byte (FIPS 205, section 4.2)


@dataclass(frozen=True)
class Shape:
    halves: int
    rate: int  # in bytes
    n: int
    build: Build = UNROLLED

    @property
    def lane_bytes(self) -> int:
        return 4 * self.halves

    def words(self, length: int) -> int:
        """How many words the lanes that hold `length` bytes have."""
        return -(-length // self.lane_bytes) * self.halves


class Message:
    """A hash call's padded input, as words. What is never used is never computed."""

    def __init__(self, kernel: Kernel, block: Block, shape: Shape) -> None:
        self._kernel, self._block, self._shape = kernel, block, shape
        self.words: State = [None] * (2 * 25 * shape.halves)  # room for two blocks

    def add_prefix(self, start: int, end: int) -> None:
        """Those bytes of the prefix, rounded out to lanes."""
        base = self._kernel.argument(self._block, PREFIX).value
        first = start // self._shape.lane_bytes * self._shape.halves
        for index in range(first, self._shape.words(end)):
            self.words[index] = self._block.load(base, 4 * index)

    def add_value(self, offset: int, count: int = 1) -> None:
        self._add_digests(offset, self._kernel.argument(self._block, VALUE).value, count)

    def add_key(self, offset: int) -> None:
        self._add_digests(offset, STACK, 1)

    def add_step(self, offset: int) -> None:
        block = self._block
        block.fetch()
        step = self._kernel.argument(block, STEP)
        words = [step] if self._shape.halves == 1 else _split_byte(block, step.value)
        index, shift = self._place(offset)
        for half, word in enumerate(words):
            self._add(index + half, word, shift)

    def add_byte(self, offset: int, byte: int) -> None:
        index, shift = self._place(offset)
        for half, bits in enumerate(split_lane(byte, self._shape.halves)):
            self.words[index + half] = self._block.xor_byte(self.words[index + half], bits << shift)

    def pad(self, length: int) -> int:
        """SHAKE's suffix and padding (FIPS 202, section 6.2). Returns the number of blocks."""
        blocks = length // self._shape.rate + 1
        self.add_byte(length, 0x1F)
        self.add_byte(blocks * self._shape.rate - 1, 0x80)
        return blocks

    def _place(self, offset: int) -> tuple[int, int]:
        """The first word of a byte's lane, and the byte's position in each word of that lane."""
        lane, byte = divmod(offset, self._shape.lane_bytes)
        return lane * self._shape.halves, 8 * byte // self._shape.halves

    def _add(self, index: int, word: Word, left: int) -> None:
        self.words[index] = self._block.xor_shifted(self.words[index], word, left)

    def _add_digests(self, offset: int, base: int, count: int) -> None:
        index, shift = self._place(offset)
        for position in range(count * self._shape.n // 4):
            if position % 4 == 0:
                self._block.fetch()
            word = self._block.load(base, 4 * position)
            self._add(index + position, word, shift)
            if shift:
                self._add(index + position + self._shape.halves, word, shift - 32)


def _split_byte(block: Block, byte: int) -> list[Word]:
    """A byte's even and odd bits. Both are gathered at once, in the halves of one register."""
    both = block.compute("orr {d}, {0}, {0}, lsl #15", byte)
    for shift, mask in ((1, 0x55555555), (2, 0x33333333)):
        both = block.compute("and {d}, {0}, #{n:#x}", both, number=mask)
        both = block.compute("orr {d}, {0}, {0}, lsr #{n}", both, number=shift)
    return [Word(block.compute("ubfx {d}, {0}, #{n}, #4", both, number=at)) for at in (0, 16)]


Describe = Callable[[Message], int]  # fills in a message, and returns its number of blocks
Output = Callable[[Block], Callable[[int, Word], None]]


class Chain:
    """A kernel's hash calls. They repeat if one of them ends a step."""

    def __init__(
        self, shape: Shape, *, keeps_key: bool = False, constants: int = CONSTANTS
    ) -> None:
        self._shape = shape
        self._repeats = False
        self._kernel = Kernel(
            shape.build, shape.halves, constants, shape.n // 4 if keeps_key else 0
        )

    def hash(self, comment: str, describe: Describe, output: Output, *, ends_step: bool) -> None:
        state_words, rate_words = 25 * self._shape.halves, self._shape.rate // 4
        blocks = describe(Message(self._kernel, Block(), self._shape))

        def words(block: Block) -> Sequence[Word | None]:
            message = Message(self._kernel, block, self._shape)
            describe(message)
            return message.words

        def first(block: Block) -> State:
            count = state_words if blocks == 1 else rate_words
            return [*words(block)[:count], *[None] * (state_words - count)]

        def second(block: Block) -> Finish:
            more = words(block)[rate_words:]
            return lambda index, word: block.xor(word, more[index])

        self._kernel.first_round(comment, first)
        if blocks > 1:
            self._kernel.next_block(comment, second)
        self._repeats |= ends_step
        then = self._count_step if ends_step else None
        self._kernel.last_round(comment, self._shape.n // 4, output, then)

    def to_value(self, block: Block) -> Callable[[int, Word], None]:
        base = self._kernel.argument(block, VALUE).value
        return lambda index, word: block.store(word, base, 4 * index)

    def to_key(self, block: Block) -> Callable[[int, Word], None]:
        return lambda index, word: block.store(word, STACK, 4 * index)

    def mask_value(self, block: Block) -> Callable[[int, Word], None]:
        base = self._kernel.argument(block, VALUE).value

        def put(index: int, word: Word) -> None:
            block.store(block.xor(block.load(base, 4 * index), word), base, 4 * index)

        return put

    def write(self, listing: Listing, name: str, documentation: str) -> None:
        name = f"{name}_r{self._shape.rate}_n{self._shape.n}"
        self._kernel.write(listing, name, documentation, repeats=self._repeats)

    def _count_step(self, block: Block) -> None:
        block.fetch()
        step = block.compute("add {d}, {0}, #1", self._kernel.argument(block, STEP).value)
        step = block.compute("uxtb {d}, {0}", step)
        block.store(Word(step), STACK, self._kernel.argument_offset(STEP))
        block.effect("cmp {0}, {1}", step, self._kernel.argument(block, END).value)


def _write_one_call_chain(
    listing: Listing, shape: Shape, name: str, call: str, step_offset: int, value_offset: int
) -> None:
    def describe(message: Message) -> int:
        message.add_prefix(0, value_offset)
        message.add_step(step_offset)
        message.add_value(value_offset)
        return message.pad(value_offset + shape.n)

    chain = Chain(shape)
    chain.hash("Step", describe, chain.to_value, ends_step=True)
    chain.write(listing, name, f"A step is {call}.\nThe prefix ends before the value.")


def write_lms(listing: Listing, shape: Shape) -> None:
    call = "H(I || q || i || j || value)"
    _write_one_call_chain(listing, shape, "lms_chain", call, LMS_STEP_OFFSET, LMS_STEP_OFFSET + 1)


def write_simple(listing: Listing, shape: Shape) -> None:
    call, step_offset = "H(PUB_SEED || ADRS || value)", shape.n + HASH_ADDRESS_OFFSET
    _write_one_call_chain(
        listing, shape, "simple_chain", call, step_offset, shape.n + ADDRESS_BYTES
    )


def write_slh(listing: Listing, shape: Shape) -> None:
    """F and H of FIPS 205, section 11.1."""
    call, value_offset = "SHAKE256(PK.seed || ADRS || value)", shape.n + ADDRESS_BYTES
    step_offset = shape.n + SLH_HASH_ADDRESS_OFFSET
    _write_one_call_chain(listing, shape, "slh_chain", call, step_offset, value_offset)

    def describe(message: Message) -> int:
        message.add_prefix(0, value_offset)
        message.add_value(value_offset, count=2)
        return message.pad(value_offset + 2 * shape.n)

    node = Chain(shape, constants=2)
    node.hash("H", describe, node.to_value, ends_step=False)
    node.write(listing, "slh_node", "(children, prefix, rounds): their parent replaces the first.")


def write_robust(listing: Listing, shape: Shape) -> None:
    """RFC 8391, algorithm 2, with the four-byte function prefix of SP 800-208 where n is 24."""
    key_offset = 4 if shape.n == 24 else shape.n
    address_offset = key_offset + shape.n
    # A first block that ends before the hash address is absorbed by the caller, once.
    absorbed = (address_offset + HASH_ADDRESS_OFFSET) // shape.rate * shape.rate
    address_offset -= absorbed

    def prf(key_and_mask: int) -> Describe:
        def describe(message: Message) -> int:
            if absorbed:
                message.add_prefix(0, 25 * shape.lane_bytes)
            else:
                message.add_prefix(key_offset - 1, address_offset + ADDRESS_BYTES)
            message.add_step(address_offset + HASH_ADDRESS_OFFSET)
            message.add_byte(address_offset + KEY_AND_MASK_OFFSET, key_and_mask)
            return message.pad(address_offset + ADDRESS_BYTES)

        return describe

    def keyed_hash(message: Message) -> int:
        message.add_key(key_offset)
        message.add_value(key_offset + shape.n)
        return message.pad(key_offset + 2 * shape.n)

    chain = Chain(shape, keeps_key=True)
    chain.hash("Key", prf(0), chain.to_key, ends_step=False)
    chain.hash("Bitmask", prf(1), chain.mask_value, ends_step=False)
    chain.hash("F", keyed_hash, chain.to_value, ends_step=True)
    documentation = """A step is F(PRF(PUB_SEED, ADRS), value ^ PRF(PUB_SEED, ADRS')).
The prefix is the state once it has absorbed the PRF's input, before the padding."""
    chain.write(listing, "robust_chain", documentation)
