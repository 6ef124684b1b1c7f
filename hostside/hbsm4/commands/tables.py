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
@click.option(
    "--out", type=_files.PATH, help="Where the tables go; by default, beside the records."
)
@click.option(
    "--format",
    "table_format",
    type=click.Choice(["markdown", "latex"]),
    default="markdown",
    help="Markdown with a CSV file, or LaTeX with booktabs.",
)
@_files.force
def command(
    names: Sequence[str],
    results: Sequence[Path],
    shipped: bool,
    out: Path | None,
    table_format: str,
    force: bool,
) -> None:
    """Write the papers' tables, pqm4's tables and results.csv from records."""
    folders, default = dataset.chosen_folders(results), paths.default_results_dir()
    if not folders and not shipped:
        raise UsageError(f"no records in {default}: run a benchmark, or add --shipped for ours")
    data = dataset.load(folders, shipped).select(names)
    render = pages.render_latex if table_format == "latex" else pages.render
    folder = out or (folders[0] if folders else default)
    files = {folder / name: text for name, text in render(data).items()}
    pages.write(files, pages.KIND, force)
    count = sum(len(series.records) for series in data.series)
    shown = dict.fromkeys(path if path.parent == folder else path.parent for path in files)
    print(f"Tables of {count} measurement{'s' * (count != 1)}:", *shown, sep="\n  ")
