"""The record of one speed run."""

from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from hbsm4.records import TimingRun
from hbsm4.support.stored import StrictLine

RECORD_NAME = "pc-speed.jsonl"
TABLES_NAME = "pc-speed.md"

# Only older records have the last two; results/java.md compares with Bouncy Castle.
Topic = Literal["yardstick", "gain", "threads", "height", "sign", "rival-keygen", "rival-verify"]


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


class SpeedRecord(TimingRun[Timing]):
    def about(self, topic: Topic) -> list[Timing]:
        return [timing for timing in self.timings if timing.topic == topic]


def read(path: Path) -> SpeedRecord:
    return SpeedRecord.read(path, "speed record", Timing)
