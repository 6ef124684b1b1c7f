"""SHA-256 (FIPS 180-4) as a dataflow graph: 8 operations a schedule word and 14 a round."""

import math
from collections.abc import Mapping, Sequence

from .dataflow import WORD_MASK, Stage, Word, constant, total

BLOCK_WORDS = 16
ROUNDS = 64

_PRIMES = [n for n in range(2, 312) if all(n % divisor for divisor in range(2, n))]
# Sections 4.2.2 and 5.3.3: the fractional parts of the primes' cube roots and square roots.
ROUND_CONSTANTS = [int(math.cbrt(prime) * 2**32) & WORD_MASK for prime in _PRIMES]
INITIAL_STATE = [math.isqrt(prime << 64) & WORD_MASK for prime in _PRIMES[:8]]


def _small_sigma(x: Word, first: int, second: int, shift: int) -> Word:
    return x.ror(first) ^ x.ror(second) ^ (x >> shift)


def _big_sigma(x: Word, first: int, second: int, third: int) -> Word:
    """The common rotation is left to the addition that follows."""
    return (x ^ x.ror(second - first) ^ x.ror(third - first)).ror(first)


def padding(words: int) -> list[Word]:
    """What follows a message of `words` words (section 5.1.1)."""
    return [constant(0x80000000), *length_field(words + 1, bits=32 * words)]


def length_field(words: int, bits: int) -> list[Word]:
    """What follows `words` words, the last of which holds the padding's one bit."""
    zeros = -(words + 2) % BLOCK_WORDS + 1
    return [constant(0)] * zeros + [constant(bits)]


class Hasher:
    """Builds the graph, and lists in `milestones` the order in which it is best computed.

    `copied_constants` gives, by round, a place in RAM that holds the round's constant.
    """

    def __init__(self, copied_constants: Mapping[int, Word] | None = None) -> None:
        self._copied_constants = copied_constants or {}
        self.milestones: list[Word] = []

    def digest(self, message: Sequence[Word], midstate: Sequence[Word] = ()) -> list[Word]:
        """Hash a message of whole words. A midstate stands in for its first block."""
        words = [*message, *padding(len(message))]
        return self.compress(words[BLOCK_WORDS:], midstate) if midstate else self.compress(words)

    def compress(self, words: Sequence[Word], state: Sequence[Word] = ()) -> list[Word]:
        result = list(state) or [constant(word) for word in INITIAL_STATE]
        for start in range(0, len(words), BLOCK_WORDS):
            mixed = self._rounds(result, self._schedule(words[start : start + BLOCK_WORDS]))
            result = [new + old for new, old in zip(mixed, result, strict=True)]
            self.milestones += result
        return result

    def _schedule(self, block: Sequence[Word]) -> list[Word]:
        """All of it comes before the rounds, so that most of its window stays in registers."""
        w = list(block)
        for t in range(BLOCK_WORDS, ROUNDS):
            sigma0 = _small_sigma(w[t - 15], 7, 18, 3)
            sigma1 = _small_sigma(w[t - 2], 17, 19, 10)
            w.append(total(w[t - 16], w[t - 7], sigma0, sigma1))
        self.milestones += w[BLOCK_WORDS:]
        return w

    def _rounds(self, state: Sequence[Word], w: Sequence[Word]) -> list[Word]:
        """Rounds go in pairs, from the first one that cannot be prepared."""
        prepared = 0
        if all(word.stage < Stage.STEP for word in state):
            prepared = next(t for t, word in enumerate(w) if word.stage == Stage.STEP)
        inputs = [(self._round_constant(t, word), word) for t, word in enumerate(w)]
        t = 0
        while t < ROUNDS:
            count = 2 if (t - prepared) % 2 == 0 else 1
            state = self._round_pair(state, inputs[t : t + count])
            t += count
        return list(state)

    def _round_constant(self, t: int, word: Word) -> Word:
        """The constant itself where it can be added to `word` ahead of time."""
        if word.stage == Stage.STEP and t in self._copied_constants:
            return self._copied_constants[t]
        return constant(ROUND_CONSTANTS[t])

    def _round_pair(self, state: Sequence[Word], inputs: Sequence[Sequence[Word]]) -> list[Word]:
        """One or two rounds. Ch and Maj are sums of two disjoint halves, which UMAAL adds at once.

        Both rounds' Maj have a and b among their inputs, so they share a & b and a ^ b. Taking
        both T1 first keeps those two out of the registers for most of the time.
        """
        a, b, c, d, e, f, g, h = state
        both, either = a & b, a ^ b
        third = c
        first_half: list[Word] = []
        second_half: list[Word] = []
        for k, w in inputs:
            t1 = total(h, k, w, e & f, g.without(e), _big_sigma(e, 6, 11, 25))
            deciding = third & either
            third = total(t1, both, deciding, _big_sigma(a, 2, 13, 22))
            a, b, c, d, e, f, g, h = third, a, b, c, d + t1, e, f, g
            first_half.append(t1)
            second_half += [e, third]
        self.milestones += first_half + second_half
        return [a, b, c, d, e, f, g, h]
