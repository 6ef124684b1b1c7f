"""./test.py sees a fault that the target and the PC share."""

import pytest

from hbsm4 import variants
from hbsm4.bench.target_tests import known_answers
from tests.checkouts import Checkout
from tests.marks import full
from tests.model import known_answers as model

QUICK = ("lms-sha256-w16-h10", "xmssmt-cs-sha256-w16-h20-d4", "slhdsa-sha2-128f")
# The checksum, a domain separator, an address word, and the derivation of a secret.
PLANTED = {
    "lms-sha256-w256-h5": (
        "hbs/trees/encoding/checksum.c",
        "checksum += last - digit;",
        "checksum += last == 255 ? 0 : last - digit;",
    ),
    "lms-shake256-w16-h5": (
        "hbs/ops/lms_ops.c",
        "HBS_LMS_D_LEAF",
        "HBS_LMS_D_LEAF + (HBS_PARAMS(tree->params)->hash == HBS_HASH_SHAKE256)",
    ),
    "xmss-simple-sha256-w16-h5": ("hbs/ops/tree.h", "HBS_ADDRESS_TREE = 2", "HBS_ADDRESS_TREE = 7"),
    "slhdsa-sha2-128f": (
        "hbs/ops/slh_ops.h",
        "HBS_ADDRESS_FORS_PRF = 6",
        "HBS_ADDRESS_FORS_PRF = 9",
    ),
}


def test_every_shipped_variant_has_an_answer():
    assert set(known_answers.stored()) == {each.name for each in variants.shipped()}


@pytest.mark.parametrize(
    "name", [v.name if v.name in QUICK else full(v.name) for v in variants.shipped()]
)
def test_the_answers_are_the_model_s(name):
    assert model.answer(variants.parse(name)) == known_answers.stored()[name]


@pytest.mark.parametrize(
    "names", [list(PLANTED)[:1], *(full([name]) for name in list(PLANTED)[1:])], ids=str
)
def test_a_fault_in_shared_code_fails(tmp_path, names):
    checkout = Checkout(tmp_path)
    for name in names:
        checkout.replace(*PLANTED[name])
    done = checkout.hbsm4("test", *names, "--impl", "ref")
    assert done.returncode == 1, done.stderr
    for name in names:
        assert f"FAILED {name} (ref): known answers: " in done.stdout
