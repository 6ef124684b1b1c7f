"""Wrong usage and missing tools end in one line."""

import pytest

from hbsm4 import cli

NAME = "lms-sha256-w16-h5"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bench", "lms-sha265-w16-h5"], f"did you mean {NAME}"),
        (["test", "nothing-*"], "no variant matches"),
        (["stack", NAME, "--impl", "m5"], "did you mean 'm4'"),
        (["bench", NAME, "-p", "stm32f4discover"], "did you mean 'stm32f4discovery'"),
        (["bench", NAME, "--impl", "xkcp"], "only for the SHAKE and Keccak"),
        (["bench", NAME, "--shard", "3/2"], "--shard takes K/N"),
        (["test", NAME, "--shard", "half"], "--shard takes K/N"),
        (["bench", NAME, "-i", "0"], "--iterations"),
        (["bench", NAME, "-o", "fast"], "--opt"),
        (["bench", NAME, "-u", "a-port"], "name a board with -p"),
        (["bench", NAME, "-p", "host", "-u", "a-port"], "name a board with -p"),
        (["stack", NAME, "-p", "host"], "cycles and nothing else"),
        (["bench", "--exclude", "*"], "nothing is left to run"),
        (["bench", "--nospeed", "--nostack", "--nohashing", "--nosize"], "nothing is left"),
        (["bench", NAME, "--results", __file__], "cannot store records"),
        (["test", NAME, "--junit", f"{__file__}/report.xml"], "cannot write"),
        (["bench", "--nonsense"], "--nonsense"),
        (["benhc"], "benhc"),
    ],
)
def test_wrong_usage_exits_2(capsys, arguments, message):
    assert cli.run(arguments) == 2
    output = capsys.readouterr()
    assert output.out == ""
    assert message in output.err
    assert output.err.count("\n") == 1


def test_a_missing_emulator_is_named(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert cli.run(["bench", NAME]) == 1
    assert capsys.readouterr().err.startswith("error: qemu-system-arm is not installed")


def test_a_terminal_without_the_tables_marks_gets_the_table(hbsm4, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    done = hbsm4("compare", NAME, "lms-sha256-w256-h5")
    assert (done.returncode, done.stderr) == (0, "")
    assert "?" in done.stdout
