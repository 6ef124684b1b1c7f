"""The figures and verdicts of docs/findings.md."""

from collections.abc import Callable

from hbsm4.results.tables import facts, paper
from hbsm4.results.tables.clocks import EXPECTED, FULL_CLOCK, Build, Clocks
from hbsm4.results.tables.dataset import DEFAULT_IMPL
from hbsm4.results.tables.full_clock import DESIGNS, best_build, hash_set
from hbsm4.results.tables.paper import SIGNING_OPERATIONS
from hbsm4.results.tables.sheet import TITLES, Figure, change, factor, millions, number, ratio
from hbsm4.support.markdown import MISSING, TIMES, Row, bullets, escape, grid, join
from hbsm4.variants import HASHES, parse

from .figures import KEYGEN, PAPER, PAPER_HASHES, Figures

SOURCES = (PAPER, "ref", "xkcp", DEFAULT_IMPL)


def _hash_label(hash_name: str) -> Row:
    bits = parse(f"lms-{hash_name}-w16-h5").security_bits
    return {"Hash": HASHES[hash_name].title, "Bits": str(bits)}


def _times(figure: Figure | None) -> str:
    return number(figure, 2, unit=TIMES)


def _summary(figures: Figures) -> str:
    def row(question: str, answer: Callable[[str], str]) -> Row:
        return {"": question, **{source: answer(source) for source in (PAPER, "ref", DEFAULT_IMPL)}}

    def quotient(question: str, top: str, bottom: str, hash_name: str, key: str = KEYGEN) -> Row:
        title = f"{question}, {HASHES[hash_name].title}"
        return row(title, lambda source: _times(figures.over(source, top, bottom, hash_name, key)))

    def rounds(source: str) -> str:
        return factor(*(figures.get(source, "lms", f"keccak800r{count}") for count in (22, 12)))

    return grid(
        [
            quotient("XMSS SIMPLE over LMS", "xmss-simple", "lms", "sha256"),
            quotient("XMSS SIMPLE over LMS", "xmss-simple", "lms", "shake256"),
            quotient("ROBUST over SIMPLE", "xmss-robust", "xmss-simple", "sha256"),
            quotient("SIMPLE over SIMPLE+PRE", "xmss-simple", "xmss-simplepre", "sha256"),
            row("LMS with 22 rounds of Keccak over 12", rounds),
            row("Fastest hash for LMS", lambda source: figures.least(source, "lms")),
            row("Fastest hash for SIMPLE", lambda source: figures.least(source, "xmss-simple")),
            row("Fastest hash for ROBUST", lambda source: figures.least(source, "xmss-robust")),
            quotient(
                "Stack to verify, SIMPLE over LMS", "xmss-simple", "lms", "gimli", "verify.stack"
            ),
            row(
                "Least stack to verify LMS",
                lambda source: figures.least(source, "lms", "verify.stack"),
            ),
        ]
    )


def _ratios(figures: Figures, top: str, bottom: str) -> list[dict[str, str]]:
    return [
        {**_hash_label(name)}
        | {source: _times(figures.over(source, top, bottom, name)) for source in SOURCES}
        for name in PAPER_HASHES
        if figures.get(PAPER, top, name) and figures.get(PAPER, bottom, name)
    ]


def _simple_over_lms(figures: Figures) -> str:
    rows = _ratios(figures, "xmss-simple", "lms")
    for row, name in zip(rows, PAPER_HASHES, strict=True):
        calls = figures.over(DEFAULT_IMPL, "xmss-simple", "lms", name, "keygen.hash_calls")
        row["Hash calls"] = _times(calls)
        row["SIMPLE's time in hashing, m4"] = number(
            figures.get(DEFAULT_IMPL, "xmss-simple", name, "keygen.hashing_percent"), 1, unit="%"
        )
    return grid(rows)


def _precomputation(figures: Figures) -> str:
    return grid(_ratios(figures, "xmss-simple", "xmss-simplepre"))


def _robust_parts(figures: Figures) -> str:
    titles = ("What SIMPLE does too", "Keys and bitmasks in the chains", "L-trees and masked nodes")
    rows = [{"Part of ROBUST's key generation": title} for title in titles]
    for impl in ("ref", DEFAULT_IMPL):
        cells = [MISSING] * len(rows)
        if parts := figures.robust_parts(impl):
            cells = [f"{part / 1e6:,.1f} M ({part / sum(parts):.0%})" for part in parts]
        for row, cell in zip(rows, cells, strict=True):
            row[impl] = cell
    return grid(rows)


def _hashes(figures: Figures) -> str:
    rows = []
    measured = [name for name in HASHES if figures.get(DEFAULT_IMPL, "lms", name)]
    for name in dict.fromkeys([*PAPER_HASHES, *measured]):
        row = {**_hash_label(name)}
        for design in ("lms", "xmss-simple", "xmss-robust"):
            title = facts.design(parse(f"{design}-sha256-w16-h5"))
            for source in (PAPER, DEFAULT_IMPL):
                row[f"{title}<br>{source}"] = millions(figures.get(source, design, name), 1)
        rows.append(row)
    return grid(rows)


def _ranking(cycles: dict[str, Figure]) -> list[str]:
    return sorted(cycles, key=lambda name: cycles[name].value)


def _hashes_at_full_clock(figures: Figures) -> str:
    """The verdict is written from the records too, since a few percent can change it."""
    clocks = Clocks(figures.dataset)
    rows = {name: dict(_hash_label(name)) for name in HASHES if HASHES[name].stateful}
    verdicts = []
    for design in DESIGNS:
        title = facts.design(parse(hash_set(design, "sha256")))
        slow, fast = {}, {}
        for name, row in rows.items():
            variant = hash_set(design, name)
            best = best_build(clocks, variant)
            unhurried = clocks.get(Build(DEFAULT_IMPL).unhurried, variant, EXPECTED)
            if best and unhurried:
                slow[name], fast[name] = Figure(unhurried.value), Figure(best[1].value)
                row[f"{title}<br>24 MHz"] = millions(slow[name])
                row[f"{title}<br>{FULL_CLOCK}"] = millions(fast[name])
        if set(PAPER_HASHES) <= set(fast):
            verdicts.append(_verdict(title, _ranking(slow), _ranking(fast), figures, design))
    if not verdicts:
        return "No record yet: run `make results-hashes`."
    return join(grid([row for row in rows.values() if len(row) > 2]), bullets(verdicts))


def _verdict(title: str, slow: list[str], fast: list[str], figures: Figures, design: str) -> str:
    def listed(names: list[str]) -> str:
        return "; ".join(HASHES[name].title for name in names)

    printed = {name: each for name in fast if (each := figures.get(PAPER, design, name))}
    in_the_paper = _ranking(printed)
    ours = "the same as" if fast == slow else "**not** the same as"
    theirs = "the same as" if [n for n in fast if n in printed] == in_the_paper else "not"
    return (
        f"{title}, fastest first at {FULL_CLOCK}: {listed(fast)}. That order is {ours} ours at "
        f"24 MHz, and {theirs} the paper's, which starts with {listed(in_the_paper[:1])}."
    )


def _hash_calls(figures: Figures) -> str:
    rows = []
    for name in paper.summary(5):
        for operation in SIGNING_OPERATIONS:
            theirs = Figure(paper.hash_calls(name, operation))
            ours = figures.named(DEFAULT_IMPL, name, f"{operation}.hash_calls")
            cycles = [
                figures.named(each, name, f"{operation}.cycles") for each in (PAPER, DEFAULT_IMPL)
            ]
            rows.append(
                {
                    "Variant": name,
                    **facts.standing(name),
                    "Operation": TITLES[operation],
                    "Calls<br>paper": number(theirs),
                    "Calls<br>m4": number(ours),
                    "Off by": change(ours, theirs),
                    "Speed-up": factor(*cycles),
                    "Speed-up<br>a call": factor(ratio(cycles[0], theirs), ratio(cycles[1], ours)),
                }
            )
    return grid(rows)


def _conditions(figures: Figures) -> str:
    series = figures.dataset.modelled(DEFAULT_IMPL)
    setup = series.setup
    if not series.records:
        return "No record yet: run `make results`."
    return escape(f"Clock: {setup.clock_description}. Built by {setup.compiler}: {series.flags}.")


PASSAGES = {
    "conditions": _conditions,
    "summary": _summary,
    "simple-over-lms": _simple_over_lms,
    "robust-parts": _robust_parts,
    "precomputation": _precomputation,
    "hashes": _hashes,
    "hashes-at-full-clock": _hashes_at_full_clock,
    "hash-calls": _hash_calls,
}
