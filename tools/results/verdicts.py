"""A figure held against its target."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hbsm4.results.tables import facts
from hbsm4.results.tables.sheet import TITLES, Figure, number
from hbsm4.support.markdown import Row

_FIGURE_TITLES = {
    "cycles": "{}, mean cycles",
    "cycles_max": "{}, worst cycles",
    "cycles_per_message_byte": "Hashing an image, cycles a byte",
    "flash": "Flash, whole scheme",
    "stack": "{}, stack",
    "verify_flash": "Verifier's flash",
    "verify_ram": "Verifier's RAM",
}


def title_of(key: str) -> str:
    part, figure = key.split(".")
    return _FIGURE_TITLES[figure].format(TITLES.get(part))


@dataclass(frozen=True)
class Target:
    title: str
    variant: str
    impl: str
    figure: Figure | None
    bound: float
    relation: str = "≤"
    unit: str = ""  # of a ratio or a percentage; none for a count
    beside: Row = field(default_factory=dict)  # further columns, which are not judged

    @property
    def verdict(self) -> str:
        if self.figure is None:
            return "no record"
        value = self.figure.value
        holds = {"≤": value <= self.bound, "≥": value >= self.bound, ">": value > self.bound}
        return "met" if holds[self.relation] else "missed"

    @property
    def row(self) -> Row:
        bound = f"{self.bound:g}{self.unit}" if self.unit else f"{self.bound:,.0f}"
        decimals = 3 if self.unit else int(self.bound < 100)
        return {
            "What": self.title,
            "Variant": self.variant,
            **facts.standing(self.variant),
            "Implementation": self.impl,
            "Figure": number(self.figure, decimals, unit=self.unit),
            "Target": f"{self.relation} {bound}",
            "Verdict": "**missed**" if self.verdict == "missed" else self.verdict,
            **self.beside,
        }


def closest_or_missed(targets: Sequence[Target]) -> Iterator[Target]:
    """Of many rows with one bound: all that miss it, else the closest, unless one has no record."""
    missed = [each for each in targets if each.verdict == "missed"]
    unknown = [each for each in targets if each.figure is None]
    sign = -1 if targets[0].relation == "≤" else 1
    closest = min(targets, key=lambda each: sign * each.figure.value if each.figure else 0)
    yield from (missed + unknown[:1]) or [closest]
