"""hbsm4 pubkey."""

import sys
from pathlib import Path
from typing import get_args

import click

from hbsm4 import signer
from hbsm4.commands._files import PATH
from hbsm4.commands._files import force as force_option
from hbsm4.commands._signer import (
    input_path,
    output_path,
    params_option,
    prehash_option,
    scheme_option,
)
from hbsm4.errors import UsageError
from hbsm4.signer import files, outputs
from hbsm4.signer.containers.publickey import Format, is_public_key
from hbsm4.support.outputs import Kind


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--format", "form", type=click.Choice(get_args(Format)), default="pem", show_default=True
)
@click.option("--output", "-o", type=PATH, default="-", help="Where to. Default: standard output.")
@click.option("--name", default="hbs_public_key", show_default=True, help="The C array's name.")
@scheme_option
@params_option
@prehash_option
@force_option
def command(
    file: Path,
    form: Format,
    output: Path,
    name: str,
    scheme: str | None,
    params: str | None,
    prehash: str | None,
    force: bool,
) -> None:
    """Write a public key as PEM, DER, hex, a C array, MCUboot's PEM or in wire format.

    FILE is a private key, a public key or a certificate.
    """
    file = input_path(file)
    data = signer.export_public_key(
        file, form, scheme=scheme, params=params, name=name, prehash=prehash
    )
    if (scheme or "").lower() == "lms" and form in ("pem", "der"):
        print(
            "note: X.509 holds an LMS key as one-level HSS; "
            "--format wire, hex, c or mcuboot writes the bare key",
            file=sys.stderr,
        )
    if files.same_file(output, file) and not output.is_char_device():
        raise UsageError(f"will not write to {output}: it is the input")
    kind = Kind("a public key", lambda old: old == data or is_public_key(old))
    outputs.check(output_path(output), kind, force)
    files.write_output(output_path(output), data)
