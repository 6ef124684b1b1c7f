"""Tables 2 to 12 of "LMS vs XMSS", each once, with the paper's figure beside each of ours."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from hbsm4.records import PAPER_SETTING
from hbsm4.results.tables import facts, paper
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset, Series
from hbsm4.results.tables.paper import SIGNING_OPERATIONS
from hbsm4.results.tables.sheet import TITLES, Figure, Page, factor, heading, millions, number
from hbsm4.support.markdown import TIMES, Row, bullets, escape, grid, join
from hbsm4.variants import Variant, parse

INTRODUCTION = """\
The tables of Campos, Kohlstadt, Reith and Stöttinger, "LMS vs XMSS: Comparison of Stateful
Hash-Based Signature Schemes on ARM Cortex-M4", AFRICACRYPT 2020, at the paper's conditions: no
flash wait states. [Full clock](full-clock.md) has a chip at its top speed.

- *paper* is its own figure, from an STM32F4DISCOVERY with GCC 9.2.1 at -O3.
- *ref* is our portable C, the nearest to the paper's code. For SHAKE and Keccak the nearest is
  *xkcp*, which has the paper's permutations. *m4* is our tuned default.
  [Benchmarks](benchmarks.md) has our other implementations.
- *model* means a cycle model's count, so its speed-up compares a model with silicon.
- Our verification is a mean over many signatures. The paper's single-tree LMS makes more hash
  calls to verify than that mean (Table 5), which flatters our speed-up there."""


def _label(name: str) -> dict[str, str]:
    return {"Variant": name, **facts.standing(name)}


def _grouped(key: Callable[[Variant], Row]) -> Iterable[tuple[Row, list[Variant]]]:
    groups: dict[tuple[tuple[str, str], ...], list[Variant]] = {}
    for variant in map(parse, paper.figures()):
        groups.setdefault(tuple(key(variant).items()), []).append(variant)
    return ((dict(items), members) for items, members in groups.items())


def _standings(members: Sequence[Variant]) -> Row:
    each = [facts.standing(variant.name) for variant in members]
    return {column: " or ".join(sorted({row[column] for row in each})) for column in each[0]}


def _table_2() -> str:
    def features(variant: Variant) -> Row:
        is_simple = variant.construction.startswith("simple")
        return {
            "Design": facts.design(variant),
            "Multi-tree": "•" * (variant.layers > 1),
            "Tree-less WOTS+": "•" * is_simple,
            "Bitmask-less hashing": "•" * is_simple,
            "Precomputation": "•" * (variant.construction == "simplepre"),
        }

    rows = [
        {**row, **_standings(group)} for row, group in _grouped(features) if not group[0].is_lms
    ]
    notes = [
        "Status and bits depend on the hash and the height; Tables 9 to 11 give each variant's.",
        "The marks describe `ref`. `m4` precomputes in every design, where the output is the same.",
    ]
    return join(grid(rows), bullets(notes))


def _table_3() -> str:
    def shape(variant: Variant) -> Row:
        return {
            "Scheme": facts.design(variant).split()[0],
            "n": str(8 * variant.n),
            "w": str(variant.w),
            "h": str(variant.height),
            "d": str(variant.layers),
            "Signature<br>paper": f"{paper.figures()[variant.name].signature_bytes:,}",
            "Signature<br>ours": f"{variant.signature_bytes:,}",
        }

    groups = sorted(_grouped(shape), key=lambda each: (each[1][0].layers, each[0]["Scheme"]))
    rows = [{**row, **_standings(group)} for row, group in groups]
    return join(grid(rows), bullets(["Unit: bytes, which the paper's heading calls bits."]))


def _robust_twin(name: str) -> str:
    return name.replace(parse(name).construction, "robust")


def _lms_twin(name: str) -> str:
    variant = parse(name)
    scheme = "lms" if variant.layers == 1 else "hss"
    return scheme + name[name.index(f"-{variant.hash}-") :]


@dataclass(frozen=True)
class _Summary:
    """The form of one of Tables 4 to 7: figures, and under each its ratio to another variant's."""

    number: int
    figure: str
    show: Callable[[Figure | None], str]
    scale: float = 1  # of the printed figures
    twin: Callable[[str], str] = _lms_twin
    ratio_title: str = "over LMS or HSS"
    is_speed_up: bool = False


# The headings of a summary, each with the operations that its figure adds up.
_ALONE = {TITLES[operation]: (operation,) for operation in SIGNING_OPERATIONS}
_RUNNING_TOTALS = {
    "Key generation": ("keygen",),
    "plus signing": ("keygen", "sign"),
    "plus verification": SIGNING_OPERATIONS,
}


class _Tables:
    def __init__(self, dataset: Dataset) -> None:
        self.page = Page()
        self._dataset = dataset

    def _columns(self, names: Sequence[str], figure: str) -> list[Series]:
        keys = [f"{operation}.{figure}" for operation in SIGNING_OPERATIONS]
        data = self._dataset
        before, after = (
            [each for each in series if each.has(names, keys)]
            for series in (data.on_target("ref") + data.on_target("xkcp"), data.of_users())
        )
        return before + data.columns(DEFAULT_IMPL, names, keys) + after

    def _total(self, series: Series, name: str, keys: Sequence[str]) -> Figure | None:
        found = [part for key in keys if (part := self.page.get(series, name, key))]
        is_whole = len(found) == len(keys)
        return Figure(sum(part.value for part in found), found[-1].marks) if is_whole else None

    def _summary(self, form: _Summary, headings: Mapping[str, Sequence[str]]) -> list[Row]:
        names = list(filter(self._dataset.shows, paper.summary(form.number)))
        columns, rows = self._columns(names, form.figure), list[Row]()
        for name in names:
            printed = paper.summary(form.number)[name]
            figures, ratios = _label(name), {"Variant": f"*{form.ratio_title}*"}
            for title, operations in headings.items():
                keys, last = [f"{each}.{form.figure}" for each in operations], operations[-1]
                figures[f"{title}<br>paper"] = form.show(Figure(form.scale * float(printed[last])))
                if theirs := printed[f"{last}_ratio"]:
                    ratios[f"{title}<br>paper"] = number(Figure(float(theirs)), 2, unit=TIMES)
                for series in columns:
                    ours = self._total(series, name, keys)
                    figures[heading(title, series)] = form.show(ours)
                    if theirs:
                        twin = self._total(series, form.twin(name), keys)
                        pair = (twin, ours) if form.is_speed_up else (ours, twin)
                        ratios[heading(title, series)] = factor(*pair)
            rows += [figures, ratios] if len(ratios) > 1 else [figures]
        return rows

    def table_4(self) -> str:
        form = _Summary(4, "cycles", millions, 1e6, _robust_twin, "speed-up over ROBUST", True)
        return self.page.table(self._summary(form, _ALONE), "millions of cycles")

    def table_5(self) -> str:
        rows = self._summary(_Summary(5, "hash_calls", number), _RUNNING_TOTALS)
        note = (
            "The paper prints running totals. [The findings](../docs/findings.md#hash-calls) give "
            "each operation alone."
        )
        return self.page.table(rows, "hash calls", note)

    def table_6(self) -> str:
        rows = self._summary(_Summary(6, "cycles", millions, 1e6), _ALONE)
        note = "The paper's figures are as printed here; some differ a little from its Table 10."
        return self.page.table(rows, "millions of cycles", note)

    def table_7(self) -> str:
        form = _Summary(7, "hashing_percent", lambda each: number(each, unit="%"))
        unit = "percent of the cycles; a fused chain kernel counts as hashing"
        return self.page.table(self._summary(form, _ALONE), unit)

    def listing(self, figure: str, ending: str = "", hash_name: str = "") -> str:
        """One of Tables 8 to 12: the variants whose names end so, with one hash or with all."""
        alike = (n for n in paper.figures() if n.endswith(ending) and hash_name in n)
        names = list(filter(self._dataset.shows, alike))
        columns, rows, notes = self._columns(names, figure), [], []
        for name in names:
            row, printed = _label(name), paper.figures()[name]
            for operation in SIGNING_OPERATIONS:
                title, theirs = TITLES[operation], Figure(getattr(printed, figure)[operation])
                row[f"{title}<br>paper"] = number(theirs)
                for series in columns:
                    ours = self.page.get(series, name, f"{operation}.{figure}")
                    row[heading(title, series)] = number(ours)
                    if figure == "cycles" and series.impl == DEFAULT_IMPL:
                        row[heading(f"{title}<br>speed-up", series)] = factor(theirs, ours)
            rows.append(row)
            if printed.note and ("stack" in printed.note) == (figure == "stack"):
                notes.append(f"The paper's {name}: {escape(printed.note)}")
        unit = "mean cycles" if figure == "cycles" else "bytes, without keys and messages"
        return self.page.table(rows, unit, *notes)


def page(dataset: Dataset) -> str:
    tables = _Tables(dataset.at(PAPER_SETTING))
    sections = {
        "The designs of XMSS": _table_2(),
        "Parameter sets": _table_3(),
        "Speed-up of SIMPLE and SIMPLE+PRE": tables.table_4(),
        "Hash calls": tables.table_5(),
        "LMS and XMSS": tables.table_6(),
        "Time in hashing": tables.table_7(),
        "Stack of XMSS^MT and HSS with Gimli-Hash": tables.listing("stack", "-d2", "gimli"),
        "Speed, h = 5": tables.listing("cycles", "-h5"),
        "Speed, h = 10": tables.listing("cycles", "-h10"),
        "Speed, h = 10 in two layers": tables.listing("cycles", "-d2"),
        "Stack": tables.listing("stack"),
    }
    numbered = enumerate(sections.items(), start=2)
    blocks = (join(f"## Table {place}: {title}", table) for place, (title, table) in numbered)
    return tables.page.text("# LMS and XMSS beside the paper", INTRODUCTION, *blocks)
