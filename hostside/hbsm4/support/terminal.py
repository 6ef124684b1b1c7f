"""Messages and tables for a person. Standard output is kept for a command's results."""

import sys
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from hbsm4.errors import UsageError
from hbsm4.support.markdown import Row, is_numeric

DAY_SECONDS = 24 * 3600

# Messages go through the console that shows the progress, so that they appear above it.
console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_table(rows: Sequence[Row]) -> None:
    """Rows by heading, and then a blank line. Columns of numbers align right."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
    for heading in rows[0]:
        table.add_column(heading, justify="right" if is_numeric(rows, heading) else "left")
    for row in rows:
        table.add_row(*row.values())
    # Wide enough that no name or figure is ever cut short.
    output = Console(width=2000, markup=False, highlight=False, emoji=False)
    with output.capture() as captured:
        output.print(table)
    print(*(line.rstrip() for line in captured.get().splitlines()), "", sep="\n")


def say(line: str) -> None:
    """Prints to standard output, without breaking the progress line if that shares a terminal."""
    if console.is_terminal and sys.stdout.isatty():
        console.print(line)
    else:
        print(line, flush=True)


def confirm_long_work(seconds: float, what: str) -> None:
    """Before more than a day of work, asks a person at a terminal. A script is only warned."""
    if seconds <= DAY_SECONDS:
        return
    estimate = f"{what} would take about {seconds / DAY_SECONDS:,.1f} days"
    if not (sys.stdin and sys.stdin.isatty() and console.is_terminal):
        console.print(f"warning: {estimate}")
        return
    console.print(f"{estimate}. Go on? [y/N] ", end="")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise UsageError(f"not started, since {estimate}")
