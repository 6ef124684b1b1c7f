"""`hbsm4 report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from hbsm4 import paths
from hbsm4.commands._records import Folders, Names, Shipped
from hbsm4.errors import UsageError
from hbsm4.results.tables import dataset, pages


def command(
    names: Names = None,
    results: Folders = None,
    shipped: Shipped = False,
    out: Annotated[
        Path | None,
        Option(
            "--out", "-o", help="The file to write; by default, report.html beside the records."
        ),
    ] = None,
) -> None:
    """Write one HTML page of plots and a table, which works offline."""
    from hbsm4.results.analysis import (
        report,  # the plotting library is slow to load, even for --help
    )

    data = dataset.load(dataset.chosen_folders(results), shipped)
    if not data.series and not results:
        data = dataset.load([], shipped=True)
    if not data.series:
        raise UsageError("no records to report: run a benchmark, or add --shipped for ours")
    path = out or (results[0] if results else paths.default_results_dir())
    if out is None or out.is_dir():
        path /= "report.html"
    pages.write({path: report.page(data.select(names or ()))})
    print(f"Wrote {path}")
