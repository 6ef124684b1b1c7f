"""This PC's processor and its time-stamp counter."""

import platform
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from hbsm4.bench.samples import Sample
from hbsm4.errors import RunError, UsageError
from hbsm4.native.handles import set_of
from hbsm4.native.library import Library
from hbsm4.variants import Variant

_REPEATS = 15


def cpu_name() -> str:
    with suppress(OSError):
        if found := re.search(r"^model name\s*:(.*)$", Path("/proc/cpuinfo").read_text(), re.M):
            return " ".join(found[1].split())
    return platform.processor() or platform.machine()


class Clock:
    """It ticks at a fixed rate, whatever the core's own clock does."""

    def __init__(self, library: Library) -> None:
        if not library.c.hbs_pc_ticks():
            raise UsageError("measuring on the PC needs an x86-64 processor's time-stamp counter")
        self._c = library.c

    def now(self) -> int:
        return int(self._c.hbs_pc_ticks())

    def hertz(self) -> float:
        def reading() -> tuple[float, int, float]:
            before, ticks, after = time.perf_counter(), self.now(), time.perf_counter()
            return after - before, ticks, before

        # The tightest of several readings is one that no other process interrupted.
        _, first_ticks, first = min(reading() for _ in range(_REPEATS))
        time.sleep(0.05)
        _, last_ticks, last = min(reading() for _ in range(_REPEATS))
        return (last_ticks - first_ticks) / (last - first)

    def least_ticks(self, call: Callable[[], object]) -> int:
        """Of a Python function over several calls, less the cost of timing an empty one."""

        def timed(function: Callable[[], object]) -> int:
            start = self.now()
            function()
            return self.now() - start

        overhead = min(timed(lambda: None) for _ in range(_REPEATS))
        return min(timed(call) for _ in range(_REPEATS)) - overhead

    def _verification(self, variant: Variant, sample: Sample) -> int:
        key, signature, message = sample.public_key, sample.signature, sample.message
        ticks = self._c.hbs_pc_time_verify(
            set_of(self._c, variant),
            key,
            len(key),
            signature,
            len(signature),
            message,
            len(message),
        )
        if ticks == 0:
            raise RunError("a valid signature was refused")
        return int(ticks)

    def verifications(self, variant: Variant, samples: Sequence[Sample]) -> list[int]:
        """Each sample's least time over several rounds, which leaves interruptions out."""
        rounds = [[self._verification(variant, each) for each in samples] for _ in range(_REPEATS)]
        return [min(times) for times in zip(*rounds, strict=True)]
