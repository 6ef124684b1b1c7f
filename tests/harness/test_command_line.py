"""What the `hbsm4` command does before any subcommand runs."""

import pkgutil
import re
import subprocess
import sys
import tomllib

import pytest

from hbsm4 import cli, commands, paths

COMMANDS = [m.name for m in pkgutil.iter_modules(commands.__path__) if not m.name.startswith("_")]


def test_the_version_is_the_packages(capsys):
    project = tomllib.loads((paths.source_root() / "pyproject.toml").read_text())["project"]
    assert cli.run(["--version"]) == 0
    assert capsys.readouterr().out == f"hbsm4 {project['version']}\n"


def test_help_lists_every_command_under_a_job(capsys):
    assert cli.run(["--help"]) == 0
    text = capsys.readouterr().out
    assert set(re.findall(r"^\W (\w+) ", text, re.MULTILINE)) == set(COMMANDS)
    assert text.index("Compare results") < text.index(" choose ") < text.index("Keys and sign")


@pytest.mark.parametrize("command", [[], ["bench"], ["sign"]])
def test_a_flag_shows_no_type(capsys, command):
    assert cli.run([*command, "--help"]) == 0
    text = capsys.readouterr().out
    assert "--help" in text
    assert "<bool>" not in text


def test_signing_loads_nothing_that_only_measuring_needs():
    program = "import sys; from hbsm4 import cli; cli.run(['sign']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    loaded = set(done.stdout.split())
    assert "hbsm4.signer" in loaded
    unwanted = {
        "rich",
        "typer",
        "pydantic",
        "elftools",
        "serial",
        "vl_convert",
        "hbsm4.build",
        "hbsm4.records",
    }
    assert not loaded & unwanted
