"""The record of one speed run, in JSON Lines: its conditions, then one timing on each line."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import (
    AwareDatetime,
    Field,
    PositiveFloat,
    PositiveInt,
)

from hbsm4.support.stored import StoredFile, StrictLine

RECORD_NAME = "pc-speed.jsonl"
TABLES_NAME = "pc-speed.md"

Topic = Literal["yardstick", "gain", "threads", "height", "sign", "rival-keygen", "rival-verify"]


class Conditions(StrictLine):
    format: Literal[1]
    cpu: str
    cores: PositiveInt
    compiler: str
    flags: str
    openssl: str
    rival: str | None  # None: it could not be run
    backends_missing: list[str]  # that the processor cannot run
    revision: str
    measured_at: AwareDatetime


class Timing(StrictLine):
    topic: Topic
    variant: str  # empty for OpenSSL, whose seconds are those of one block
    runner: str  # a back end, "openssl" or "bouncycastle"
    threads: PositiveInt = 1
    prf_caching: bool = True
    seconds: list[PositiveFloat] = Field(min_length=1)
    peak_bytes: PositiveInt | None = None

    @property
    def least(self) -> float:
        """Whatever else a shared machine does can only add time."""
        return min(self.seconds)


@dataclass(frozen=True)
class SpeedRecord:
    conditions: Conditions
    timings: list[Timing]

    def about(self, topic: Topic) -> list[Timing]:
        return [timing for timing in self.timings if timing.topic == topic]

    def text(self) -> str:
        return "".join(f"{line.model_dump_json()}\n" for line in (self.conditions, *self.timings))


def read(path: Path) -> SpeedRecord:
    file = StoredFile(path, "speed record of format 1")
    first, *rest = file.lines() or [b""]
    return SpeedRecord(file.parse(Conditions, first), [file.parse(Timing, line) for line in rest])
