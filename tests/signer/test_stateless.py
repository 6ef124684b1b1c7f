"""SLH-DSA and its relatives in the commands."""

import json
import os

import pytest

from hbsm4 import signer
from hbsm4.errors import RunError, UsageError
from hbsm4.signer import publickeys
from hbsm4.signer.custody import keyfile
from hbsm4.signer.message import Message
from hbsm4.variants import parse
from tests.signer.support import MESSAGE, RELEASED, TestKey

SMALL = "slhdsa-sha2-128f"


@pytest.mark.parametrize("name", [SMALL, "slhdsa-haraka-128f", "sphincsa-shake-192f"])
def test_signing_is_hedged_unless_asked_and_leaves_the_key_alone(tmp_path, run, name):
    key = TestKey(tmp_path, name)
    os.link(key.private, tmp_path / "second-name")
    before = key.private.read_bytes(), key.private.stat().st_ino, key.private.stat().st_mtime_ns

    def signed(options):
        assert run(f"sign fw.key image.bin -o image.sig {options}") == (0, "", "")
        assert run(f"verify --params {name} fw.pub image.bin image.sig")[0] == 0
        return key.output.read_bytes()

    assert signed("") != signed("")
    assert signed("--deterministic") == signed("--deterministic")
    after = key.private.read_bytes(), key.private.stat().st_ino, key.private.stat().st_mtime_ns
    assert after == before
    assert not key.cache.exists()
    (described,) = json.loads(run("info fw.key --format json")[1])
    assert (described["variant"], described["stateless"], described["left"]) == (name, True, None)


def test_the_context_and_the_pre_hash_are_bound(tmp_path, run):
    TestKey(tmp_path, SMALL)
    assert run("pubkey fw.key -o fw.pem")[0] == 0
    assert run("sign fw.key image.bin -o s --context boot --prehash SHA2-512")[0] == 0
    for options, code in {
        "--context-hex 626f6f74 --prehash sha512": 0,
        "--context boot": 1,
        "--context app --prehash sha512": 1,
        "--context boot --prehash sha3-512": 1,
        "--context boot --prehash md5": 2,
        "--context-hex 62g": 2,
        "--context boot --context-hex 62": 2,
        "--context " + "x" * 256: 2,
        "--params slhdsa-shake-128f": 2,
    }.items():
        assert run(f"verify fw.pem image.bin s {options}")[0] == code, options


@pytest.mark.parametrize("wire", [bytes(32), b"0" * 32, b"\x30\x01" * 16, b"\xff\xfe" + b"k" * 30])
def test_a_bare_key_needs_params_whatever_it_looks_like(wire):
    with pytest.raises(UsageError, match="--params"):
        publickeys.load(wire)
    for container in (wire, wire.hex().encode() + b"\n"):
        assert publickeys.load(container, params=SMALL).wire == wire
    der = signer.export_public_key(wire, "der", params="SLH-DSA-SHA2-128s")
    assert der == bytes.fromhex("3030300b0609608648016503040314032100") + wire


def test_a_failure_while_reading_reaches_the_caller(tmp_path, monkeypatch):
    key = TestKey(tmp_path, SMALL)

    def failing(_):
        yield MESSAGE
        raise RunError("the disk is gone")

    monkeypatch.setattr(Message, "pieces", failing)
    with pytest.raises(RunError, match="the disk is gone"):
        key.sign_file()
    assert not key.output.exists()


def test_a_stateless_key_of_format_1_still_signs():
    folder = RELEASED
    signature = signer.sign(folder / "stateless.key", MESSAGE).signature
    assert signer.verify(folder / "stateless.pub", MESSAGE, signature, params=SMALL).name == SMALL


def public_cases(vectors, file):
    for case in vectors(file):
        if case["interface"] != "internal":
            form = {"context": bytes.fromhex(case["context"]), "prehash": case.get("prehash")}
            yield case, bytes.fromhex(case["message"]), form


def test_the_public_verification_vectors(vectors):
    for case, text, form in public_cases(vectors, "slhdsa-sigver.json"):
        key, signature = bytes.fromhex(case["public_key"]), bytes.fromhex(case["signature"])
        try:
            valid = bool(signer.verify(key, text, signature, params=case["params"], **form))
        except signer.InvalidSignatureError:
            valid = False
        assert valid == case["valid"], case["id"]


def test_the_public_signing_vectors(vectors, tmp_path, monkeypatch):
    for case, text, form in public_cases(vectors, "slhdsa-siggen.json"):
        variant, secret = parse(case["params"]), bytes.fromhex(case["secret_key"])
        top = keyfile.TreeState(0, secret[-variant.n :])
        state = keyfile.KeyState(variant, secret[: -variant.n], 0, (top,))
        (tmp_path / "key").write_bytes(keyfile.encode(state))
        monkeypatch.setattr(os, "urandom", lambda _, case=case: bytes.fromhex(case["addrnd"]))
        signed = signer.sign(tmp_path / "key", text, deterministic=not case["addrnd"], **form)
        assert signed.signature.hex() == case["signature"], case["id"]
