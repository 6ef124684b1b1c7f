"""hbsm4 keygen."""

from pathlib import Path

import click

from hbsm4 import signer
from hbsm4.commands._passphrase import passphrase_option, when_needed
from hbsm4.commands._signer import reporting, threads_option


@click.command()
@click.argument("params")
@click.argument("stem")
@click.option(
    "--encrypt", is_flag=True, help="Put the key under a passphrase, as any that is given does."
)
@passphrase_option
@threads_option
def command(
    params: str, stem: str, encrypt: bool, passphrase_file: Path | None, threads: int | None
) -> None:
    """Make a key: STEM.key, and STEM.pub in wire format ('hbsm4 pubkey' gives PEM, DER or C).

    PARAMS is a parameter set, such as LMS_SHA256_H10_W4. The key is entered in this machine's log.
    """
    passphrase = when_needed(passphrase_file, is_new=True) if encrypt or passphrase_file else None
    with reporting() as progress:
        made = signer.keygen(
            params, stem, encrypt=encrypt, passphrase=passphrase, threads=threads, progress=progress
        )
    name = click.format_filename(stem)
    life = "stateless" if made.stateless else f"{made.left} signatures"
    if made.stateless and made.capacity and made.capacity < 1 << 64:
        life += f", for at most 2^{made.capacity.bit_length() - 1} signatures, which you must count"
    life += ", encrypted" * bool(made.encrypted)
    print(f"wrote {name}.key and {name}.pub: {made.variant} ({made.status}), {life}")
