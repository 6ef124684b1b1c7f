import dataclasses
import json
from collections.abc import Iterator, Sequence
from typing import Annotated

from typer import Argument, Option

from hbsm4.bench import estimates
from hbsm4.bench.calibration import Calibration, Row, calibrate
from hbsm4.bench.workloads import Workload
from hbsm4.commands import _options as options
from hbsm4.commands._groups import Choice, Setup, Speed, with_groups
from hbsm4.errors import RunError, UsageError
from hbsm4.platforms.base import Platform

DEFAULT_VARIANTS = ["lms-sha256-w16-h5", "lms-keccak800r12-w16-h5", "lms-gimli-w16-h5"]


def _table(heading: str, rows: Sequence[Row], decimals: int) -> Iterator[str]:
    yield ""
    yield f"| {heading} | Board | Model | Difference | Error |"
    yield "| --- | ---: | ---: | ---: | ---: |"
    for row in rows:
        cycles = f"{row.board:,.{decimals}f} | {row.model:,.{decimals}f}"
        error = f"{row.model / row.board - 1:+.1%}" if row.board > 0 else "-"
        yield f"| {row.name} | {cycles} | {row.model - row.board:+,.{decimals}f} | {error} |"


def _markdown(result: Calibration) -> Iterator[str]:
    yield f"# {result.platform} against version {result.model_version} of the cycle model"
    yield ""
    yield f"- Clock: {result.frequency_hz / 1e6:g} MHz, {result.wait_states} wait states"
    if result.kernels_in_ram:
        yield "- The variants' kernels ran from RAM"
    yield f"- Compiler: `{result.compiler}`, with `{result.flags}`"
    yield f"- Revision: {result.revision}"
    yield from _table("Pattern, cycles of one repetition", result.patterns, 2)
    if result.variants:
        yield from _table("Operation, mean cycles", result.variants, 0)


@with_groups
def command(
    platform: Annotated[str, Option("-p", "--platform", help="The attached board.")],
    speed: Speed,
    names: Annotated[
        list[str] | None, Argument(help="Variants or globs; by default, three quick ones.")
    ] = None,
    impl: options.Impls = None,
    uart: options.Uarts = None,
    flasher: options.Flasher = None,
    output_format: options.Format = options.OutputFormat.TABLE,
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
    if output_format == options.OutputFormat.JSON:
        print(json.dumps(dataclasses.asdict(result), indent=2))
    else:
        print("\n".join(_markdown(result)))
    if result.failures:
        raise RunError("; ".join(result.failures))
