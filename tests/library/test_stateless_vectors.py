"""The public SLH-DSA and Haraka vectors, on the PC."""

import ctypes
import hashlib

import pytest

from hbsm4 import native
from hbsm4.native import stateless
from hbsm4.native.pieces import verify_stream
from hbsm4.variants import parse

INTERNAL = 255
PREHASHES = {
    "SHA2-512": (3, lambda message: hashlib.sha512(message).digest()),
    "SHAKE-128": (11, lambda message: hashlib.shake_128(message).digest(32)),
    "SHAKE-256": (12, lambda message: hashlib.shake_256(message).digest(64)),
}
SETS = pytest.mark.parametrize("suffix", ["f", pytest.param("s", marks=pytest.mark.full)])


def message_and_mode(case):
    message = bytes.fromhex(case["message"])
    if case["interface"] == "internal":
        return message, stateless.Mode(prehash=INTERNAL)
    number, prehash = PREHASHES.get(case.get("prehash"), (0, bytes))
    return prehash(message), stateless.Mode(bytes.fromhex(case["context"]), number)


def cases_of(vectors, file, suffix):
    cases = [case for case in vectors(file) if case["params"].endswith(suffix)]
    assert cases
    return cases


@SETS
def test_key_generation(vectors, suffix):
    for case in cases_of(vectors, "slhdsa-keygen.json", suffix):
        seeds = bytes.fromhex(case["sk_seed"] + case["sk_prf"] + case["pk_seed"])
        status, public, secret = stateless.keypair(native.load().c, parse(case["params"]), seeds)
        assert (status, public.hex(), secret.hex()) == (0, case["public_key"], case["secret_key"])


@SETS
def test_signing(vectors, suffix):
    for case in cases_of(vectors, "slhdsa-siggen.json", suffix):
        message, mode = message_and_mode(case)
        hedge = case["addrnd"] and bytes.fromhex(case["addrnd"])
        secret_key = bytes.fromhex(case["secret_key"])
        status, signature = stateless.sign(
            native.load().c, parse(case["params"]), secret_key, message, hedge, mode
        )
        assert (status, signature.hex() == case["signature"]) == (0, True), case["id"]


@pytest.mark.parametrize("impl", ["ref", "x86"])
def test_verification(vectors, impl):
    for case in vectors("slhdsa-sigver.json"):
        message, mode = message_and_mode(case)
        public_key, signature = (bytes.fromhex(case[key]) for key in ("public_key", "signature"))
        status = verify_stream(
            native.load(impl), parse(case["params"]), public_key, [message], signature, mode=mode
        )
        assert (status == 0) == case["valid"], case["id"]


@pytest.mark.parametrize("impl", ["ref", "x86"])
def test_haraka(vectors, impl):
    c = ctypes.CDLL(native.load(impl).built.path)
    constants, out = (ctypes.c_uint64 * 256)(), ctypes.create_string_buffer(32)
    c.hbs_haraka_standard_constants(constants)
    for case in vectors("hashes.json")["haraka-v2-512"]:
        c.hbs_haraka512(constants, out, ctypes.c_size_t(32), bytes.fromhex(case["input"]))
        assert out.raw.hex() == case["output"]


@pytest.mark.parametrize(
    "name", [f"slhdsa-{h}-{n}-24" for h in ("sha2", "shake") for n in (128, 192, 256)]
)
def test_the_draft_sets(vectors, name):
    key, signature, message = (
        vectors(f"sp800-230/{each}") for each in (f"{name}.pub", f"{name}.sig", "msg.txt")
    )
    for library in map(native.load, ("ref", "x86")):
        assert library.verify(parse(name), key, message, signature) == native.Status.OK
        assert library.verify(parse(name), key, message + b"x", signature) != native.Status.OK
