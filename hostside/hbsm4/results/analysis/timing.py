"""What verification costs in one series, without the luck of the signatures that were sampled."""

from collections import defaultdict
from collections.abc import Hashable
from statistics import median

from hbsm4.results.tables import facts
from hbsm4.results.tables.dataset import Series
from hbsm4.variants import Variant


def _message_hash(variant: Variant) -> Hashable:
    """Sets that agree in this hash their messages with the same code."""
    return variant.hash, variant.n, variant.stateless, variant.construction == "simplepre"


class Timing:
    def __init__(self, series: Series) -> None:
        self.series = series
        self.variants = list(filter(None, map(facts.variant_of, series.records)))
        self._per_byte: dict[Hashable, list[float]] = defaultdict(list)
        for variant in self.variants:
            if cycles := self._figure(variant, "cycles_per_message_byte"):
                self._per_byte[_message_hash(variant)].append(cycles)

    def _figure(self, variant: Variant, name: str) -> float | None:
        return self.series.value(variant.name, f"verify.{name}")

    def expected(self, variant: Variant) -> float | None:
        """An older record's mean is scaled by its chain steps, which are most of the work."""
        if cycles := self._figure(variant, "cycles_expected"):
            return cycles
        mean, steps, expected_steps = (
            self._figure(variant, name)
            for name in ("cycles", "chain_steps", "chain_steps_expected")
        )
        return mean * expected_steps / steps if mean and steps and expected_steps else mean

    def worst(self, variant: Variant) -> float | None:
        """An older record knows only its slowest sample."""
        return self._figure(variant, "cycles_worst") or self._figure(variant, "cycles_max")

    def message(self, variant: Variant, size: int | None, *, worst: bool = False) -> float | None:
        """What a message of this size adds.

        One set's cycles a byte are a few tenths off by chance. Over a firmware image that
        outweighs ten more levels of the tree, so sets with the same hash share their median.
        """
        extra = (size or 0) - self.series.setup.message_bytes
        if extra <= 0:
            return 0
        if not (own := self._figure(variant, "cycles_per_message_byte")):
            return None
        shared = median(self._per_byte[_message_hash(variant)])
        return extra * (max(own, shared) if worst else shared)
