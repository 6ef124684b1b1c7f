"""hbsm4 key."""

import json
import re
import shlex
import sys
from pathlib import Path
from typing import Any, Literal

import click

from hbsm4 import signer
from hbsm4.commands._files import PATH
from hbsm4.commands._files import force as force_option
from hbsm4.commands._passphrase import passphrase_option, when_needed
from hbsm4.commands._signer import (
    format_option,
    input_path,
    ledger_option,
    output_path,
    params_option,
    reporting,
)
from hbsm4.errors import UsageError
from hbsm4.signer import files, outputs
from hbsm4.signer.custody.allotment import span
from hbsm4.support.quantities import COUNT


@click.group(no_args_is_help=False)
def command() -> None:
    """Look after a private key: split, adopt, share, log, recover, encrypt and export."""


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
    first = given.next_index or 0
    name = shlex.quote("./" * str(output).startswith("-") + click.format_filename(output))
    print(
        "It signs nowhere until it is adopted. Run this for one copy, once, where it is to sign:\n"
        f"  hbsm4 key adopt {name} --indices {first}-{first + count - 1}"
    )


@command.command()
@click.argument("key", type=PATH)
@click.option("--indices", required=True, metavar="FIRST-LAST", help="Both ends are included.")
@ledger_option
@passphrase_option
def adopt(key: Path, indices: str, ledger: str | None, passphrase_file: Path | None) -> None:
    """Give your word that these indices are unused, and that no other file will use them.

    If you are wrong, two signatures share an index, and anyone can forge. So never run this in a
    script or a CI job: share the key instead. After a lost log, count from your own records of
    what was signed ('hbsm4 info SIG' gives an index), and leave out whatever was split off or is
    in doubt.

    The file is narrowed to the range, and this machine's log then vouches for it. For a shared
    file, the database does.
    """
    ends = re.fullmatch(r"\s*(\d{1,20})\s*[-\N{EN DASH}]\s*(\d{1,20})\s*", indices)
    if ends is None:
        raise UsageError(f"--indices: cannot use {indices[:50]!r}; write FIRST-LAST, in digits")
    first, last, passphrase = int(ends[1]), int(ends[2]), when_needed(passphrase_file)
    with reporting():
        signer.adopt_key(key, first, last, ledger=ledger, passphrase=passphrase)
    print(f"{click.format_filename(key)} has {span(first, last + 1)}: {last + 1 - first} left")


@command.command()
@click.argument("key", type=PATH)
@ledger_option
@passphrase_option
def share(key: Path, ledger: str | None, passphrase_file: Path | None) -> None:
    """Hand the unused indices to a PostgreSQL database, so that many machines can sign."""
    with reporting():
        given = signer.share_key(key, ledger, passphrase=when_needed(passphrase_file))
    print(
        f"the database has {span(given.start, given.stop)}; "
        f"copies of {click.format_filename(key)} made from now on sign through it alone"
    )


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
        case "adopted" | "shared":
            indices = span(entry["first"], entry["last"] + 1)
            return f"{entry['event']} {indices} of {_shown(entry['key'])}"
        case "recovered":
            rest = f"{entry['left']} left, from index {entry['first']}"
            return f"recovered {_shown(entry['key'])}: {rest}"
        case "stopped":
            return f"stopped: {_shown(entry['reason'])}"
    return f"{_shown(entry['event'])} {_shown(entry['key'])}"


@command.command()
@click.argument("key", type=PATH)
@params_option
@ledger_option
@format_option
def log(key: Path, params: str | None, ledger: str | None, form: str) -> None:
    """Show all that this machine, or a database, has recorded of the key.

    KEY is the private key, or its public key.
    """
    entries = signer.key_log(input_path(key), params=params, ledger=ledger)
    if form == "json":
        print(json.dumps(list(entries), indent=1))
        return
    is_empty = True
    for entry in entries:
        who = [_shown(f"{entry['user']}@{entry['host']}")] if "user" in entry else []
        print(entry["time"], *who, _line(entry), sep="  ")
        is_empty = False
    if is_empty:
        print("note: the ledger has nothing of that key", file=sys.stderr)


@command.command()
@click.argument("key", type=PATH)
@passphrase_option
def recover(key: Path, passphrase_file: Path | None) -> None:
    """Take what the log shows as spent out of a restored key, so that it can sign again."""
    with reporting():
        recovered = signer.recover_key(key, passphrase=when_needed(passphrase_file))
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
@force_option
@passphrase_option
def export(
    key: Path, output: Path, form: Literal["pem", "der"], force: bool, passphrase_file: Path | None
) -> None:
    """Write an SLH-DSA private key as PKCS#8, in the clear, for OpenSSL and other tools."""
    outputs.check(output_path(output), None, force)
    with reporting():
        data = signer.export_private_key(key, form, passphrase=when_needed(passphrase_file))
    outputs.check(output_path(output), None, force)
    files.write_secret(output_path(output), data)
