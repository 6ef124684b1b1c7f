"""Shows how far long work has come: on a bar or, where standard error is a log, now and then."""

import math
import sys
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

_SECONDS_BETWEEN_LINES = 30.0


def duration(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


class Display:
    """A log gets no line from work that ends within `quiet_seconds`."""

    def __init__(self, quiet_seconds: float) -> None:
        self._bar: rich.progress.Progress | None = None
        self._started, self._quiet_seconds = monotonic(), quiet_seconds
        self._next_line = quiet_seconds

    @property
    def elapsed(self) -> float:
        return monotonic() - self._started

    def show(self, what: str, seconds_left: float) -> None:
        text, elapsed = f"about {duration(seconds_left)} left: {what}", self.elapsed
        if sys.stderr.isatty():
            self._show_bar(text, elapsed / (elapsed + seconds_left) if seconds_left else 1)
        elif elapsed >= self._next_line and seconds_left >= self._quiet_seconds:
            self._next_line = elapsed + max(_SECONDS_BETWEEN_LINES, elapsed / 4)
            print(text, file=sys.stderr, flush=True)

    def _show_bar(self, text: str, done: float) -> None:
        # Rich takes longer to import than most signatures take to make.
        from rich import progress, table

        from hbsm4.support.terminal import console

        if self._bar is None:
            rest = table.Column(no_wrap=True, ratio=1)
            self._bar = progress.Progress(
                progress.BarColumn(bar_width=16),
                progress.TextColumn("{task.description}", markup=False, table_column=rest),
                console=console,
                expand=True,
                transient=True,
                redirect_stdout=False,
            )
            self._bar.add_task(text, total=1)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done, description=text)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None
