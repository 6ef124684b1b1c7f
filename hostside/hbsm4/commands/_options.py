"""The options that several commands share. The short ones are pqm4's."""

import click

from hbsm4.commands._files import PATH
from hbsm4.hardware import CHIPS, CORES, DEFAULT_CORE
from hbsm4.variants.implementations import ON_DEVICE

_FOR_SIZE = ", ".join(name for name, each in ON_DEVICE.items() if each.optimisation == "size")

names = click.argument("names", nargs=-1, metavar="[NAME or GLOB]...")
impls = click.option(
    "--impl",
    multiple=True,
    metavar="NAME",
    help=f"{', '.join(ON_DEVICE)}, one of your own, or all. May be repeated.",
)
uarts = click.option(
    "-u",
    "--uart",
    multiple=True,
    metavar="[PROBE=]PORT",
    help="A board's serial port. For several boards, repeat it as PROBE=PORT.",
)
flasher = click.option("--flasher", metavar="NAME", help="st-flash or openocd.")
clock = click.option(
    "--clock",
    metavar="168MHz",
    help="Use the flash wait states of this clock; a board runs at it. By default, none.",
)
chip = click.option(
    "--chip",
    metavar="NAME",
    help=f"Whose flash the model prices: {' or '.join(CHIPS)}; the first by default.",
)
core = click.option(
    "--core",
    type=click.Choice(list(CORES), case_sensitive=False),
    default=DEFAULT_CORE,
    help="The models of the M33 and the M0+ have no wait states at any clock.",
)
wait_states = click.option(
    "--wait-states", type=click.IntRange(min=0), metavar="N", help="In place of the clock's."
)
kernels_in_ram = click.option(
    "--kernels-in-ram", is_flag=True, help="The hash kernels run from RAM."
)
opt = click.option(
    "-o",
    "--opt",
    type=click.Choice(["speed", "size", "debug"]),
    help=f"speed by default, but size for {_FOR_SIZE}.",
)
lto = click.option("-l", "--lto", is_flag=True, help="Optimise at link time.")
output_format = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json"]),
    default="table",
    help="What standard output holds.",
)
verify_only = click.option(
    "--verify-only/--no-verify-only",
    default=None,
    help="Only verify signatures made on the PC: the default where keys are too large.",
)
record_folders = click.option(
    "--results",
    type=PATH,
    multiple=True,
    help="A folder of records; bench-results/ by default. May be repeated.",
)
shipped = click.option(
    "--shipped", is_flag=True, help="Add the project's own records, marked as such."
)
