"""Cycles by function, from a run of the very image and workload that a benchmark measures."""

import bisect
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from hbsm4.bench.subject import Rig
from hbsm4.bench.workloads import Workload
from hbsm4.build import Image, elf
from hbsm4.model.intervals import Interval, read_intervals
from hbsm4.model.plugin import Plugin
from hbsm4.platforms.qemu import Emulator


@dataclass(frozen=True)
class OperationProfile:
    samples: int
    cycles: float  # the mean
    functions: dict[str, float]  # the mean of each one's own cycles, the dearest first


class Functions:
    """The functions of an image. Each reaches to the next, since assembly may state no size."""

    def __init__(self, image: Path) -> None:
        self._names = {start: name for start, _, name in elf.functions(image)}
        self._starts = sorted(self._names)

    def cycles_in(self, interval: Interval) -> Counter[str]:
        cycles: Counter[str] = Counter()
        for address, cost in interval.blocks:
            start = self._starts[bisect.bisect_right(self._starts, address) - 1]
            cycles[self._names[start]] += cost
        return cycles


def _measured_calls(report: Path, functions: Functions) -> Iterator[tuple[int, Counter[str]]]:
    """The cycles of each call, whole and by function, less the overhead as in common/measure.c."""
    intervals = read_intervals(report)
    # That file times an empty function twice and then the call, with a gap before each.
    for _, first, _, second, _, call in zip(*[intervals] * 6, strict=True):
        empty = min(first, second, key=lambda each: each.cycles)
        yield call.cycles - empty.cycles, functions.cycles_in(call) - functions.cycles_in(empty)


def profile(
    plugin: Plugin, rig: Rig, image: Image, workload: Workload
) -> dict[str, OperationProfile]:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "profile")
        emulator = Emulator(plugin.qemu_arguments(("profile", report), rig.platform.setting))
        with rig.start(workload.subject, image, emulator) as remote:
            observed = workload.run(remote)
        # A workload also makes calls that it does not count, so calls are known by their cycles.
        by_cycles = dict(_measured_calls(report, Functions(image.elf)))

    profiles = {}
    for operation, calls in observed.calls.items():
        totals: Counter[str] = Counter()
        for call in calls:
            totals.update(by_cycles[call.cycles])
        profiles[operation] = OperationProfile(
            samples=len(calls),
            cycles=fmean(call.cycles for call in calls),
            functions={name: total / len(calls) for name, total in totals.most_common()},
        )
    return profiles
