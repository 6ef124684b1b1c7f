"""Many signers, and many names, for one key."""

import contextlib
import os
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hbsm4 import signer
from hbsm4.errors import RunError, UsageError
from hbsm4.signer import files
from hbsm4.signer.custody.encryption import Keyring
from hbsm4.signer.custody.lockedkey import LockedKey
from tests.signer.support import MESSAGE, TestKey, lms_index, split_off, start_child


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

    key.sign()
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
    locked = LockedKey(key.private, Keyring(None))
    newer.private.replace(key.private)
    with pytest.raises(RunError, match="was replaced"):
        locked.store(locked.state)
    locked.close()
    assert key.private.read_bytes() == content


def test_of_two_keygens_at_once_only_one_writes(tmp_path):
    def work():
        return signer.keygen("lms-sha256-w16-h8", tmp_path / "fw")

    outcomes = [wait() for wait in [start_child(work) for _ in range(4)]]
    (winner,) = [each for each in outcomes if isinstance(each, signer.KeyInfo)]
    assert signer.info(tmp_path / "fw.key") == [winner]
    assert (tmp_path / "fw.pub").read_bytes() == winner.public_key


def sign_until_refused(path):
    indices = []
    with contextlib.suppress(signer.KeyExhaustedError, signer.RolledBackError):
        while True:
            indices.append(lms_index(signer.sign(path, MESSAGE).signature))
    return indices


def test_copies_that_race_never_share_an_index(key):
    copies = [shutil.copy(key.private, key.folder / f"{number}.key") for number in range(6)]
    waits = [start_child(lambda copy=copy: sign_until_refused(copy)) for copy in copies]
    assert sorted(index for wait in waits for index in wait()) == list(range(32))
    assert key.logged_indices() == list(range(32))


def test_signing_splitting_recovering_and_encrypting_at_once(tmp_path, passphrase):
    key = TestKey(tmp_path, "lms-sha256-w4-h6")
    signer.decrypt_key(key.private)
    stale = shutil.copy(key.private, tmp_path / "stale.key")
    indices = [key.sign().index]

    def split_and_sign(number):
        with contextlib.suppress(UsageError):
            split_off(key.private, 5, tmp_path / f"{number}.key")
            return sign_until_refused(tmp_path / f"{number}.key")
        return []

    def recover_and_sign():
        signer.recover_key(stale)
        return sign_until_refused(stale)

    def encrypt_and_decrypt():
        for _ in range(5):
            signer.encrypt_key(key.private)
            signer.decrypt_key(key.private)
        return []

    jobs = [lambda number=number: split_and_sign(number) for number in range(3)]
    jobs += [recover_and_sign, encrypt_and_decrypt, lambda: sign_until_refused(key.private)]
    indices += [index for wait in list(map(start_child, jobs)) for index in wait()]
    signer.recover_key(key.private)
    indices += sign_until_refused(key.private)
    assert sorted(indices) == sorted(key.logged_indices()) == list(range(64))


def test_of_two_splits_to_one_name_only_one_gives_up_indices(tmp_path):
    keys = [TestKey(tmp_path, stem=f"key{number}") for number in range(4)]
    jobs = [lambda key=key: signer.split_key(key.private, 8, tmp_path / "new.key") for key in keys]
    outcomes = [wait() for wait in list(map(start_child, jobs))]
    assert sum(isinstance(outcome, UsageError) for outcome in outcomes) == 3
    assert sorted(key.state.left for key in keys) == [24, 32, 32, 32]


def test_a_forked_child_does_not_keep_the_lock(key):
    locked = LockedKey(key.private, Keyring(None))
    locked.store(locked.state)
    reader, writer = os.pipe()
    wait_for_idler = start_child(lambda: os.read(reader, 1))
    locked.close()

    def sign_or_give_up():
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(60)
        return key.sign()

    signed = start_child(sign_or_give_up)()
    os.write(writer, b".")
    assert (wait_for_idler(), signed.index) == (b".", 0)


def test_a_signer_that_waits_says_so(key, caplog):
    said = threading.Event()
    caplog.set_level("INFO", "hbsm4.signer")
    caplog.handler.addFilter(lambda record: said.set() or True)
    with ThreadPoolExecutor(1) as pool:
        with contextlib.closing(LockedKey(key.private, Keyring(None))):
            waiting = pool.submit(key.sign)
            assert said.wait(60)
        assert waiting.result().index == 0
    assert caplog.messages == [f"waiting for {key.private}, which another signer has locked"]
