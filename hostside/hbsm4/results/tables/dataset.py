"""Sorts records into series, each of one implementation under one set of conditions.

A table gives each series a column of its own. Every figure is one record's; none is averaged.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from hbsm4 import paths, records
from hbsm4.errors import UsageError
from hbsm4.hardware import DEFAULT_CORE, DEFAULT_PLATFORM
from hbsm4.records import PAPER_SETTING, Clock, Record, Setting
from hbsm4.results.tables import facts
from hbsm4.variants import catalog, implementations
from hbsm4.variants import peers as rivals
from hbsm4.variants.implementations import ON_DEVICE, RESERVED

DEFAULT_IMPL = implementations.DEFAULT
PEERS = rivals.BUILDS
# The tuned ones first, and the plainest last.
_IMPL_ORDER = sorted(
    ON_DEVICE, key=lambda name: {"xkcp": 1, "portable": 2}.get(ON_DEVICE[name].kernels, 0)
)


@dataclass(frozen=True)
class Setup:
    """The conditions that two implementations must share for a fair comparison."""

    platform: str = DEFAULT_PLATFORM
    clock: Clock = "model"
    compiler: str = ""
    seed: str = ""
    message_bytes: int = 0
    model_version: str | None = None
    frequency_hz: int | None = None
    setting: Setting = PAPER_SETTING
    cpu: str | None = None
    chip_revision: str | None = None
    stack_ram: str | None = None
    shipped: bool = False

    @classmethod
    def of(cls, record: Record, shipped: bool) -> Self:
        shared = record.conditions.model_dump(include=set(cls.__dataclass_fields__))
        setting = record.conditions.setting
        return cls(record.platform, record.clock, **shared, setting=setting, shipped=shipped)

    def name(self, with_version: bool = False) -> str:
        is_model = (self.platform, self.clock) == (DEFAULT_PLATFORM, "model")
        source = "shipped " * self.shipped + ("model" if is_model else self.platform)
        source += f" {self.model_version}" * with_version
        return source if self.setting == PAPER_SETTING else f"{source}, {self.setting}"

    @property
    def seniority(self) -> tuple[bool, bool, int]:
        """A sort key: the user's own before ours, and a later model before an earlier one."""
        version = self.model_version or ""
        return self.shipped, self.clock != "model", -int(version) if version.isdecimal() else 0

    def at(self, setting: Setting) -> Self:
        """The same compiler and model, at another setting."""
        return replace(self, setting=setting)

    @property
    def clock_description(self) -> str:
        if self.clock == "board":
            megahertz = (self.frequency_hz or 0) / 1e6
            more = f", {self.chip_revision}" * bool(self.chip_revision)
            more += f", stack in {self.stack_ram}" * bool(self.stack_ram)
            return f"board at {megahertz:g} MHz, {self.setting}{more}"
        if self.clock == "host":
            return f"host, {self.cpu}"
        if not self.model_version:
            return "none"
        return f"model {self.model_version}, not silicon, {self.setting}"


@dataclass(eq=False)
class Series:
    impl: str
    setup: Setup = Setup()
    flags: str = ""
    source_label: str = "model"  # tells its setup from the others
    label: str = "model"  # tells it from the other series of its implementation
    records: dict[str, list[Record]] = field(default_factory=dict)  # by variant, newest first

    @property
    def title(self) -> str:
        return f"{self.impl}, {self.label}"

    def source(self, variant: str, key: str) -> Record | None:
        """The newest record that has a figure, which `key` names as in "verify.cycles"."""
        found = (each for each in self.records.get(variant, ()) if read(each, key) is not None)
        return next(found, None)

    def value(self, variant: str, key: str) -> float | None:
        record = self.source(variant, key)
        return read(record, key) if record else None

    def sizes(self, name: str) -> dict[str, int]:
        """In bytes. An outside scheme's come from its record, where that has them."""
        record = self.source(name, "outside.public_key_bytes")
        if record and record.outside:
            return record.outside.model_dump(exclude={"our_hashes"}, exclude_none=True)
        if variant := facts.variant_of(name):
            return {
                "public_key_bytes": variant.public_key_bytes,
                "signature_bytes": variant.signature_bytes,
            }
        return {}

    def has(self, variants: Iterable[str], keys: Sequence[str]) -> bool:
        return any(self.source(variant, key) for variant in variants for key in keys)


def read(record: Record, key: str) -> float | None:
    part, name = key.split(".")
    figures = getattr(record, part)
    if figures and key == "size.flash":
        return int(figures.text + figures.data)
    value: float | None = getattr(figures, name) if figures else None
    return value


def _impl_of(record: Record) -> str:
    """A user's whole implementation may have a name of ours, as pqm4's `ref` and `m4` do."""
    is_taken = record.outside and record.impl in RESERVED and facts.variant_of(record.variant)
    return f"user-{record.impl}" if is_taken else record.impl


class Dataset:
    def __init__(self, own: Iterable[Record] = (), shipped: Iterable[Record] = ()) -> None:
        groups: dict[tuple[str, Setup, str], list[Record]] = defaultdict(list)
        for is_shipped, batch in ((False, own), (True, shipped)):
            for record in sorted(batch, key=_age, reverse=True):
                setup = Setup.of(record, is_shipped)
                groups[_impl_of(record), setup, record.conditions.flags].append(record)
        series = [Series(*key, records=_of_newest_images(group)) for key, group in groups.items()]
        _label(series)
        self.series = sorted(series, key=_rank)
        self._selected: set[str] | None = None

    def _part(self, series: Iterable[Series]) -> "Dataset":
        part = Dataset()
        part.series, part._selected = list(series), self._selected
        return part

    def select(self, patterns: Sequence[str]) -> "Dataset":
        """The part that these names and globs choose; without any, the whole."""
        if not patterns:
            return self
        recorded = {name for each in self.series for name in each.records}
        chosen = {name for pattern in patterns for name in _matching(pattern, recorded)}
        narrowed = (
            replace(each, records={n: kept for n, kept in each.records.items() if n in chosen})
            for each in self.series
        )
        part = self._part(each for each in narrowed if each.records)
        part._selected = chosen
        return part

    def shows(self, *names: str) -> bool:
        """Whether a paper's row of these variants belongs in a table, with or without records."""
        return self._selected is None or not self._selected.isdisjoint(names)

    def at(self, setting: Setting) -> "Dataset":
        """The part of one setting, such as the paper's."""
        return self._part(each for each in self.series if each.setup.setting == setting)

    @property
    def impls(self) -> list[str]:
        return list(dict.fromkeys(each.impl for each in self.series))

    def on_target(self, impl: str | None = None) -> list[Series]:
        """The series from a Cortex-M, real or modelled."""
        return [s for s in self.series if s.setup.clock != "host" and impl in (None, s.impl)]

    def of_users(self) -> list[Series]:
        """The series of users' own implementations of variants."""
        theirs = (each for each in self.on_target() if each.impl not in RESERVED)
        return [each for each in theirs if any(map(facts.variant_of, each.records))]

    def on_host(self) -> list[Series]:
        return [each for each in self.series if each.setup.clock == "host"]

    def columns(self, impl: str, variants: Sequence[str], keys: Sequence[str]) -> list[Series]:
        """The series with something to show; failing any, an empty one for the gaps."""
        return [each for each in self.on_target(impl) if each.has(variants, keys)] or [Series(impl)]

    def modelled(self, impl: str, setup: Setup | None = None) -> Series:
        """An implementation's series by the cycle model, perhaps an empty one.

        Without a setup, it is the fullest of the latest model at the paper's setting.
        """
        source = self if setup else self.at(PAPER_SETTING)
        found = [s for s in source.on_target(impl) if s.setup.model_version]
        return next((each for each in found if setup in (None, each.setup)), Series(impl))


def _matching(pattern: str, recorded: set[str]) -> set[str]:
    """A pattern may also use a standard's names, or another library's."""
    glob, variant = pattern.strip().lower(), facts.variant_of(pattern)
    named = [variant] if variant else catalog.matching_standard_sets([pattern])
    found = {name for name in recorded if fnmatchcase(name.lower(), glob)}
    found = found or recorded & {each.name for each in named}
    if not found:
        raise UsageError(
            f"no record of {pattern[:200]!r}; measure it, or see --results and --shipped"
        )
    return found


def _age(record: Record) -> tuple[float, str]:
    return record.measured_at.timestamp(), record.conditions.model_dump_json()


def _of_newest_images(newest_first: Iterable[Record]) -> dict[str, list[Record]]:
    """Records of an earlier image describe other code, so they fill no gaps."""
    by_variant: dict[str, list[Record]] = {}
    for record in newest_first:
        kept = by_variant.setdefault(record.variant, [])
        if not kept or kept[0].conditions.image_sha256 == record.conditions.image_sha256:
            kept.append(record)
    return by_variant


def _label(series: Sequence[Series]) -> None:
    names: dict[Setup, str] = {}
    taken: Counter[str] = Counter()
    modelled = [each.setup for each in series if each.setup.model_version]
    latest = min(modelled, key=lambda setup: setup.seniority[1:], default=Setup()).model_version
    for setup in sorted({each.setup for each in series}, key=lambda s: _recency(series, s)):
        name = setup.name(with_version=setup.model_version not in (None, latest))
        taken[name] += 1
        names[setup] = name + (f" #{taken[name]}" if taken[name] > 1 else "")
    for each in series:
        siblings = [s.flags.split() for s in series if (s.impl, s.setup) == (each.impl, each.setup)]
        special = [flag for flag in each.flags.split() if not all(flag in s for s in siblings)]
        each.source_label = names[each.setup]
        each.label = " ".join([names[each.setup], *special])


def _recency(series: Sequence[Series], setup: Setup) -> tuple[float, str]:
    newest = (kept[0] for s in series if s.setup == setup for kept in s.records.values())
    return -max(record.measured_at.timestamp() for record in newest), repr(setup)


def _rank(series: Series) -> tuple[object, ...]:
    impl, setup = series.impl, series.setup
    place = _IMPL_ORDER.index(impl) if impl in _IMPL_ORDER else len(_IMPL_ORDER)
    setting = (
        setup.setting.core != DEFAULT_CORE,
        setup.setting.kernels_in_ram,
        setup.setting.wait_states,
    )
    return place, impl, setup.seniority, setting, -len(series.records), series.label


def load(folders: Sequence[Path], shipped: bool = False, *, whole: bool = False) -> Dataset:
    """Names each damaged record on standard error, and goes on without it.

    It is an error if all of the folders' records are damaged or, with `whole`, if any is.
    """
    for folder in folders:
        if not folder.is_dir():
            raise UsageError(f"{folder} is not a folder of records")
    own = records.load(folders)
    ours = records.load([paths.shipped_results_dir()] if shipped else [])
    damaged = own.damaged + ours.damaged
    if damaged and whole:
        raise UsageError(f"cannot judge with a damaged record: {damaged[0]}")
    if own.damaged and not own.records:
        raise UsageError(f"every record is damaged, the first being {own.damaged[0]}")
    for problem in damaged:
        print(f"warning: skipping the damaged record {problem}", file=sys.stderr)
    return Dataset(own.records, ours.records)


def chosen_folders(folders: Sequence[Path] | None) -> list[Path]:
    """Those of --results, or else the one that benchmarks fill, if it exists."""
    default = paths.default_results_dir()
    return list(folders or [default] * default.is_dir())
