"""The public LMS and XMSS vectors, on the emulated core."""

import struct
from collections import defaultdict

import pytest

from hbsm4 import native, platforms
from hbsm4.bench import estimates
from hbsm4.bench.subject import Rig, Subject
from hbsm4.bench.target_tests.session import Session
from hbsm4.build import Scheme, build
from hbsm4.hardware import DEFAULT_PLATFORM
from hbsm4.platforms.qemu import Emulator
from hbsm4.platforms.remote import Function
from hbsm4.variants import parse
from tests.harness.probe import PROGRAMS
from tests.marks import full

FILES = ["lms-sigver.json", "xmss-sigver.json"]
SET_BYTES = 256
HSS_HEADER = 4
# The slow sets are dealt out to so many tests, which share the cores and show progress.
SLOW_PARTS = 8
PARTS = ["quick", *map(full, range(SLOW_PARTS))]


def cases_by_set(cases):
    by_set = defaultdict(list)
    for case in cases:
        by_set[parse(case["params"])].append(case)
    return by_set


def sets_in(part, sets, quick):
    slow = [each for each in sets if each not in quick]
    chosen = list(quick) if part == "quick" else slow[part::SLOW_PARTS]
    assert chosen
    return chosen


def wrong_verdicts(scheme, cases):
    wrong = []
    with Emulator().run(build([PROGRAMS / "verify_vectors.c"], scheme)) as link:
        for case in cases:
            parts = [bytes.fromhex(case[name]) for name in ("public_key", "signature", "message")]
            request = native.load().params_bytes(parse(case["params"])).ljust(SET_BYTES, b"\0")
            request += struct.pack("<4I", case["scheme"] == "lms", *map(len, parts))
            if (link.request(request + b"".join(parts), 60) == bytes(4)) != case["valid"]:
                wrong.append(case["id"])
    return wrong


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize(
    "impl", ["m4", full("ref"), full("xkcp"), full("m4small"), full("m4compact")]
)
def test_every_vector_with_run_time_parameters(vectors, file, impl):
    assert wrong_verdicts(Scheme("", impl), vectors(file)) == []


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("part", PARTS)
def test_builds_for_one_set(vectors, file, part):
    """Only these have fused chains. Quick: the set with the most vectors, of each hash and n."""
    by_set = cases_by_set(vectors(file))
    by_count = sorted(by_set, key=lambda variant: len(by_set[variant]))
    leading = {(each.hash, each.n): each for each in by_count if each.status == "approved"}
    for variant in sets_in(part, by_set, leading.values()):
        assert wrong_verdicts(Scheme(variant.name, "m4"), by_set[variant]) == []


def key_generation_case(case):
    """The seeds, and the bytes that the vector leaves out of our key and our signature."""
    if "I" in case:
        return case["seed"] + case["I"], HSS_HEADER, HSS_HEADER
    return case["sk_seed"] + case["sk_prf"] + case["pub_seed"], 0 if case["oid"] else 4, 0


def is_worth_emulating(variant):
    """Trees of height 5 reach every hash, n and w. The taller ones would add most of an hour on
    the same kernels, so all but the usual set are left to tests/library/test_vectors.py."""
    usual = (variant.hash, variant.n, variant.w, variant.height) == ("sha256", 32, 16, 10)
    return usual or max(level.height for level in variant.levels) <= 5


@pytest.mark.parametrize("file", ["lms-keygen.json", "xmss-keygen.json"])
@pytest.mark.parametrize("part", PARTS)
def test_key_generation_and_signing(vectors, file, part):
    """Quick: the lightest SHA-256 set of each n."""
    by_set = cases_by_set(vectors(file))
    by_cost = sorted(by_set, key=lambda variant: -estimates.cycles_for_all_trees(variant, "m4"))
    lightest = {each.n: each for each in by_cost if each.hash == "sha256" and each.height == 5}
    rig = Rig(platforms.create(DEFAULT_PLATFORM))
    for variant in sets_in(part, filter(is_worth_emulating, by_cost), lightest.values()):
        subject = Subject.of(variant, "m4")
        with rig.start(subject, rig.image(subject), Emulator(), check_guards=True) as remote:
            session = Session(remote)
            public_key = remote.place("pk", variant.public_key_bytes)
            for case in by_set[variant]:
                seeds, key_header, signature_header = key_generation_case(case)
                random = bytes.fromhex(seeds)
                remote.succeed(Function.KEYPAIR, public_key, session.secret_key, random=random)
                assert remote.read(public_key)[key_header:].hex() == case["public_key"], case["id"]
                if "signature" in case:
                    session.set_index(case["index"])
                    signed = session.sign(bytes.fromhex(case["message"]))[signature_header:]
                    assert signed.hex() == case["signature"] + case["message"], case["id"]
