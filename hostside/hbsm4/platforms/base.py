"""What a platform is: a way to put an image on a target and get its byte stream."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from hbsm4.build import Image
from hbsm4.errors import RunError, UsageError
from hbsm4.hardware import CORES, DEFAULT_CORE
from hbsm4.platforms.clocking import Clocking
from hbsm4.platforms.link import Link, Stream
from hbsm4.records import PAPER_SETTING, Clock, Record, Setting


class TargetLostError(RunError):
    """A target can run nothing more. It retires, and the others take over its job."""


@dataclass(frozen=True)
class PlatformOptions:
    """What the command line says about the hardware."""

    uarts: Sequence[str] = ()
    flasher: str | None = None
    jobs: int | None = None
    clocking: Clocking = field(default_factory=Clocking)

    def refuse_ports(self, platform: str) -> None:
        if self.uarts or self.flasher:
            raise UsageError(f"{platform} takes no port or flasher: name a board with -p")


class Target(ABC):
    """One board or one emulator, which runs one image at a time."""

    has_faulty_link = True  # if so, a job gets a second attempt after a LinkError

    @abstractmethod
    def open(self, image: Image) -> AbstractContextManager[Stream]:
        """Loads the image and resets the target."""

    @contextmanager
    def run(self, image: Image) -> Iterator[Link]:
        with self.open(image) as stream:
            yield Link(stream, image)


@dataclass(frozen=True)
class Platform:
    name: str
    targets: Sequence[Target]  # they share the queue of jobs
    build_name: str  # images are built with mk/<build_name>.mk
    clock: Clock
    cycles_per_second: float  # roughly, in benchmarks: for deadlines and the time left
    no_cycles_reason: str | None = None  # if given, timer readings are dropped
    model_version: str | None = None
    timer_interrupts: bool = False  # if so, the stack takes a pass of its own, with them masked
    largest_stack: int = 96 << 10  # for outside schemes, whose needs are not known
    fast_clock_gain: float = 1.0  # roughly, over the benchmarks' clock
    bytes_per_second: float = math.inf  # of the link
    setting: Setting = PAPER_SETTING
    clock_variables: Mapping[str, str] = field(default_factory=dict)  # for make
    input_flash: range | None = None  # writable addresses that are priced as flash
    banks: Sequence[tuple[str, int]] = ()  # a board's RAM banks, and the offset at which each ends

    def stack_bank(self, is_foreign: bool) -> str | None:
        """Where the stack's top lies. The stack comes first in RAM, and ours fit the first bank."""
        top = self.largest_stack if is_foreign else 0
        return next((name for name, end in self.banks if top <= end), None)

    @property
    def build_variables(self) -> dict[str, str]:
        placing = {"KERNELS_IN_RAM": "1"} if self.setting.kernels_in_ram else {}
        core = CORES[self.setting.core]
        flags = {
            "ARCH_FLAGS": f"-mcpu={core.name} {core.flags}",
            "RUNTIME_ARCH": core.runtime_flags,
        }
        return {**self.clock_variables, **placing, **({} if core.name == DEFAULT_CORE else flags)}

    def effort(self, cycles: float, link_bytes: float, *, fast_clock: bool = False) -> float:
        """The duration of computing and transferring, in cycles of the benchmarks' clock."""
        transferring = link_bytes / self.bytes_per_second * self.cycles_per_second
        return transferring + (cycles / self.fast_clock_gain if fast_clock else cycles)


class DirectPlatform(ABC):
    """A platform that measures in this process, without firmware, one variant at a time."""

    name: str
    implementations: Sequence[str]  # the first is the default

    @abstractmethod
    def measure(self, variant: str, impl: str, iterations: int, verify_only: bool) -> Record: ...
