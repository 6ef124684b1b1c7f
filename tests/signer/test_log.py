"""The log: what it records, the old copies that it refuses, and damage to it."""

import hashlib
import json
import os
import resource
import shutil
from datetime import UTC, datetime

import pytest

from hbsm4 import signer
from hbsm4.errors import RunError
from hbsm4.signer import files
from hbsm4.signer.custody import history
from tests.signer.interrupting import snapshot
from tests.signer.support import MESSAGE, TestKey, adopt, forget_logs, in_child

SIGN = "sign fw.key image.bin -o image.sig"


def test_each_signature_is_recorded_with_its_time_and_file(run, key, state_home):
    started = datetime.now(UTC).replace(microsecond=0)
    digest = hashlib.sha256(MESSAGE).hexdigest()
    assert json.loads(run(f"{SIGN} --format json")[1]) == {"index": 0, "left": 31, "sha256": digest}
    run(f"{SIGN} --grind 9 --append out.bin")
    run("key split fw.key --take 4 -o safe.key")

    _, first, ground, split = json.loads(run("key log fw.key --format json")[1])
    assert (first["index"], first["file"], first["sha256"]) == (0, str(key.message), digest)
    assert started <= datetime.fromisoformat(first["time"]) <= datetime.now(UTC)
    assert (key.folder / "out.bin").read_bytes() == MESSAGE + bytes.fromhex(ground["counter"])
    assert (ground["sha256"], split["first"], split["last"]) == (digest, 28, 31)
    text = run("key log fw.key")[1]
    assert f"signed index 0  {digest}  {key.message}\n" in text
    assert text == run("key log fw.pub")[1] == run("key log safe.key")[1]
    assert (key.log.parent, key.log.stat().st_mode & 0o777) == (state_home / "hbsm4", 0o600)


def test_a_stateless_key_is_logged_with_the_files_own_digest(run, tmp_path):
    TestKey(tmp_path, "slhdsa-sha2-128f")
    assert json.loads(run(f"{SIGN} --prehash sha512 --format json")[1])["index"] is None
    _, entry = json.loads(run("key log fw.key --format json")[1])
    assert entry["sha256"] == hashlib.sha256(MESSAGE).hexdigest()


def test_a_files_name_stays_on_its_line(run, key):
    name = key.folder / os.fsdecode(b'a\n,"check":"\x1b[2J\xff')
    name.write_bytes(MESSAGE)
    signer.sign(key.private, name)
    assert run("key log fw.key")[1].split("\n", 1)[1].removesuffix("\n").isprintable()
    assert json.loads(run("key log fw.key --format json")[1])[-1]["file"] == str(name)


@pytest.mark.parametrize("setting", ["", "relative"])
def test_the_default_place_is_under_the_home_folder(run, key, monkeypatch, setting):
    monkeypatch.setenv("XDG_STATE_HOME", setting)
    monkeypatch.setenv("HOME", str(key.folder / "home"))
    run("keygen lms-sha256-w4-h2 new")
    assert len(list(key.folder.glob("home/.local/state/hbsm4/*.log"))) == 1


def test_a_restored_key_is_refused_until_it_is_recovered(run, key):
    run(SIGN)
    backup = key.private.read_bytes()
    run(SIGN), run(SIGN)
    key.private.write_bytes(backup)
    before = snapshot(key.folder)
    for line in (SIGN, "key split fw.key --take 1 -o new.key"):
        code, _, errors = run(line)
        assert code == 2 and "indices 1 to 2" in errors and "key recover" in errors
    assert snapshot(key.folder) == before
    assert run("key recover fw.key")[:2] == (0, "fw.key has indices 3 to 31: 29 left\n")
    assert key.sign().index == 3


def test_a_key_restored_from_before_a_split_loses_both_ends(run, key):
    backup = key.private.read_bytes()
    run("key split fw.key --take 8 -o safe.key")
    key.private.write_bytes(backup)
    assert "indices 24 to 31 as given to another file" in run(SIGN)[2]
    assert run("key adopt fw.key --indices 2-23")[0] == 0
    key.private.write_bytes(backup)
    assert run("key recover fw.key")[1] == "fw.key has indices 2 to 23: 22 left\n"
    assert signer.sign(adopt(key.folder / "safe.key"), MESSAGE).index == 24


def test_a_file_that_took_everything_is_told_from_its_parent(run, key):
    backup = key.private.read_bytes()
    run("key split fw.key --take 32 -o safe.key")
    key.private.write_bytes(backup)
    assert "key recover" in run(SIGN)[2]
    assert run("key recover fw.key")[1] == "fw.key has no index: 0 left\n"
    assert signer.sign(adopt(key.folder / "safe.key"), MESSAGE).index == 0


@pytest.mark.parametrize("seen", ["fw.key", "safe.key"])
def test_either_half_shows_a_split_that_was_made_elsewhere(run, key, seen):
    stale = shutil.copy(key.private, key.folder / "stale.key")
    run("key split fw.key --take 8 -o safe.key")
    forget_logs()
    adopt(key.folder / seen)
    with pytest.raises(signer.RolledBackError, match="24 to 31 as given"):
        adopt(stale)


def test_recovering_a_sound_key_changes_nothing(run, key):
    key.sign()
    before = snapshot(key.folder)
    assert run("key recover fw.key")[0] == 0
    assert snapshot(key.folder) == before


@pytest.mark.parametrize("room", [0, 40])
def test_a_failed_append_stops_sign_and_split(tmp_path, room):
    key = TestKey(tmp_path, "lms-sha256-w16-h4")
    for _ in range(12):
        key.sign()

    def on_a_full_disk(work):
        def limited():
            resource.setrlimit(resource.RLIMIT_FSIZE, (key.log.stat().st_size + room,) * 2)
            return work()

        error = in_child(limited)
        assert isinstance(error, RunError) and "cannot append to the log" in str(error)

    on_a_full_disk(lambda: signer.split_key(key.private, 2, tmp_path / "new.key"))
    assert (key.state.left, list(tmp_path.glob("*new*"))) == (4, [])
    on_a_full_disk(key.sign_file)
    assert not key.output.exists()
    assert key.sign().index == 13


def test_any_altered_byte_or_missing_line_is_damage(key):
    key.sign()
    good, state = key.log.read_bytes(), key.state
    first, second, third = good.splitlines(keepends=True)
    altered = [good[:i] + bytes([good[i] ^ 1]) + good[i + 1 :] for i in range(len(good))]
    for bad in (*altered, b"", first[:-9], first + third, second + third, good + b"text\n"):
        key.log.write_bytes(bad)
        with pytest.raises(signer.DamagedLogError), history.locked(state):
            pass


def test_damage_stops_sign_split_and_recover(run, key):
    key.sign()
    other = TestKey(key.folder, stem="other")
    other.sign()
    shutil.copy2(other.log, key.log)
    before = snapshot(key.folder)
    for line in (
        SIGN,
        "key split fw.key --take 1 -o n.key",
        "key recover fw.key",
        "key log fw.key",
    ):
        code, _, errors = run(line)
        assert code == 2 and f"{key.log} is damaged at line 1" in errors
    assert snapshot(key.folder) == before


@pytest.mark.parametrize("filler", [b"", b"\0"])
def test_a_torn_last_entry_is_no_damage(key, filler):
    key.sign()
    sound = key.log.read_bytes()
    key.sign()
    last, content = key.log.read_bytes().removeprefix(sound), key.private.read_bytes()
    for cut in (0, 1, 20, len(last) - 40, len(last) - 3, len(last) - 2, len(last) - 1):
        key.private.write_bytes(content)
        key.log.write_bytes(sound + last[:cut] + filler * (len(last) - cut))
        key.sign()
        assert key.logged_indices() == [0, *[1] * (cut == len(last) - 1), 2]


def test_other_line_ends_are_no_damage(key):
    key.sign()
    key.log.write_bytes(b"\xef\xbb\xbf" + key.log.read_bytes().replace(b"\n", b"\r\n\r\n"))
    key.sign(), key.sign()
    assert key.logged_indices() == [0, 1, 2]


def bytes_read():
    with open("/proc/self/io") as counters:
        return int(counters.readline().split()[1])


@pytest.mark.parametrize("count", [3000, pytest.param(100_000, marks=pytest.mark.full)])
def test_only_the_end_of_a_long_log_is_read_unless_it_was_edited(key, monkeypatch, count):
    key.sign()
    with monkeypatch.context() as patch, history.locked(key.state) as log:
        patch.setattr(files, "sync", lambda _: None)
        for _ in range(count):
            log.record({"event": "signed", "index": 0, "sha256": "0" * 64}, log.allotment)
    before = bytes_read()
    key.sign()
    assert bytes_read() - before < 200_000 < key.log.stat().st_size / 2

    with key.log.open("r+b") as file:
        file.seek(1000)
        file.write(b"#")
    with pytest.raises(signer.DamagedLogError):
        key.sign()
