"""Prints a table for a person at a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from hbsm4.results.tables.markdown import Row, is_numeric


def print_table(rows: Sequence[Row]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
    for heading in rows[0]:
        table.add_column(heading, justify="right" if is_numeric(rows, heading) else "left")
    for row in rows:
        table.add_row(*row.values())
    # Wide enough that no name is ever cut short.
    console = Console(width=2000, markup=False, highlight=False, emoji=False)
    with console.capture() as captured:
        console.print(table)
    print(*(line.rstrip() for line in captured.get().splitlines()), sep="\n")
