"""One HTML page: the picture of `choose`, further plots, and a table of every record."""

import json
from importlib import resources
from string import Template
from typing import Any

from hbsm4.records import PAPER_SETTING
from hbsm4.results.analysis import picture, plots
from hbsm4.results.tables import facts, paper
from hbsm4.results.tables.clocks import FROM_FLASH, FULL_CLOCK, HERTZ
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset, Series
from hbsm4.results.tables.sheet import LEGEND, Sheet
from hbsm4.support.outputs import Kind
from hbsm4.variants import HASHES, Variant, parse
from hbsm4.variants.implementations import ON_DEVICE

FIGURES = {
    "keygen": "keygen.cycles",
    "sign": "sign.cycles",
    "sign_worst": "sign.cycles_max",
    "verify": "verify.cycles",
    "expected": "verify.cycles_expected",
    "verify_worst": "verify.cycles_worst",
    "verify_stack": "verify.stack",
    "flash": "size.flash",
    "verify_flash": "size.verify_flash",
}
KIND = Kind("a report of hbsm4's", lambda data: b"<title>hbsm4 report</title>" in data[:1000])
_LEAST_CAPACITY_BITS = 10
_PAPER = {"impl": "LMS vs XMSS", "origin": "paper, board at 24 MHz", "setting": str(PAPER_SETTING)}
_PAPER_NOTE = "LMS vs XMSS: as Campos et al. print them, from an STM32F407 with no wait states."
_CORRECTED = "¶"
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


def _origin(series: Series) -> str:
    """Its label without the setting, which has a column of its own."""
    return series.label.replace(f", {series.setup.setting}", "")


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
                "setting": str(series.setup.setting),
                "origin": _origin(series),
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


def _hash_bars(dataset: Dataset) -> list[dict[str, Any]]:
    """Our default at the paper's setting; a user's record comes before ours."""
    at_paper = dataset.at(PAPER_SETTING)
    columns = sorted(at_paper.on_target(DEFAULT_IMPL), key=lambda each: each.setup.seniority)
    first = columns[0].setup.compiler if columns else ""
    bars: dict[str, dict[str, Any]] = {}
    for series in (each for each in columns if each.setup.compiler == first):
        for row in rows(series, Sheet()):
            if "design" in row:
                bars.setdefault(row["variant"], row)
    return list(bars.values())


def _paper_rows(dataset: Dataset) -> list[dict[str, Any]]:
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
            "marks": {"keygen": _CORRECTED} if printed.note and "stack" not in printed.note else {},
            "note": printed.note,
        }
        for name, printed in paper.figures().items()
        if name in recorded
    ]


def page(dataset: Dataset) -> str:
    sheet = Sheet()
    shown = [row for series in dataset.series for row in rows(series, sheet)]
    printed = _paper_rows(dataset)
    data = {
        "rows": shown + printed,
        "views": picture.views(dataset),
        "rules": picture.RULES,
        "bars": _hash_bars(dataset),
        "lives": _lives(dataset),
        "notes": [f"{mark} {meaning}" for mark, meaning in LEGEND.items()]
        + [f"{series.title}: {sheet.conditions_of(series)}." for series in dataset.series]
        + [_PAPER_NOTE] * bool(printed)
        + [f"{_CORRECTED} {row['variant']}: {row['note']}" for row in printed if row["marks"]],
        "plots": {
            "size": plots.size_against_time("Verification, expected ms"),
            "hash-keygen": plots.hashes("keygen", "Key generation, cycles"),
            "hash-verify": plots.hashes("expected", "Verification, expected cycles"),
            "life": plots.life(),
        },
    }
    files = resources.files(__package__)
    return Template((files / "report.html").read_text(encoding="utf-8")).substitute(
        # No text of a record may end the script element.
        data=json.dumps(data).replace("<", "\\u003c"),
        style=(files / "report.css").read_text(encoding="utf-8"),
        library=plots.script(),
        script="".join((files / name).read_text("utf-8") for name in ("choose.js", "report.js")),
    )


def overview_image(dataset: Dataset) -> str:
    """Signature size against verification time at full clock, in the fastest builds, as SVG."""
    fastest: dict[object, dict[str, Any]] = {}
    every = [each for each in dataset.at(FROM_FLASH).series if each.impl in ON_DEVICE]
    for row in (row for series in every for row in rows(series, Sheet()) if "expected" in row):
        if (
            row["status"] == "approved"
            and row["bits"] == 256
            and row["capacity"] >= _LEAST_CAPACITY_BITS
        ):
            row |= {"time": 1000 * row["expected"] / HERTZ, "fits": True, "mine": False}
            fastest[row["variant"]] = min(
                fastest.get(row["variant"], row), row, key=lambda each: each["time"]
            )
    points = [row | {"signature_bytes": row["signature"]} for row in fastest.values()]
    subtitle = [
        "Approved 256-bit sets of 1,024 signatures or more, each in its fastest build.",
        f"Cycle model at {FULL_CLOCK}, not silicon. "
        "No set is both smaller and faster than a ringed one.",
    ]
    title = "Signature size and verification time on the Cortex-M4"
    return plots.svg(plots.size_against_time("Verification, expected ms"), points, title, subtitle)
