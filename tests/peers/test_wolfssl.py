"""Real builds of wolfSSL, on the emulated core."""

import os
from dataclasses import replace

import pytest

from hbsm4 import paths
from hbsm4.bench import samples
from hbsm4.bench.peers import wolfssl
from hbsm4.bench.workloads import Signer

LMS = "lms-sha256-w16-h5"
IS_FETCHED = any(paths.third_party_dir().glob("wolfssl-sys-*/.fetched"))
pytestmark = pytest.mark.skipif(
    not (IS_FETCHED or os.environ.get("WOLFSSL_DIR")),
    reason="wolfSSL is not here: run 'make wolfssl', or set WOLFSSL_DIR",
)


def test_a_record_has_every_figure(bench):
    record = bench(LMS, "--impl", "wolfssl")[0]["wolfssl"]
    assert record["sign"]["whole_life"]
    assert record["sign"]["samples"] == record["verify"]["samples"] == 32
    assert record["keygen"]["heap"] > 32 * 32  # all the leaves
    assert record["verify"]["heap"] == 0
    assert all(record[name]["stack"] > 0 for name in ("keygen", "sign", "verify"))
    assert 0 < record["size"]["verify_flash"] < record["size"]["text"]
    assert "wolfSSL-" in record["conditions"]["flags"]
    assert "already measured" in bench(LMS, "--impl", "wolfssl")[1]


def test_a_signature_that_we_refuse_leaves_no_record(bench, monkeypatch):
    sign = Signer.sign
    monkeypatch.setattr(Signer, "sign", lambda self, text, random: sign(self, text[::-1], random))
    found, errors = bench(LMS, "--impl", "wolfssl", status=1)
    assert not found
    assert "the PC refuses wolfSSL's signature 0" in errors


def test_a_signature_that_wolfssl_refuses_leaves_no_record(bench, monkeypatch):
    signed = samples.signed
    monkeypatch.setattr(samples, "signed", lambda *key: replace(signed(*key), message=bytes(59)))
    found, errors = bench(LMS, "--impl", "wolfssl", status=1)
    assert not found
    assert "open returned -1" in errors


@pytest.mark.full
def test_both_sides_run_under_the_same_conditions(bench):
    found, _ = bench("--peers", LMS)
    assert list(found) == ["m4", "m4fastsign", "m4small", "wolfssl", "wolfssl-small", "liboqs"]
    for shared in ("compiler", "seed", "message_bytes", "model_version"):
        assert len({each["conditions"].get(shared) for each in found.values()}) == 1
    assert len({each["verify"]["chain_steps"] for each in found.values()}) == 1
    assert found["wolfssl-small"]["size"]["text"] < found["wolfssl"]["size"]["text"]


@pytest.mark.full
@pytest.mark.parametrize("impl", wolfssl.IMPLEMENTATIONS)
@pytest.mark.parametrize(
    "name",
    [
        "ecdsa-p256",
        "lms-sha256-n192-w16-h5",
        "lms-shake256-n192-w4-h5",
        "hss-sha256-w16-h10-d2",
        "slhdsa-sha2-192f",
        "slhdsa-shake-128f",
    ],
)
def test_each_family_signs_what_the_pc_accepts(bench, name, impl):
    assert bench(name, "--impl", impl, "--no-verify-only")[0][impl]["sign"]["samples"] >= 1


@pytest.mark.full
@pytest.mark.parametrize("impl", wolfssl.IMPLEMENTATIONS)
@pytest.mark.parametrize(
    "name",
    [
        "lms-sha256-w256-h25",
        "XMSS-SHA2_16_192",
        "XMSS-SHA2_10_512",
        "XMSS-SHAKE_10_256",
        "XMSS-SHAKE256_20_256",
        "XMSSMT-SHA2_40/2_256",
        "slhdsa-sha2-256s",
    ],
)
def test_each_family_accepts_our_signatures(bench, name, impl):
    assert bench(name, "--impl", impl, "--verify-only")[0][impl]["verify"]["samples"] == 32


@pytest.mark.full
def test_xmss_signs_across_subtrees(bench):
    record = bench("XMSSMT-SHA2_20/4_256", "--impl", "wolfssl")[0]["wolfssl"]
    assert (record["sign"]["samples"], record["sign"]["whole_life"]) == (1024, False)
