"""The `hbsm4` command. Only the subcommand that runs is imported, so that it starts quickly."""

import atexit
import contextlib
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from hbsm4 import __version__, commands
from hbsm4.errors import Hbsm4Error, RunError, UsageError, VerdictError, unknown_name

EXIT_INTERRUPTED = 130


class _Application(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in commands.BY_JOB.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.list_commands(ctx):
            raise unknown_name("command", cmd_name, self.list_commands(ctx))
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, names in commands.BY_JOB.items():
            with formatter.section(job):
                lines = [self.get_command(ctx, name).get_short_help_str(200) for name in names]
                formatter.write_dl(zip(names, lines, strict=True))


@click.group(cls=_Application)
@click.version_option(__version__, message="hbsm4 %(version)s")
def _application() -> None:
    """Hash-based signatures on the Cortex-M: measure, test, tabulate, sign and verify."""


def _dispatch(arguments: Sequence[str]) -> int:
    try:
        # Not Click's main(), which exits with 1 by itself on a broken pipe.
        with _application.make_context(
            "hbsm4", list(arguments), help_option_names=["-h", "--help"], max_content_width=100
        ) as context:
            _application.invoke(context)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        raise UsageError(error.format_message()) from None
    return 0


def _report(message: str, exit_code: int) -> int:
    with contextlib.suppress(OSError):  # the exit code must survive a full or closed stream
        print("error:", " ".join(message.splitlines()), file=sys.stderr)
    return exit_code


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit code."""
    arguments = list(arguments[1:] if list(arguments[:1]) == ["--"] else arguments) or ["--help"]
    # Scripts take verify's 1 to mean a forgery, so there every other failure is 2.
    only_verdicts_fail = arguments[0] == "verify"
    failure = UsageError.exit_code if only_verdicts_fail else RunError.exit_code
    try:
        result = _dispatch(arguments)
        sys.stdout.flush()
    except VerdictError as error:
        return _report(str(error), error.exit_code)
    except Hbsm4Error as error:
        return _report(str(error), max(error.exit_code, failure))
    except (KeyboardInterrupt, click.Abort):
        return _report("interrupted", EXIT_INTERRUPTED)
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return failure
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _report(f"{place}{error.strerror or error}", failure)
    except MemoryError:
        return _report("out of memory", failure)
    except Exception as error:
        if not only_verdicts_fail:
            raise
        return _report(f"could not check the signature: {error!r}", failure)
    return result


def _stand_in_for_closed_streams() -> None:
    """Otherwise the next file to be opened, a key perhaps, would take a stream's number.

    The stand-in is open the wrong way round, so that `-` as a file is still refused.
    """
    closed = [name for name in ("stdin", "stdout", "stderr") if getattr(sys, name) is None]
    for name in closed:  # each takes the lowest free number, which is its stream's
        os.open(os.devnull, os.O_WRONLY if name == "stdin" else os.O_RDONLY)
    for name in closed:
        setattr(sys, name, open(os.devnull, "r+", errors="replace"))  # noqa: SIM115


def main() -> NoReturn:
    if sys.argv[1:2] in (["sign"], ["verify"]):
        gc.disable()  # they make no cycles, and collecting takes a tenth of their time
        atexit.register(gc.freeze)
    _stand_in_for_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the tables' marks
        sys.stdout.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))
