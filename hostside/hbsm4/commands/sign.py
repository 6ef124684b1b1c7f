"""hbsm4 sign."""

import contextlib
import json
import sys
from pathlib import Path

import click

from hbsm4 import signer
from hbsm4.commands._files import PATH
from hbsm4.commands._files import force as force_option
from hbsm4.commands._passphrase import passphrase_option, when_needed
from hbsm4.commands._signer import (
    context_bytes,
    context_hex_option,
    context_option,
    digest_option,
    format_option,
    input_path,
    ledger_option,
    output_path,
    params_option,
    prehash_option,
    reporting,
    threads_option,
)
from hbsm4.errors import UsageError
from hbsm4.signer import files


def _tries(text: str) -> int:
    from hbsm4.support.quantities import COUNT  # slow to import

    return COUNT.parse("--grind", text)


def _would_mix(written: list[Path], stream: Path) -> bool:
    """Whether text on this stream would end up inside the signature."""
    return any(files.same_file(path, stream) and not path.is_char_device() for path in written)


@click.command()
@click.argument("key", type=PATH)
@click.argument("file", type=PATH)
@click.option(
    "--output", "-o", type=PATH, required=True, help="The signature; - is standard output."
)
@click.option("--scheme", metavar="lms", help="Write bare LMS, without HSS's four leading bytes.")
@params_option
@click.option("--grind", metavar="N", help="Sign the fastest to verify of N tries, such as 2^20.")
@click.option(
    "--append",
    type=PATH,
    metavar="OUT",
    help="Grind a counter: write FILE and 8 bytes, and sign that.",
)
@context_option
@context_hex_option
@prehash_option
@digest_option
@click.option("--deterministic", is_flag=True, help="SLH-DSA: use no fresh random bytes.")
@force_option
@ledger_option
@passphrase_option
@threads_option
@format_option
def command(
    key: Path,
    file: Path,
    output: Path,
    scheme: str | None,
    params: str | None,
    grind: str | None,
    append: Path | None,
    context: str | None,
    context_hex: str | None,
    prehash: str | None,
    digest: bool,
    deterministic: bool,
    force: bool,
    ledger: str | None,
    passphrase_file: Path | None,
    threads: int | None,
    form: str,
) -> None:
    """Write a detached signature of a file, in wire format.

    KEY is the private key, which this advances. FILE may be -, standard input.
    """
    written = [output_path(path) for path in (output, append) if path]
    if form == "json" and _would_mix(written, files.STANDARD_OUTPUT):
        raise UsageError("--format json takes standard output, so the signature needs a file")
    with reporting() as progress:
        signed = signer.sign(
            key,
            input_path(file),
            output_path(output),
            scheme=scheme,
            params=params,
            grind=None if grind is None else _tries(grind),
            append=append and output_path(append),
            context=context_bytes(context, context_hex),
            prehash=prehash,
            deterministic=deterministic,
            digest=digest,
            force=force,
            ledger=ledger,
            passphrase=when_needed(passphrase_file),
            threads=threads,
            progress=progress,
        )
    if form == "json":
        print(json.dumps({"index": signed.index, "left": signed.left, "sha256": signed.sha256}))
    elif signed.index is not None and not _would_mix(written, files.STANDARD_ERROR):
        with contextlib.suppress(OSError):  # the signature is out, so this must not fail
            print(f"signed with index {signed.index}; {signed.left} left", file=sys.stderr)
