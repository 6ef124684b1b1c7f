"""What the `hbsm4` command does before any subcommand runs."""

import pkgutil
import re
import subprocess
import sys

import pytest

from hbsm4 import cli, commands, paths

COMMANDS = [m.name for m in pkgutil.iter_modules(commands.__path__) if not m.name.startswith("_")]


def test_the_version_is_the_librarys(capsys):
    assert cli.run(["--version"]) == 0
    version = capsys.readouterr().out.removeprefix("hbsm4 ").strip()
    assert f'HBS_VERSION "{version}"' in (paths.source_root() / "hbs/presets.h").read_text()


def test_help_lists_every_command_under_a_job(capsys):
    assert cli.run(["--help"]) == 0
    text = capsys.readouterr().out
    assert set(re.findall(r"^  (\w+)  ", text, re.MULTILINE)) == set(COMMANDS)
    assert text.index("Compare results") < text.index(" choose ") < text.index("Keys and sign")


def loaded_by(*arguments):
    program = "import sys; from hbsm4 import cli; cli.run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", program, *arguments]
    return set(subprocess.run(command, capture_output=True, text=True).stdout.split())


def test_signing_loads_nothing_that_only_measuring_needs():
    loaded = loaded_by("sign")
    assert "hbsm4.signer" in loaded
    slow = {"rich", "pydantic", "elftools", "serial", "vl_convert", "psycopg"}
    assert not loaded & {*slow, "hbsm4.build", "hbsm4.records"}


@pytest.mark.parametrize("command", ["tables", "choose", "compare", "report"])
def test_reading_results_loads_neither_of_the_other_wings(command):
    loaded = loaded_by(command, "--help")
    assert "hbsm4.results" in loaded
    assert not loaded & {f"hbsm4.{unit}" for unit in ("signer", "native", "bench", "build")}
