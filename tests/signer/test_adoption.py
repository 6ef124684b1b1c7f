"""A stateful key signs only where this machine's log vouches for it."""

import getpass
import json
import os
import re
import shutil

import pytest

from hbsm4 import signer
from tests.signer.interrupting import snapshot
from tests.signer.support import MESSAGE, TestKey, forget_logs, logs

SIGN = "sign fw.key image.bin -o image.sig"
NEED_THE_LOG = (
    SIGN,
    "key split fw.key --take 1 -o new.key",
    "key recover fw.key",
    "key share fw.key --ledger host=/nowhere",
)


def assert_all_refuse(run, key):
    before = snapshot(key.folder)
    for line in NEED_THE_LOG:
        code, _, errors = run(line)
        assert code == 2 and errors.index("forge") < errors.index("key adopt")
        assert not re.search(r"\d-\d|--indices", errors)
    assert snapshot(key.folder) == before


def test_a_copy_in_a_fresh_job_does_not_sign(run, key):
    forget_logs()
    assert_all_refuse(run, key)


def test_a_log_on_a_disk_that_is_not_mounted_vouches_for_nothing(run, key):
    forget_logs()
    logs().symlink_to(key.folder / "unmounted")
    assert_all_refuse(run, key)
    for line in ("keygen lms-sha256-w256-h25 new", "key adopt fw.key --indices 0-31"):
        code, _, errors = run(line)
        assert code == 1 and "cannot start a log" in errors
    assert not list(key.folder.glob("new*"))


def test_no_other_event_vouches(run, key, passphrase):
    forget_logs()
    assert run("key encrypt fw.key")[0] == run("key decrypt fw.key")[0] == 0
    assert [entry["event"] for entry in signer.key_log(key.public)] == ["encrypted", "decrypted"]
    assert_all_refuse(run, key)


def test_a_stateless_key_needs_no_log(run, tmp_path, monkeypatch):
    key = TestKey(tmp_path, "slhdsa-sha2-128f")
    key.log.write_text("damaged\n")
    assert run(SIGN)[0] == 0
    monkeypatch.setenv("XDG_STATE_HOME", str(key.message / "below-a-file"))
    monkeypatch.setenv("HBSM4_LEDGER", "host=/nowhere")
    assert run("keygen slhdsa-sha2-128f other")[0] == run(SIGN)[0] == 0


def test_a_split_file_signs_nowhere_until_it_is_adopted(run, key):
    said = run("key split fw.key --take 8 -o new.key")[1]
    assert "one copy, once" in said
    for line in ("sign new.key image.bin -o image.sig", "key recover new.key"):
        assert "vouches" in run(line)[2]
    assert said.splitlines()[-1] == "  hbsm4 key adopt new.key --indices 24-31"
    assert run(said.splitlines()[-1].removeprefix("  hbsm4"))[0] == 0
    assert signer.sign(key.folder / "new.key", MESSAGE).index == 24


def test_the_printed_command_survives_a_shell(key, hbsm4):
    said = hbsm4("key", "split", key.private, "--take", 1, "--output=-a $b;c", cwd=key.folder)
    assert said.stdout.endswith(" adopt './-a $b;c' --indices 31-31\n")


def test_the_other_sites_log_does_not_vouch_for_this_half(run, key, state_home):
    run("key split fw.key --take 8 -o new.key")
    first_sites = key.log.read_bytes()
    forget_logs()
    run("key adopt new.key --indices 24-31")
    assert run("sign new.key image.bin -o image.sig")[0] == 0
    assert run(SIGN)[0] == 2
    key.log.write_bytes(first_sites)
    assert run("sign new.key image.bin -o image.sig")[0] == 2


def test_a_key_moves_away_and_back_by_splitting_everything(key, monkeypatch, state_home):
    indices, path = [], key.private
    for number, machine in enumerate([key.folder / "other", state_home] * 2):
        indices.append(signer.sign(path, MESSAGE).index)
        signer.split_key(path, 31 - number, path := key.folder / f"{number}.key")
        monkeypatch.setenv("XDG_STATE_HOME", str(machine))
        signer.adopt_key(path, number + 1, 31)
    assert indices == [0, 1, 2, 3]


def test_a_backup_is_narrowed_at_both_ends_and_only_once(run, key):
    backup = key.private.read_bytes()
    forget_logs()
    assert run("key adopt fw.key --indices 8-15")[1] == "fw.key has indices 8 to 15: 8 left\n"
    assert key.sign().index == 8
    for indices, fate in (("8-15", "spent"), ("7-7", "another file"), ("9-16", "another file")):
        key.private.write_bytes(backup)
        assert fate in run(f"key adopt fw.key --indices {indices}")[2]
    assert run(SIGN)[0] == 2
    assert run("key recover fw.key")[1] == "fw.key has indices 9 to 15: 7 left\n"


@pytest.mark.parametrize("indices", ["0-23", "1-24", "9-8", "5", "-1-5", "1-2-3", "1-" + "9" * 30])
def test_a_wrong_range_changes_nothing(run, key, indices):
    key.sign()
    signer.split_key(key.private, 8, key.folder / "new.key")
    forget_logs()
    before = snapshot(key.folder)
    assert run(f"key adopt fw.key --indices={indices}")[0] == 2
    assert snapshot(key.folder) == before


def test_an_old_copy_cannot_adopt_what_was_split_off(run, key):
    shutil.copy(key.private, key.folder / "old.key")
    run("key split fw.key --take 8 -o new.key")
    assert "indices 24 to 25 as given" in run("key adopt old.key --indices 20-25")[2]


def test_the_log_says_who_did_what_and_where(run, tmp_path, passphrase, monkeypatch):
    TestKey(tmp_path, "slhdsa-sha2-128f", "root"), TestKey(tmp_path)
    for line in ("adopt fw.key --indices 1-9", "decrypt fw.key", "encrypt fw.key"):
        assert run(f"key {line}")[0] == 0
    assert run("key export root.key -o root.pem")[0] == 0
    entries = [
        e for s in ("fw", "root") for e in json.loads(run(f"key log {s}.key --format json")[1])
    ]
    events = ["generated", "adopted", "decrypted", "encrypted", "generated", "exported"]
    assert [entry["event"] for entry in entries] == events
    assert {(e["user"], e["host"]) for e in entries} == {(getpass.getuser(), os.uname().nodename)}
    assert "adopted indices 1 to 9 of " in run("key log fw.pub")[1]


@pytest.mark.parametrize(
    ("name", "index"),
    [("LMS_SHA256_H5_W4_H5_W2", 37), ("XMSS-SHA2_10_256", 515), ("XMSSMT-SHA2_20/4_256", 70_001)],
)
def test_a_signature_gives_its_index_for_an_audit(run, tmp_path, name, index):
    key = TestKey(tmp_path, name)
    signer.adopt_key(key.private, index, index)
    (tmp_path / "image.hex").write_text(key.sign_file().signature.hex())
    assert run("verify fw.pub image.bin image.sig")[1].endswith(f", index {index}\n")
    assert f"index:           {index}\n" in run("info image.sig")[1]
    (claim,) = json.loads(run("info image.hex --format json")[1])
    assert (claim["index"], key.variant.name in claim["variants"]) == (index, True)
