"""Real builds of liboqs, on the emulated core and on the PC."""

from dataclasses import replace

import pytest

from hbsm4 import paths
from hbsm4.bench import samples
from hbsm4.bench.workloads import Signer

LMS = "lms-sha256-w16-h5"
pytestmark = pytest.mark.skipif(
    not any(paths.third_party_dir().glob("oqs-sys-*/.fetched")),
    reason="liboqs is not here: run 'make liboqs'",
)


def test_a_record_has_the_cycles_of_key_generation_and_verification_alone(bench):
    record = bench(LMS, "--impl", "liboqs")[0]["liboqs"]
    assert record["keygen"]["cycles"] > 32 * record["verify"]["cycles"] > 0
    assert record["sign"]["cycles"] is None
    assert not any((record.get("size") or {}).values())
    assert record["verify"].get("stack") is None
    assert "liboqs-0.13.0" in record["conditions"]["flags"]
    assert "already measured" in bench(LMS, "--impl", "liboqs")[1]


def test_a_key_whose_signature_we_refuse_leaves_no_record(bench, monkeypatch):
    sign = Signer.sign
    monkeypatch.setattr(Signer, "sign", lambda self, text, random: sign(self, text[::-1], random))
    found, errors = bench(LMS, "--impl", "liboqs", status=1)
    assert not found
    assert "the PC refuses liboqs's signature 0" in errors


@pytest.mark.full
@pytest.mark.parametrize(
    "name", ["XMSS-SHA2_16_192", "XMSSMT-SHA2_20/4_256", "hss-sha256-w4-h10-d2"]
)
def test_each_family_accepts_our_signatures(bench, name):
    assert bench(name, "--impl", "liboqs", "--verify-only")[0]["liboqs"]["verify"]["samples"] == 32


@pytest.mark.full
@pytest.mark.parametrize("name", ["LMS_SHA256_H20_W4", "XMSS-SHAKE_10_256", "slhdsa-sha2-128f"])
def test_the_pc_takes_the_mean_of_a_thousand_verifications(bench, name):
    record = bench(name, "-p", "host", "--impl", "liboqs")[0]["liboqs"]
    assert (record["clock"], record["verify"]["samples"]) == ("host", 1000)


@pytest.mark.full
def test_a_signature_that_it_refuses_on_the_pc_leaves_no_record(bench, monkeypatch):
    signed = samples.signed
    monkeypatch.setattr(samples, "signed", lambda *key: replace(signed(*key), message=bytes(59)))
    found, errors = bench(LMS, "-p", "host", "--impl", "liboqs", status=1)
    assert not found
    assert "liboqs refused a valid signature" in errors
