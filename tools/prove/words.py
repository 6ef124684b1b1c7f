"""Symbolic 32-bit words, in forms that are equal only if the values are equal for all inputs.

A *bit* is an XOR of *terms*, held as a set in a Python integer, whose bit 0 is the constant 1.
A term is a product of *atoms*: input bits, and names for what is too large to multiply out.
A *word* has two views: its 32 bits, and a sum of terms modulo 2^32. Sums that enter a bitwise
operation are named, and equal sums get one name. Equal values may still have unequal forms, so a
proof can fail wrongly, but not pass wrongly.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, cached_property

MASK = 0xFFFFFFFF
Sum = dict[int, int]  # the coefficient of each term; term 0 is the constant 1
_MOST_MULTIPLIED_OUT = 4  # terms in a bit

_atoms: dict[Hashable, int] = {}
_terms: list[frozenset[int]] = [frozenset()]
_term_numbers: dict[frozenset[int], int] = {frozenset(): 0}
_words: dict[Hashable, "Word"] = {}
_counters: set[int] = set()  # the terms of the inputs that steer loops


class ProofError(Exception):
    """The proof does not go through."""


def _term(atoms: frozenset[int]) -> int:
    if atoms not in _term_numbers:
        _term_numbers[atoms] = len(_terms)
        _terms.append(atoms)
    return _term_numbers[atoms]


def _named(meaning: Hashable) -> int:
    return _term(frozenset([_atoms.setdefault(meaning, len(_atoms))]))


def _terms_of(bit: int) -> Iterator[int]:
    while bit:
        yield (top := bit.bit_length() - 1)
        bit ^= 1 << top


def both(a: int, b: int) -> int:
    """The AND of two bits."""
    result = (b if a & 1 else 0) ^ (a & ~1 if b & 1 else 0)
    a, b = sorted((a & ~1, b & ~1))
    if a == 0:
        return result
    if max(a.bit_count(), b.bit_count()) > _MOST_MULTIPLIED_OUT:
        return result ^ 1 << _named(("and", a, b))
    for x in _terms_of(a):
        for y in _terms_of(b):
            result ^= 1 << _term(_terms[x] | _terms[y])
    return result


@cache
def _as_sum(bit: int) -> Sum:
    """x ^ y is x + y - 2xy. That shows two halves of Ch or Maj to add up to the whole."""
    if bit & 1:
        return {0: 1} | {term: -factor for term, factor in _as_sum(bit ^ 1).items()}
    is_long = bit.bit_count() > _MOST_MULTIPLIED_OUT
    if is_long or (bit.bit_count() > 2 and all(len(_terms[t]) == 1 for t in _terms_of(bit))):
        return {_named(("xor", bit)): 1}
    total: Sum = {}
    for y in _terms_of(bit):
        for x, factor in list(total.items()):
            product = _term(_terms[x] | _terms[y])
            total[product] = total.get(product, 0) - 2 * factor
        total[y] = total.get(y, 0) + 1
    return total


def ripple(a: Sequence[int], b: Sequence[int]) -> list[int]:
    """Addition bit by bit, which is exact, but grows fast unless one side is nearly zero."""
    result, carry = [], 0
    for x, y in zip(a, b, strict=True):
        result.append(x ^ y ^ carry)
        carry = both(x, y) ^ both(carry, x ^ y)
    return result


class Word:
    """Made by `constant`, `variable` and `of_bits`, or by the operators."""

    def __init__(self, total: Sum | None = None, bits: tuple[int, ...] | None = None) -> None:
        self._total, self._bits = total, bits

    @cached_property
    def total(self) -> Sum:
        if self._total is not None:
            return self._total
        total: Sum = {}
        for place, bit in enumerate(self.bits):
            for term, factor in _as_sum(bit).items():
                total[term] = total.get(term, 0) + (factor << place)
        return {term: factor & MASK for term, factor in total.items() if factor & MASK}

    @cached_property
    def bits(self) -> tuple[int, ...]:
        if self._bits is not None:
            return self._bits
        offset = constant(self.total.get(0, 0)).bits
        placed = self._placed_terms()
        if placed and not any(x and y for x, y in zip(placed, offset, strict=True)):
            return tuple(x ^ y for x, y in zip(placed, offset, strict=True))
        if placed and self.is_counter:
            bits = tuple(ripple(placed, offset))
        else:
            name = _named(frozenset(self.total.items()))
            bits = tuple(1 << _named((name, place)) for place in range(32))
        _words.setdefault(bits, self)
        return bits

    def _placed_terms(self) -> list[int] | None:
        """The bits of the sum without its constant, if no two of its terms can carry."""
        placed = [0] * 32
        for term, factor in self.total.items():
            if term and (factor.bit_count() != 1 or placed[factor.bit_length() - 1]):
                return None
            placed[factor.bit_length() - 1] |= (1 << term) & ~1
        return placed

    @property
    def is_counter(self) -> bool:
        return self._total is not None and all(t in _counters or not t for t in self._total)

    @cached_property
    def value(self) -> int | None:
        """None unless it is a constant."""
        if self._bits is not None:
            is_known = max(self._bits) < 2
            return sum(bit << i for i, bit in enumerate(self._bits)) if is_known else None
        return None if len(self.total) > (0 in self.total) else self.total.get(0, 0)

    @property
    def never_wraps(self) -> bool:
        """Whether its sum is its value even without the modulus, and is not negative."""
        return sum(self.total.values()) < 1 << 31

    def equals(self, other: "Word") -> bool:
        return self is other or self.bits == other.bits

    def __add__(self, other: "Word") -> "Word":
        small, large = sorted((self.total, other.total), key=len)
        total = large.copy()
        for term, factor in small.items():
            if new := (total.pop(term, 0) + factor) & MASK:
                total[term] = new
        return Word(total)

    def times(self, factor: int) -> "Word":
        return Word({t: f * factor & MASK for t, f in self.total.items() if f * factor & MASK})

    def __sub__(self, other: "Word") -> "Word":
        return self + other.times(-1)

    def __xor__(self, other: "Word") -> "Word":
        return of_bits([x ^ y for x, y in zip(self.bits, other.bits, strict=True)])

    def __and__(self, other: "Word") -> "Word":
        return of_bits(list(map(both, self.bits, other.bits)))

    def __or__(self, other: "Word") -> "Word":
        return of_bits([x ^ y ^ both(x, y) for x, y in zip(self.bits, other.bits, strict=True)])

    def __invert__(self) -> "Word":
        return of_bits([bit ^ 1 for bit in self.bits])

    def __lshift__(self, count: int) -> "Word":
        if self.is_counter:
            return self.times(1 << count)
        return of_bits(((0,) * count + self.bits)[:32])

    def __rshift__(self, count: int) -> "Word":
        return of_bits(self.bits[count:])

    def rotated(self, count: int) -> "Word":
        """To the right."""
        return of_bits(self.bits[count % 32 :] + self.bits[: count % 32])


def of_bits(bits: Sequence[int]) -> Word:
    """From the lowest bit up; missing ones are zero. A named sum's bits give that sum again."""
    whole = (*bits, *(0,) * (32 - len(bits)))
    return _words.get(whole) or Word(bits=whole)


@cache
def constant(value: int) -> Word:
    value &= MASK
    return Word({0: value} if value else {}, tuple(value >> place & 1 for place in range(32)))


def variable(name: Hashable, width: int = 32, *, is_counter: bool = False) -> Word:
    terms = [_named(("input", name, place)) for place in range(width)]
    _counters.update(terms if is_counter else ())
    return Word({term: 1 << place for place, term in enumerate(terms)})


def unknown() -> Word:
    """A value of which nothing is assumed."""
    return variable(object())
