"""The record of one measurement, and the folder that stores records.

A record is one JSON file, named after what was measured and a digest of the conditions. Folders
therefore merge by copying, and figures from different conditions never meet in one file.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Generic, Literal, Self, TypeVar

from pydantic import (
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    RootModel,
    model_validator,
)

from hbsm4.hardware import CORES, DEFAULT_CORE
from hbsm4.support.revision import current as current_revision
from hbsm4.support.stored import DamagedRecordError, StoredFile

Clock = Literal["board", "model", "host"]
OPERATIONS = ("keygen", "sign", "verify", "encaps", "decaps")
_STAMP = ("format", "revision", "measured_at")
_NO_IMAGE = {"compiler": "", "flags": "", "image_sha256": "", "seed": "", "iterations": 1}

T = TypeVar("T", bound=BaseModel)


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False)


@dataclass(frozen=True)
class Setting:
    """The core, where code runs from, and how long flash takes. Two settings never mix."""

    wait_states: int = 0
    chip: str | None = None  # whose flash the model priced; None on a board, and without waits
    kernels_in_ram: bool = False
    core: str = DEFAULT_CORE

    def __str__(self) -> str:
        if self.core != DEFAULT_CORE:
            return f"{CORES[self.core].title if self.core in CORES else self.core}, no wait states"
        waits = f"{self.wait_states or 'no'} wait state{'s' * (self.wait_states != 1)}"
        chip = f" of an {self.chip.upper()}" if self.chip else ""
        return waits + chip + ", kernels in RAM" * self.kernels_in_ram


PAPER_SETTING = Setting()


class Conditions(_Model):
    """Everything that a figure depends on. Equal conditions mean that a run may be skipped."""

    compiler: str
    flags: str
    image_sha256: str
    seed: str
    iterations: PositiveInt
    message_bytes: NonNegativeInt = 59
    verify_only: bool = False  # no key was made on the target
    model_version: str | None = None
    frequency_hz: PositiveInt | None = None  # a board's; the model's cycles do not depend on it
    wait_states: NonNegativeInt | None = None  # the model states them only if there are any
    cpu: str | None = None  # of the PC, when the clock is "host"
    chip: str | None = None  # as in Setting
    kernels_in_ram: bool = False
    inputs_in_flash: bool = False  # verification read its key, signature and message from flash
    core: str | None = None  # None for the Cortex-M4
    chip_revision: str | None = None  # a board's
    stack_ram: str | None = None  # on a board, the bank that the top of the stack lay in
    # Of the PC's timing runs.
    cores: PositiveInt | None = None
    backend: str | None = None  # that the library chose for SHA-256's chains
    backends_missing: tuple[str, ...] = ()  # that the processor cannot run
    openssl: str | None = None
    rival: str | None = None  # Bouncy Castle and its Java, if it could be run
    java: str | None = None
    jmh: str | None = None

    @property
    def flash_wait_states(self) -> int:
        return self.wait_states or 0

    @property
    def setting(self) -> Setting:
        core = self.core or DEFAULT_CORE
        return Setting(self.flash_wait_states, self.chip, self.kernels_in_ram, core)


class Operation(_Model):
    """The figures of one operation. What was not measured is None."""

    samples: PositiveInt
    cycles: NonNegativeInt | None = None  # the mean
    cycles_min: NonNegativeInt | None = None
    cycles_max: NonNegativeInt | None = None
    stack: NonNegativeInt | None = None  # the most that any sample used, in bytes
    heap: NonNegativeInt | None = None  # a peer's peak, in bytes; our library has no heap
    hashing_percent: float | None = Field(default=None, ge=0, le=100)
    hash_calls: NonNegativeFloat | None = None  # the mean
    # Signing: the samples are all the signatures of one key.
    whole_life: bool | None = None
    # Signing: the cost of the first key's signatures, in order, if it made many.
    cycles_by_index: tuple[NonNegativeInt, ...] | None = None
    # Verification. "pc" means one real leaf a tree, and arbitrary sibling nodes.
    signatures_from: Literal["pc", "target"] | None = None
    chain_steps: NonNegativeFloat | None = None  # the mean
    chain_steps_expected: NonNegativeFloat | None = None
    chain_steps_most: NonNegativeInt | None = None  # that any signature can need
    cycles_per_chain_step: float | None = None  # None where all samples take the same steps
    # The mean, had the samples taken the expected steps.
    cycles_expected: NonNegativeInt | None = None
    # An estimate, not a bound: the dearest sample, had all taken the most steps.
    cycles_worst: NonNegativeInt | None = None
    cycles_per_message_byte: float | None = None
    encoding_cycles: NonNegativeInt | None = None  # the mean, for one one-time signature

    @model_validator(mode="after")
    def _mean_lies_between_extremes(self) -> Self:
        low, mean, high = self.cycles_min, self.cycles, self.cycles_max
        if low is not None and mean is not None and high is not None and not low <= mean <= high:
            raise ValueError("the mean is not between the minimum and the maximum")
        return self


class Size(_Model):
    """What a scheme adds to an image, in bytes, its hash and libc's functions included."""

    text: NonNegativeInt
    data: NonNegativeInt
    bss: NonNegativeInt
    verify_flash: NonNegativeInt | None = None  # calling crypto_sign_verify alone
    verify_ram: NonNegativeInt | None = None  # the same: stack and static data
    encoding_flash: NonNegativeInt | None = None  # the encoding's part of verify_flash
    kernel_ram: NonNegativeInt | None = None  # a verifier's code in RAM; both figures include it


class Outside(_Model):
    """What an outside scheme's name does not tell."""

    public_key_bytes: NonNegativeInt
    secret_key_bytes: NonNegativeInt
    signature_bytes: NonNegativeInt | None = None  # the most
    ciphertext_bytes: NonNegativeInt | None = None
    our_hashes: tuple[str, ...]  # any other hash was the scheme's own code

    @property
    def whose_hashes(self) -> str:
        if not self.our_hashes:
            return "all hashing is its own code"
        return f"uses hbsm4's {' and '.join(self.our_hashes)}, whose speed differs from pqm4's"


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Envelope(_Model):
    """What every kind of record holds besides its figures."""

    format: Literal[1] = 1
    variant: str
    impl: str
    platform: str
    clock: Clock
    conditions: Conditions
    revision: str = Field(default_factory=current_revision)
    measured_at: AwareDatetime = Field(default_factory=_now)

    @classmethod
    def stored(cls, file: StoredFile, text: bytes | str) -> Self:
        """The defaults are for new records: a stored one must say all of these itself."""
        record = file.parse(cls, text)
        for name in _STAMP:
            if name not in record.model_fields_set:
                raise file.damaged(f"it has no {name}" + " version" * (name == "format"))
        return record


class Record(Envelope):
    # Whether chains ran in a kernel of their own, not in portable C. Only our builds say.
    tuned: bool | None = None
    keygen: Operation | None = None
    sign: Operation | None = None
    verify: Operation | None = None
    encaps: Operation | None = None
    decaps: Operation | None = None
    size: Size | None = None
    outside: Outside | None = None

    @property
    def operations(self) -> dict[str, Operation]:
        """The operations that were measured, by name."""
        return {name: getattr(self, name) for name in OPERATIONS if getattr(self, name)}

    def completed_by(self, older: "Record") -> "Record":
        """This record, with the gaps filled from an older one of the same conditions."""
        if older.conditions != self.conditions:
            raise ValueError("records of different conditions cannot be joined")
        parts: dict[str, object] = {"size": self.size or older.size}
        for name, before in older.operations.items():
            now = self.operations.get(name)
            parts[name] = before.model_copy(update=now.model_dump(exclude_none=True) if now else {})
        return self.model_copy(update=parts)


def read(path: Path) -> Record:
    file = StoredFile(path)
    return Record.stored(file, file.data)


@dataclass(frozen=True)
class TimingRun(Generic[T]):
    """Timings on the PC, in JSON Lines: the envelope and its conditions, then a timing a line."""

    envelope: Envelope
    timings: list[T]

    @classmethod
    def of(cls, timings: list[T], **conditions: object) -> Self:
        return cls(Envelope.model_validate(_on_the_pc(conditions)), timings)

    @classmethod
    def read(cls, path: Path, kind: str, timing: type[T]) -> Self:
        file = StoredFile(path, f"{kind} of format 1")
        first, *rest = file.lines() or [b""]
        heading = file.parse(RootModel[dict[str, object]], first).root
        envelope = Envelope.stored(file, json.dumps(heading | _on_the_pc(heading)))
        return cls(envelope, [file.parse(timing, line) for line in rest])

    def text(self) -> str:
        heading = self.envelope.model_dump(mode="json", include=set(_STAMP))
        conditions = self.envelope.conditions.model_dump(exclude_defaults=True)
        heading |= dict(conditions.items() - _NO_IMAGE.items())
        return "\n".join([json.dumps(heading), *(t.model_dump_json() for t in self.timings), ""])


def _on_the_pc(conditions: dict[str, object]) -> dict[str, object]:
    subject = {"variant": "", "impl": "", "platform": "host", "clock": "host"}
    return {**subject, "conditions": _NO_IMAGE | conditions}


def path_of(folder: Path, platform: str, variant: str, impl: str, conditions: Conditions) -> Path:
    # Leaving defaults out keeps the names of old records when a field is added.
    identity = f"{variant}\n{conditions.model_dump_json(exclude_defaults=True)}"
    digest = hashlib.sha256(identity.encode()).hexdigest()[:12]
    return folder / file_name(platform) / f"{file_name(variant)}.{file_name(impl)}.{digest}.json"


def file_name(name: str) -> str:
    """A name cut down to what is safe in a path and in a makefile."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:80]


def save(record: Record, folder: Path) -> Path:
    """Stores a record, whole or not at all."""
    path = path_of(folder, record.platform, record.variant, record.impl, record.conditions)
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        with scratch.open("w") as file:
            file.write(record.model_dump_json(indent=1, exclude_none=True) + "\n")
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
    return path


@dataclass
class Loaded:
    records: list[Record] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)  # one line for each skipped file


def load(folders: Iterable[Path]) -> Loaded:
    """Reads every record below the folders."""
    loaded = Loaded()
    for folder in folders:
        for path in sorted(folder.rglob("*.json")):
            try:
                loaded.records.append(read(path))
            except DamagedRecordError as error:
                loaded.damaged.append(str(error))
    return loaded
