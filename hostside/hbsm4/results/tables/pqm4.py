"""pqm4's four tables, of every record from a Cortex-M4: speed, memory, hashing and size."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from hbsm4.records import OPERATIONS, PAPER_SETTING
from hbsm4.results.tables import facts
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset, Series
from hbsm4.results.tables.sheet import TITLES, WORST_CASE, Page, Sheet, number
from hbsm4.support.markdown import MISSING, escape
from hbsm4.variants import HASHES
from hbsm4.variants.implementations import ON_DEVICE

# With more builds than this, the first page shows the main ones, and each family gets a page.
MOST_ON_ONE_PAGE = 64
MAIN_SETS = (
    "lms-sha256-w16-h10",
    "lms-sha256-w256-h10",
    "lms-sha256-n192-w16-h10",
    "hss-sha256-w16-h10-d2",
    *(f"xmss-{design}-sha256-w16-h10" for design in ("robust", "simple", "simplepre")),
    "xmssmt-robust-sha256-w16-h10-d2",
    *(f"slhdsa-{family}-128{size}" for family in ("sha2", "shake") for size in "sf"),
)
_FAMILIES = {
    "lms": "LMS and HSS",
    "xmss": "XMSS and XMSS^MT",
    "stateless": "Stateless schemes",
    "encodings": "XMSS with other encodings",
    "other": "Other schemes",
}
INTRODUCTION = f"""\
A verifier's RAM is that of `crypto_sign_verify`, and can be less than the stack of verification,
which is that of `crypto_sign_open`, a call deeper.
In the form of pqm4's tables, from a Cortex-M4 or its model, with no flash wait states;
[records with them](wait-states.md) have a page of their own. A set that shows only verification
had no key made on the target. {WORST_CASE}"""

Build = tuple[str, str]  # a scheme and its implementation
Cell = Callable[[Sheet, Series, str, str], str]


def _plain(sheet: Sheet, series: Series, name: str, key: str) -> str:
    decimals = 1 if key.endswith(("_percent", "_byte")) else 0
    return number(sheet.get(series, name, key), decimals, unit="%" * key.endswith("_percent"))


def _with_spread(sheet: Sheet, series: Series, name: str, key: str) -> str:
    """A mean, with the extremes or the expected value that its record holds."""
    text = _plain(sheet, series, name, key)
    record = series.source(name, key)
    if record is None:
        return text
    operation = record.operations[key.split(".")[0]]
    least, most = operation.cycles_min, operation.cycles_max
    if key.endswith(".cycles") and least and most and least < most:
        return f"AVG: {text}<br>MIN: {least:,}<br>MAX: {most:,}"
    if key.endswith(".chain_steps") and operation.chain_steps_expected:
        return f"{text} ({operation.chain_steps_expected:,.0f})"
    return text


def _table(
    page: Page,
    every: Sequence[Series],
    builds: Sequence[Build],
    titles: Mapping[str, str],
    unit: str,
    cell: Cell = _plain,
) -> str:
    shown = [(name, s) for name, impl in builds for s in every if s.impl == impl]
    columns = [
        (key, label)
        for key in titles
        for label in dict.fromkeys(s.label for name, s in shown if s.has([name], [key]))
    ]
    by_label = {(series.impl, series.label): series for series in every}
    rows = []
    for name, impl in dict.fromkeys((n, s.impl) for n, s in shown if s.has([n], list(titles))):
        row = {"Scheme": escape(name), "Implementation": escape(impl), **facts.standing(name)}
        for key, label in columns:
            series = by_label.get((impl, label))
            title = f"{titles[key]}<br>{escape(label)}"
            row[title] = cell(page, series, name, key) if series else MISSING
        rows.append(row)
    return page.table(rows, unit)


def _each_operation(figure: str, suffix: str = "") -> dict[str, str]:
    return {f"{operation}.{figure}": TITLES[operation] + suffix for operation in OPERATIONS}


def _page(every: Sequence[Series], builds: Sequence[Build], *opening: str) -> str:
    page = Page()
    speed = _each_operation("cycles") | {
        "verify.cycles_worst": "Verification, worst case",
        "verify.chain_steps": "Chain steps to verify (expected)",
        "verify.cycles_per_message_byte": "Cycles a message byte",
    }
    hashing = _each_operation("hashing_percent") | _each_operation("hash_calls", ", calls")
    size = {
        "size.text": ".text",
        "size.data": ".data",
        "size.bss": ".bss",
        "size.verify_flash": "Verifier's flash",
        "size.verify_ram": "Verifier's RAM",
    }
    stack_unit = "bytes of stack, without keys and messages"
    size_unit = (
        "bytes, the hash and libc's functions included. The verifier is what calling "
        "`crypto_sign_verify` alone adds; its RAM is stack and static data"
    )
    return page.text(
        *opening,
        "## Speed Evaluation",
        _table(page, every, builds, speed, "cycles", _with_spread),
        "## Memory Evaluation",
        _table(page, every, builds, _each_operation("stack"), stack_unit),
        "## Hashing Evaluation",
        _table(page, every, builds, hashing, "percent of the cycles, and hash calls"),
        "## Size Evaluation",
        _table(page, every, builds, size, size_unit),
    )


def _family(name: str) -> str:
    if (variant := facts.variant_of(name)) is None:
        return "other"
    if variant.stateless:
        return "stateless"
    return "encodings" if variant.encoding.name else "lms" if variant.is_lms else "xmss"


def _is_main(build: Build) -> bool:
    name, impl = build
    stands_for_a_hash = name in (f"lms-{each}-w16-h5" for each in HASHES)
    return impl in ON_DEVICE if name in MAIN_SETS else stands_for_a_hash and impl == DEFAULT_IMPL


def pages(dataset: Dataset) -> dict[str, str]:
    """benchmarks.md and, if that cannot hold every build, a page for each family."""
    every = dataset.at(PAPER_SETTING).on_target()
    unsorted = dict.fromkeys((name, series.impl) for series in every for name in series.records)
    builds = sorted(unsorted, key=lambda build: facts.order(build[0]))
    if len(builds) <= MOST_ON_ONE_PAGE:
        return {"benchmarks.md": _page(every, builds, "# Benchmarks", INTRODUCTION)}
    families = defaultdict(list)
    for build in builds:
        families[_family(build[0])].append(build)
    found, links = {}, []
    for family, members in families.items():
        name, title = f"benchmarks-{family}.md", _FAMILIES[family]
        found[name] = _page(every, members, f"# Benchmarks: {title}", INTRODUCTION)
        links.append(f"[{title}]({name})")
    guide = (
        f"This page has the main sets. All {len(builds)} builds are on these: {'; '.join(links)}."
    )
    main = list(filter(_is_main, builds))
    return {"benchmarks.md": _page(every, main, "# Benchmarks", INTRODUCTION, guide), **found}
