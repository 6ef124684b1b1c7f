"""Reads stored JSON into checked models: the records of benchmarks, studies and speed runs."""

import codecs
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from hbsm4.errors import UsageError

MAX_BYTES = 1 << 20

M = TypeVar("M", bound=BaseModel)


class DamagedRecordError(UsageError):
    """A file is not a record that this version can read. The message names it and says why."""


class StrictLine(BaseModel):
    """A line of a record that has exactly its fields, each of exactly its type."""

    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False, extra="forbid")


class StoredFile:
    """A file of JSON or of JSON Lines. Errors say which `kind` it should have been."""

    def __init__(self, path: Path, kind: str = "") -> None:
        self._complaint = f"{path} is not a {kind}" if kind else str(path)
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise self.damaged(error.strerror or str(error)) from error
        if len(data) > MAX_BYTES:
            raise self.damaged("too large to be a record")
        self.data = data.removeprefix(codecs.BOM_UTF8)

    def damaged(self, reason: str) -> DamagedRecordError:
        return DamagedRecordError(f"{self._complaint}: {reason}")

    def lines(self) -> list[bytes]:
        return [line for line in self.data.splitlines() if line.strip()]

    def parse(self, model: type[M], text: bytes | str) -> M:
        try:
            return model.model_validate_json(text)
        except ValidationError as error:
            first = error.errors()[0]
            place = "".join(f"{part}: " for part in first["loc"])
            raise self.damaged(place + first["msg"]) from error
