"""The groups of options that the measuring and testing commands share."""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from hbsm4 import hardware, platforms
from hbsm4.bench import host, selection
from hbsm4.bench.subject import Rig, Subject
from hbsm4.build import DEFAULT_PLATFORM
from hbsm4.commands import _options as options
from hbsm4.platforms.base import DirectPlatform, Platform, PlatformOptions
from hbsm4.platforms.clocking import Clocking
from hbsm4.support.quantities import HERTZ


@dataclass(frozen=True)
class Choice:
    """What to run."""

    names: Annotated[
        list[str] | None,
        Argument(help="Variants, standard names or globs. All of crypto_sign/ if none is given."),
    ] = None
    exclude: Annotated[bool, Option("--exclude", help="Run all but the named ones.")] = False
    impl: options.Impls = None
    schemes_dir: Annotated[
        Path | None,
        Option("--schemes-dir", help="Take schemes in pqm4's or PQClean's shape from this folder."),
    ] = None
    iterations: Annotated[
        int,
        Option("-i", "--iterations", min=1, max=100_000, help="Keys and signatures to make."),
    ] = 1
    shard: Annotated[str | None, Option("--shard", metavar="K/N", help="Run part K of N.")] = None

    def subjects(self, default_impls: Sequence[str]) -> list[Subject]:
        return selection.select(
            self.names or (),
            exclude=self.exclude,
            impls=self.impl or (),
            default_impls=default_impls,
            schemes_dir=self.schemes_dir,
        )


@dataclass(frozen=True)
class Speed:
    """How fast the core runs, and so how long it waits for flash."""

    clock: options.Clock = None
    chip: options.Chip = None
    wait_states: options.WaitStates = None
    kernels_in_ram: options.KernelsInRam = False

    def clocking(self) -> Clocking:
        hz = None if self.clock is None else HERTZ.parse("--clock", self.clock)
        chip = None if self.chip is None else hardware.named(self.chip)
        return Clocking(hz, chip, self.wait_states, self.kernels_in_ram)


@dataclass(frozen=True)
class Setup:
    """Where it runs, and how it is built."""

    platform: options.PlatformName = DEFAULT_PLATFORM
    uart: options.Uarts = None
    flasher: options.Flasher = None
    jobs: options.Jobs = None
    timeout: options.Timeout = None
    opt: options.Opt = None
    lto: options.Lto = False
    no_aio: options.NoAio = False

    def open(self, speed: Speed | None = None) -> Platform | DirectPlatform:
        clocking = (speed or Speed()).clocking()
        hardware = PlatformOptions(self.uart or (), self.flasher, self.jobs, clocking)
        return platforms.create(self.platform, hardware, host.PLATFORMS)

    def rig(self, platform: Platform) -> Rig:
        return Rig(platform, self.opt, self.lto, self.timeout)


@dataclass(frozen=True)
class Recording:
    """What a measurement leaves out, prints and stores."""

    verify_only: options.VerifyOnly = None
    output_format: options.Format = options.OutputFormat.TABLE
    results: Annotated[
        Path | None, Option("--results", help="The folder for records; bench-results/ by default.")
    ] = None
    force: Annotated[bool, Option("--force", help="Measure again what has a record.")] = False


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads a flat signature, so each group among the parameters gives way to its fields."""
    flat: list[inspect.Parameter] = []
    groups: dict[str, Any] = {}
    for name, parameter in inspect.signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            flat += inspect.signature(groups[name]).parameters.values()
        else:
            flat.append(parameter)

    @functools.wraps(command)
    def regroup(**values: object) -> None:
        for name, group in groups.items():
            fields = inspect.signature(group).parameters
            values[name] = group(**{field: values.pop(field) for field in fields})
        command(**values)

    regroup.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    regroup.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return regroup
