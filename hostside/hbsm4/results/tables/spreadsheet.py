"""results.csv: one row for each variant and implementation, and columns for each series."""

import csv
import io
import re

from hbsm4.records import OPERATIONS, Operation, Size
from hbsm4.results.tables import facts, paper
from hbsm4.results.tables.dataset import Dataset, Series, read

_FIXED = ("variant", "impl", "status", "security_bits", "signatures", "signature_bytes")
_OF_OPERATION = [name for name in Operation.model_fields if name != "cycles_by_index"]
_KEYS = (
    *(f"{operation}.{name}" for operation in OPERATIONS for name in _OF_OPERATION),
    *(f"size.{name}" for name in Size.model_fields),
)


def _inert(value: object) -> object:
    """Spreadsheets take text that starts with one of these for a formula."""
    is_risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_risky else value


def _facts(series: Series, name: str) -> dict[str, object]:
    standing, impl = facts.standing(name), series.impl
    row: dict[str, object] = {"variant": name, "impl": impl, "status": standing["Status"]}
    if standing["Bits"].isdigit():
        row["security_bits"] = standing["Bits"]
    if variant := facts.variant_of(name):
        row["signatures"] = variant.capacity
    if printed := paper.figures().get(name):
        row |= {f"paper_{operation}_cycles": each for operation, each in printed.cycles.items()}
        row |= {f"paper_{operation}_stack": each for operation, each in printed.stack.items()}
    return row


def _measured(series: Series, name: str) -> dict[str, object]:
    setup = series.setup
    fields: dict[str, object] = {
        "platform": setup.platform,
        "clock": setup.clock_description,
        "compiler": setup.compiler,
        "flags": series.flags,
        "revision": " ".join(sorted({record.revision for record in series.records[name]})),
    }
    if (tuned := series.records[name][0].tuned) is not None:
        fields["tuned"] = tuned
    if outside := series.records[name][0].outside:
        fields["hashes"] = outside.whose_hashes
    for key in _KEYS:
        part, figure = key.split(".")
        # The count belongs to the cycles, where a later run measured only the stack.
        timed = series.source(name, f"{part}.cycles") if figure == "samples" else None
        if record := timed or series.source(name, key):
            fields[f"{part}_{figure}"] = read(record, key)
    prefix = re.sub(r"\W+", "_", series.label).strip("_")
    return {f"{prefix}_{column}": value for column, value in fields.items()}


def text(dataset: Dataset) -> str:
    rows: dict[tuple[str, str], dict[str, object]] = {}
    for series in dataset.series:
        for name in series.records:
            row = rows.setdefault((name, series.impl), _facts(series, name))
            row |= series.sizes(name) | _measured(series, name)
    ordered = [rows[pair] for pair in sorted(rows, key=lambda pair: facts.order(pair[0]))]
    fullest_first = sorted(ordered, key=len, reverse=True)
    columns = dict.fromkeys([*_FIXED, *(column for row in fullest_first for column in row)])
    output = io.StringIO()
    writer = csv.DictWriter(output, list(columns), lineterminator="\n")
    writer.writeheader()
    writer.writerows({column: _inert(value) for column, value in row.items()} for row in ordered)
    return output.getvalue()
