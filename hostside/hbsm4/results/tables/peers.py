"""Our implementations beside the rivals', wherever both were measured under the same conditions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from hbsm4.records import PAPER_SETTING
from hbsm4.results.tables import facts, paper, published
from hbsm4.results.tables.clocks import COMPACT
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset, Series, Setup
from hbsm4.results.tables.sheet import Figure, Page, factor, millions, number
from hbsm4.support.markdown import Row, escape, join
from hbsm4.variants import peers as rivals
from hbsm4.variants.implementations import RESERVED
from hbsm4.variants.peers import WOLFSSL, WOLFSSL_ASSEMBLY, WOLFSSL_SMALL

FIGURES = {
    "keygen.cycles": "Key generation",
    "sign.cycles": "Signing, mean",
    "sign.cycles_max": "Signing, worst",
    "verify.cycles": "Verification, mean",
    "verify.cycles_worst": "Verification, worst case",
    "verify.cycles_per_message_byte": "Cycles a message byte",
    "keygen.stack": "Stack, key generation",
    "sign.stack": "Stack, signing",
    "verify.stack": "Stack, verification",
    "sign.heap": "Heap, signing",
    "size.flash": "Flash, whole scheme",
    "size.verify_flash": "Flash, verifier",
    "size.verify_ram": "RAM, verifier",
}
FAST = (WOLFSSL, WOLFSSL_ASSEMBLY)
THEIRS = (*FAST, WOLFSSL_SMALL)
OURS = (DEFAULT_IMPL, "m4fastsign", COMPACT, "m4small")
# The heading of each ratio, with the builds whose best figure it divides by one build of ours.
CONTESTS = {
    **{f"Their fast builds<br>over {impl}": (FAST, impl) for impl in OURS[:-1]},
    f"{WOLFSSL_SMALL}<br>over m4small": ((WOLFSSL_SMALL,), "m4small"),
}
INTRODUCTION = """\
Each table is one set, with a column for each build, and the least figure of each row in bold. Both
sides have the same compiler and wait states. [Peers](../docs/peers.md) has the method.

- `wolfssl` is built for speed, with SHA-2 in C, and `wolfssl-asm` has assembly for SHA-2 too. These
  are its *fast builds*. `wolfssl-small` is built for size.
- `m4` is our default, `m4compact` takes less flash, and `m4small` the least flash and RAM.
- `m4fastsign` keeps tree nodes between signatures, as wolfSSL's fast builds do. Our others build
  the whole tree again for each stateful signature.
- A ratio is wolfSSL's figure over ours, so above 1 we win. Each is for one build of ours.
- Our library has no heap: what wolfSSL keeps there, ours keeps in the secret key."""

LIBOQS_INTRODUCTION = """\
liboqs's LMS and XMSS descend from the code that "LMS vs XMSS" measured, so this speed-up is on one
clock. It is not the paper's very code: it has another SHA-256, calls `malloc` for each hash, and
derives XMSS's secrets as SP 800-208 does. The paper's figures, from a board, stand beside it."""


@dataclass(frozen=True)
class _Line:
    """One figure of one set, by build."""

    key: str
    figures: Mapping[str, Figure | None]

    def least(self, impls: Iterable[str]) -> Figure | None:
        known = filter(None, map(self.figures.get, impls))
        return min(known, key=lambda each: each.value, default=None)

    def loses(self, theirs: Iterable[str], ours: str) -> bool | None:
        """None unless both sides have the figure."""
        their, our = self.least(theirs), self.figures.get(ours)
        return our.value > their.value if their and our else None

    @property
    def row(self) -> Row:
        row, best = {"Figure": FIGURES[self.key]}, self.least(self.figures)
        for impl, figure in self.figures.items():
            is_best = figure and best and figure.value == best.value and self.least(OURS)
            text = number(figure, int(self.key.endswith("_byte")))
            row[escape(impl)] = f"**{text}**" if is_best else text
        for impl in [each for each in self.figures if each not in RESERVED]:
            fastest = self.least(FAST)
            row[f"Their fast builds<br>over {escape(impl)}"] = factor(fastest, self.figures[impl])
        for title, (theirs, ours) in CONTESTS.items():
            if ours in self.figures and any(impl in self.figures for impl in theirs):
                verdict = " **we lose**" * bool(self.loses(theirs, ours))
                row[title] = factor(self.least(theirs), self.figures[ours]) + verdict
        return row


def _lines(page: Page, alike: Sequence[Series], name: str) -> list[_Line]:
    builds: dict[str, Series] = {}
    for impl in (*THEIRS, *OURS, *(each.impl for each in alike if each.impl not in RESERVED)):
        for series in alike:
            if series.impl == impl and name in series.records:
                builds.setdefault(impl, series)
    lines = (
        _Line(key, {impl: page.get(series, name, key) for impl, series in builds.items()})
        for key in FIGURES
    )
    return [line for line in lines if line.least(THEIRS)]


def _score(lines: Sequence[_Line]) -> str:
    def lost(theirs: Sequence[str], impl: str) -> str:
        judged = [each for line in lines if (each := line.loses(theirs, impl)) is not None]
        return f"{sum(judged)} of {len(judged)}" * bool(judged)

    alone = [f"`{impl}` {count}" for impl in OURS if (count := lost(FAST, impl))]
    to_small = lost([WOLFSSL_SMALL], "m4small")
    sentences = (
        f"Rows lost to the fast builds: {', '.join(alone)}." * bool(alone),
        f"To `{WOLFSSL_SMALL}`, `m4small` loses {to_small} rows." * bool(to_small),
    )
    return " ".join(filter(None, sentences))


def _section(page: Page, dataset: Dataset, setup: Setup) -> str:
    alike = [each for each in dataset.on_target() if each.setup == setup]
    # A user's code need not be measured with wolfSSL again: the model gives the same figures.
    alike += [s for s in dataset.of_users() if replace(s.setup, shipped=True) == setup]
    names = {name for each in alike if each.impl in THEIRS for name in each.records}
    ordered = sorted(filter(facts.variant_of, names), key=facts.order)
    lines = {name: _lines(page, alike, name) for name in ordered}
    blocks = [
        join(
            "### {} ({Status}, {Bits} bits)".format(name, **facts.standing(name)),
            page.table([line.row for line in lines[name]], "cycles, and bytes for memory"),
        )
        for name in ordered
    ]
    score = _score([line for each in lines.values() for line in each])
    return join(f"## wolfSSL: {escape(alike[0].source_label)}", score, *blocks) if blocks else ""


def _liboqs_section(page: Page, dataset: Dataset, theirs: Series) -> str:
    ours = [each for each in dataset.on_target(DEFAULT_IMPL) if each.setup == theirs.setup]
    is_paper_s = theirs.setup.setting == PAPER_SETTING
    rows = []
    for name in sorted(theirs.records, key=facts.order):
        row, printed = {"Set": name}, paper.figures().get(name) if is_paper_s else None
        for operation, title in {"keygen": "Key generation", "verify": "Verification"}.items():
            their = page.get(theirs, name, f"{operation}.cycles")
            our = page.get(ours[0], name, f"{operation}.cycles") if ours else None
            theirs_printed = Figure(printed.cycles[operation]) if printed else None
            row[f"{title}<br>paper"] = millions(theirs_printed)
            row[f"{title}<br>liboqs"] = millions(their)
            row[f"{title}<br>{DEFAULT_IMPL}"] = millions(our)
            row[f"{title}<br>speed-up"] = factor(their, our)
        rows.append(row)
    return join(
        f"## liboqs: {escape(theirs.source_label)}",
        LIBOQS_INTRODUCTION,
        page.table(rows, "millions of cycles; a speed-up is liboqs's figure over ours"),
    )


def page(dataset: Dataset) -> str:
    sheet = Page()
    setups = dict.fromkeys(each.setup for impl in THEIRS for each in dataset.on_target(impl))
    sections = join(*(_section(sheet, dataset, setup) for setup in setups))
    return sheet.text(
        "# Beside other libraries",
        INTRODUCTION,
        sections or "No record. `./benchmarks.py --peers` makes them.",
        *(_liboqs_section(sheet, dataset, each) for each in dataset.on_target(rivals.LIBOQS)),
        published.section(sheet, dataset),
    )
