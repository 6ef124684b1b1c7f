"""hbsm4 verify."""

from pathlib import Path

import click

from hbsm4.commands._files import PATH
from hbsm4.commands._signer import (
    context_bytes,
    context_hex_option,
    context_option,
    digest_option,
    input_path,
    params_option,
    prehash_option,
    scheme_option,
)
from hbsm4.errors import UsageError
from hbsm4.signer import verifying


@click.command()
@click.argument("pub", type=PATH)
@click.argument("file", type=PATH)
@click.argument("sig", type=PATH)
@scheme_option
@params_option
@context_option
@context_hex_option
@prehash_option
@digest_option
def command(
    pub: Path,
    file: Path,
    sig: Path,
    scheme: str | None,
    params: str | None,
    context: str | None,
    context_hex: str | None,
    prehash: str | None,
    digest: bool,
) -> None:
    """Check a detached signature.

    PUB is the public key: wire format, DER, PEM, hex or a certificate. SIG is the signature of
    FILE: wire format, hex, base64 or PEM. Any one of the three may be -, standard input.

    Exits 0 if the signature is valid, 1 if it is invalid, and 2 if it could not be checked.
    """
    if [str(each) for each in (pub, file, sig)].count("-") > 1:
        raise UsageError("only one of the three files can be standard input")
    found = verifying.check(
        input_path(pub),
        input_path(file),
        input_path(sig),
        scheme=scheme,
        params=params,
        context=context_bytes(context, context_hex),
        prehash=prehash,
        digest=digest,
    )
    index = "" if found.index is None else f", index {found.index}"
    print(f"valid signature: {found.name} ({found.status}){index}")
