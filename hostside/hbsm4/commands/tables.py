"""`hbsm4 tables`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from hbsm4 import paths
from hbsm4.commands._records import Folders, Names, Shipped
from hbsm4.errors import UsageError
from hbsm4.results.tables import dataset, pages


class TableFormat(StrEnum):
    MARKDOWN = "markdown"
    LATEX = "latex"


def command(
    names: Names = None,
    results: Folders = None,
    shipped: Shipped = False,
    out: Annotated[
        Path | None, Option("--out", help="Where the tables go; by default, beside the records.")
    ] = None,
    table_format: Annotated[
        TableFormat, Option("--format", help="Markdown with a CSV file, or LaTeX with booktabs.")
    ] = TableFormat.MARKDOWN,
) -> None:
    """Write the papers' tables, pqm4's tables and results.csv from records."""
    folders, default = dataset.chosen_folders(results), paths.default_results_dir()
    if not folders and not shipped:
        raise UsageError(f"no records in {default}: run a benchmark, or add --shipped for ours")
    data = dataset.load(folders, shipped).select(names or ())
    render = pages.render_latex if table_format == TableFormat.LATEX else pages.render
    folder = out or (folders[0] if folders else default)
    files = {folder / name: text for name, text in render(data).items()}
    pages.write(files)
    count = sum(len(series.records) for series in data.series)
    print(f"Tables of {count} measurement{'s' * (count != 1)}:", *files, sep="\n  ")
