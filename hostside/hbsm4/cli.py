"""The `hbsm4` command. Only the subcommand that runs is imported, so that it starts quickly."""

import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from hbsm4 import commands
from hbsm4.errors import Hbsm4Error, RunError, UsageError

EXIT_INTERRUPTED = 130


def _application(arguments: Sequence[str]) -> typer.Typer:
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    names = [name for name in names if not name.startswith("_")]
    if arguments[0] in names:
        names = [arguments[0]]
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback()
    def hbsm4() -> None:
        """Hash-based signatures on the Cortex-M4: measure, test, tabulate, sign and verify."""

    for name in names:
        app.command(name)(importlib.import_module(f"{commands.__name__}.{name}").command)
    return app


def _report(message: str, exit_code: int) -> int:
    print("error:", " ".join(message.splitlines()), file=sys.stderr)
    return exit_code


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit code."""
    arguments = list(arguments) or ["--help"]
    try:
        result = _application(arguments)(arguments, prog_name="hbsm4", standalone_mode=False)
        sys.stdout.flush()
    except Hbsm4Error as error:
        return _report(str(error), error.exit_code)
    except (KeyboardInterrupt, typer.Abort):
        return _report("interrupted", EXIT_INTERRUPTED)
    except typer.TyperException as error:
        return _report(error.format_message(), UsageError.exit_code)
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return RunError.exit_code
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _report(f"{place}{error.strerror or error}", RunError.exit_code)
    if result == EXIT_INTERRUPTED:  # Typer's answer to Ctrl-C inside a command
        return _report("interrupted", EXIT_INTERRUPTED)
    return result if isinstance(result, int) else 0


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the tables' marks
        sys.stdout.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))
