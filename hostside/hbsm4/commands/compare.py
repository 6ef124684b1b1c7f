import functools
import math
from collections.abc import Sequence
from pathlib import Path

import click

from hbsm4.commands import _options as options
from hbsm4.errors import RunError, UsageError
from hbsm4.hardware import CORES
from hbsm4.results.analysis.comparison import Comparison, side
from hbsm4.results.tables import dataset
from hbsm4.support.markdown import bullets, escape


@click.command()
@click.argument("a")
@click.argument("b")
@click.option(
    "--fail-above",
    type=click.FloatRange(min=0),
    metavar="PERCENT",
    help="Exit 1 if any figure of B exceeds A's by more than this.",
)
@click.option("--core", type=click.Choice(list(CORES)), help="Compare this core's records alone.")
@options.record_folders
@options.shipped
def command(
    a: str,
    b: str,
    fail_above: float | None,
    core: str | None,
    results: Sequence[Path],
    shipped: bool,
) -> None:
    """Set two variants, implementations or result folders side by side, as Markdown.

    Each of A and B is a variant, an implementation, VARIANT:IMPL, or a folder of records.
    """
    if fail_above is not None and not math.isfinite(fail_above):
        raise UsageError("--fail-above takes a percentage, such as 0 or 2.5")
    is_gate = fail_above is not None
    stored = functools.cache(
        lambda: dataset.load(dataset.chosen_folders(results), shipped or not results, whole=is_gate)
    )
    comparison = Comparison(*(side(each, stored, whole=is_gate).on(core) for each in (a, b)))
    regressions = [] if fail_above is None else comparison.regressions(fail_above)
    print(comparison.markdown())
    if regressions:
        print(f"\nAbove the limit of {fail_above:g}%:\n\n{bullets(list(map(escape, regressions)))}")
        raise RunError(f"{len(regressions)} above {fail_above:g}%, first {regressions[0]}")
