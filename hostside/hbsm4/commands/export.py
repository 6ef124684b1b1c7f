from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hbsm4 import variants
from hbsm4.build import export
from hbsm4.variants.implementations import ON_DEVICE

_EXPORTED = ", ".join(name for name, each in ON_DEVICE.items() if each.self_contained)


def command(
    variant: Annotated[str, Argument(help="A variant or a standard name.")],
    directory: Annotated[Path, Argument(metavar="DIR", help="A new or empty directory.")],
    impl: Annotated[str, Option(help=f"One of {_EXPORTED}.")] = "m4",
) -> None:
    """Write a self-contained scheme directory, for pqm4 or another project."""
    chosen = variants.parse(variant)
    count = export.write_scheme(chosen, impl, directory)
    print(f"Wrote {chosen.name} ({impl}) to {directory}: {count} files.")
