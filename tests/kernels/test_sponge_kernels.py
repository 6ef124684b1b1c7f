"""The Gimli and Ascon kernels, and the back end that serves any sponge."""

import pytest

from tests.kernels.rig import check_back_end
from tests.marks import full

GIMLI = {"hbs_m4_gimli_permute", "hbs_m4_gimli_absorb", "hbs_m4_gimli_digest"}
ASCON = {"hbs_m4_ascon_permute", "hbs_m4_ascon_absorb", "hbs_m4_ascon_digest"}


@pytest.mark.parametrize(
    ("variant", "chain"),
    [
        ("lms-gimli-w256-h5", "lms"),
        ("xmss-robust-gimli-w16-h5", "robust"),
        ("xmss-simple-gimli-w16-h5", "simple"),
        full("lms-gimli-w16-h5", "lms"),
        full("hss-gimli-w2-h10-d2", "lms"),
        full("xmss-robust-gimli-w256-h5", "robust"),
        full("xmssmt-simplepre-gimli-w2-h10-d2", "simple"),
    ],
)
def test_fused_gimli_chains(variant, chain):
    check_back_end(variant, kernels=GIMLI | {f"hbs_m4_gimli_{chain}_chain_n32"})


@pytest.mark.parametrize(
    "variant",
    [
        "lms-ascon-w16-h5",
        "xmss-simple-ascon-w16-h5",
        full("xmss-robust-ascon-w16-h5"),
        full("xmss-robust-ascon-n192-w256-h5"),
    ],
)
def test_ascon(variant):
    check_back_end(variant, kernels=ASCON)


@pytest.mark.parametrize(
    "variant",
    [
        "xmss-robust-gimli-n192-w16-h5",
        full("xmss-robust-gimli-n128-w4-h5"),
        full("xmss-simple-gimli-n192-w16-h5"),
        full("xmss-simple-gimli-n128-w256-h5"),
        full("lms-gimli-n192-w16-h5"),
        full("lms-gimli-n128-w16-h5"),
    ],
)
def test_saved_states_on_block_kernels(variant):
    check_back_end(variant, kernels=GIMLI)


@pytest.mark.parametrize(
    "variant",
    [
        "xmss-robust-keccak800r12-n192-w16-h5",
        full("xmss-simplepre-keccak800r12-n128-w16-h5"),
        full("lms-keccak800r12-n192-w16-h5"),
    ],
)
def test_saved_states_on_the_streaming_hash(variant):
    """The Keccak family has no fused chains for these, and no block kernels for this back end."""
    check_back_end(variant)
