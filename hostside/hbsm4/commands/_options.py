"""The options that several commands share. The short ones are pqm4's."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from hbsm4.hardware import CHIPS
from hbsm4.variants.implementations import ON_DEVICE


class Optimisation(StrEnum):
    SPEED = "speed"
    SIZE = "size"
    DEBUG = "debug"


class OutputFormat(StrEnum):
    TABLE = "table"
    JSON = "json"


_TARGET = "Target"
_BUILD = "Build"
_SPEED = "Full clock"
_FOR_SIZE = ", ".join(name for name, each in ON_DEVICE.items() if each.optimisation == "size")

Impls = Annotated[
    list[str] | None,
    Option("--impl", help=f"{', '.join(ON_DEVICE)} or all. May be repeated."),
]
PlatformName = Annotated[
    str, Option("-p", "--platform", help="An emulator, a board or host.", rich_help_panel=_TARGET)
]
Uarts = Annotated[
    list[str] | None,
    Option(
        "-u",
        "--uart",
        help="A board's serial port. For several boards, repeat it as PROBE=PORT.",
        rich_help_panel=_TARGET,
    ),
]
Flasher = Annotated[
    str | None, Option("--flasher", help="st-flash or openocd.", rich_help_panel=_TARGET)
]
Jobs = Annotated[
    int | None,
    Option(
        "-j",
        "--jobs",
        min=1,
        max=256,
        help="Emulators at once; one for each core by default.",
        rich_help_panel=_TARGET,
    ),
]
Timeout = Annotated[
    float | None,
    Option(
        "--timeout",
        min=0,
        metavar="SECONDS",
        help="The deadline of each operation; by default it follows the expected work.",
        rich_help_panel=_TARGET,
    ),
]
Clock = Annotated[
    str | None,
    Option(
        "--clock",
        metavar="168MHz",
        help="Use the flash wait states of this clock; a board runs at it. By default, none.",
        rich_help_panel=_SPEED,
    ),
]
Chip = Annotated[
    str | None,
    Option(
        "--chip",
        help=f"Whose flash the model prices: {' or '.join(CHIPS)}; the first by default.",
        rich_help_panel=_SPEED,
    ),
]
WaitStates = Annotated[
    int | None,
    Option("--wait-states", min=0, help="In place of the clock's.", rich_help_panel=_SPEED),
]
KernelsInRam = Annotated[
    bool,
    Option("--kernels-in-ram", help="Run the hash kernels from RAM.", rich_help_panel=_SPEED),
]
Opt = Annotated[
    Optimisation | None,
    Option(
        "-o", "--opt", help=f"speed by default, but size for {_FOR_SIZE}.", rich_help_panel=_BUILD
    ),
]
Lto = Annotated[bool, Option("-l", "--lto", help="Optimise at link time.", rich_help_panel=_BUILD)]
NoAio = Annotated[
    bool,
    Option(
        "--no-aio",
        help="As in pqm4: compile each file by itself, which is all that hbsm4 ever does.",
        rich_help_panel=_BUILD,
    ),
]
Format = Annotated[OutputFormat, Option("--format", help="What standard output holds.")]
VerifyOnly = Annotated[
    bool | None,
    Option(
        "--verify-only/--no-verify-only",
        help="Only verify signatures made on the PC: the default where keys are too large.",
    ),
]
