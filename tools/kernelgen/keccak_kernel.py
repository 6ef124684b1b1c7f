"""Functions made of blocks and calls of the shared loop, and their frame.

Upwards from SP lie the loop's return address, the spill slots, the kernel's own scratch words,
the saved r0-r11 and LR, and the fifth argument. So every argument is a word in memory.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from .builds import Build
from .emitter import Listing
from .keccak_assign import FIRST_SLOT_OFFSET, Code
from .keccak_flow import STACK, Block, Word
from .keccak_loop import Loop
from .keccak_round import Finish
from .keccak_short import ShortCode, ShortLoopCode

SAVED = "r0-r11"
SAVED_WORDS = 13
State = list["Word | None"]


def symbol(build: Build, halves: int, name: str) -> str:
    return build.symbol(f"keccak{800 * halves}_{name}")


@cache
def loop_code(build: Build, halves: int) -> tuple[Loop, Code]:
    loop = Loop.committed(halves, build.looped)
    if loop.is_fetch_bound:
        code = ShortLoopCode(loop)
        return code.loop, code
    return loop, Code(loop.body())


def write_loop(listing: Listing, build: Build, halves: int) -> None:
    loop, code = loop_code(build, halves)
    documentation = """
Every round but the first and the last. Not callable from C: it works in its caller's frame, and
takes and leaves the state in all registers and spill slots."""
    with listing.function(
        symbol(build, halves, "inner_rounds"), documentation, shortest=loop.is_fetch_bound
    ):
        listing.op("str lr, [sp]")
        listing.label("1")
        code.write(listing, spill_bytes=0)
        listing.op("bne 1b")
        listing.op("ldr pc, [sp]")

    name = symbol(build, halves, "constants")
    listing.directive("\n// The round constants, from the last round's to the first's.")
    listing.directive(f"    HBS_KERNEL_DATA({name})")
    listing.directive(f"    .balign {loop.table_alignment}\n    .global {name}")
    listing.label(name)
    listing.words(loop.table())


class _Part(NamedTuple):
    comment: str
    code: Code
    calls_loop: bool
    counter: int | None = None  # the argument that says how often the part runs


class Kernel:
    """Collects a function's blocks. `constants` says which argument points at the first round's."""

    def __init__(self, build: Build, halves: int, constants: int, scratch_words: int = 0) -> None:
        self.halves = halves
        self._build = build
        self._code = ShortCode if build.looped else Code
        self._loop, loop = loop_code(build, halves)
        self._constants = constants
        self._scratch_words = scratch_words
        self._parts: list[_Part] = []
        self._slot_count = loop.slot_count

    def argument_offset(self, number: int) -> int:
        return 4 * (self._scratch_words + (number if number < 4 else SAVED_WORDS + number - 4))

    def argument(self, block: Block, number: int) -> Word:
        return block.load(STACK, self.argument_offset(number))

    def first_round(self, comment: str, state: Callable[[Block], State]) -> None:
        block = Block()
        cut = self._loop.first_cut(block, state(block))
        cursor = self.argument(block, self._constants).value
        self._loop.leave(block, *self._loop.round_and_advance(block, cut, cursor, rounds=1))
        self._add(_Part(f"{comment}: first round", self._code(block), calls_loop=True))

    def next_block(
        self, comment: str, absorb: Callable[[Block], Finish], counter: int | None = None
    ) -> None:
        """A permutation's last round and the next one's first, with more input in between. If
        there is a `counter`, that argument gives the number of blocks, which is one or more."""
        block = Block()
        cut = self._loop.round(block, *self._loop.enter(block), absorb(block))
        cursor = self.argument(block, self._constants).value
        self._loop.leave(block, *self._loop.round_and_advance(block, cut, cursor, rounds=1))
        self._add(
            _Part(f"{comment}: last round, input, first round", self._code(block), True, counter)
        )

    def last_round(
        self,
        comment: str,
        words: int,
        output: Callable[[Block], Callable[[int, Word], None]],
        then: Callable[[Block], None] | None = None,
    ) -> None:
        """Only what the first `words` words need is computed; `output` is given each of them."""
        block = Block()
        cut, cursor = self._loop.enter(block)
        put = output(block)

        def finish(index: int, word: Word) -> Word:
            if index < words:
                put(index, word)
            return word

        self._loop.round(block, cut, cursor, finish)
        if then:
            then(block)
        self._add(_Part(f"{comment}: last round", self._code(block), calls_loop=False))

    def write(
        self, listing: Listing, name: str, documentation: str, *, repeats: bool = False
    ) -> None:
        """If the kernel `repeats`, it does so until its last block sets Z."""
        spill_bytes = FIRST_SLOT_OFFSET + 4 * self._slot_count
        frame = spill_bytes + 4 * self._scratch_words
        stack = f"\nTakes {frame + 4 * SAVED_WORDS} bytes of stack."
        with listing.function(
            symbol(self._build, self.halves, name),
            documentation + stack,
            shortest=self._build.looped,
        ):
            listing.prologue(frame, SAVED)
            if repeats:
                listing.label("1")
            for part in self._parts:
                self._write_part(listing, part, spill_bytes)
            if repeats:
                listing.op("bne 1b")
            listing.comment("Wipe the scratch registers and the frame.")
            if self._build.looped:
                listing.wipe_if_signing(FIRST_SLOT_OFFSET, frame)
            else:
                listing.wipe(range(FIRST_SLOT_OFFSET, frame, 4))
            listing.epilogue(frame + 16)  # r0-r3 are dropped

    def _add(self, part: _Part) -> None:
        self._slot_count = max(self._slot_count, part.code.slot_count)
        self._parts.append(part)

    def _write_part(self, listing: Listing, part: _Part, spill_bytes: int) -> None:
        listing.comment(part.comment)
        if part.counter is not None:
            listing.label("2")
        part.code.write(listing, spill_bytes)
        if part.calls_loop:
            listing.op(f"bl {symbol(self._build, self.halves, 'inner_rounds')}")
        if part.counter is not None:
            counter = f"[sp, #{spill_bytes + self.argument_offset(part.counter)}]"
            listing.op(f"ldr lr, {counter}")
            listing.op("subs lr, lr, #1")
            listing.op(f"str lr, {counter}")
            listing.op("bne 2b")
