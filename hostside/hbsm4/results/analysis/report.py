"""One HTML page with every record: plots, and a table to filter and sort."""

import json
from dataclasses import replace
from importlib import resources
from string import Template
from typing import Any

from hbsm4.records import PAPER_SETTING
from hbsm4.results.analysis import plots
from hbsm4.results.tables import facts, paper
from hbsm4.results.tables.clocks import FROM_FLASH, FULL_CLOCK
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset, Series
from hbsm4.results.tables.sheet import LEGEND, Sheet
from hbsm4.support.outputs import Kind
from hbsm4.variants import HASHES, Variant, parse
from hbsm4.variants.implementations import ON_DEVICE, RESERVED

FIGURES = {
    "keygen": "keygen.cycles",
    "sign": "sign.cycles",
    "sign_worst": "sign.cycles_max",
    "verify": "verify.cycles",
    "verify_worst": "verify.cycles_worst",
    "verify_stack": "verify.stack",
    "flash": "size.flash",
    "verify_flash": "size.verify_flash",
}
KIND = Kind("a report of hbsm4's", lambda data: b"<title>hbsm4 report</title>" in data[:1000])
_LEAST_CAPACITY_BITS = 10
_PAPER = {"impl": "LMS vs XMSS", "source": "paper, board at 24 MHz"}
_PAPER_NOTE = "LMS vs XMSS: as Campos et al. print them, from an STM32F407 with no wait states."
_HASH_PLOT_DESIGNS = ("lms", "xmss-robust", "xmss-simple", "xmss-simplepre")


def _facts(variant: Variant) -> dict[str, object]:
    found: dict[str, object] = {
        "standard_name": variant.standard_name,
        "family": facts.family(variant),
        "capacity": variant.capacity.bit_length() - 1,
    }
    if variant.name in (f"{design}-{variant.hash}-w16-h5" for design in _HASH_PLOT_DESIGNS):
        found["design"] = facts.design(variant)
        found["hash"] = f"{HASHES[variant.hash].title}\n{variant.security_bits} bits"
    return found


def rows(series: Series, sheet: Sheet) -> list[dict[str, Any]]:
    made = []
    for name in sorted(series.records, key=facts.order):
        standing, variant = facts.standing(name), facts.variant_of(name)
        figures = {field: sheet.get(series, name, key) for field, key in FIGURES.items()}
        if series.value(name, "sign.samples") == 1:  # one signature says nothing of the worst
            del figures["sign_worst"]
        signature = series.sizes(name).get("signature_bytes")
        made.append(
            {
                "variant": name,
                "impl": series.impl,
                "source": series.label,
                "status": standing["Status"],
                "bits": int(standing["Bits"]) if standing["Bits"].isdigit() else None,
                **(_facts(variant) if variant else {}),
                **({"family": "Outside"} if signature and not variant else {}),
                "signature": signature,
                **{field: figure.value for field, figure in figures.items() if figure},
                "marks": {field: each.marks for field, each in figures.items() if each},
            }
        )
    return made


def _lives(dataset: Dataset) -> dict[str, dict[str, tuple[int, ...]]]:
    """The cost of each signature, by variant and setting, then by series.

    The longest lives come first.
    """
    lives: dict[str, dict[str, tuple[int, ...]]] = {}
    for series in dataset.on_target():
        for name in sorted(series.records, key=facts.order):
            record = series.source(name, "sign.cycles_by_index")
            if record and record.sign and (costs := record.sign.cycles_by_index):
                setting = series.setup.setting
                title = name if setting == PAPER_SETTING else f"{name}, {setting}"
                lives.setdefault(title, {})[series.title] = costs
    return dict(sorted(lives.items(), key=lambda each: -sum(map(len, each[1].values()))))


def _plotted(dataset: Dataset, series: Series) -> dict[str, str | None]:
    """With the shipped series of the same conditions, so that a new hash has others beside it."""
    wanted = replace(series.setup, shipped=True), series.flags
    alike = (s for s in dataset.on_target(series.impl) if (s.setup, s.flags) == wanted)
    shipped = next((each.label for each in alike if each is not series), None)
    return {"impl": series.impl, "source": series.label, "shipped": shipped}


def _paper_rows(dataset: Dataset) -> list[dict[str, object]]:
    """The main paper's own figures, for the variants that have records."""
    recorded = {name for series in dataset.series for name in series.records}
    return [
        {
            "variant": name,
            **_PAPER,
            "status": parse(name).status,
            "bits": parse(name).security_bits,
            **_facts(parse(name)),
            "signature": printed.signature_bytes,
            **printed.cycles,
            "verify_stack": printed.stack["verify"],
            "marks": {},
        }
        for name, printed in paper.figures().items()
        if name in recorded
    ]


def _backdrop(dataset: Dataset, series: Series) -> list[tuple[str, str]]:
    """For a user's code: our default's series of the same conditions, to be seen among."""
    if series.impl in RESERVED and not any(kept[0].outside for kept in series.records.values()):
        return []
    setups = series.setup, replace(series.setup, shipped=True)
    ours = (each for each in dataset.on_target(DEFAULT_IMPL) if each is not series)
    return [(s.impl, s.label) for s in ours if s.setup in setups and s.flags == series.flags]


def page(dataset: Dataset) -> str:
    sheet = Sheet()
    plotted = [each for each in dataset.series if each.has(each.records, ["verify.cycles"])]
    shown = [row for series in dataset.series for row in rows(series, sheet)]
    printed = _paper_rows(dataset)
    data = {
        "rows": shown + printed,
        "plotted": [
            _plotted(dataset, each) | {"backdrop": _backdrop(dataset, each)}
            for each in sorted(plotted, key=lambda each: each.setup.shipped)
        ]
        + [_PAPER] * bool(printed),
        "lives": _lives(dataset),
        "notes": [f"{mark} {meaning}" for mark, meaning in LEGEND.items()]
        + [f"{series.title}: {sheet.conditions_of(series)}." for series in dataset.series]
        + [_PAPER_NOTE] * bool(printed),
        "plots": {
            "size": plots.size_against_time(shown),
            "hash-keygen": plots.hashes("keygen", "Key generation, cycles"),
            "hash-verify": plots.hashes("verify", "Verification, mean cycles"),
            "life": plots.life(),
        },
    }
    files = resources.files(__package__)
    return Template((files / "report.html").read_text(encoding="utf-8")).substitute(
        # No text of a record may end the script element.
        data=json.dumps(data).replace("<", "\\u003c"),
        style=(files / "report.css").read_text(encoding="utf-8"),
        library=plots.script(),
        script=(files / "report.js").read_text(encoding="utf-8"),
    )


def overview_image(dataset: Dataset) -> str:
    """Signature size against verification time at full clock, in the fastest builds, as SVG."""
    fastest: dict[object, dict[str, Any]] = {}
    every = [each for each in dataset.at(FROM_FLASH).series if each.impl in ON_DEVICE]
    for row in (row for series in every for row in rows(series, Sheet()) if "verify" in row):
        if (
            row["status"] == "approved"
            and row["bits"] == 256
            and row["capacity"] >= _LEAST_CAPACITY_BITS
        ):
            known = fastest.get(row["variant"], row)
            fastest[row["variant"]] = min(known, row, key=lambda each: each["verify"])
    points = list(fastest.values())
    subtitle = [
        "Approved 256-bit sets of 1,024 signatures or more, each in its fastest build.",
        f"Cycle model at {FULL_CLOCK}, not silicon. "
        "No set is both smaller and faster than a ringed one.",
    ]
    title = "Signature size and verification time on the Cortex-M4"
    return plots.svg(plots.size_against_time(points), points, title, subtitle)
