"""The SHA-2 kernels against their portable twins."""

import pytest

from tests.kernels.rig import check_back_end

FULL = pytest.mark.full


def symbols(*names):
    return {f"hbs_m4_sha256_{name}" for name in ("blocks", *names)}


@pytest.mark.parametrize(
    ("variant", "kernels"),
    [
        ("lms-sha256-w16-h5", ["lms_n32"]),
        ("lms-sha256-n192-w256-h5", ["lms_n24"]),
        (
            "xmss-robust-sha256-w16-h5",
            ["robust_n32", "node_keys_n32", "node_padding", "secret_n32"],
        ),
        ("XMSSMT-SHA2_60/12_192", ["robust_n24", "node_keys_n24", "secret_n24"]),
        ("xmss-simple-sha256-w16-h5", ["simple_n32", "secret_n32"]),
        ("slhdsa-sha2-128s", ["slh_n16"]),
        pytest.param("slhdsa-sha2-256s", ["slh_n32"], marks=FULL),
        pytest.param("sphincsa-sha2-192s", ["slh_n24"], marks=FULL),
        pytest.param("hss-sha256-w2-h10-d2", ["lms_n32"], marks=FULL),
        pytest.param("xmss-robust-sha256-w256-h5", ["robust_n32"], marks=FULL),
        pytest.param("xmssmt-simplepre-sha256-w4-h10-d2", ["simple_n32"], marks=FULL),
    ],
)
def test_fused_chains(variant, kernels):
    check_back_end(variant, kernels=symbols(*kernels))


def test_sha512():
    check_back_end("XMSS-SHA2_10_512", kernels={"hbs_m4_sha512_blocks"})


@FULL
@pytest.mark.parametrize("variant", ["lms-sha256-n128-w16-h5", "xmss-simple-sha256-n192-w16-h5"])
def test_portable_chains_over_the_block_kernel(variant):
    check_back_end(variant, kernels=symbols())


@FULL
@pytest.mark.parametrize("opt", ["size", "debug"])
@pytest.mark.parametrize("variant", ["lms-sha256-w16-h5", "xmss-robust-sha256-w16-h5"])
def test_other_optimisation_levels(variant, opt):
    check_back_end(variant, kernels=symbols(), variables={"OPT": opt})
