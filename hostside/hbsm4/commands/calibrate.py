import dataclasses
import json
from collections.abc import Sequence

import click

from hbsm4.bench import estimates
from hbsm4.bench.calibration import Calibration, Row, calibrate
from hbsm4.bench.workloads import Workload
from hbsm4.commands import _options as options
from hbsm4.commands._groups import (
    Choice,
    Setup,
    Speed,
    with_speed,
)
from hbsm4.errors import RunError, UsageError
from hbsm4.platforms.base import Platform
from hbsm4.support import markdown

DEFAULT_VARIANTS = ["lms-sha256-w16-h5", "lms-keccak800r12-w16-h5", "lms-gimli-w16-h5"]


def _table(heading: str, rows: Sequence[Row], decimals: int) -> str:
    cells = [
        {
            heading: row.name,
            "Board": f"{row.board:,.{decimals}f}",
            "Model": f"{row.model:,.{decimals}f}",
            "Difference": f"{row.model - row.board:+,.{decimals}f}",
            "Error": f"{row.model / row.board - 1:+.1%}" if row.board > 0 else markdown.MISSING,
        }
        for row in rows
    ]
    return markdown.grid(cells) if rows else ""


def _markdown(result: Calibration) -> str:
    conditions = [
        f"Clock: {result.frequency_hz / 1e6:g} MHz, {result.wait_states} wait states",
        *["The variants' kernels ran from RAM"] * result.kernels_in_ram,
        f"Compiler: `{result.compiler}`, with `{result.flags}`",
        f"Revision: {result.revision}",
    ]
    return markdown.join(
        f"# {result.platform} against version {result.model_version} of the cycle model",
        markdown.bullets(conditions),
        _table("Pattern, cycles of one repetition", result.patterns, 2),
        _table("Operation, mean cycles", result.variants, 0),
    )


@click.command()
@options.names
@click.option("-p", "--platform", required=True, help="The attached board.")
@options.impls
@options.uarts
@options.flasher
@with_speed
@options.output_format
def command(
    names: Sequence[str],
    platform: str,
    impl: Sequence[str],
    uart: Sequence[str],
    flasher: str | None,
    speed: Speed,
    output_format: str,
) -> None:
    """Compare a board with the cycle model, on instruction patterns and a few variants."""
    subjects = Choice(names or DEFAULT_VARIANTS, impl=impl).subjects(default_impls=["m4"])
    board = Setup(platform, uart, flasher).open(speed)
    if not isinstance(board, Platform) or board.clock != "board":
        raise UsageError(f"{board.name} is not a board: name an attached one with -p")
    workloads = [
        Workload(subject, 1, estimates.is_too_large_for_target(subject.variant))
        for subject in subjects
        if subject.variant
    ]
    result = calibrate(board, workloads)
    if output_format == "json":
        print(json.dumps(dataclasses.asdict(result), indent=2))
    else:
        print(_markdown(result))
    if result.failures:
        raise RunError("; ".join(result.failures))
