"""Finds the sets that fit a user's limits and that no other beats on every count."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from hbsm4.results.analysis.timing import Timing
from hbsm4.results.tables.dataset import Series
from hbsm4.results.tables.paper import SIGNING_OPERATIONS
from hbsm4.results.tables.sheet import lacks_kernel
from hbsm4.variants import Variant, implementations

_STATUS_RANKS = {"research": 0, "draft": 1, "rfc": 2, "approved": 3}
# For the nearest set, the wrong kind of set weighs as much as missing a limit a thousandfold.
_WRONG_KIND = math.log(1000)


@dataclass(frozen=True)
class Count:
    """Something that sets are compared by. Its key is a field of the JSON output."""

    option: str
    title: str
    unit: str
    more_is_better: bool = False


COUNTS = {
    "signatures": Count("--signatures", "capacity", "signatures", more_is_better=True),
    "security_bits": Count("--min-security", "security", "bits", more_is_better=True),
    "signature_bytes": Count("--max-signature", "signature size", "bytes"),
    "verify_cycles": Count("--max-verify", "worst verification time", "cycles"),
    "sign_cycles": Count("--max-sign", "signing time", "cycles"),
    "flash_bytes": Count("--max-flash", "flash", "bytes"),
    "ram_bytes": Count("--max-ram", "RAM", "bytes"),
}


@dataclass(frozen=True)
class Needs:
    limits: Mapping[str, int]  # by the key of a count
    message_bytes: int | None = None
    signs_on_device: bool = False
    approved: bool = False
    stateless: bool = False
    cnsa2: bool = False
    holds_signature: bool = True  # in RAM


@dataclass(frozen=True)
class Breach:
    option: str
    explanation: str
    severity: float


@dataclass(frozen=True)
class Candidate:
    variant: Variant
    series: Series
    counts: Mapping[str, int]  # verification is the worst case
    verify_mean: int  # the expected cycles

    @property
    def status_rank(self) -> int:
        return _STATUS_RANKS[self.variant.status]

    @property
    def worst_is_sampled(self) -> bool:
        """Whether the record is too old to know more than its slowest sample."""
        return self.series.value(self.variant.name, "verify.cycles_worst") is None

    @property
    def lacks_kernel(self) -> bool:
        return any(map(lacks_kernel, self.series.records[self.variant.name]))

    @property
    def keygen_cycles(self) -> int | None:
        return _total([self.series.value(self.variant.name, "keygen.cycles")])

    @property
    def signing_is_sampled(self) -> bool:
        """Whether a later signature of the key might cost more than the recorded worst."""
        return "sign_cycles" in self.counts and not self.series.value(
            self.variant.name, "sign.whole_life"
        )

    def breaches(self, needs: Needs) -> list[Breach]:
        found = []
        for key, limit in needs.limits.items():
            count, value = COUNTS[key], self.counts[key]
            if value < limit if count.more_is_better else value > limit:
                text = f"its {count.title} is {value:,} {count.unit}, and the limit {limit:,}"
                found.append(Breach(count.option, text, abs(math.log(value / limit))))
        if needs.approved and self.variant.status != "approved":
            found.append(Breach("--approved", f"its status is {self.variant.status}", _WRONG_KIND))
        if needs.stateless and not self.variant.stateless:
            found.append(Breach("--stateless", "it keeps state", _WRONG_KIND))
        if needs.cnsa2 and (self.variant.status != "approved" or self.variant.layers > 1):
            text = "CNSA 2.0 admits only the approved LMS and XMSS sets with a single tree"
            found.append(Breach("--cnsa2", text, _WRONG_KIND))
        return found

    def costs(self, needs: Needs) -> tuple[int, ...]:
        """Less is better in each place. Capacity beyond what the user asks for is worth nothing."""
        counts = {**self.counts, "verify_cycles": self.verify_mean}
        return (
            -self.status_rank,
            *(
                -value if COUNTS[key].more_is_better else value
                for key, value in counts.items()
                if key != "signatures" or key not in needs.limits
            ),
        )


def _total(parts: Iterable[float | None]) -> int | None:
    known = list(parts)
    return None if None in known else math.ceil(sum(filter(None, known)))


def _candidate(timing: Timing, variant: Variant, needs: Needs) -> Candidate | None:
    """None if the records lack a figure that the question needs."""
    series = timing.series

    def figure(key: str) -> float | None:
        return series.value(variant.name, key)

    mean = _total([timing.expected(variant), timing.message(variant, needs.message_bytes)])
    message = timing.message(variant, needs.message_bytes, worst=True)
    counts = {
        "signatures": variant.capacity,
        "security_bits": variant.security_bits,
        "signature_bytes": variant.signature_bytes,
        "verify_cycles": _total([timing.worst(variant), message]),
    }
    if needs.signs_on_device:
        stacks = [figure(f"{operation}.stack") for operation in SIGNING_OPERATIONS]
        stack = None if None in stacks else max(filter(None, stacks), default=0)
        key = variant.secret_key_bytes(series.impl)
        # A stateless signer reads the message twice: for the randomizer and for the digest.
        passes = [message] * (1 + variant.stateless)
        counts["sign_cycles"] = _total([figure("sign.cycles_max"), *passes])
        counts["flash_bytes"] = _total([figure("size.flash")])
        counts["ram_bytes"] = _total([stack, figure("size.data"), figure("size.bss"), key])
    else:
        counts["flash_bytes"] = _total([figure("size.verify_flash")])
        counts["ram_bytes"] = _total([figure("size.verify_ram")])
    if counts["ram_bytes"] and (needs.holds_signature or needs.signs_on_device):
        counts["ram_bytes"] += variant.signature_bytes
    known = {key: value for key, value in counts.items() if value}
    return Candidate(variant, series, known, mean) if mean and len(known) == len(counts) else None


@dataclass(frozen=True)
class Choice:
    best: list[Candidate]
    nearest: Candidate | None  # only if none fits
    fitting: int
    judged: int
    unjudged: int  # for want of a figure


def _beats(one: Sequence[int], other: Sequence[int]) -> bool:
    return one != other and all(a <= b for a, b in zip(one, other, strict=True))


def family(candidate: Candidate) -> Hashable:
    """Equal for builds that differ in their trees' heights alone."""
    variant = candidate.variant
    if variant.stateless:
        return candidate.series, variant
    hashing = variant.construction, variant.hash, variant.n, variant.encoding
    return candidate.series, variant.status, hashing, tuple(each.w for each in variant.levels)


def _without_needless_height(fitting: Sequence[Candidate]) -> list[Candidate]:
    """A taller tree only adds work. If it measured faster, that was the luck of its link order."""
    tallest_first = sorted(fitting, key=lambda each: -each.variant.height)
    least = {family(each): each.variant.height for each in tallest_first}
    return [each for each in fitting if each.variant.height == least[family(each)]]


def is_offered(impl: str, variant: Variant, needs: Needs) -> bool:
    if (preset := implementations.find(impl)) is None:
        return False
    if not needs.signs_on_device:
        return not preset.tree_cache  # which changes nothing in the verifier
    # Without the cache, each signature signs the lower trees' roots again, and one fault then
    # gives away a one-time key (docs/security.md).
    return preset.tree_cache or variant.stateless or variant.layers == 1


def candidates(columns: Iterable[Series], needs: Needs) -> list[Candidate | None]:
    """The builds that are offered, and users' own. None for each that lacks a figure."""
    return [
        _candidate(timing, variant, needs)
        for timing in map(Timing, columns)
        for variant in timing.variants
        if is_offered(timing.series.impl, variant, needs)
        or timing.series.impl not in implementations.RESERVED
    ]


def choose(columns: Iterable[Series], needs: Needs) -> Choice:
    """The columns must share one setup. report.js follows these rules too."""
    offered = candidates((each for each in columns if implementations.find(each.impl)), needs)
    judged = list(filter(None, offered))
    fitting = [each for each in judged if not each.breaches(needs)]
    needed = _without_needless_height(fitting) if "signatures" in needs.limits else fitting
    costs = [each.costs(needs) for each in needed]
    best = [
        each
        for each, own in zip(needed, costs, strict=True)
        if not any(_beats(other, own) for other in costs)
    ]
    best.sort(key=_rank)

    def distance(candidate: Candidate) -> tuple[float, tuple[int, int, str]]:
        return sum(breach.severity for breach in candidate.breaches(needs)), _rank(candidate)

    nearest = None if best else min(judged, key=distance, default=None)
    return Choice(best, nearest, len(fitting), len(judged), len(offered) - len(judged))


def _rank(candidate: Candidate) -> tuple[int, int, str]:
    return -candidate.status_rank, candidate.verify_mean, candidate.variant.name
