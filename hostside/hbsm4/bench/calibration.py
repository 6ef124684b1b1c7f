"""Runs the same work on a board and on the model, and sets the cycles side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

from hbsm4 import platforms
from hbsm4.bench.jobs import Job, run_jobs
from hbsm4.bench.patterns import PATTERNS, build_patterns, pattern_cycles
from hbsm4.bench.subject import Rig
from hbsm4.bench.workloads import Workload
from hbsm4.build import BuildOptions, Image
from hbsm4.errors import RunError, UsageError
from hbsm4.hardware import DEFAULT_PLATFORM
from hbsm4.model.plugin import VERSION
from hbsm4.platforms.base import Platform, PlatformOptions, Target
from hbsm4.platforms.boards.catalog import BOARDS
from hbsm4.platforms.clocking import Clocking
from hbsm4.platforms.link import BoardInfo
from hbsm4.support import revision

PATTERNS_LABEL = "instruction patterns"


@dataclass(frozen=True)
class Timings:
    """What one target took for each piece of a job."""

    cycles: dict[str, float]
    board: BoardInfo
    image: Image


@dataclass(frozen=True)
class Row:
    name: str
    board: float
    model: float


@dataclass(frozen=True)
class Calibration:
    platform: str
    frequency_hz: int
    wait_states: int
    compiler: str
    flags: str
    model_version: str
    revision: str
    patterns: list[Row]  # cycles of one repetition
    variants: list[Row]  # mean cycles of one operation
    failures: list[str]
    format: int = 1
    kernels_in_ram: bool = False  # those of the variants


def _refuse_emulator(platform: Platform, board: BoardInfo) -> None:
    if platform.clock == "board" and board.emulated:
        raise UsageError(f"this {platform.name} is emulated, so its timer says nothing of silicon")


def _time_patterns(platform: Platform, target: Target) -> Timings:
    options = BuildOptions(platform=platform.build_name, variables=platform.clock_variables)
    image = build_patterns(list(PATTERNS.values()), options)
    with target.run(image) as link:
        _refuse_emulator(platform, link.board)
        cycles = {name: pattern_cycles(link, index) for index, name in enumerate(PATTERNS)}
    return Timings(cycles, link.board, image)


def _time_workload(workload: Workload, platform: Platform, target: Target) -> Timings:
    rig = Rig(platform)
    image = rig.image(workload.subject)
    with rig.start(workload.subject, image, target) as remote:
        _refuse_emulator(platform, remote.board)
        observed = workload.run(remote)
    cycles = {
        f"{workload.subject} {operation}": fmean(call.cycles for call in calls)
        for operation, calls in observed.calls.items()
    }
    return Timings(cycles, remote.board, image)


def _time_all(
    platform: Platform, workloads: Sequence[Workload], failures: list[str]
) -> dict[str, Timings]:
    queue = [Job(PATTERNS_LABEL, 0, partial(_time_patterns, platform))]
    for workload in workloads:
        run = partial(_time_workload, workload, platform)
        cycles = platform.effort(workload.expected_cycles(), workload.expected_bytes())
        queue.append(Job(str(workload.subject), cycles, run))
    finished = {}

    def collect(job: Job[Timings], outcome: Timings | RunError) -> None:
        if isinstance(outcome, RunError):
            failures.append(f"{job.label} on {platform.name}: {outcome}")
        else:
            finished[job.label] = outcome

    # Boards may differ, so one of them takes all the work.
    targets = platform.targets[:1] if platform.clock == "board" else platform.targets
    run_jobs(queue, targets, platform.cycles_per_second, collect)
    return finished


def calibrate(board: Platform, workloads: Sequence[Workload]) -> Calibration:
    """Fails if the patterns do; a workload that fails is left out, and listed."""
    setting = board.setting
    chip = BOARDS[board.name].chip if setting.wait_states else None
    clocking = Clocking(None, chip, setting.wait_states, setting.kernels_in_ram)
    emulator = platforms.create(DEFAULT_PLATFORM, PlatformOptions(clocking=clocking))
    assert isinstance(emulator, Platform)
    emulator = replace(emulator, input_flash=None)  # a board has its inputs in RAM
    if emulator.no_cycles_reason:
        raise RunError(f"the model gives no cycles: {emulator.no_cycles_reason}")

    failures: list[str] = []
    on_board = _time_all(board, workloads, failures)
    on_model = _time_all(emulator, workloads, failures) if PATTERNS_LABEL in on_board else {}
    if PATTERNS_LABEL not in on_model:
        raise RunError(next(line for line in failures if line.startswith(PATTERNS_LABEL)))

    def rows(label: str) -> list[Row]:
        if label not in on_board or label not in on_model:
            return []
        model = on_model[label].cycles
        return [Row(name, cycles, model[name]) for name, cycles in on_board[label].cycles.items()]

    first = on_board[PATTERNS_LABEL]
    return Calibration(
        platform=board.name,
        frequency_hz=first.board.frequency_hz,
        wait_states=first.board.wait_states,
        compiler=first.image.compiler,
        flags=first.image.flags,
        model_version=VERSION,
        revision=revision.current(),
        patterns=rows(PATTERNS_LABEL),
        variants=[row for workload in workloads for row in rows(str(workload.subject))],
        failures=failures,
        kernels_in_ram=setting.kernels_in_ram,
    )
