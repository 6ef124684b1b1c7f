"""The loop of rounds that all kernels of one width share, and the way into and out of it.

A cursor walks down a table of round constants, whose first entry is the last round's.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .interleaving import split_lane
from .keccak_flow import Block, Word
from .keccak_round import FETCH_TASK, Cut, Finish, Round, Task, column_effect, round_constants


def schedule_path(halves: int, compact: bool = False) -> Path:
    """The best schedule that keccak_search.py has found."""
    one_round = "-compact" if compact and halves == 1 else ""
    return Path(__file__).with_name(f"keccak{800 * halves}{one_round}.schedule")


def unchanged(_index: int, word: Word) -> Word:
    return word


@cache
def steady_rotations(halves: int) -> list[int]:
    """The pending rotations of the words and effects, once they repeat."""
    block = Block()
    words = [Word(block.new_value()) for _ in range(30 * halves)]
    cut = Cut(words[: 25 * halves], words[25 * halves :])
    for _ in range(3):
        cut = Round(block, cut, unchanged).run([])
    return [word.rotation for word in (*cut.words, *cut.effects) if word]


class Loop(NamedTuple):
    """Between iterations, the words, effects and cursor are numbered in that order. Those in
    `resident` are in r0 upwards, the others in the first spill slots. LR is free for the call.
    The `compact` loop is m4compact's."""

    halves: int
    resident: Sequence[int]
    schedule: Sequence[Task]
    compact: bool = False

    @property
    def is_fetch_bound(self) -> bool:
        """Even one round of Keccak-f[1600] is more than a 1 KiB cache holds."""
        return self.compact and self.halves == 2

    @property
    def rounds(self) -> int:
        """In a pass. One round alone must hold back words that it would store over others, which
        costs loads and stores. That pays only where it makes the loop fit the cache."""
        return 1 if self.compact and not self.is_fetch_bound else 2

    @property
    def lane_bytes(self) -> int:
        return 4 * self.halves

    @property
    def table_alignment(self) -> int:
        """More than the table's size, so that the cursor's low bits tell when to stop."""
        return 4 if self.is_fetch_bound else 128 * self.halves

    def table(self) -> list[int]:
        """Aligning costs flash. Of a 64-bit constant's even bits only the lowest is ever set, so
        the fetch-bound loop keeps that at the word's top, and a 1 below while rounds are left."""
        constants = round_constants(20 + 2 * self.halves)[::-1]
        words = [word for constant in constants for word in split_lane(constant, self.halves)]
        if self.is_fetch_bound:
            words[::2] = [even << 31 | (later > 1) for later, even in enumerate(words[::2])]
        return words

    def body(self) -> Block:
        """A pass. Sets Z when at most the last round is left."""
        block = Block()
        cut, cursor = self.enter(block)
        if self.rounds == 2:
            cut = self.round(block, cut, cursor)
        self.leave(block, *self.round_and_advance(block, cut, cursor, self.rounds, ends_pass=True))
        return block

    def round(self, block: Block, cut: Cut, cursor: int, finish: Finish = unchanged) -> Cut:
        def iota(index: int, word: Word) -> Word:
            if index < self.halves:
                word = self._iota(block, index, word, block.load_from_flash(cursor, 4 * index))
            return finish(index, word)

        return Round(block, cut, iota).run(self.schedule)

    def round_and_advance(
        self, block: Block, cut: Cut, cursor: int, rounds: int, *, ends_pass: bool = False
    ) -> tuple[Cut, int]:
        """The last of `rounds` rounds since the cursor moved. It moves on while it is at hand."""
        constants_left = self.halves
        moved = cursor

        def iota(index: int, word: Word) -> Word:
            nonlocal constants_left, moved
            if index < self.halves:
                offset = 4 * index - (rounds - 1) * self.lane_bytes
                constant = block.load_from_flash(cursor, offset)
                word = self._iota(block, index, word, constant)
                if self.is_fetch_bound and ends_pass and index == 0:
                    block.effect("tst {0}, #1", constant.value)
                constants_left -= 1
                if not constants_left:
                    step = rounds * self.lane_bytes
                    moved = block.compute("sub {d}, {0}, #{n}", cursor, number=step)
                    if ends_pass and not self.is_fetch_bound:
                        block.effect("tst {0}, #{n}", moved, number=self.table_alignment - 1)
            return word

        return Round(block, cut, iota).run(self.schedule), moved

    def _iota(self, block: Block, half: int, word: Word, constant: Word) -> Word:
        return block.xor_shifted(word, constant, -31 if self.is_fetch_bound and not half else 0)

    def first_cut(self, block: Block, words: Sequence[Word | None]) -> Cut:
        """Theta's effects on a fresh state, each of whose columns has a word that is not None."""
        columns = 5 * self.halves

        @cache
        def parity(column: int) -> Word:
            block.fetch()
            total, *others = (word for word in words[column::columns] if word)
            for word in others:
                total = block.xor(total, word)
            return total

        rotations = steady_rotations(self.halves)[len(words) :]
        # In this order, each effect shares a parity with the one before it.
        order = [(2 * step % 5) * self.halves + step % self.halves for step in range(columns)]
        effects = {
            column: block.settled(
                column_effect(block, parity, column, self.halves), rotations[column]
            )
            for column in order
        }
        block.fetch()
        return Cut(words, [effects[column] for column in range(columns)])

    def enter(self, block: Block) -> tuple[Cut, int]:
        """Begin `block` where an iteration ends. Returns the state and the cursor."""
        words = [Word(block.new_value(), rotation) for rotation in steady_rotations(self.halves)]
        cursor = block.new_value()
        values = [word.value for word in words] + [cursor]
        block.entry_registers, block.entry_slots = self.places(values)
        return Cut(words[: 25 * self.halves], words[25 * self.halves :]), cursor

    def leave(self, block: Block, cut: Cut, cursor: int) -> None:
        """End `block` where an iteration begins."""
        words = [word for word in (*cut.words, *cut.effects) if word]
        assert [word.rotation for word in words] == steady_rotations(self.halves)
        values = [word.value for word in words] + [cursor]
        block.exit_registers, block.exit_slots = self.places(values)

    def places(self, values: Sequence[int]) -> tuple[dict[int, int], dict[int, int]]:
        """The register or the slot of each value between iterations."""
        spilled = [value for index, value in enumerate(values) if index not in self.resident]
        return (
            {values[index]: register for register, index in enumerate(self.resident)},
            {value: slot for slot, value in enumerate(spilled)},
        )

    def to_text(self) -> str:
        """The resident numbers, and then a line for each FETCH."""
        tasks = ("\n|" if task == FETCH_TASK else f" {task[0]}{task[1]}" for task in self.schedule)
        return " ".join(map(str, self.resident)) + "\n|" + "".join(tasks) + "\n"

    @staticmethod
    def committed(halves: int, compact: bool = False) -> Loop:
        text = schedule_path(halves, compact).read_text(encoding="utf-8")
        resident, _, tasks = text.partition("|")
        schedule = [(task[0], int(task[1:] or 0)) for task in tasks.split()]
        return Loop(halves, [int(number) for number in resident.split()], schedule, compact)
