from collections.abc import Sequence
from pathlib import Path

import click

from hbsm4 import paths
from hbsm4.commands import _files
from hbsm4.commands import _options as options
from hbsm4.errors import UsageError
from hbsm4.results.tables import dataset, pages


@click.command()
@options.names
@options.record_folders
@options.shipped
@click.option("-o", "--out", type=_files.PATH, help="By default, report.html beside the records.")
@_files.force
def command(
    names: Sequence[str], results: Sequence[Path], shipped: bool, out: Path | None, force: bool
) -> None:
    """Write one HTML page of plots and a table, which works offline."""
    from hbsm4.results.analysis import report  # its plotting library is slow to load

    data = dataset.load(dataset.chosen_folders(results), shipped)
    if not data.series and not results:
        data = dataset.load([], shipped=True)
    if not data.series:
        raise UsageError("no records to report: run a benchmark, or add --shipped for ours")
    path = out or (results[0] if results else paths.default_results_dir())
    if out is None or out.is_dir():
        path /= "report.html"
    pages.write({path: report.page(data.select(names))}, report.KIND, force)
    print(f"Wrote {path}")
