"""The Winternitz encodings of hbs/trees/encoding/: their chain counts, costs and limits."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from itertools import count
from math import log2

from hbsm4.variants import winternitz

WOTSBR_TRIES = 256  # hbs/signing/grind.h

# 2^32 tries then all fail with a chance of at most exp(-128).
MAX_EXPECTED_TRIES = 1 << 25


@cache
def constant_sum_chains(n: int, w: int) -> int:
    """The fewest chains whose middle sum has a codeword for every digest."""
    return next(
        chains
        for chains in count(int(8 * n / log2(w)))
        if winternitz.codewords(chains, w, chains * (w - 1) // 2) >= 1 << 8 * n
    )


def constant_sum_top_counts(n: int, w: int) -> list[int]:
    """The ways in which all digits sum to at most s, for s from the constant sum down by w."""
    chains = constant_sum_chains(n, w)
    middle = chains * (w - 1) // 2
    return [winternitz.codewords_up_to(chains, w, middle - below) for below in range(w + 1)]


class Rules(ABC):
    """One encoding. No rule has a default, since a wrong one would give wrong figures unseen."""

    @abstractmethod
    def chains(self, of: "Encoding", n: int, w: int) -> int: ...

    @abstractmethod
    def most_steps(self, of: "Encoding", n: int, w: int) -> int:
        """That any signature, valid or not, makes a verifier walk."""

    @abstractmethod
    def expected_steps(self, of: "Encoding", n: int, w: int, tries: int) -> float:
        """The mean, if the signer keeps the best of so many randomizers."""


@dataclass(frozen=True)
class _Checksum(Rules):
    padded: bool

    def chains(self, of: "Encoding", n: int, w: int) -> int:
        return winternitz.chain_count(n, w)

    def most_steps(self, of: "Encoding", n: int, w: int) -> int:
        return winternitz.most_verify_steps(n, w, padded=self.padded)

    def expected_steps(self, of: "Encoding", n: int, w: int, tries: int) -> float:
        return winternitz.expected_verify_steps(n, w, tries=tries, padded=self.padded)


class _ConstantSum(Rules):
    def chains(self, of: "Encoding", n: int, w: int) -> int:
        return constant_sum_chains(n, w)

    def most_steps(self, of: "Encoding", n: int, w: int) -> int:
        return -(-self.chains(of, n, w) * (w - 1) // 2)

    def expected_steps(self, of: "Encoding", n: int, w: int, tries: int) -> float:
        return self.most_steps(of, n, w)


class _Counter(Rules):
    def chains(self, of: "Encoding", n: int, w: int) -> int:
        return winternitz.digest_digits(n, w) - of.zeros

    def most_steps(self, of: "Encoding", n: int, w: int) -> int:
        return self.chains(of, n, w) * (w - 1) - of.sum

    def expected_steps(self, of: "Encoding", n: int, w: int, tries: int) -> float:
        return self.most_steps(of, n, w)


# Each name, with its number in hbs/options.h and its rules.
ENCODINGS: dict[str, tuple[int, Rules]] = {
    "": (0, _Checksum(padded=False)),
    "cs": (1, _ConstantSum()),
    "wotsb": (2, _Checksum(padded=True)),
    "wotsbr": (3, _Checksum(padded=True)),
    "wotsc": (4, _Counter()),
}
ENCODING_NUMBERS = {name: number for name, (number, _) in ENCODINGS.items()}


@dataclass(frozen=True)
class Encoding:
    name: str = ""  # the standards' digits and checksum
    sum: int = 0  # WOTS+C's S
    zeros: int = 0  # WOTS+C's z

    @property
    def number(self) -> int:
        return ENCODING_NUMBERS[self.name]

    @property
    def has_counter(self) -> bool:
        return self.name == "wotsc"

    @property
    def suffix(self) -> str:
        return f"-s{self.sum}-z{self.zeros}" if self.has_counter else ""

    @property
    def default_tries(self) -> int:
        """The randomizers that a signer tries unless told otherwise."""
        return WOTSBR_TRIES if self.name == "wotsbr" else 1

    def problem(self, n: int, w: int) -> str | None:
        if self.name == "cs":
            return None if 2 <= w <= 256 else "w must be 2 to 256"
        if w not in winternitz.CHAIN_LENGTHS:
            return "w must be 2, 4, 16 or 256 (RFC 8554's W1, W2, W4 and W8)"
        if self.has_counter and self.expected_counter_tries(n, w) > MAX_EXPECTED_TRIES:
            return (
                "with this s and z the search takes over 2^25 tries, and could exhaust its counter"
            )
        return None

    def expected_counter_tries(self, n: int, w: int) -> float:
        """WOTS+C: the mean number of counters that one search tries."""
        chains = self.chains(n, w)
        possible = chains >= 2 and self.sum <= chains * (w - 1)
        ways = winternitz.codewords(chains, w, self.sum) if possible else 0
        return (1 << 8 * n) / ways if ways else float("inf")

    @property
    def _rules(self) -> Rules:
        return ENCODINGS[self.name][1]

    def chains(self, n: int, w: int) -> int:
        return self._rules.chains(self, n, w)

    def most_verify_steps(self, n: int, w: int) -> int:
        return self._rules.most_steps(self, n, w)

    def expected_verify_steps(self, n: int, w: int, *, bottom: bool = True) -> float:
        return self._rules.expected_steps(self, n, w, self.default_tries if bottom else 1)
