"""Many signers, and many names, for one key."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from hbsm4 import signer
from hbsm4.errors import RunError, UsageError
from hbsm4.signer import files, keyfile
from tests.signer.support import MESSAGE, TestKey, lms_index, start_child


def sign_until_used_up(path):
    signatures = []
    try:
        while True:
            signatures.append(signer.sign(path, MESSAGE).signature)
    except signer.KeyExhaustedError:
        return signatures


def test_processes_take_turns_through_every_kind_of_symbolic_link(tmp_path):
    (tmp_path / "real").mkdir()
    key = TestKey(tmp_path / "real", "lms-sha256-w4-h7")
    (tmp_path / "file.key").symlink_to(key.private)
    (tmp_path / "chain.key").symlink_to("file.key")
    (tmp_path / "folder").symlink_to("real")
    names = [key.private, *(tmp_path / name for name in ("file.key", "chain.key", "folder/fw.key"))]

    waits = [start_child(lambda name=name: sign_until_used_up(name)) for name in names * 3]
    signatures = [signature for wait in waits for signature in wait()]
    assert sorted(map(lms_index, signatures)) == list(range(128))
    assert all(map(key.accepts, signatures))
    assert sorted(os.listdir(tmp_path)) == ["chain.key", "file.key", "folder", "real"]
    assert (tmp_path / "file.key").is_symlink()


def test_threads_take_turns_across_tree_borders(tmp_path):
    key = TestKey(tmp_path, "xmssmt-simple-sha256-w4-h6-d3")
    with ThreadPoolExecutor(6) as pool:
        signatures = [s for some in pool.map(sign_until_used_up, [key.private] * 6) for s in some]
    assert sorted(signature[0] for signature in signatures) == list(range(64))
    assert all(map(key.accepts, signatures))


def test_commands_take_turns(key, hbsm4):
    outputs = [key.folder / f"{number}.sig" for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        runs = pool.map(lambda out: hbsm4("sign", key.private, key.message, "-o", out), outputs)
    assert [run.returncode for run in runs] == [0] * 6
    assert sorted(lms_index(out.read_bytes()) for out in outputs) == list(range(6))


def test_a_second_hard_link_is_refused_under_both_names(key):
    other = key.folder / "other.key"
    os.link(key.private, other)
    for name in (key.private, other):
        with pytest.raises(UsageError, match="2 hard links"):
            signer.sign(name, MESSAGE)
    other.unlink()
    assert key.sign().index == 0


def test_a_hard_link_made_at_the_last_moment_cannot_sign(key, monkeypatch):
    other, real = key.folder / "other.key", files.Replacement.commit

    def link_then_commit(self, data):
        os.link(key.private, other)
        real(self, data)

    with monkeypatch.context() as patch:
        patch.setattr(files.Replacement, "commit", link_then_commit)
        key.sign()
    with pytest.raises(UsageError, match="not an hbsm4 private key"):
        signer.sign(other, MESSAGE)


def test_the_copy_left_by_a_crash_cannot_sign(key):
    leftover = files.scratch_of(key.private)
    leftover.write_bytes(key.private.read_bytes())
    with pytest.raises(UsageError, match="interrupted signer"):
        signer.sign(leftover, MESSAGE)
    assert key.sign().index == 0


def test_a_key_put_in_place_during_signing_is_not_overwritten(key):
    newer = TestKey(key.folder, stem="newer")
    content = newer.private.read_bytes()
    locked = keyfile.LockedKey(key.private, on_wait=lambda: None)
    newer.private.replace(key.private)
    with pytest.raises(RunError, match="was replaced"):
        locked.advance(locked.state)
    locked.close()
    assert key.private.read_bytes() == content


def test_of_two_keygens_at_once_only_one_writes(tmp_path):
    def work():
        return signer.keygen("lms-sha256-w16-h8", tmp_path / "fw")

    outcomes = [wait() for wait in [start_child(work) for _ in range(4)]]
    (winner,) = [each for each in outcomes if isinstance(each, signer.KeyInfo)]
    assert signer.info(tmp_path / "fw.key") == [winner]
    assert (tmp_path / "fw.pub").read_bytes() == winner.public_key
