"""The Keccak kernels that work on a whole state in memory, for the streaming sponge."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from .builds import Build
from .emitter import Listing
from .interleaving import EXCHANGES
from .keccak_chains import Shape
from .keccak_flow import STACK, Block, Word
from .keccak_kernel import Kernel, State
from .keccak_round import Finish

STATE, CONSTANTS, BLOCKS, COUNT = range(4)  # the arguments


def _read_state(kernel: Kernel) -> None:
    def read(block: Block) -> State:
        base = kernel.argument(block, STATE).value
        return [block.load(base, 4 * index) for index in range(25 * kernel.halves)]

    kernel.first_round("Read the state", read)


def _write_state(kernel: Kernel) -> None:
    def write(block: Block) -> Callable[[int, Word], None]:
        base = kernel.argument(block, STATE).value
        return lambda index, word: block.store(word, base, 4 * index)

    kernel.last_round("Write the state", 25 * kernel.halves, write)


def _split_lane(block: Block, low: int, high: int) -> list[Word]:
    """A lane's even and odd bits, as hbs_split_lane in hbs/backend/m4/interleaved.h gives them."""
    first = block.compute("pkhbt {d}, {0}, {1}, lsl #16", low, high)
    second = block.compute("pkhtb {d}, {1}, {0}, asr #16", low, high)
    for distance, mask in EXCHANGES:
        difference = block.compute("eor {d}, {0}, {1}, lsr #{n}", second, first, number=distance)
        difference = block.compute("and {d}, {0}, #{n:#x}", difference, number=mask)
        second = block.compute("eor {d}, {0}, {1}", second, difference)
        first = block.compute("eor {d}, {0}, {1}, lsl #{n}", first, difference, number=distance)
    return [Word(first), Word(second)]


def write_permute(listing: Listing, build: Build, halves: int) -> None:
    kernel = Kernel(build, halves, CONSTANTS)
    _read_state(kernel)
    _write_state(kernel)
    kernel.write(listing, "permute", "(state, rounds): the permutation, in place.")


def write_absorb(listing: Listing, shape: Shape) -> None:
    kernel = Kernel(shape.build, shape.halves, CONSTANTS)

    def absorb(block: Block) -> Finish:
        base = kernel.argument(block, BLOCKS).value
        end = block.compute("add {d}, {0}, #{n}", base, number=shape.rate)
        block.store(Word(end), STACK, kernel.argument_offset(BLOCKS))
        block.fetch()

        @cache
        def lane(number: int) -> list[Word]:
            start = number * shape.lane_bytes - shape.rate
            words = [block.load(end, start + 4 * half) for half in range(shape.halves)]
            if shape.halves == 1:
                return words
            block.fetch()
            return _split_lane(block, words[0].value, words[1].value)

        def finish(index: int, word: Word) -> Word:
            number, half = divmod(index, shape.halves)
            return block.xor(word, lane(number)[half]) if index < shape.rate // 4 else word

        return finish

    _read_state(kernel)
    kernel.next_block("Each block", absorb, COUNT)
    _write_state(kernel)
    documentation = """(state, rounds, blocks, count): permutes; then XORs in a block of unaligned
bytes and permutes, `count` (one or more) times. The state stays in the loop's own form."""
    kernel.write(listing, f"absorb_r{shape.rate}", documentation)
