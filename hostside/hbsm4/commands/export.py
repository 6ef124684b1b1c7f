from pathlib import Path

import click

from hbsm4 import variants
from hbsm4.build import export
from hbsm4.commands import _files
from hbsm4.variants.implementations import ON_DEVICE

_EXPORTED = ", ".join(name for name, each in ON_DEVICE.items() if each.self_contained)


@click.command()
@click.argument("variant")
@click.argument("directory", metavar="DIR", type=_files.PATH)
@click.option("--impl", default="m4", metavar="NAME", help=f"One of {_EXPORTED}.")
@click.option("--verify-only", is_flag=True, help="Leave out key generation and signing.")
@click.option("--hardened", is_flag=True, help="Add the calls that resist a skipped instruction.")
@click.option("--force", is_flag=True, help="Write into a directory that holds other files.")
def command(
    variant: str, directory: Path, impl: str, verify_only: bool, hardened: bool, force: bool
) -> None:
    """Write a variant's sources into a new or empty directory, for pqm4 or your firmware."""
    chosen = variants.parse(variant)
    switches = ["HBS_VERIFY_ONLY"] * verify_only + ["HBS_HARDENED"] * hardened
    count = export.write_scheme(chosen, impl, directory, switches, force=force)
    print(f"Wrote {chosen.name} ({impl}) to {directory}: {count} files.")
