"""The public SLH-DSA vectors, on the emulated core."""

import struct

import pytest

from hbsm4 import native
from hbsm4.build import Scheme, build
from hbsm4.native.stateless import PURE
from hbsm4.platforms.qemu import Emulator
from hbsm4.variants import parse
from hbsm4.variants.stateless import SETS
from tests.harness.probe import PROGRAMS
from tests.library.test_stateless_vectors import message_and_mode

KEYGEN, SIGN, VERIFY = range(3)
SET_BYTES = 256
NAMES = [f"slhdsa-{family}-{size}" for family in ("sha2", "shake") for size in SETS["slhdsa"]]
QUICK = "slhdsa-sha2-128f"


def run(name):
    return Emulator().run(build([PROGRAMS / "stateless_vectors.c"], Scheme(name, "m4")))


def ask(link, operation, case, key, last="", output=""):
    """Whether the operation succeeds with this output. All three are in hex."""
    message, mode = (b"", PURE) if operation == KEYGEN else message_and_mode(case)
    fields = [bytes.fromhex(key), mode.context, message, bytes.fromhex(last)]
    request = native.load().params_bytes(parse(case["params"])).ljust(SET_BYTES, b"\0")
    request += struct.pack("<7I", operation, mode.prehash, len(output) // 2, *map(len, fields))
    return link.request(request + b"".join(fields), 600) == bytes(4) + bytes.fromhex(output)


def check_verification(link, cases):
    for case in cases:
        accepted = ask(link, VERIFY, case, case["public_key"], case["signature"])
        assert accepted == case["valid"], case["id"]


def test_every_verification_vector_with_run_time_parameters(vectors):
    cases = vectors("slhdsa-sigver.json")
    with run("") as link:
        check_verification(link, cases)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name == QUICK else pytest.mark.full) for name in NAMES]
)
def test_a_build_for_one_set(vectors, name):
    keys, signatures, verdicts = (
        [case for case in vectors(f"slhdsa-{kind}.json") if parse(case["params"]).name == name]
        for kind in ("keygen", "siggen", "sigver")
    )
    assert keys and signatures and verdicts
    with run(name) as link:
        for case in keys:
            seeds = case["sk_seed"] + case["sk_prf"] + case["pk_seed"]
            both = case["public_key"] + case["secret_key"]
            assert ask(link, KEYGEN, case, seeds, output=both), case["id"]
        for case in signatures:
            hedge = case["addrnd"] or ""
            assert ask(link, SIGN, case, case["secret_key"], hedge, case["signature"]), case["id"]
        check_verification(link, verdicts)
