"""m4compact's kernels against their portable twins."""

import pytest

from tests.kernels.rig import check_back_end
from tests.marks import full
from tests.small.test_m4small import CASES

FULL = pytest.mark.full
WALK = ["blocks", "walk"]
SINGLE = ["blocks", "compress", "resume"]


def symbols(*names):
    return {f"hbs_compact_{name}" for name in ("copy", "zero", *names)}


@pytest.mark.parametrize(
    ("variant", "kernels"),
    [
        ("lms-sha256-w16-h5", WALK),
        ("lms-sha256-n192-w256-h5", WALK),
        ("xmss-robust-sha256-w16-h5", SINGLE),
        ("XMSSMT-SHA2_60/12_192", [*SINGLE, "repeat"]),
        ("slhdsa-sha2-128s", [*WALK, "compress"]),
        ("slhdsa-sha2-256s", [*WALK, "sha512_blocks"]),
        pytest.param("sphincsa-sha2-192s", [*WALK, "sha512_blocks"], marks=FULL),
        pytest.param("lms-sha256-n128-w16-h5", WALK, marks=FULL),
        pytest.param("hss-sha256-w2-h10-d2", WALK, marks=FULL),
        pytest.param("xmss-robust-sha256-w256-h5", SINGLE, marks=FULL),
        pytest.param("xmss-simple-sha256-w16-h5", SINGLE, marks=FULL),
        pytest.param("xmssmt-simplepre-sha256-w4-h10-d2", SINGLE, marks=FULL),
        pytest.param("xmss-simple-sha256-n192-w16-h5", ["blocks"], marks=FULL),
        pytest.param("XMSS-SHA2_10_512", ["sha512_blocks"], marks=FULL),
    ],
)
def test_against_the_portable_twin(variant, kernels):
    check_back_end(variant, "m4compact", kernels=symbols(*kernels), extra=[CASES])


@FULL
@pytest.mark.parametrize("opt", ["speed", "debug"])
@pytest.mark.parametrize(
    "variant", ["lms-sha256-w16-h5", "xmss-robust-sha256-w16-h5", "xmss-robust-sha256-n192-w16-h5"]
)
def test_other_optimisation_levels(variant, opt):
    check_back_end(variant, "m4compact", kernels=symbols("blocks"), variables={"OPT": opt})


def looped(family, *kernels):
    return {f"hbs_looped_{family}_{name}" for name in ("permute", *kernels)}


@pytest.mark.parametrize(
    ("variant", "kernels"),
    [
        ("lms-shake256-w256-h5", looped("keccak1600", "lms_chain_r136_n32")),
        ("xmss-robust-keccak800r12-w16-h5", looped("keccak800", "robust_chain_r68_n32")),
        ("xmss-robust-gimli-w16-h5", looped("gimli", "absorb", "digest", "robust_chain_n32")),
        ("lms-ascon-w16-h5", looped("ascon", "absorb", "digest")),
        full("lms-shake256-n192-w16-h5", looped("keccak1600", "lms_chain_r136_n24")),
        full("xmss-robust-shake256-w16-h5", looped("keccak1600", "robust_chain_r136_n32")),
        full("xmss-robust-shake256-n192-w16-h5", looped("keccak1600", "robust_chain_r136_n24")),
        full("xmss-robust-shake128-w16-h5", looped("keccak1600", "robust_chain_r168_n32")),
        full("xmss-simple-shake256-w16-h5", looped("keccak1600", "simple_chain_r136_n32")),
        full("xmss-simple-shake256-n192-w256-h5", looped("keccak1600", "simple_chain_r136_n24")),
        full("slhdsa-shake-128f", looped("keccak1600", "slh_chain_r136_n16", "slh_node_r136_n16")),
        full("slhdsa-shake-192s", looped("keccak1600", "slh_chain_r136_n24", "slh_node_r136_n24")),
        full("slhdsa-shake-256s", looped("keccak1600", "slh_chain_r136_n32", "slh_node_r136_n32")),
        full("lms-keccak800r22-w256-h5", looped("keccak800", "lms_chain_r68_n32")),
        full("xmss-simple-keccak800r22-w16-h5", looped("keccak800", "simple_chain_r68_n32")),
        full("xmss-simplepre-keccak800r12-w16-h5", looped("keccak800", "simple_chain_r64_n32")),
        full("lms-keccak800r12-n192-w16-h5", looped("keccak800")),
        full("lms-gimli-w256-h5", looped("gimli", "lms_chain_n32")),
        full("xmss-simple-gimli-w16-h5", looped("gimli", "simple_chain_n32")),
        full("xmss-robust-gimli-n192-w16-h5", looped("gimli", "digest")),
        full("xmss-robust-ascon-w16-h5", looped("ascon", "digest")),
        full("xmss-simple-ascon-w16-h5", looped("ascon", "digest")),
    ],
)
def test_looped_sponges(variant, kernels):
    check_back_end(variant, "m4compact", kernels=kernels, extra=[CASES])
