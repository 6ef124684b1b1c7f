"""Fixtures and settings that all tests share."""

import contextlib
import functools
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from hbsm4 import model
from hbsm4.paths import source_root
from tests.signer.postgres import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _shared_state_home(tmp_path_factory):
    """Fixtures that outlive one test must not write to the user's own signing logs either."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("shared-state")))
        for name in ("HBSM4_LEDGER", "HBSM4_PASSPHRASE"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def state_home(_shared_state_home):
    """A fresh folder for the signer's logs, so that no test sees what another has signed."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", folder)
        yield Path(folder)


@pytest.fixture(scope="session")
def vectors():
    """Loads a file of public test vectors, as in vectors("hashes.json"), or skips the test."""
    folder = source_root() / os.environ.get("HBS_VECTORS", "../shared/vectors")

    @functools.cache
    def load(name):
        if not (folder / name).is_file():
            pytest.skip(f"public vectors not found: set HBS_VECTORS to the folder with {name}")
        data = (folder / name).read_bytes()
        return json.loads(data) if name.endswith(".json") else data

    return load


@pytest.fixture(scope="session")
def hbsm4():
    """Runs the command in a process of its own; keywords go to subprocess.run."""

    def run(*arguments, env=None, **options):
        return subprocess.run(
            [sys.executable, "-m", "hbsm4", *map(str, arguments)],
            env={**os.environ, "PYTHONPATH": str(source_root() / "hostside"), **(env or {})},
            **{"capture_output": True, "text": True, "timeout": 900, **options},
        )

    return run


@pytest.fixture(scope="session")
def plugin():
    """The cycle plugin; where QEMU cannot load it, the test is skipped."""
    try:
        return model.load()
    except model.PluginUnavailable as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def server():
    with contextlib.closing(Server()) as started:
        yield started


@pytest.fixture
def database(server):
    """The URL of an empty database."""
    return server.new_database()
