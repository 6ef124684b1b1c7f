"""Sets the records of two sides next to each other: variants, implementations or folders."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hbsm4 import paths, variants
from hbsm4.errors import UsageError, unknown_name
from hbsm4.records import OPERATIONS
from hbsm4.results.tables import dataset, facts
from hbsm4.results.tables.dataset import DEFAULT_IMPL, PEERS, Dataset, Series
from hbsm4.results.tables.facts import both
from hbsm4.results.tables.sheet import TITLES, Figure, Sheet, change, number
from hbsm4.support.markdown import Row, escape, join
from hbsm4.variants.implementations import ON_DEVICE

FIGURES = {
    **{f"{operation}.cycles": f"{TITLES[operation]}, cycles" for operation in OPERATIONS},
    "sign.cycles_max": "Signing, worst cycles",
    "verify.cycles_worst": "Verification, worst case",
    "verify.cycles_per_message_byte": "Cycles a message byte",
    **{f"{operation}.stack": f"{TITLES[operation]}, stack" for operation in OPERATIONS},
    "size.flash": "Flash",
    "size.verify_flash": "Verifier's flash",
    "size.verify_ram": "Verifier's RAM",
}
_SIZES = {
    "public_key_bytes": "Public key",
    "secret_key_bytes": "Secret key",
    "signature_bytes": "Signature",
    "ciphertext_bytes": "Ciphertext",
}


@dataclass(frozen=True)
class Entry:
    series: Series
    variant: str

    @property
    def age(self) -> float:
        return -self.series.records[self.variant][0].measured_at.timestamp()

    @property
    def identity(self) -> tuple[object, ...]:
        return self.variant, self.series.impl, self.series.setup.platform, self.series.setup.setting

    def value(self, key: str) -> float | None:
        return self.series.value(self.variant, key)


@dataclass(frozen=True)
class Side:
    title: str
    entries: list[Entry]
    names_variant: bool = False
    names_impl: bool = False
    is_folder: bool = False
    is_baseline: bool = False  # a folder, each of whose records the other side must have too

    def on(self, core: str | None) -> "Side":
        entries = [e for e in self.entries if core in (None, e.series.setup.setting.core)]
        if not entries:
            raise UsageError(f"no record of {self.title!r} is of the {core}")
        return replace(self, entries=entries)


def _entries(data: Dataset, variant: str = "", impl: str = "") -> list[Entry]:
    return [
        Entry(series, name)
        for series in data.series
        for name in series.records
        if variant in ("", name) and impl in ("", series.impl.lower())
    ]


def side(text: str, stored: Callable[[], Dataset], *, whole: bool = False) -> Side:
    """Reads IMPL, VARIANT, VARIANT:IMPL or FOLDER. A name wins over a folder without a slash.

    With `whole`, a damaged record in the folder is an error.
    """
    name, _, impl = text.strip().partition(":")
    known_impls: tuple[str, ...] = (*ON_DEVICE, *PEERS)
    is_name = name.lower() in known_impls or facts.variant_of(name) is not None
    if not is_name and text and Path(text).is_dir():
        is_ours = Path(text).resolve().is_relative_to(paths.shipped_results_dir().resolve())
        entries = _entries(dataset.load([Path(text)], whole=whole))
        chosen = Side(text, entries, is_folder=True, is_baseline=not is_ours)
    elif not is_name and "/" in text and not text.lower().startswith(("lms", "xmss")):
        raise UsageError(f"{text} is not a folder of records")
    else:
        data = stored()
        known_impls += tuple(data.impls)
        known_impls = tuple(each.lower() for each in known_impls)
        if name.lower() in known_impls and not impl:
            name, impl = "", name
        elif not any(name in series.records for series in data.series):
            name = variants.parse(name).name
        if impl and impl.lower() not in known_impls:
            raise unknown_name("implementation", impl, known_impls)
        chosen = Side(text, _entries(data, name, impl.lower()), bool(name), bool(impl))
    if not chosen.entries:
        raise UsageError(f"no record of {text!r}; measure it, or see --results and --shipped")
    return chosen


def _with_impls_chosen(old: Side, new: Side) -> tuple[Side, Side]:
    """An outside scheme's implementations, such as m4f, have no namesakes among another's.

    Each of them then meets each of the other side's; of one of our variants, the default alone.
    """
    sides = old, new
    if not all(each.names_variant and not each.names_impl for each in sides):
        return sides
    first, second = ({entry.series.impl for entry in each.entries} for each in sides)
    kinds = {facts.standing(each.entries[0].variant)["Status"] == "outside" for each in sides}
    if kinds == {False} or (kinds == {True} and first & second):
        return sides

    def chosen(each: Side) -> Side:
        ours = (entry for entry in each.entries if facts.variant_of(entry.variant))
        default = [entry for entry in ours if entry.series.impl == DEFAULT_IMPL]
        return replace(each, entries=default or each.entries, names_impl=True)

    return chosen(old), chosen(new)


def _pairs(old: Side, new: Side) -> list[tuple[Entry, Entry]]:
    """What the sides leave open must be equal; the conditions, as nearly as the records allow."""
    same_variant = not (old.names_variant and new.names_variant)
    same_impl = not (old.names_impl or new.names_impl)
    by_variant: dict[str, list[Entry]] = {}
    for entry in new.entries:
        by_variant.setdefault(entry.variant * same_variant, []).append(entry)
    possible = [
        (a, b)
        for a in old.entries
        for b in by_variant.get(a.variant * same_variant, ())
        if (a.series.impl == b.series.impl or not same_impl)
        and a.series.setup.setting.core == b.series.setup.setting.core
        and (a.series.setup.clock == "host") == (b.series.setup.clock == "host")
    ]

    def unlikeness(pair: tuple[Entry, Entry]) -> tuple[bool, bool, float]:
        a, b = (entry.series for entry in pair)
        return a.setup.shipped or b.setup.shipped, a.flags != b.flags, pair[0].age + pair[1].age

    # Unlike sides are set beside each other only if they have nothing alike.
    alike = list(filter(_are_alike, possible)) or list(filter(_share_setting, possible)) or possible
    best: dict[tuple[object, ...], tuple[Entry, Entry]] = {}
    for a, b in sorted(alike, key=unlikeness):
        best.setdefault((*a.identity, *b.identity[1:]), (a, b))
    return sorted(best.values(), key=lambda pair: (facts.order(pair[0].variant), _title(*pair)))


def _share_setting(pair: tuple[Entry, Entry]) -> bool:
    a, b = (entry.series.setup for entry in pair)
    return a.setting == b.setting


def _are_alike(pair: tuple[Entry, Entry]) -> bool:
    """Whether a change between the two can only come from the code or the compiler."""
    a, b = (entry.series.setup for entry in pair)
    is_same_clock = (a.platform, a.clock, a.model_version) == (b.platform, b.clock, b.model_version)
    return is_same_clock and _share_setting(pair)


def _title(a: Entry, b: Entry) -> str:
    impl, label = both(a.series.impl, b.series.impl), both(a.series.label, b.series.label)
    return f"{both(a.variant, b.variant)} ({impl}; {label})"


class Comparison:
    def __init__(self, old: Side, new: Side) -> None:
        self._sides = _with_impls_chosen(old, new)
        self._pairs = _pairs(*self._sides)
        if not any(a.value(key) and b.value(key) for a, b in self._pairs for key in FIGURES):
            raise UsageError(f"{old.title!r} and {new.title!r} have no figure in common")

    def _unlike_conditions(self) -> str | None:
        for pair in self._pairs:
            if not _are_alike(pair):
                a, b = (
                    f"{e.series.setup.platform} ({e.series.setup.clock_description})" for e in pair
                )
                return f"A is from {a}, and B from {b}"
        return None

    def _missing(self) -> list[str]:
        """A baseline's records without a twin. The shipped ones are more than any run measures."""
        old, new = self._sides
        if not (old.is_baseline and new.is_folder):
            return []
        paired = {a.identity for a, _ in self._pairs}
        alone = (each for each in old.entries if each.identity not in paired)
        return sorted({_title(each, each) for each in alone})

    def regressions(self, percent: float) -> list[str]:
        """Each figure of B that exceeds A's by more than this, and each lost count or record."""
        if unlike := self._unlike_conditions():
            raise UsageError(f"--fail-above needs like conditions on both sides, but {unlike}")
        found = [f"{title}: B has no record" for title in self._missing()]
        for a, b in self._pairs:
            for key, title in FIGURES.items():
                before, after = a.value(key), b.value(key)
                if before and after is None and key.endswith(".cycles"):
                    found.append(f"{_title(a, b)}: {title}: B has no figure")
                elif before and after and 100 * (after - before) > percent * before:
                    rise = change(Figure(after), Figure(before))
                    found.append(f"{_title(a, b)}: {title}: {before:,} to {after:,} ({rise})")
        return found

    def markdown(self) -> str:
        sheets = Sheet(), Sheet()
        rows = [row for pair in self._pairs for row in _rows(pair, sheets)]
        notes = []
        if unlike := self._unlike_conditions():
            notes.append(f"**The conditions differ**: {escape(unlike)}.")
        for place, (letter, other) in enumerate((("A", "B"), ("B", "A"))):
            paired = {pair[place].identity for pair in self._pairs}
            if alone := {entry.identity for entry in self._sides[place].entries} - paired:
                notes.append(
                    f"Left out for want of a match in {other}: {len(alone)} of {letter}'s."
                )
        notes += dict.fromkeys(
            escape(f"{entry.variant} ({entry.series.impl}): {outside.whose_hashes}.")
            for pair in self._pairs
            for entry in pair
            if (outside := entry.series.records[entry.variant][0].outside)
        )
        for letter, sheet in zip("AB", sheets, strict=True):
            notes += [f"{letter}: {line}" for line in sheet.conditions()]
        old, new = (escape(each.title) for each in self._sides)
        unit = "mean cycles, and bytes for sizes. A change below zero is in B's favour"
        return join(f"A is {old}, and B is {new}.", Sheet().table(rows, unit, *notes))


def _rows(pair: tuple[Entry, Entry], sheets: Sequence[Sheet]) -> Iterator[Row]:
    a, b = pair
    first, second = facts.standing(a.variant), facts.standing(b.variant)
    label = {"Scheme": escape(_title(a, b))} | {key: both(first[key], second[key]) for key in first}
    figures = {}
    if a.variant != b.variant:
        known = [entry.series.sizes(entry.variant) for entry in pair]
        for key, title in _SIZES.items():
            figures[title] = [Figure(each[key]) if key in each else None for each in known]
    for key, title in FIGURES.items():
        if key != "sign.cycles_max" or any(e.value(key) != e.value("sign.cycles") for e in pair):
            figures[title] = [
                sheet.get(entry.series, entry.variant, key)
                for sheet, entry in zip(sheets, pair, strict=True)
            ]
    for title, (before, after) in figures.items():
        if before or after:
            decimals = int(title == FIGURES["verify.cycles_per_message_byte"])
            cells = {"A": number(before, decimals), "B": number(after, decimals)}
            yield {**label, "Figure": title, **cells, "Change": change(after, before)}
            label = {}
