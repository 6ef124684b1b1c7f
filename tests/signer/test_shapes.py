"""SLH-DSA with other parameters than FIPS 205's: the draft sets, and shapes that users name."""

import json

import pytest

from hbsm4 import signer
from hbsm4.bench import samples
from hbsm4.errors import UsageError
from hbsm4.signer import stateless
from hbsm4.variants import few_time, parse
from tests.marks import full
from tests.model import stateless as model
from tests.signer.support import FIXTURES, MESSAGE, TestKey

DRAFTS = [f"slhdsa-{family}-{bits}-24" for family in ("sha2", "shake") for bits in (128, 192, 256)]
ONE_LAYER, THREE_BITS = "slhdsa-sha2-n128-h6-d1-a7-k22-w4", "slhdsa-shake-n192-h8-d2-a6-k40-w8"


def test_the_draft_sets_have_their_published_sizes_and_keep_their_level_to_their_limit():
    sets = [parse(name.upper().replace("SLHDSA", "SLH-DSA")) for name in DRAFTS]
    assert [each.name for each in sets] == DRAFTS
    assert [each.signature_bytes for each in sets] == [3856, 7752, 14944] * 2
    assert {(each.status, each.capacity, each.limit_bits) for each in sets} == {
        ("draft", 2**24, 24)
    }


@pytest.mark.parametrize(("name", "bits"), [("128s", 133), ("192s", 193)])
def test_security_after_all_signatures_is_that_of_the_sphincs_plus_specification(name, bits):
    variant = parse(f"slhdsa-sha2-{name}")
    found = few_time.security_bits(64, variant.height, variant.fors_height, variant.fors_trees)
    assert int(found) == bits


def test_a_named_shape_is_research_even_with_a_standard_sets_numbers():
    variant = parse("SLH-DSA-SHA2-n128-h63-d7-a12-k14-lgw4")
    assert variant.name == "slhdsa-sha2-n128-h63-d7-a12-k14-w16"
    assert (variant.status, variant.standard_name, variant.capacity) == ("research", None, 2**64)
    assert parse("slhdsa-sha2-n128-h20-d2-a12-k14-w16").capacity == 2**21


@pytest.mark.parametrize(
    ("shape", "reason"),
    [
        ("n160-h22-d1-a24-k6-w4", "n must be"),
        ("n128-h22-d1-a24-k6-w8", "w must be"),
        ("n128-h22-d0-a24-k6-w4", "d must divide"),
        ("n128-h26-d1-a24-k6-w4", "1 to 25"),
        ("n128-h80-d8-a12-k14-w4", "at most 64"),
        ("n128-h22-d1-a24-k0-w4", "k must be"),
        ("n128-h22-d1-a24-k30-w4", "digest of 64 bytes"),
        ("n256-h60-d20-a9-k35-w2", "64 KiB"),
        ("n128-h10-d1-a8-k8-w4", "too small"),
        ("n128-h22", "the set must be"),
    ],
)
def test_impossible_shapes(shape, reason):
    with pytest.raises(UsageError, match=reason):
        parse(f"slhdsa-sha2-{shape}")


@pytest.mark.parametrize("name", [ONE_LAYER, THREE_BITS, "slhdsa-haraka-n192-h4-d2-a6-k60-w64"])
def test_signing_in_steps_gives_the_bytes_of_one_call(tmp_path, run, monkeypatch, name):
    key = TestKey(tmp_path, name)
    whole = signer.sign(key.private, MESSAGE, context=b"c", deterministic=True).signature
    public_key = (tmp_path / "fw.pub").read_bytes()
    assert model.verify(parse(name), public_key, MESSAGE, whole, b"c")

    monkeypatch.setattr(stateless, "_TALLEST_IN_ONE_CALL", 0)
    reports = []
    options = {"context": b"c", "deterministic": True, "progress": lambda *r: reports.append(r)}
    assert signer.sign(key.private, MESSAGE, **options).signature == whole
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1] > reports[0][0]
    (described,) = json.loads(run("info fw.key --format json")[1])
    assert (described["status"], described["capacity"]) == ("research", parse(name).capacity)


@pytest.mark.parametrize("name", DRAFTS)
def test_the_model_accepts_the_samples_that_are_measured(name):
    variant = parse(name)
    sample = samples.signed(variant, 0)
    assert model.verify(variant, sample.public_key, sample.message, sample.signature)


def test_a_signature_that_another_implementation_accepted():
    """nconsigny/SPHINCS- 227788d verified these bytes, which `hbsm4 sign` made."""
    folder = FIXTURES / "draft"
    found = signer.verify(
        folder / "128-24.pub", b"firmware", folder / "128-24.sig", params=DRAFTS[0]
    )
    assert found.status == "draft"


@pytest.mark.parametrize("name", [full(DRAFTS[0])])
def test_a_whole_draft_key(tmp_path, name):
    key = TestKey(tmp_path, name)
    signature = signer.sign(key.private, MESSAGE).signature
    assert model.verify(parse(name), (tmp_path / "fw.pub").read_bytes(), MESSAGE, signature)
