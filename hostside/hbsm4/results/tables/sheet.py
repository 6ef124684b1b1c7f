"""One table's figures, and the statement of the conditions that they were measured under."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from hbsm4.records import OPERATIONS, Record
from hbsm4.results.tables.dataset import Series, Setup, read
from hbsm4.support.markdown import MISSING, TIMES, Row, bullets, escape, grid, join
from hbsm4.variants import implementations

TITLES = {
    "keygen": "Key generation",
    "sign": "Signing",
    "verify": "Verification",
    "encaps": "Encapsulation",
    "decaps": "Decapsulation",
}
SPARSE = "†"
PART_OF_LIFE = "‡"
UNTUNED = "§"
LEGEND = {
    SPARSE: "On signatures made on the PC, from one real leaf a tree and arbitrary sibling nodes.",
    PART_OF_LIFE: "Over a key's first signatures, not its whole life.",
    UNTUNED: "The chains ran in portable C: this implementation has no kernel for the set.",
    MISSING: "No record.",
}
_SMALL_RATIO = 0.1  # below it, a ratio gets two significant digits
STANDING = (
    "*Status* is *approved* for a set of SP 800-208 or FIPS 205, *rfc* for one of RFC 8391 alone, "
    "*draft* for one of SP 800-230, and else *research*. *Bits* is the security against "
    "classical attacks."
)
WORST_CASE = (
    "The worst case of verification is not the slowest sample: it is worked out for the most "
    "chain steps that a signature can need."
)


@dataclass(frozen=True)
class Figure:
    value: float
    marks: str = ""


def ratio(top: Figure | None, bottom: Figure | None) -> Figure | None:
    if top is None or bottom is None or bottom.value == 0:
        return None
    return Figure(top.value / bottom.value, "".join(sorted(set(top.marks + bottom.marks))))


def number(figure: Figure | None, decimals: int = 0, *, per: float = 1, unit: str = "") -> str:
    if figure is None:
        return MISSING
    if unit == TIMES and 0 < figure.value < _SMALL_RATIO:
        decimals = max(decimals, 1 - math.floor(math.log10(figure.value)))
    return f"{figure.value / per:,.{decimals}f}{unit}{figure.marks}"


def millions(figure: Figure | None, decimals: int = 2) -> str:
    return number(figure, decimals, per=1e6)


def factor(top: Figure | None, bottom: Figure | None) -> str:
    return number(ratio(top, bottom), 2, unit=TIMES)


def change(new: Figure | None, old: Figure | None) -> str:
    quotient = ratio(new, old)
    return f"{100 * (quotient.value - 1):+.2f}%{quotient.marks}" if quotient else MISSING


def heading(title: str, series: Series) -> str:
    return f"{title}<br>{escape(series.title)}"


class Sheet:
    """Hands out figures and remembers their records, so that no table can omit its conditions."""

    def __init__(self) -> None:
        self._revisions: dict[Series, set[str]] = defaultdict(set)
        self._samples: dict[tuple[Series, str], set[int]] = defaultdict(set)

    def get(self, series: Series, variant: str, key: str) -> Figure | None:
        record = series.source(variant, key)
        value = read(record, key) if record else None
        if record is None or value is None:
            return None
        self._revisions[series].add(record.revision)
        part = key.split(".")[0]
        if part in OPERATIONS:
            self._samples[series, part].add(record.operations[part].samples)
        is_time = "cycles" in key and not key.endswith(("_byte", "encoding_cycles"))
        return Figure(value, _marks(record, part) + UNTUNED * (is_time and lacks_kernel(record)))

    def conditions(self) -> list[str]:
        """In Markdown, a line for each series that was read."""
        return [
            f"**{escape(series.title)}**: {escape(self.conditions_of(series))}."
            for series in self._revisions
        ]

    def conditions_of(self, series: Series) -> str:
        return f"{_of_setup(series.setup)}; {self._of_build(series)}"

    def _of_build(self, series: Series) -> str:
        samples = [
            f"{TITLES[name].lower()} {_span(counts)}"
            for name in OPERATIONS
            if (counts := self._samples.get((series, name)))
        ]
        facts = [
            f"flags {series.flags}" if series.flags else "",
            f"revision {', '.join(sorted(self._revisions[series]))}",
            f"samples: {', '.join(samples)}" if samples else "",
        ]
        return "; ".join(filter(None, facts))

    def table(self, rows: Sequence[Row], unit: str, *notes: str) -> str:
        """The rows, followed by their unit, their marks and their conditions."""
        return _table(rows, unit, *notes, " ".join(_legend(str(rows))), *self.conditions())


class Page(Sheet):
    """The sheet of a whole page, which states its marks and conditions once, at its end."""

    def table(self, rows: Sequence[Row], unit: str, *notes: str) -> str:
        return _table(rows, unit, *notes)

    def text(self, *blocks: str) -> str:
        body = join(*blocks)
        terms = [*[STANDING] * ("| Status |" in body), *_legend(body)]
        sources: dict[str, list[Series]] = defaultdict(list)
        for series in self._revisions:
            sources[series.source_label].append(series)
        for label, alike in sources.items():
            builds = (f"\n  - {escape(s.impl)}: {escape(self._of_build(s))}." for s in alike)
            terms.append(
                f"**{escape(label)}**: {escape(_of_setup(alike[0].setup))}.{''.join(builds)}"
            )
        return join(body, "## Conditions" * bool(terms), bullets(terms))


def _table(rows: Sequence[Row], unit: str, *notes: str) -> str:
    if not rows:
        return "No record."
    return join(grid(rows), bullets([f"Unit: {unit}.", *filter(None, notes)]))


def _legend(text: str) -> list[str]:
    return [f"{mark} {meaning}" for mark, meaning in LEGEND.items() if mark in text]


def _of_setup(setup: Setup) -> str:
    facts = [
        f"platform {setup.platform}",
        f"clock: {setup.clock_description}",
        setup.compiler,
        f"{setup.message_bytes}-byte messages",
        "from the project's own records" * setup.shipped,
    ]
    return "; ".join(filter(None, facts))


def lacks_kernel(record: Record) -> bool:
    """Whether an implementation that is named for its chain kernels had none for this set."""
    preset = implementations.find(record.impl)
    return record.tuned is False and preset is not None and preset.fuses_chains


def _marks(record: Record, part: str) -> str:
    operation = record.operations.get(part)
    if operation is None:
        return ""
    if operation.signatures_from == "pc":
        return SPARSE
    return PART_OF_LIFE if operation.whole_life is False and operation.samples > 1 else ""


def _span(counts: set[int]) -> str:
    return f"{min(counts):,}" + (f" to {max(counts):,}" if len(counts) > 1 else "")
