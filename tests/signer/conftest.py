import re

import pytest

from hbsm4 import cli
from hbsm4.signer.custody import encryption
from tests.signer.support import TestKey


@pytest.fixture
def key(tmp_path):
    return TestKey(tmp_path)


@pytest.fixture
def passphrase(monkeypatch):
    """It is in the environment, and new keys take next to no work to open."""
    monkeypatch.setenv("HBSM4_PASSPHRASE", "correct horse")
    monkeypatch.setattr(encryption, "_MEMORY_KIB", 32)
    return "correct horse"


@pytest.fixture
def run(capfd, monkeypatch, tmp_path):
    """Runs a command line in this process, in the key's folder: (exit code, output, errors)."""
    monkeypatch.chdir(tmp_path)

    def command(line):
        code = cli.run(line.split())
        output, errors = capfd.readouterr()
        assert code == 0 or re.fullmatch(r"error: .*\n", errors)
        return code, output, errors

    return command
