"""Keccak's round (FIPS 202, section 3) on 32-bit words, in an order that a schedule gives.

A 64-bit lane is two words, its even and its odd bits, so that it rotates as words do. The word
`half` of lane (x, y) has the index (x + 5y) * halves + half.

Rounds are cut where theta's column effects D are known but not yet applied. A round is then:
    T i   add D to the word that rho and pi move to i
    X i   chi and iota, giving word i
    P i   add word i to its column's parity
    D i   the next round's effect on column i
and `|`, a FETCH. A task first does whatever it depends on, so every order is a valid one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .keccak_flow import Block, Word

Task = tuple[str, int]
Finish = Callable[[int, Word], Word]
FETCH_TASK: Task = ("|", 0)


def _rho_offsets() -> dict[tuple[int, int], int]:
    """FIPS 202, algorithm 2."""
    offsets = {(0, 0): 0}
    x, y = 1, 0
    for step in range(24):
        offsets[x, y] = (step + 1) * (step + 2) // 2
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


RHO = _rho_offsets()


def round_constants(count: int) -> list[int]:
    """FIPS 202, algorithms 5 and 6, for 64-bit lanes."""
    constants, lfsr = [], 1
    for _ in range(count):
        constant = 0
        for bit in range(7):
            constant |= (lfsr & 1) << (2**bit - 1)
            lfsr = (lfsr << 1) ^ (0x171 if lfsr & 0x80 else 0)
        constants.append(constant)
    return constants


def _rotation_source(half: int, bits: int, halves: int) -> tuple[int, int]:
    """Which word of a lane becomes word `half` when the lane rotates left, and by how much."""
    return (half - bits) % halves, (bits + halves - 1 - half) // halves


class Cut(NamedTuple):
    """The state between two rounds."""

    words: Sequence[Word | None]
    effects: Sequence[Word]


def column_effect(block: Block, parity: Callable[[int], Word], column: int, halves: int) -> Word:
    x, half = divmod(column, halves)
    source, bits = _rotation_source(half, 1, halves)
    left = parity((x - 1) % 5 * halves + half)
    return block.xor(left, parity((x + 1) % 5 * halves + source).rotated_left(bits))


class Round:
    """Appends one round to a block. `finish` is given each word after chi, and does iota.

    Pending rotations must repeat from round to round, or no loop could run it. Lane (0, 0) never
    has one; column 0's parity inherits that, and so does the effect on column 1. Every other
    parity inherits from a word that came from column 1, and every word from its column's effect.
    """

    def __init__(self, block: Block, before: Cut, finish: Finish) -> None:
        self._block = block
        self._before = before
        self._finish = finish
        self._columns = len(before.effects)
        self._halves = self._columns // 5
        count = len(before.words)
        self.executed: list[Task] = []
        self._moved: list[Word | None] = [None] * count
        self._words: list[Word | None] = [None] * count
        self._summed = [False] * count
        self._parities: list[Word | None] = [None] * self._columns
        self._effects: list[Word | None] = [None] * self._columns

    def run(self, schedule: Sequence[Task]) -> Cut:
        for kind, index in schedule:
            if kind == "T":
                self._theta(index)
            elif kind == "X":
                self._chi(index)
            elif kind == "P":
                self._add_to_parity(index)
            elif kind == "D":
                self._effect(index)
            else:
                self._block.fetch()
                self.executed.append(FETCH_TASK)
        return Cut(self._words, [self._effect(column) for column in range(self._columns)])

    def _position(self, index: int) -> tuple[int, int, int]:
        lane = index // self._halves
        return lane % 5, lane // 5, index % self._halves

    def _theta(self, index: int) -> Word:
        moved = self._moved[index]
        if moved is None:
            x, y, half = self._position(index)
            from_x, from_y = (x + 3 * y) % 5, x
            from_half, bits = _rotation_source(half, RHO[from_x, from_y], self._halves)
            column = from_x * self._halves + from_half
            word = self._before.words[column + from_y * self._columns]
            effect = self._before.effects[column]
            if x or y:
                moved = self._block.xor(effect, word).rotated_left(bits)
            else:
                moved = self._block.xor(word, effect) if word else effect
                moved = self._block.settled(moved)
            self._moved[index] = moved
            self.executed.append(("T", index))
        return moved

    def _chi(self, index: int) -> Word:
        word = self._words[index]
        if word is None:
            row, column = index - index % self._columns, index % self._columns
            first = self._theta(index)
            second = self._theta(row + (column + self._halves) % self._columns)
            third = self._theta(row + (column + 2 * self._halves) % self._columns)
            word = self._block.xor(first, self._block.and_not(third, second))
            word = self._words[index] = self._finish(index, word)
            self.executed.append(("X", index))
        return word

    def _add_to_parity(self, index: int) -> None:
        if self._summed[index]:
            return
        self._summed[index] = True
        x, y, _ = self._position(index)
        word, parity = self._chi(index), self._parities[index % self._columns]
        sets_rotation = (x + 3 * y) % 5 == 1 if x else y == 0
        if parity is None or sets_rotation:
            self._parities[index % self._columns] = self._block.xor(word, parity)
        else:
            self._parities[index % self._columns] = self._block.xor(parity, word)
        self.executed.append(("P", index))

    def _parity(self, column: int) -> Word:
        for index in range(column, len(self._words), self._columns):
            self._add_to_parity(index)
        parity = self._parities[column]
        assert parity is not None
        return parity

    def _effect(self, column: int) -> Word:
        effect = self._effects[column]
        if effect is None:
            effect = column_effect(self._block, self._parity, column, self._halves)
            self._effects[column] = effect
            self.executed.append(("D", column))
        return effect
