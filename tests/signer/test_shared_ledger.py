"""Copies of a shared key sign through one PostgreSQL database, and through nothing else."""

import contextlib
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pytest

from hbsm4 import native, signer
from hbsm4.errors import Hbsm4Error, RunError, UsageError
from hbsm4.signer.custody.database import Database
from hbsm4.signer.nodes import Nodes
from tests.signer.interrupting import at_every_step, fill_disk, kill, snapshot
from tests.signer.postgres import Server, name_of, sql
from tests.signer.support import (
    FIXTURES,
    MESSAGE,
    TestKey,
    forget_logs,
    in_child,
    lms_index,
    start_child,
)
from tests.signer.test_histories import SCHEMES

SIGN = "sign fw.key image.bin -o image.sig"


@pytest.fixture
def url(database, monkeypatch):
    monkeypatch.setenv("HBSM4_LEDGER", database)
    return database


@pytest.fixture
def shared(key, url):
    signer.share_key(key.private)
    return key


@pytest.fixture
def own_server(monkeypatch):
    with contextlib.closing(Server()) as server:
        monkeypatch.setenv("HBSM4_LEDGER", server.url("postgres"))
        yield server


def job(key, name):
    """A read-only copy of the key file alone, on a machine without a log."""
    (key.folder / name).mkdir()
    os.environ["XDG_STATE_HOME"] = str(key.folder / name)
    copy = shutil.copy(key.private, key.folder / name / "fw.key")
    copy.chmod(0o400)
    return copy


@pytest.mark.parametrize("name", SCHEMES)
def test_jobs_together_make_the_signatures_of_the_whole_key(tmp_path, url, name):
    key, library = TestKey(tmp_path, name), native.load()
    _, whole = library.keypair(key.variant, key.state.seeds)
    made = [key.sign().signature]
    assert signer.share_key(key.private) == range(1, key.variant.capacity)
    content = key.private.read_bytes()
    for index in range(1, key.variant.capacity):
        signed = signer.sign(copy := job(key, str(index)), MESSAGE)
        assert (signed.index, signed.left) == (index, key.variant.capacity - index - 1)
        assert copy.read_bytes() == content
        made.append(signed.signature)
    assert made == [library.sign(key.variant, whole, MESSAGE) for _ in made]
    with pytest.raises(signer.KeyExhaustedError):
        key.sign()


def test_the_commands_and_what_they_keep_to_themselves(run, key, database):
    old = shutil.copy(key.private, key.folder / "old.key")
    said = [run(f"key share fw.key --ledger {database}"), run(f"{SIGN} --ledger {database}")]
    said += [run(f"key log fw.pub --ledger {database} --format json"), run("info fw.key")]
    assert [code for code, _, _ in said] == [0] * 4
    assert [(e["event"], e.get("index")) for e in json.loads(said[2][1])] == [
        ("shared", None),
        ("signed", 0),
    ]
    assert "shared" in said[3][1] and "left" not in said[3][1]
    for line in (SIGN, "key adopt fw.key --indices 1-9", "key recover fw.key"):
        assert run(line)[0] == 2
    for line in ("key split fw.key --take 1 -o new.key", f"key share fw.key --ledger {database}"):
        assert "shared already" in run(line)[2]
    assert "not shared" in run(f"sign old.key image.bin -o image.sig --ledger {database}")[2]
    for use in (lambda: signer.sign(old, MESSAGE), lambda: signer.adopt_key(old, 5, 9)):
        with pytest.raises(signer.RolledBackError):
            use()
    assert b"hunter2" not in b"".join(snapshot(key.folder).values()) + str(said).encode()
    stored = sql(database, "SELECT r::text, e::text FROM hbsm4_ranges r, hbsm4_events e")
    assert key.state.seeds[:8].hex() not in str(stored)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://me:hunter2@/db?host=/nowhere/hunter2", "cannot reach"),
        ("postgresql://me:hunter2@/db?hunter2", "URL is not like"),
        ("hunter2", "URL is not like"),
    ],
)
def test_a_bad_url_is_refused_unseen_and_changes_nothing(run, key, url, cause):
    before = snapshot(key.folder)
    errors = run(f"key share fw.key --ledger {url}")[2]
    assert cause in errors and "hunter2" not in errors
    assert snapshot(key.folder) == before


def test_without_the_driver_the_extra_is_named(run, key, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "hbsm4[ledger]" in run("key share fw.key --ledger host=/nowhere")[2]


def test_another_a_copied_or_an_emptied_database_refuses(run, shared, url, server):
    shared.sign()
    for other in (server.new_database(), server.new_database(template=name_of(url))):
        with pytest.raises(signer.NotVouchedError):
            signer.sign(shared.private, MESSAGE, ledger=other)
    sql(url, "TRUNCATE hbsm4_format, hbsm4_ranges, hbsm4_events")
    assert "knows nothing" in run(SIGN)[2]
    copy = shutil.copy(shared.private, shared.folder / "copy.key")
    assert "index 0 as spent" in run("key adopt fw.key --indices 0-31")[2]
    assert run("key adopt fw.key --indices 8-15")[0] == 0
    assert [signer.sign(each, MESSAGE).index for each in (shared.private, copy)] == [8, 9]
    forget_logs()
    assert "only indices 10 to 15 left" in run("key adopt copy.key --indices 10-16")[2]
    assert "only indices 10 to 15 left" in run("key adopt copy.key --indices 9-15")[2]


@pytest.mark.parametrize(
    "weakening",
    ["ALTER DATABASE {} SET synchronous_commit = off", "ALTER TABLE hbsm4_ranges SET UNLOGGED"],
)
def test_a_database_that_may_lose_a_commit_refuses(run, shared, url, weakening):
    sql(url, weakening.format(name_of(url)))
    other = TestKey(shared.folder, stem="other")
    for line in (SIGN, "key share other.key"):
        assert "does not commit durably" in run(line)[2]
    assert (shared.output.exists(), other.sign().index) == (False, 0)


def test_a_machine_that_is_ahead_stops_the_key_for_everyone(run, shared, url, state_home):
    shared.sign(), shared.sign()
    sql(url, "UPDATE hbsm4_ranges SET next_index = 1")
    assert "index 1 as spent" in run(SIGN)[2]
    copy = job(shared, "elsewhere")
    with pytest.raises(signer.RolledBackError, match="stopped for everyone"):
        signer.sign(copy, MESSAGE)
    assert run("key adopt fw.key --indices 1-31")[0] == 2
    assert run("key adopt fw.key --indices 2-31")[0] == 0
    assert signer.sign(copy, MESSAGE).index == 2


def test_a_root_from_the_database_is_never_signed(tmp_path, url, monkeypatch):
    key = TestKey(tmp_path, "hss-sha256-w4-h4-d2")
    signer.share_key(key.private)
    key.sign()
    sql(url, "UPDATE hbsm4_ranges SET trees[2] = %s, trees[3] = ''", bytes(32))
    with pytest.raises(UsageError, match="trees do not fit"):
        key.sign()


def test_a_later_job_takes_the_signed_root_from_the_database(tmp_path, url, monkeypatch):
    key = TestKey(tmp_path, "hss-sha256-w4-h4-d2")
    signer.split_key(key.private, 8, tmp_path / "half.key")
    signer.adopt_key(tmp_path / "half.key", 8, 15)
    signer.share_key(tmp_path / "half.key")
    signer.sign(tmp_path / "half.key", MESSAGE)
    monkeypatch.setattr(Nodes, "build", None)
    assert key.accepts(signer.sign(tmp_path / "half.key", MESSAGE).signature)


def test_nothing_is_released_before_the_commit(shared, monkeypatch):
    def die(_):
        os.kill(os.getpid(), signal.SIGKILL)

    with monkeypatch.context() as patch:
        patch.setattr(Database, "commit", die)
        assert in_child(shared.sign_file) is None
    assert not any(
        len(data) > 2000 and data.strip(b"\0") for data in snapshot(shared.folder).values()
    )
    assert shared.sign().index == 0


@pytest.mark.parametrize("interruption", [kill, fill_disk])
def test_sharing_interrupted_at_every_step(key, url, interruption):
    old = shutil.copy(key.private, key.folder / "old.key")

    def work():
        sql(url, "DROP TABLE IF EXISTS hbsm4_format, hbsm4_ranges, hbsm4_events")
        return signer.share_key(key.private)

    seen = set()
    for _ in at_every_step(key.folder, work, interruption):
        indices = []
        for path in (key.private, old):
            with contextlib.suppress(UsageError):
                indices.append(signer.sign(path, MESSAGE).index)
        seen.add((bool(key.state.share), len(indices)))
    assert {(False, 1), (True, 1)} <= seen <= {(False, 1), (True, 0), (True, 1)}


def test_racing_jobs_that_are_killed_while_the_server_crashes(tmp_path, own_server):
    key, chance = TestKey(tmp_path, "lms-sha256-n128-w2-h12"), random.Random(1)
    signer.share_key(key.private)

    def sign_until_killed(name, seconds):
        copy = job(key, name)
        shutil.copy(key.cache, copy.parent)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        for number in range(1000):
            with contextlib.suppress(Hbsm4Error):
                signer.sign(copy, MESSAGE, copy.with_name(f"{number}.sig"))
                if not signal.getitimer(signal.ITIMER_REAL)[0]:
                    signal.setitimer(signal.ITIMER_REAL, seconds)
                continue
            time.sleep(0.05)

    for turn in range(3):
        lives = {f"{turn}-{number}": chance.uniform(0.2, 1) for number in range(4)}
        waits = [start_child(lambda each=each: sign_until_killed(*each)) for each in lives.items()]
        for _ in range(6000):
            if list(tmp_path.glob(f"{turn}-*/*.sig")):
                break
            time.sleep(0.01)
        own_server.crash()
        own_server.start()
        assert [wait() for wait in waits] == [None] * 4
    indices = [lms_index(path.read_bytes()) for path in tmp_path.glob("*/*.sig")]
    indices.append(key.sign().index)
    assert len(indices) == len(set(indices)) > 12 and indices[-1] == max(indices)


def test_a_server_that_is_down_or_does_not_sync_refuses(key, own_server):
    signer.share_key(key.private)
    own_server.crash()
    with pytest.raises(RunError, match="cannot reach the ledger"):
        key.sign()
    own_server.start("-c fsync=off")
    with pytest.raises(UsageError, match="fsync is off"):
        key.sign()


def test_tables_and_a_shared_file_of_the_first_version_go_on(tmp_path, url, server):
    stored = shutil.copytree(FIXTURES / "shared-ledger-1", tmp_path / "keys")
    psql = [server.programs / "psql", "--quiet", "-v", "ON_ERROR_STOP=1", url]
    subprocess.run([*psql, "-f", stored / "tables.sql"], check=True, capture_output=True)
    with pytest.raises(signer.NotVouchedError, match="a copy"):
        signer.sign(stored / "ci.key", MESSAGE)
    with pytest.raises(signer.RolledBackError):
        signer.adopt_key(stored / "ci.key", 4, 15)
    signer.adopt_key(stored / "ci.key", 5, 15)
    assert signer.verify(
        stored / "ci.key", MESSAGE, signer.sign(stored / "ci.key", MESSAGE).signature
    )
    assert [each.get("index") for each in signer.key_log(stored / "ci.key")][-3:] == [4, None, 5]
