"""What the commands for keys and signatures share."""

import contextlib
import logging
import os
from collections.abc import Iterator
from pathlib import Path

import click

from hbsm4.errors import UsageError
from hbsm4.signer import files
from hbsm4.signer.parallel import Progress
from hbsm4.support.progress import Display

scheme_option = click.option(
    "--scheme",
    metavar="lms|hss|xmss|xmssmt",
    help="The key's scheme, where its bytes could be two. 'lms' is without HSS's header.",
)
params_option = click.option(
    "--params",
    metavar="NAME",
    help="Accept this set alone. An SLH-DSA key in wire format needs it.",
)
format_option = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text"
)
threads_option = click.option(
    "--threads", type=click.IntRange(1, 1024), help="Threads for long work. Default: every core."
)
context_option = click.option("--context", metavar="TEXT", help="SLH-DSA: the context string.")
context_hex_option = click.option("--context-hex", metavar="HEX", help="The same, in hex.")
prehash_option = click.option(
    "--prehash", metavar="HASH", help="SLH-DSA: the pre-hash form, as with sha512."
)
digest_option = click.option(
    "--digest", is_flag=True, help="With --prehash: FILE holds the digest, in binary or hex."
)
ledger_option = click.option(
    "--ledger", metavar="URL", help="A shared key's PostgreSQL database. Otherwise HBSM4_LEDGER."
)

_QUIET_SECONDS = 0.5


def context_bytes(text: str | None, in_hex: str | None) -> bytes:
    if text is not None and in_hex is not None:
        raise UsageError("give --context or --context-hex, not both")
    try:
        return bytes.fromhex(in_hex) if in_hex else os.fsencode(text or "")
    except ValueError:
        raise UsageError("--context-hex takes pairs of hex digits") from None


def input_path(path: Path) -> Path:
    return files.STANDARD_INPUT if str(path) == "-" else path


def output_path(path: Path) -> Path:
    return files.STANDARD_OUTPUT if str(path) == "-" else path


class _Work:
    """Turns the signer's counts into a display. Each piece of long work starts one of its own."""

    def __init__(self) -> None:
        self._display: Display | None = None

    def show(self, done: int, total: int) -> None:
        display = self._display = self._display or Display(2 * _QUIET_SECONDS)
        if done == total:
            self.close()
        elif done > 0 and display.elapsed > _QUIET_SECONDS:
            display.show(f"{done / total:.0%} done", display.elapsed * (total - done) / done)

    def close(self) -> None:
        if self._display:
            self._display.close()
        self._display = None


class _Prefixed(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefix = "warning" if record.levelno >= logging.WARNING else "note"
        return f"{prefix}: {' '.join(record.getMessage().splitlines())}"


@contextlib.contextmanager
def reporting() -> Iterator[Progress]:
    """Sends the signer's warnings and progress to standard error."""
    log, handler = logging.getLogger("hbsm4.signer"), logging.StreamHandler()
    handler.setFormatter(_Prefixed())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with contextlib.closing(_Work()) as work:
            yield work.show
    finally:
        log.removeHandler(handler)
