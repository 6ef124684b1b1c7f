"""A study's record, in JSON Lines. Each line stands alone; its `iterations` count its samples."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import Field, NonNegativeInt, PositiveInt

from hbsm4.records import Envelope
from hbsm4.results.tables import pages
from hbsm4.support.stored import StoredFile

Samples = Annotated[list[PositiveInt], Field(min_length=1)]


class Ground(Envelope):
    """Signatures of one signing effort. The lists have an entry for each."""

    tries: Samples
    chain_steps: Samples
    cycles: Samples  # of verification


class CatchUp(Envelope):
    """The first signature after a restart."""

    lost: NonNegativeInt  # the indices that were reserved
    cycles: Samples


class Wear(Envelope):
    key_bytes: PositiveInt
    reserved: PositiveInt  # at a time; 1 means that the caller reserves nothing
    signatures: PositiveInt  # the key's whole life
    saves: PositiveInt  # that they took
    saves_per_erase: dict[PositiveInt, PositiveInt]  # by the bytes of a sector


L = TypeVar("L", bound=Envelope)


def _path(folder: Path, study: str) -> Path:
    return folder / "studies" / f"{study}.jsonl"


def save(folder: Path, study: str, lines: Sequence[Envelope]) -> None:
    text = "".join(f"{line.model_dump_json(exclude_none=True)}\n" for line in lines)
    pages.write({_path(folder, study): text})


def load(folder: Path, study: str, kind: type[L]) -> list[L]:
    """A study that was never run has no lines."""
    path = _path(folder, study)
    if not path.exists():
        return []
    file = StoredFile(path, "record of format 1")
    return [kind.stored(file, line) for line in file.lines()]
