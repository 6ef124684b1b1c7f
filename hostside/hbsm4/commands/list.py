"""`hbsm4 list`."""

import json
from typing import Annotated

from typer import Argument, Option

from hbsm4 import variants
from hbsm4.commands._options import Format, OutputFormat
from hbsm4.errors import UsageError
from hbsm4.results.tables import facts, terminal
from hbsm4.variants import Variant, catalog


def _fields(variant: Variant) -> dict[str, object]:
    return {
        "variant": variant.name,
        "standard_name": variant.standard_name,
        "status": variant.status,
        "security_bits": variant.security_bits,
        "signatures": variant.capacity,
        "signature_bytes": variant.signature_bytes,
        "public_key_bytes": variant.public_key_bytes,
        "secret_key_bytes": variant.secret_key_bytes(),
    }


def _row(variant: Variant) -> dict[str, str]:
    return {
        "Variant": variant.name,
        **facts.standing(variant.name),
        "Signatures": facts.capacity(variant),
        "Signature": f"{variant.signature_bytes:,}",
        "Public key": f"{variant.public_key_bytes:,}",
        "Secret key": f"{variant.secret_key_bytes():,}",
        "Standard name": variant.standard_name or "",
    }


def _standard_sets(globs: list[str]) -> list[Variant]:
    if found := catalog.matching_standard_sets(globs):
        return found
    raise UsageError(f"no standard set matches {' or '.join(map(repr, globs))}")


def command(
    names: Annotated[list[str] | None, Argument(help="Variants, standard names or globs.")] = None,
    standard: Annotated[
        bool, Option("--standard", help="List the standards' sets, not those in crypto_sign/.")
    ] = False,
    output_format: Format = OutputFormat.TABLE,
) -> None:
    """List variants with their sizes, capacity, security and approval status."""
    chosen = _standard_sets(names or ["*"]) if standard else variants.select(names or ())
    if output_format == OutputFormat.JSON:
        print(json.dumps([_fields(variant) for variant in chosen], indent=2))
        return
    terminal.print_table([_row(variant) for variant in chosen])
    print("\nSizes are in bytes. Bits: security against classical attacks.")
