"""HBS_HARDENED on the PC. tests/integration/test_glitches.py skips instructions on the core."""

import pytest

from tests.library import host

FLAGS = f"{host.PLAIN} -DHBS_HARDENED -DHBS_BACKEND_SHA256_BLOCKS=faulty_blocks"


@pytest.mark.parametrize(
    ("name", "has_sha256"),
    [
        pytest.param("lms-sha256-n128-w2-h1", True, marks=pytest.mark.full),
        ("hss-sha256-n128-w2-h2-d2", True),
        pytest.param("xmssmt-simple-sha256-n128-w2-h2-d2", True, marks=pytest.mark.full),
        ("lms-shake256-w4-h1", False),
    ],
)
def test_verdicts_and_that_no_faulty_signature_is_released(name, has_sha256):
    program = host.build("programs/hardened.c", FLAGS)
    faults_caught = int(host.run(program, host.set_argument(name)))
    assert (faults_caught > 50) == has_sha256


def test_a_stateless_signer_signs_no_second_root():
    program = host.build("programs/hardened_stateless.c", FLAGS)
    assert int(host.run(program, host.set_argument("slhdsa-sha2-128f"))) > 6
