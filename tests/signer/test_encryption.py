"""Keys under a passphrase, and keys that leave or arrive as PKCS#8."""

import base64
import hashlib
import os
import pty
import select
import shutil
import subprocess
import sys

import pytest
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

from hbsm4 import paths, signer
from hbsm4.errors import UsageError
from hbsm4.signer.containers import pkcs8
from hbsm4.signer.custody import keyfile
from hbsm4.signer.custody.encryption import Keyring
from tests.signer.interrupting import at_every_step, fill_disk, kill, snapshot
from tests.signer.support import FIXTURES, MESSAGE, TestKey

SIGN = "sign fw.key image.bin -o image.sig"


def secret_of(path):
    return keyfile.decode(path.read_bytes(), path, Keyring(None)).seeds[:16]


def holders_of(secret, folder):
    return [path.name for path, data in snapshot(folder).items() if secret in data]


def fields_of(data):
    fields, rest = [], data[12:-32]
    while rest:
        size = 4 + int.from_bytes(rest[:4])
        fields.append(rest[4:size])
        rest = rest[size:]
    return fields


def resealed(body):
    return body + hashlib.sha256(body).digest()


def test_the_file_opens_as_the_manual_says_at_the_cost_of_rfc_9106(key):
    seeds = key.state.seeds
    signer.encrypt_key(key.private, passphrase="words")
    data = key.private.read_bytes()
    protection, secret = fields_of(data)[6], fields_of(data)[-1]
    assert protection[:16].hex(" ", 4) == "00000001 00010000 00000003 00000004"
    kdf = Argon2id(salt=protection[16:32], length=32, iterations=3, lanes=4, memory_cost=1 << 16)
    cipher = ChaCha20Poly1305(kdf.derive(b"words"))
    assert cipher.decrypt(protection[32:], secret, data[: -36 - len(secret)]) == seeds[:32]


@pytest.mark.parametrize("name", ["hss-sha256-w4-h4-d2", "xmssmt-robust-sha256-w4-h4-d2"])
def test_no_command_but_decrypt_writes_the_secret_and_no_nonce_repeats(
    run, tmp_path, passphrase, name
):
    (tmp_path / "image.bin").write_bytes(MESSAGE)
    assert run(f"keygen {name} fw --encrypt")[0] == 0
    secret, contents = secret_of(tmp_path / "fw.key"), set()
    lines = [SIGN, "key split fw.key --take 5 -o safe.key", "key adopt fw.key --indices 5-10", SIGN]
    lines.append("key adopt safe.key --indices 11-15")
    for line in (
        *lines,
        "sign safe.key image.bin -o image.sig",
        "verify fw.pub image.bin image.sig",
    ):
        contents |= {path.read_bytes() for path in tmp_path.glob("*.key")}
        assert run(line)[0] == 0
        assert holders_of(secret, tmp_path) == []
    assert len({fields_of(content)[6][32:] for content in contents}) == len(contents) == 8

    (tmp_path / "safe.key").chmod(0o644)
    assert run("key decrypt safe.key")[0] == 0
    assert holders_of(secret, tmp_path) == ["safe.key"]
    assert (tmp_path / "safe.key").stat().st_mode & 0o777 == 0o600
    assert signer.sign(tmp_path / "safe.key", MESSAGE, passphrase="unused").index == 12


@pytest.mark.parametrize("name", ["lms-sha256-w4-h3", "slhdsa-sha2-128f"])
def test_what_needs_the_passphrase(run, tmp_path, passphrase, monkeypatch, name):
    key = TestKey(tmp_path, name)
    signer.decrypt_key(key.private)
    clear = key.private.read_bytes()
    assert (run("key decrypt fw.key")[0], run("key encrypt fw.key")[0]) == (2, 0)
    assert "already" in run("key encrypt fw.key")[2]
    before = snapshot(tmp_path)
    monkeypatch.setenv("HBSM4_PASSPHRASE", "wrong")
    assert "wrong passphrase" in run(SIGN)[2]
    monkeypatch.setenv("HBSM4_PASSPHRASE", "")
    assert "empty" in run("keygen lms-sha256-w256-h25 new --encrypt")[2]
    monkeypatch.delenv("HBSM4_PASSPHRASE")
    for line in (SIGN, "key decrypt fw.key", "keygen lms-sha256-w256-h25 new --encrypt"):
        code, _, errors = run(line)
        assert code == 2 and "--passphrase-file" in errors
    assert snapshot(tmp_path) == before

    assert "private, encrypted" in run("info fw.key")[1]
    assert run("pubkey fw.key --format hex")[1].strip() == key.public.read_bytes().hex()
    assert run("key log fw.key")[0] == 0
    signer.decrypt_key(key.private, passphrase=passphrase)
    assert key.private.read_bytes() == clear


def test_a_passphrase_file_wins_and_may_come_from_any_editor(run, key, passphrase):
    words = key.folder / "words"
    words.write_text("caf\N{LATIN SMALL LETTER E WITH ACUTE} noir", encoding="utf-8")
    assert run("key encrypt fw.key --passphrase-file words")[0] == 0
    for text in ("cafe\u0301 noir\n", "\ufeffcaf\u00e9 noir\r\n\r\n"):
        words.write_bytes(text.encode())
        assert run(f"{SIGN} --passphrase-file words")[0] == 0
    assert run(SIGN)[0] == run(f"{SIGN} --passphrase-file /dev/zero")[0] == 2
    assert run("key encrypt fw.key --old-passphrase-file words")[0] == 0
    assert (run(SIGN)[0], run(f"{SIGN} --passphrase-file words")[0]) == (0, 2)


def test_keygen_encrypts_whenever_it_is_given_a_passphrase(run, tmp_path, passphrase, monkeypatch):
    (tmp_path / "words").write_text("other words\n")
    assert "encrypted" in run("keygen lms-sha256-w4-h2 a")[1]
    monkeypatch.delenv("HBSM4_PASSPHRASE")
    assert "encrypted" in run("keygen lms-sha256-w4-h2 b --passphrase-file words")[1]
    assert signer.keygen("lms-sha256-w4-h2", tmp_path / "c", passphrase="words").encrypted
    assert not signer.keygen("lms-sha256-w4-h2", tmp_path / "d").encrypted


def test_a_file_that_would_be_cut_opens_old_keys_but_makes_no_new_one(run, key, passphrase):
    for content, cause in (
        ("K".encode("utf-16"), "UTF-16"),
        (b"K\r\x93\xff", "more than one line"),
    ):
        (key.folder / "pass").write_bytes(content)
        for line in ("keygen lms-sha256-w4-h2 new", "key encrypt fw.key"):
            assert cause in run(f"{line} --passphrase-file pass")[2]
    signer.encrypt_key(key.private, passphrase="K")
    assert run(f"{SIGN} --passphrase-file pass")[0] == 0
    assert run("sign fw.key image.bin -o pass --passphrase-file pass")[0] == 2


@pytest.mark.parametrize("unnamed_files", [True, False])
def test_a_killed_split_leaves_no_hidden_secret(key, monkeypatch, unnamed_files):
    if not unnamed_files:
        monkeypatch.delattr(os, "O_TMPFILE")
    secret, new = secret_of(key.private), key.folder / "new.key"
    for _ in at_every_step(key.folder, lambda: signer.split_key(key.private, 4, new), kill):
        assert set(holders_of(secret, key.folder)) <= {"fw.key", ".fw.key.new", "new.key"}


def test_encrypting_removes_what_an_earlier_releases_split_left(key, passphrase):
    secret = secret_of(key.private)
    (key.folder / ".new.key.new").write_bytes(key.private.read_bytes())
    (key.folder / ".notes.new").write_text("mine")
    signer.encrypt_key(key.private)
    assert (holders_of(secret, key.folder), (key.folder / ".notes.new").exists()) == ([], True)


def test_a_cryptography_without_argon2id_is_named(run, key, passphrase, monkeypatch):
    def unsupported(**_):
        raise UnsupportedAlgorithm("no")

    monkeypatch.setattr("cryptography.hazmat.primitives.kdf.argon2.Argon2id", unsupported)
    assert "has no Argon2id" in run("key encrypt fw.key")[2]


def test_a_terminal_is_asked_twice_and_shows_nothing(key):
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "hbsm4", "key", "encrypt", key.private],
        env=os.environ | {"PYTHONPATH": str(paths.source_root() / "hostside")},
        stdin=terminal,
        stderr=terminal,
        start_new_session=True,
    )
    shown = b""
    for prompt in (b"New passphrase: ", b"The same again: "):
        while prompt not in shown:
            assert select.select([screen], [], [], 120)[0]
            shown += os.read(screen, 100)
        os.write(screen, b"secret words\n")
    assert process.wait(120) == 0
    os.close(screen), os.close(terminal)
    assert b"secret" not in shown
    assert signer.sign(key.private, MESSAGE, passphrase="secret words").index == 0


def test_no_byte_can_be_altered_even_under_a_new_checksum(tmp_path, passphrase):
    key = TestKey(tmp_path, "lms-sha256-n128-w4-h3", encrypt=True)
    key.sign()
    body, keyring = key.private.read_bytes()[:-32], Keyring(None)
    for i in range(len(body)):
        with pytest.raises(UsageError):
            altered = body[:i] + bytes([body[i] ^ 1]) + body[i + 1 :]
            keyfile.decode(resealed(altered), "fw.key", keyring)


@pytest.mark.parametrize("interruption", [kill, fill_disk])
def test_encrypted_keys_interrupted_at_every_step(tmp_path, passphrase, interruption):
    key = TestKey(tmp_path, "lms-sha256-w4-h3")
    key.sign()
    signer.decrypt_key(key.private)
    secret = secret_of(key.private)
    for change in (signer.encrypt_key, signer.decrypt_key):
        seen = set()
        for _ in at_every_step(tmp_path, lambda change=change: change(key.private), interruption):
            seen.add(key.state.encrypted)
            assert key.state.used == key.sign().index
            assert holders_of(secret, tmp_path) == ["fw.key"] * (not key.state.encrypted)
        assert seen == {False, True}

    signer.encrypt_key(key.private)

    def split_and_sign():
        signer.split_key(key.private, 1, tmp_path / "new.key")
        return key.sign_file()

    for _ in at_every_step(tmp_path, split_and_sign, interruption):
        assert holders_of(secret, tmp_path) == []


@pytest.mark.parametrize("form", ["pem", "der"])
def test_an_exported_key_signs_as_the_original_does(run, tmp_path, passphrase, form):
    key = TestKey(tmp_path, "slhdsa-sha2-128f", encrypt=True)
    assert run(f"key export fw.key -o out --format {form}")[0] == 0
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o600
    assert run("sign out image.bin -o image.sig --deterministic")[0] == 0
    original = signer.sign(key.private, MESSAGE, deterministic=True)
    assert key.output.read_bytes() == original.signature
    assert key.logged_indices() == [None, None]
    for line in ("export fw.key -o out", "export fw.key -o fw.pub", "encrypt out", "recover out"):
        assert run(f"key {line}")[0] == 2


def test_a_stateful_key_is_not_exported(run, key):
    code, _, errors = run("key export fw.key -o out.pem")
    assert code == 2 and "stateful" in errors
    assert not (key.folder / "out.pem").exists()


def test_openssls_key_signs_unless_it_is_damaged(run, key):
    pem = shutil.copy(FIXTURES / "other-tools/openssl-sha2-128f.pem", key.folder / "root.pem")
    assert run("sign root.pem image.bin -o image.sig")[0] == 0
    assert run("verify root.pem image.bin image.sig")[0] == 0
    der = base64.b64decode("".join(pem.read_text().splitlines()[1:-1]))
    pem.write_bytes(der[:-1] + bytes([der[-1] ^ 1]))
    code, _, errors = run("sign root.pem image.bin -o image.sig")
    assert code == 2 and "damaged" in errors


def test_a_key_for_hash_slh_dsa_brings_its_pre_hash(run, tmp_path):
    key = TestKey(tmp_path, "slhdsa-sha2-128f")
    secret = pkcs8.SecretKey(key.variant, key.state.seeds, key.state.trees[0].root, "sha256")
    (tmp_path / "root.pem").write_bytes(pkcs8.to_pem(secret))
    assert run("sign root.pem image.bin -o image.sig")[0] == 0
    assert run("verify --prehash sha256 fw.key image.bin image.sig")[0] == 0
    assert run("sign root.pem image.bin -o image.sig --prehash sha512")[0] == 2
