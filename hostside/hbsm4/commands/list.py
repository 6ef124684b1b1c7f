import json
from collections.abc import Sequence

import click

from hbsm4 import variants
from hbsm4.commands import _options as options
from hbsm4.errors import UsageError
from hbsm4.results.tables import facts
from hbsm4.support import terminal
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


def _standard_sets(globs: Sequence[str]) -> list[Variant]:
    if found := catalog.matching_standard_sets(globs):
        return found
    raise UsageError(f"no standard set matches {' or '.join(map(repr, globs))}")


@click.command()
@options.names
@click.option("--standard", is_flag=True, help="List the standards' sets, not crypto_sign/'s.")
@options.output_format
def command(names: Sequence[str], standard: bool, output_format: str) -> None:
    """List variants with their sizes, capacity, security and approval status."""
    chosen = _standard_sets(names or ["*"]) if standard else variants.select(names)
    if output_format == "json":
        print(json.dumps([_fields(variant) for variant in chosen], indent=2))
        return
    terminal.print_table([_row(variant) for variant in chosen])
    print("Sizes are in bytes. Bits: security against classical attacks.")
