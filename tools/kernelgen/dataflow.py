"""Expressions on 32-bit words that know how often their value changes.

A kernel is written once, as the whole computation. What depends on constants alone is folded
here. What stays the same along a chain is split off into a preparing function by `split`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

WORD_MASK = 0xFFFFFFFF


class Stage(IntEnum):
    """When a value becomes known."""

    CONSTANT = 0
    PREPARED = 1
    STEP = 2


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "and": operator.and_,
    "bic": lambda x, y: x & ~y,
    "eor": operator.xor,
    "orr": operator.or_,
    "lsl": operator.lshift,
    "lsr": operator.rshift,
    "ror": lambda x, bits: x >> bits | x << (32 - bits),
}
SHIFTS = ("lsl", "lsr", "ror")
_STORES = ("store", "set_argument")


@dataclass(eq=False)
class Word:
    """One operation. `number` is a constant's value, a shift's distance or a word's index."""

    operation: str
    stage: Stage
    operands: tuple[Word, ...] = ()
    number: int = 0
    shift: str = ""  # applied to the last operand, for free

    def __xor__(self, other: Word) -> Word:
        return _combine("eor", self, other)

    def __and__(self, other: Word) -> Word:
        return _combine("and", self, other)

    def __or__(self, other: Word) -> Word:
        return _combine("orr", self, other)

    def __add__(self, other: Word) -> Word:
        return _combine("add", self, other)

    def __lshift__(self, bits: int) -> Word:
        return self._shifted("lsl", bits)

    def __rshift__(self, bits: int) -> Word:
        return self._shifted("lsr", bits)

    def ror(self, bits: int) -> Word:
        return self._shifted("ror", bits)

    def without(self, other: Word) -> Word:
        return _combine("bic", self, other)

    def byte_swapped(self) -> Word:
        return Word("rev", self.stage, (self,))

    def load(self, count: int) -> list[Word]:
        """The words that this pointer points to."""
        return [self.word(index) for index in range(count)]

    def word(self, index: int) -> Word:
        return Word("load", self.stage, (self,), index)

    def store(self, values: Iterable[Word]) -> list[Word]:
        return [Word("store", Stage.STEP, (value, self), i) for i, value in enumerate(values)]

    def _shifted(self, kind: str, bits: int) -> Word:
        if self.stage == Stage.CONSTANT:
            return constant(_OPERATIONS[kind](self.number, bits))
        return Word(kind, self.stage, (self,), bits)


def constant(value: int) -> Word:
    return Word("constant", Stage.CONSTANT, number=value & WORD_MASK)


def argument(index: int, stage: Stage = Stage.STEP) -> Word:
    """The word `index` of the stack frame, as the step function or the preparing one finds it."""
    return Word("argument", stage, number=index)


def set_argument(index: int, value: Word) -> Word:
    return Word("set_argument", Stage.STEP, (value,), index)


def repeat_until(counter: Word, value: Word, end: Word) -> list[Word]:
    """Set the argument `counter` to `value`, and run the function again unless that is `end`."""
    return [set_argument(counter.number, value), Word("cmp", Stage.STEP, (value, end))]


def _combine(operation: str, left: Word, right: Word) -> Word:
    stage = max(left.stage, right.stage)
    if stage == Stage.CONSTANT:
        return constant(_OPERATIONS[operation](left.number, right.number))
    if operation != "bic" and (left.operation in SHIFTS or left.stage == Stage.CONSTANT):
        left, right = right, left
    if right.operation in SHIFTS and right.stage == stage:
        shift = f"{right.operation} #{right.number}"
        return Word(operation, stage, (left, right.operands[0]), shift=shift)
    return Word(operation, stage, (left, right))


def total(*terms: Word) -> Word:
    """A sum in the fewest instructions: early terms first, then two terms at a time (UMAAL)."""
    stage = max(term.stage for term in terms)
    if stage == Stage.CONSTANT:
        return constant(sum(term.number for term in terms))
    plain = [term for term in terms if term.stage == stage and term.operation not in SHIFTS]
    shifted = [term for term in terms if term.stage == stage and term.operation in SHIFTS]
    early = [term for term in terms if term.stage < stage]
    if early:
        known = total(*early)
        if known.stage != Stage.CONSTANT or known.number:
            plain.insert(1, known)

    result = (plain or shifted).pop(0)
    if early and len(plain) % 2:
        result += plain.pop(0)
    while len(plain) >= 2:
        result = Word("add3", stage, (result, plain.pop(0), plain.pop(0)))
    for term in plain + shifted:
        result += term
    return result


def _reachable(roots: Iterable[Word], stage: Stage) -> list[Word]:
    """The words of one stage that `roots` need, each after its operands."""
    ordered: dict[Word, None] = {}
    pending = [(root, False) for root in reversed(list(roots))]
    while pending:
        word, expanded = pending.pop()
        if expanded:
            ordered[word] = None
        elif word.stage >= stage and word not in ordered:
            pending.append((word, True))
            pending += [(operand, False) for operand in reversed(word.operands)]
    return list(ordered)


def in_order(milestones: Sequence[Word], outputs: Sequence[Word], stage: Stage) -> list[Word]:
    """The operations behind `outputs`: the milestones in turn, and the rest when first needed."""
    needed = set(_reachable(outputs, stage))
    values = [output.operands[0] for output in outputs]
    roots = [word for word in milestones if word in needed] + values + list(outputs)
    return [word for word in _reachable(roots, stage) if word.operation not in ("argument", "load")]


def stored_at_once(operations: Sequence[Word]) -> list[Word]:
    """The same, with each store right after its value: for output that overlaps no input."""
    stores = {word.operands[0]: word for word in operations if word.operation in _STORES}
    ordered: list[Word] = []
    for word in operations:
        if word.operation not in _STORES:
            ordered += [word, stores.pop(word)] if word in stores else [word]
    return [*stores.values(), *ordered]


def split(step: Sequence[Word], place: Callable[[int], Word]) -> list[Word]:
    """Make `step` read its prepared operands from `place(0)`, `place(1)`..., and list them."""
    loads: dict[Word, Word] = {}

    def source(word: Word) -> Word:
        if word.stage != Stage.PREPARED:
            return word
        return loads.setdefault(word, place(len(loads)))

    for word in step:
        word.operands = tuple(source(operand) for operand in word.operands)
    return list(loads)
