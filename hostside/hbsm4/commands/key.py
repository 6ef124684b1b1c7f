"""hbsm4 key."""

import json
import sys
from pathlib import Path
from typing import Any, Literal

import click

from hbsm4 import signer
from hbsm4.commands._passphrase import passphrase_option, when_needed
from hbsm4.commands._signer import (
    PATH,
    format_option,
    input_path,
    output_path,
    params_option,
    reporting,
)
from hbsm4.signer import files, outputs
from hbsm4.signer.custody.history import span
from hbsm4.support.outputs import FORCE_HELP
from hbsm4.support.quantities import COUNT


@click.group(no_args_is_help=False)
def command() -> None:
    """Look after a private key: split, log, recover, encrypt and export."""


def _print_range(path: Path, key: signer.KeyInfo) -> None:
    owned = "no index"
    if key.left and key.next_index is not None:
        owned = span(key.next_index, key.next_index + key.left)
    print(f"{click.format_filename(path)} has {owned}: {key.left} left")


@command.command()
@click.argument("key", type=PATH)
@click.option("--take", required=True, metavar="N", help="How many indices, such as 100 or 2^9.")
@click.option("--output", "-o", type=PATH, required=True, help="The new key file.")
@passphrase_option
def split(key: Path, take: str, output: Path, passphrase_file: Path | None) -> None:
    """Move the last N unused indices into a key file of their own, under the same public key."""
    count, passphrase = COUNT.parse("--take", take), when_needed(passphrase_file)
    with reporting():
        kept, given = signer.split_key(key, count, output_path(output), passphrase=passphrase)
    _print_range(key, kept)
    _print_range(output, given)


def _shown(name: str | None) -> str:
    """A name with a line break or an escape in it must not pass for other entries."""
    if name is None:
        return "(bytes from Python)"
    return name if name.isprintable() else ascii(name)


def _line(entry: dict[str, Any]) -> str:
    match entry["event"]:
        case "signed":
            index = "" if entry["index"] is None else f" index {entry['index']}"
            counter = f"  with the counter {entry['counter']}" if "counter" in entry else ""
            return f"signed{index}  {entry['sha256']}  {_shown(entry['file'])}{counter}"
        case "split":
            return f"split {span(entry['first'], entry['last'] + 1)} into {_shown(entry['to'])}"
    return f"recovered {_shown(entry['key'])}: {entry['left']} left, from index {entry['first']}"


@command.command()
@click.argument("key", type=PATH)
@params_option
@format_option
def log(key: Path, params: str | None, form: str) -> None:
    """Show every signature, split and recovery that this machine has made with the key.

    KEY is the private key, or its public key.
    """
    entries = signer.key_log(input_path(key), params=params)
    if form == "json":
        print(json.dumps(list(entries), indent=1))
        return
    is_empty = True
    for entry in entries:
        print(entry["time"], _line(entry), sep="  ")
        is_empty = False
    if is_empty:
        print("note: this machine has no log of that key", file=sys.stderr)


@command.command()
@click.argument("key", type=PATH)
@click.option("--skip", metavar="N", help="Give up N more, for signatures that the log lacks.")
@passphrase_option
def recover(key: Path, skip: str | None, passphrase_file: Path | None) -> None:
    """Take what the log shows as spent out of a restored key, so that it can sign again."""
    count = None if skip is None else COUNT.parse("--skip", skip, least=0)
    with reporting():
        recovered = signer.recover_key(key, skip=count, passphrase=when_needed(passphrase_file))
    _print_range(key, recovered)


@command.command()
@click.argument("key", type=PATH)
@passphrase_option
@click.option(
    "--old-passphrase-file",
    type=PATH,
    metavar="FILE",
    help="To change the passphrase of an encrypted key.",
)
def encrypt(key: Path, passphrase_file: Path | None, old_passphrase_file: Path | None) -> None:
    """Put a key under a passphrase, in place."""
    old = when_needed(old_passphrase_file) if old_passphrase_file else None
    with reporting():
        new = when_needed(passphrase_file, is_new=True)
        signer.encrypt_key(key, passphrase=new, old_passphrase=old)
    print(f"encrypted {click.format_filename(key)}; any earlier copy of it is as it was")


@command.command()
@click.argument("key", type=PATH)
@passphrase_option
def decrypt(key: Path, passphrase_file: Path | None) -> None:
    """Take the passphrase off a key, in place."""
    with reporting():
        signer.decrypt_key(key, passphrase=when_needed(passphrase_file))
    print(f"decrypted {click.format_filename(key)}")


@command.command()
@click.argument("key", type=PATH)
@click.option("--output", "-o", type=PATH, required=True, help="Where to; - is standard output.")
@click.option("--format", "form", type=click.Choice(["pem", "der"]), default="pem")
@click.option("--force", is_flag=True, help=FORCE_HELP)
@passphrase_option
def export(
    key: Path, output: Path, form: Literal["pem", "der"], force: bool, passphrase_file: Path | None
) -> None:
    """Write an SLH-DSA private key as PKCS#8, in the clear, for OpenSSL and other tools."""
    data = signer.export_private_key(key, form, passphrase=when_needed(passphrase_file))
    outputs.check(output_path(output), None, force)
    files.write_output(output_path(output), data, files.OWNER_ONLY)
