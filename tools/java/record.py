"""results/java.jsonl: the conditions of one JMH run, then one benchmark on each line."""

import json
import os
import platform
from pathlib import Path
from statistics import median

from pydantic import Field, PositiveFloat

from hbsm4 import native
from hbsm4.bench.machine import cpu_name
from hbsm4.records import TimingRun
from hbsm4.support.stored import StrictLine
from hbsm4.variants import parse

NAME = "java.jsonl"


class Timing(StrictLine):
    benchmark: str
    parameters: dict[str, str]
    seconds: list[PositiveFloat] = Field(min_length=1)  # the mean of each iteration

    @property
    def typical(self) -> float:
        return median(self.seconds)


def from_jmh(output: Path) -> str:
    runs = json.loads(output.read_bytes())
    library = native.load()
    with library.using("auto"):  # as the provider does
        backend = library.backend_for(parse("xmss-robust-sha256-w16-h10"))
    timings = [
        Timing(
            benchmark=run["benchmark"].rpartition(".")[2],
            parameters=run["params"],
            seconds=[each for fork in run["primaryMetric"]["rawData"] for each in fork],
        )
        for run in runs
    ]
    return TimingRun.of(
        timings,
        cpu=cpu_name(),
        cores=os.cpu_count() or 1,
        backend=backend,
        java=f"{runs[0]['vmName']} {runs[0]['jdkVersion']} on {platform.machine()}",
        jmh=runs[0]["jmhVersion"],
    ).text()


def read(path: Path) -> TimingRun[Timing]:
    return TimingRun.read(path, "Java speed record", Timing)
