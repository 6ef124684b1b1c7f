"""Every record that is not at the paper's conditions: one table for each setup."""

from collections.abc import Iterator, Sequence

from hbsm4.records import PAPER_SETTING
from hbsm4.results.tables import facts
from hbsm4.results.tables.dataset import Dataset, Series
from hbsm4.results.tables.sheet import WORST_CASE, Page, Sheet, number
from hbsm4.support.markdown import Row, escape

FIGURES = {
    "keygen.cycles": "Key generation",
    "sign.cycles": "Signing",
    "verify.cycles": "Verification",
    "verify.cycles_worst": "Worst case",
    "verify.cycles_per_message_byte": "A message byte",
    "encaps.cycles": "Encapsulation",
    "decaps.cycles": "Decapsulation",
    "size.verify_flash": "Verifier's flash",
    "size.verify_ram": "Verifier's RAM",
}


def _rows(sheet: Sheet, alike: Sequence[Series]) -> Iterator[Row]:
    keys = [key for key in FIGURES if any(each.has(each.records, [key]) for each in alike)]
    impls = [each.impl for each in alike]
    pairs = [(name, series) for series in alike for name in series.records]
    for name, series in sorted(pairs, key=lambda pair: facts.order(pair[0])):
        build = series.impl if impls.count(series.impl) == 1 else series.title
        row = {"Scheme": escape(name), "Implementation": escape(build), **facts.standing(name)}
        for key in keys:
            row[FIGURES[key]] = number(sheet.get(series, name, key), int(key.endswith("_byte")))
        yield row


def page(dataset: Dataset) -> str:
    others = [each for each in dataset.on_target() if each.setup.setting != PAPER_SETTING]
    sheet, blocks = Page(), []
    for setup in dict.fromkeys(each.setup for each in others):
        alike = [each for each in others if each.setup == setup]
        table = sheet.table(list(_rows(sheet, alike)), "mean cycles, and bytes")
        blocks += [f"## {escape(alike[0].source_label)}", table]
    return sheet.text(
        "# Benchmarks at other settings",
        "Every record with flash wait states, with kernels in RAM or of another core, by "
        f"setting. [Full clock](full-clock.md) compares the main ones. {WORST_CASE}",
        *(blocks or ["No record. `./benchmarks.py --clock 168MHz NAME` makes one."]),
    )
