"""The measured tables of "Revisiting the Constant-sum Winternitz One-time Signature"."""

import math
from collections.abc import Sequence
from dataclasses import replace

from hbsm4.records import PAPER_SETTING
from hbsm4.results.tables import facts, paper
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset, Series
from hbsm4.results.tables.paper import SIGNING_OPERATIONS
from hbsm4.results.tables.sheet import (
    TITLES,
    Figure,
    Page,
    change,
    heading,
    millions,
    number,
    ratio,
)
from hbsm4.support.markdown import Row, bullets, escape, grid, join
from hbsm4.variants import Encoding, encodings, parse, winternitz
from hbsm4.variants.implementations import PC_WITH_NODES

INTRODUCTION = """\
The tables of Zhang, Cui and Yu on constant-sum WOTS+ (CS), an encoding that needs no checksum.
Columns headed *paper* are from its measurements on a Ryzen 5 3600, so only the changes compare
with ours, not the cycles. A change is that from the checksum to CS, so below zero CS wins."""
_ALPHA = "SPHINCS-\N{GREEK SMALL LETTER ALPHA}"
_TABLE_5 = """\
The paper's caption says SHAKE, but its figures are those of SHA-2 with AVX2 in its Tables 7 and 8.
So ours are of SHA-2 too. Table 9 has both hashes."""
_ON_THE_PC = f"""\
Where a key would take a Cortex-M4 minutes or hours, the PC stands in: see the columns headed
*{PC_WITH_NODES}*. They are ticks of its time-stamp counter, on one core. The three sides sign in
different ways:

- `m4` builds the top tree for a key, and every layer's tree again for a signature.
- `{PC_WITH_NODES}` builds the top tree for a key. It signs with the tree nodes at hand, so a
  signature costs the message's digest and one one-time signature a layer. The encodings take turns,
  of 16 leaves or one signature, so that a slow spell of the PC hits both alike. A key's figure is
  worked out: the median of 16 turns, times the turns in its tree. The PC's pace varies from set
  to set, by as much as half, so trust the changes of Table 12 more than the single figures.
- The paper builds a tree of every layer for a key, and a few leaves with each signature."""
_CYCLES = [f"{operation}.cycles" for operation in SIGNING_OPERATIONS]


def _checksum_chains(bits: int, w: int) -> int:
    """RFC 8391 section 3.1.1, for any w."""
    digits = math.ceil(bits / math.log2(w))
    return digits + math.floor(math.log2(digits * (w - 1)) / math.log2(w)) + 1


def _table_1() -> str:
    rows: dict[str, dict[str, str]] = {}
    for printed in paper.printed("paper-chain-counts"):
        w, bits = int(printed["w"]), int(printed["bits"])
        ours = _checksum_chains(bits, w), encodings.constant_sum_chains(bits // 8, w)
        rows.setdefault(printed["w"], {"w": printed["w"]}).update(
            {
                f"{bits} bits<br>WOTS+": f"{ours[0]} ({printed['chains']})",
                f"{bits} bits<br>CS": f"{ours[1]} ({printed['cs_chains']})",
            }
        )
    note = "Unit: chains, as we compute them, with the paper's in brackets. CS is for research."
    return join(grid(list(rows.values())), bullets([note]))


def _label(printed: Row) -> dict[str, str]:
    old, new = facts.standing(printed["variant"]), facts.standing(printed["cs_variant"])
    return {"Set": printed["name"]} | {key: facts.both(old[key], new[key]) for key in old}


def _sizes(printed: Row) -> tuple[Figure, Figure]:
    old, new = parse(printed["variant"]), parse(printed["cs_variant"])
    return Figure(old.signature_bytes), Figure(new.signature_bytes)


def _their_change(printed: Row, column: str) -> str:
    return change(Figure(int(printed[f"cs_{column}"])), Figure(int(printed[column])))


def _paper_heading(title: str, printed: Row) -> str:
    return f"{title}<br>paper" + f", {printed['code']}" * bool(printed["code"])


def _by_set(pairs: Sequence[Row]) -> list[list[Row]]:
    """The paper measures some sets with two kinds of code, in a row each."""
    sets: dict[str, list[Row]] = {}
    for printed in pairs:
        sets.setdefault(printed["name"], []).append(printed)
    return list(sets.values())


class _Tables:
    def __init__(self, dataset: Dataset) -> None:
        self.page = Page()
        self._dataset = dataset

    def pairs(self, table: int) -> list[Row]:
        printed = paper.table("paper-constant-sum", table)
        return [row for row in printed if self._dataset.shows(row["variant"], row["cs_variant"])]

    def _columns(self, pairs: Sequence[Row], key: str) -> list[Series]:
        names = [row[column] for row in pairs for column in ("variant", "cs_variant")]
        on_the_pc = [s for s in self._dataset.on_host() if s.impl == PC_WITH_NODES]
        found = self._dataset.columns(DEFAULT_IMPL, names, [key])
        return found + [each for each in on_the_pc if each.has(names, [key])]

    def changes(self, pairs: Sequence[Row]) -> str:
        columns, rows = {key: self._columns(pairs, key) for key in _CYCLES}, []
        for kinds in _by_set(pairs):
            row, names = _label(kinds[0]), (kinds[0]["cs_variant"], kinds[0]["variant"])
            for operation, key in zip(SIGNING_OPERATIONS, _CYCLES, strict=True):
                title = TITLES[operation]
                for each in kinds:
                    row[_paper_heading(title, each)] = _their_change(each, f"{operation}_cycles")
                for series in columns[key]:
                    row[heading(title, series)] = change(
                        *(self.page.get(series, name, key) for name in names)
                    )
            row["Signature<br>paper"] = _their_change(kinds[0], "signature_bytes")
            row["Signature<br>ours"] = change(*reversed(_sizes(kinds[0])))
            rows.append(row)
        return self.page.table(rows, "percent")

    def cycles(self, pairs: Sequence[Row], prefix: str) -> str:
        """One side of the pairs: with the prefix "cs_", that of CS."""
        columns, rows = {key: self._columns(pairs, key) for key in _CYCLES}, []
        for kinds in _by_set(pairs):
            name = kinds[0][f"{prefix}variant"]
            row = {"Variant": name, **facts.standing(name)}
            for operation, key in zip(SIGNING_OPERATIONS, _CYCLES, strict=True):
                title = TITLES[operation]
                for each in kinds:
                    theirs = Figure(int(each[f"{prefix}{operation}_cycles"]))
                    row[_paper_heading(title, each)] = millions(theirs)
                for series in columns[key]:
                    row[heading(title, series)] = millions(self.page.get(series, name, key))
            rows.append(row | {"Signature": f"{parse(name).signature_bytes:,}"})
        return self.page.table(rows, "millions of cycles, and bytes")

    def encodings(self) -> str:
        """Every measured variant with another encoding; of the paper's XMSS^MT, one shape."""
        printed = paper.table("paper-constant-sum", 12)
        repeats = {row["cs_variant"] for row in printed if "20/2" not in row["name"]}
        recorded = {n for series in self._dataset.on_target(DEFAULT_IMPL) for n in series.records}
        names = []
        for variant in filter(
            None, map(facts.variant_of, sorted(recorded - repeats, key=facts.order))
        ):
            if variant.encoding.name:
                if variant.w in winternitz.CHAIN_LENGTHS and not variant.stateless:
                    names.append(replace(variant, encoding=Encoding()).name)
                names.append(variant.name)
        columns = self._dataset.columns(DEFAULT_IMPL, names, _CYCLES)
        rows = [
            {"Variant": name, **facts.standing(name), **self._encoding(series, name)}
            for name in dict.fromkeys(names)
            for series in columns
            if series.has([name], _CYCLES)
        ]
        return self.page.table(rows, "mean cycles, and bytes")

    def _encoding(self, series: Series, name: str) -> Row:
        def get(key: str) -> Figure | None:
            return self.page.get(series, name, key)

        once, variant = get("verify.encoding_cycles"), parse(name)
        share = ratio(once, get("verify.cycles"))
        return {
            "From": escape(series.title),
            "Signature": f"{variant.signature_bytes:,}",
            **{TITLES[each]: number(get(f"{each}.cycles")) for each in SIGNING_OPERATIONS},
            "Verifier's flash": number(get("size.verify_flash")),
            "Encoding's cycles a layer": number(once),
            "Encoding's share of verification": number(
                share, 1, per=0.01 / variant.layers, unit="%"
            ),
            "Encoding's flash": number(get("size.encoding_flash")),
        }


def page(dataset: Dataset) -> str:
    tables = _Tables(dataset.at(PAPER_SETTING))
    stateless, stateful = tables.pairs(9), tables.pairs(12)
    of_table_5 = [row for row in stateless if row["code"] == "avx2" and "sha2" in row["name"]]
    return tables.page.text(
        "# Constant-sum WOTS+",
        INTRODUCTION,
        "## Table 1: Chains of a one-time signature",
        _table_1(),
        f"## Table 5: From SLH-DSA to {_ALPHA}, over SHA-2",
        _TABLE_5,
        tables.changes(of_table_5),
        "## Table 7: SLH-DSA",
        "The paper measures SPHINCS+, which has the same sizes, in plain C (*ref*) and with AVX2.",
        tables.cycles(stateless, ""),
        f"## Table 8: {_ALPHA}",
        tables.cycles(stateless, "cs_"),
        f"## Table 9: From SLH-DSA to {_ALPHA}",
        tables.changes(stateless),
        "## Table 10: XMSS^MT with the checksum",
        _ON_THE_PC,
        tables.cycles(stateful, ""),
        "## Table 11: XMSS^MT with CS",
        tables.cycles(stateful, "cs_"),
        "## Table 12: From the checksum to CS in XMSS^MT",
        "The paper's Table 12 repeats the change in size as the change in signing, so its columns "
        "here are worked out from its Tables 10 and 11.",
        tables.changes(stateful),
        "## What each encoding itself costs",
        tables.encodings(),
    )
