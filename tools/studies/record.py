"""A study's record, in JSON Lines. Each line stands alone, with its version and conditions."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
)

from hbsm4.records import Clock, Conditions
from hbsm4.results.tables import pages
from hbsm4.support import revision
from hbsm4.support.stored import StoredFile

Samples = Annotated[list[PositiveInt], Field(min_length=1)]


class Line(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    format: Literal[1]
    variant: str
    impl: str
    platform: str
    clock: Clock
    conditions: Conditions  # `iterations` counts the samples
    revision: str
    measured_at: AwareDatetime


class Ground(Line):
    """Signatures of one signing effort. The lists have an entry for each."""

    tries: Samples
    chain_steps: Samples
    cycles: Samples  # of verification


class CatchUp(Line):
    """The first signature after a restart."""

    lost: NonNegativeInt  # the indices that were reserved
    cycles: Samples


class Wear(Line):
    key_bytes: PositiveInt
    reserved: PositiveInt  # at a time; 1 means that the caller reserves nothing
    signatures: PositiveInt  # the key's whole life
    saves: PositiveInt  # that they took
    saves_per_erase: dict[PositiveInt, PositiveInt]  # by the bytes of a sector


L = TypeVar("L", bound=Line)


def stamp(
    variant: str, impl: str, platform: str, clock: Clock, conditions: Conditions
) -> dict[str, Any]:
    """The fields of `Line`, for a measurement made now."""
    return {
        "format": 1,
        "variant": variant,
        "impl": impl,
        "platform": platform,
        "clock": clock,
        "conditions": conditions,
        "revision": revision.current(),
        "measured_at": datetime.now(UTC).replace(microsecond=0),
    }


def _path(folder: Path, study: str) -> Path:
    return folder / "studies" / f"{study}.jsonl"


def save(folder: Path, study: str, lines: Sequence[Line]) -> None:
    text = "".join(f"{line.model_dump_json(exclude_none=True)}\n" for line in lines)
    pages.write({_path(folder, study): text})


def load(folder: Path, study: str, kind: type[L]) -> list[L]:
    """A study that was never run has no lines."""
    path = _path(folder, study)
    if not path.exists():
        return []
    file = StoredFile(path, "record of format 1")
    return [file.parse(kind, line) for line in file.lines()]
