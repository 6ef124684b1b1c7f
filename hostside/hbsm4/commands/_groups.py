"""The groups of options that the measuring and testing commands share."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import click

from hbsm4 import hardware, platforms
from hbsm4.bench import host, selection
from hbsm4.bench.subject import Rig, Subject
from hbsm4.commands import _files
from hbsm4.commands import _options as options
from hbsm4.hardware import DEFAULT_CORE, DEFAULT_PLATFORM
from hbsm4.platforms.base import DirectPlatform, Platform, PlatformOptions
from hbsm4.platforms.clocking import Clocking
from hbsm4.support.quantities import HERTZ

Command = Callable[..., None]


def _group(kind: Any, *members: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Adds options to a command, which gets their values as one dataclass."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def regroup(**values: object) -> None:
            group = kind(**{field.name: values.pop(field.name) for field in fields(kind)})
            command(**values, **{kind.__name__.lower(): group})

        decorated: Command = regroup
        for member in reversed(members):
            decorated = member(decorated)
        return decorated

    return decorate


@dataclass(frozen=True)
class Choice:
    """What to run."""

    names: Sequence[str] = ()
    exclude: bool = False
    impl: Sequence[str] = ()
    schemes_dir: Path | None = None
    iterations: int = 1
    shard: str | None = None

    def subjects(self, default_impls: Sequence[str], core: str = DEFAULT_CORE) -> list[Subject]:
        found = selection.select(
            self.names,
            exclude=self.exclude,
            impls=self.impl,
            default_impls=default_impls,
            schemes_dir=self.schemes_dir,
        )
        return selection.for_core(found, core)


with_choice = _group(
    Choice,
    options.names,
    click.option("--exclude", is_flag=True, help="Run all but the named ones."),
    options.impls,
    click.option(
        "--schemes-dir",
        type=_files.PATH,
        help="Take your own implementations, or pqm4's or PQClean's schemes, from this folder.",
    ),
    click.option(
        "-i",
        "--iterations",
        type=click.IntRange(1, 100_000),
        default=1,
        metavar="N",
        help="Keys and signatures to make.",
    ),
    click.option("--shard", metavar="K/N", help="Run part K of N."),
)


@dataclass(frozen=True)
class Speed:
    """How fast the core runs, and so how long it waits for flash."""

    clock: str | None = None
    chip: str | None = None
    wait_states: int | None = None
    kernels_in_ram: bool = False

    def clocking(self) -> Clocking:
        hz = None if self.clock is None else HERTZ.parse("--clock", self.clock)
        chip = None if self.chip is None else hardware.named(self.chip)
        return Clocking(hz, chip, self.wait_states, self.kernels_in_ram)


with_speed = _group(Speed, options.clock, options.chip, options.wait_states, options.kernels_in_ram)


@dataclass(frozen=True)
class Setup:
    """Where it runs, and how it is built."""

    platform: str = DEFAULT_PLATFORM
    uart: Sequence[str] = ()
    flasher: str | None = None
    jobs: int | None = None
    timeout: float | None = None
    opt: str | None = None
    lto: bool = False
    core: str = DEFAULT_CORE

    def open(self, speed: Speed | None = None) -> Platform | DirectPlatform:
        clocking = replace((speed or Speed()).clocking(), core=self.core)
        hardware = PlatformOptions(self.uart, self.flasher, self.jobs, clocking)
        return platforms.create(self.platform, hardware, host.PLATFORMS)

    def rig(self, platform: Platform) -> Rig:
        return Rig(platform, self.opt, self.lto, self.timeout)


with_setup = _group(
    Setup,
    click.option(
        "-p", "--platform", default=DEFAULT_PLATFORM, help="An emulator, a board or host."
    ),
    options.uarts,
    options.flasher,
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1, 256),
        metavar="N",
        help="Emulators at once; one for each of the PC's cores by default.",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(min=0),
        metavar="SECONDS",
        help="The deadline of each operation; by default it follows the expected work.",
    ),
    options.opt,
    options.lto,
    options.core,
    click.option(
        "--no-aio",
        is_flag=True,
        expose_value=False,
        help="As in pqm4: compile each file by itself, which is all that hbsm4 ever does.",
    ),
)


@dataclass(frozen=True)
class Recording:
    """What a measurement leaves out, prints and stores."""

    verify_only: bool | None
    output_format: str
    results: Path | None
    force: bool


with_recording = _group(
    Recording,
    options.verify_only,
    options.output_format,
    click.option(
        "--results", type=_files.PATH, help="The folder for records; bench-results/ by default."
    ),
    click.option("--force", is_flag=True, help="Measure again what has a record."),
)
