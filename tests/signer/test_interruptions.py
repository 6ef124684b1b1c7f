"""No one-time key is released twice, wherever the signer is killed or its disk fails."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from hbsm4 import paths, signer
from hbsm4.errors import Hbsm4Error, RunError, UsageError
from tests.signer.interrupting import at_every_step, fill_disk, kill, restore, snapshot
from tests.signer.support import MESSAGE, TestKey, in_child, logs

NOBODY = 65534
TWO_LEVELS = "xmssmt-robust-sha256-w4-h4-d2"


@pytest.mark.parametrize("interruption", [kill, fill_disk])
@pytest.mark.parametrize(
    ("name", "used", "lose_cache"),
    [("lms-sha256-w4-h3", 0, False), ("lms-sha256-w4-h3", 1, True), (TWO_LEVELS, 4, False)],
    ids=["first", "cache-lost", "tree-border"],
)
def test_signing_interrupted_at_every_step(tmp_path, interruption, name, used, lose_cache):
    key = TestKey(tmp_path, name)
    for _ in range(used):
        key.sign()
    if lose_cache:
        key.cache.unlink()
    before = snapshot(tmp_path)
    signature = key.sign_file().signature
    randomizer_and_first_chain = signature[:100]
    restore(tmp_path, before)

    seen = set()
    for outcome in at_every_step(tmp_path, key.sign_file, interruption):
        leaked = any(randomizer_and_first_chain in data for data in snapshot(tmp_path).values())
        advanced = key.state.used == used + 1
        logged = used in key.logged_indices()
        assert advanced or not logged
        if leaked or isinstance(outcome, signer.Signed):
            assert logged
        assert not key.output.exists() or key.output.read_bytes() == signature
        seen.add((advanced, key.output.exists()))
        again = signer.sign(key.private, b"another message", tmp_path / "another.sig")
        assert again.index == used + advanced == key.logged_indices()[-1]
        assert [path.name for path in tmp_path.glob(".*") if "cache" not in path.name] == []
    assert seen == {(False, False), (True, False), (True, True)}


@pytest.mark.parametrize("interruption", [kill, fill_disk])
def test_keygen_interrupted_at_every_step(tmp_path, interruption):
    private, public = tmp_path / "fw.key", tmp_path / "fw.pub"

    def work():
        return signer.keygen("lms-sha256-w4-h3", tmp_path / "fw")

    usable = set()
    for outcome in at_every_step(tmp_path, work, interruption):
        if isinstance(outcome, Exception):
            assert not private.exists() and not public.exists()
        try:
            signature = signer.sign(private, MESSAGE).signature
        except UsageError:
            usable.add(False)
        else:
            usable.add(bool(signer.verify(public, MESSAGE, signature)))
    assert usable == {False, True}


def test_the_key_and_its_log_are_synced_before_the_signature_is_written(key, monkeypatch):
    key.sign()
    events = []

    def record(name):
        real = getattr(os, name)

        def call(first, *rest):
            target = rest[0] if name == "replace" else os.readlink(f"/proc/self/fd/{first}")
            events.append((name, "folder" if os.path.isdir(target) else Path(target).suffix))
            return real(first, *rest)

        monkeypatch.setattr(os, name, call)

    for name in ("write", "fsync", "replace"):
        record(name)
    key.sign_file()
    assert events == [
        *[("write", ".new"), ("fsync", ".new"), ("replace", ".key"), ("fsync", "folder")],
        *[("write", ".log"), ("fsync", ".log")],
        *[("write", ".tmp"), ("fsync", ".tmp"), ("replace", ".sig"), ("fsync", "folder")],
    ]


@pytest.mark.parametrize("limit", [0, 100, 1000])
def test_no_room_for_the_state_or_the_signature_spends_nothing(key, limit):
    def work():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
        return signer.sign(key.private, MESSAGE, key.output if limit > 100 else None)

    key.sign()
    before = snapshot(key.folder)
    assert isinstance(in_child(work), RunError)
    assert snapshot(key.folder) == before


FULL_DISK_SCRIPT = """
mount -t tmpfs -o size=64k none disk || exit 77
cp fw.key fw.key.cache disk/
cat /dev/zero > disk/filler 2> /dev/null
"$0" -m hbsm4 sign disk/fw.key image.bin -o image.sig
echo $? $(ls -A disk) $(ls -A | grep -c -e sig -e tmp)
cmp fw.key disk/fw.key && rm disk/filler && "$0" -m hbsm4 sign disk/fw.key image.bin -o image.sig
"""


def test_a_file_system_that_is_really_full(key):
    isolate = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*isolate, "true"]).returncode:
        pytest.skip("cannot make a mount namespace here")
    (key.folder / "disk").mkdir()
    done = subprocess.run(
        [*isolate, "sh", "-c", FULL_DISK_SCRIPT, sys.executable],
        cwd=key.folder,
        env=os.environ | {"PYTHONPATH": str(paths.source_root() / "hostside")},
        capture_output=True,
        text=True,
    )
    if done.returncode == 77:
        pytest.skip("cannot mount a tmpfs here")
    assert done.stdout == "1 filler fw.key fw.key.cache 0\n"
    assert done.stderr.splitlines() == [
        "error: cannot store the state of disk/fw.key: No space left on device",
        "signed with index 0; 31 left",
    ]
    assert key.accepts(key.output.read_bytes())


@pytest.fixture
def users_key(state_home):
    """A key that belongs to an ordinary user, because root may write anywhere."""
    with tempfile.TemporaryDirectory() as name:
        key = TestKey(Path(name))
        if os.geteuid() == 0:
            for path in (key.folder, *key.folder.iterdir(), state_home, *state_home.rglob("*")):
                os.chown(path, NOBODY, NOBODY)
        yield key
        key.folder.chmod(0o700)


def sign_as_user(key):
    def work():
        if os.geteuid() == 0:
            os.setgid(NOBODY)
            os.setuid(NOBODY)
        return signer.sign(key.private, MESSAGE)

    return in_child(work)


@pytest.mark.parametrize(("what", "mode"), [("folder", 0o500), ("private", 0o400)])
def test_a_read_only_folder_or_key_gives_no_signature(users_key, what, mode):
    before = users_key.private.read_bytes()
    getattr(users_key, what).chmod(mode)
    refusal = sign_as_user(users_key)
    assert isinstance(refusal, Hbsm4Error)
    assert "Permission denied" in str(refusal)
    assert users_key.private.read_bytes() == before

    getattr(users_key, what).chmod(mode | 0o200)
    assert sign_as_user(users_key).index == 0


def test_signing_as_root_leaves_the_key_with_its_owner(users_key):
    owner = users_key.private.stat().st_uid
    users_key.sign()
    assert (users_key.private.stat().st_uid, users_key.private.stat().st_mode & 0o777) == (
        owner,
        0o600,
    )
    assert sign_as_user(users_key).index == 1


@pytest.fixture
def users_log(users_key):
    assert sign_as_user(users_key).index == 0
    return users_key.log


@pytest.mark.parametrize(("what", "mode"), [("file", 0o400), ("file", 0), ("folder", 0)])
def test_a_log_that_cannot_be_written_stops_signing_and_costs_nothing(
    users_key, users_log, what, mode
):
    shut = users_log if what == "file" else logs()
    shut.chmod(mode)
    assert "cannot open the log" in str(sign_as_user(users_key))
    shut.chmod(0o700)
    assert sign_as_user(users_key).index == 1
