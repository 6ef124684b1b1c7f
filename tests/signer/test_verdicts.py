"""`verify` exits 1 for an invalid signature, and for nothing else."""

import os
import subprocess
import sys

import pytest

from hbsm4 import native
from hbsm4.errors import RunError
from hbsm4.signer import verifying


@pytest.fixture
def arguments(key):
    key.sign_file()
    return "verify", key.public, key.message, key.output


def test_a_missing_compiler_is_no_verdict(hbsm4, arguments, tmp_path):
    done = hbsm4(*arguments, env={"PATH": "", "HBSM4_BUILD_DIR": str(tmp_path / "empty")})
    assert done.returncode == 2
    assert "compiler" in done.stderr


@pytest.mark.parametrize("fault", [RunError("x"), OSError(5, "x"), MemoryError(), ImportError("x")])
def test_a_fault_of_the_machine_is_no_verdict(run, arguments, monkeypatch, fault):
    def load():
        raise fault

    monkeypatch.setattr(native, "load", load)
    assert run("verify fw.pub image.bin image.sig")[0] == 2


def test_a_set_that_the_library_lacks_is_no_verdict(run, arguments, monkeypatch):
    monkeypatch.setattr(verifying, "verify_stream", lambda *_, **__: native.Status.UNSUPPORTED_SET)
    assert run("verify fw.pub image.bin image.sig")[0] == 2


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_is_no_verdict(hbsm4, arguments, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"capture_output": False, "stdout": writer, "stderr": subprocess.DEVNULL}
    done = hbsm4(*arguments, env={"PYTHONUNBUFFERED": unbuffered}, **streams)
    os.close(writer)
    assert done.returncode == 2


def test_verifying_needs_no_module_that_only_unix_has(arguments):
    program = "import sys; sys.modules.update(fcntl=None, termios=None, pwd=None); "
    program += "from hbsm4 import cli; cli.main()"
    assert subprocess.run([sys.executable, "-c", program, *arguments]).returncode == 0
