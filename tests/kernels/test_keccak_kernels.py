"""Each Keccak kernel against its portable twin, on the emulated core."""

import pytest

from tests.kernels.rig import check_back_end
from tests.marks import full

PERMUTE_1600 = ["hbs_m4_keccak1600_permute"]
SHAKE256 = [*PERMUTE_1600, "hbs_m4_keccak1600_absorb_r136"]
PERMUTE_800 = ["hbs_m4_keccak800_permute"]
KECCAK800 = [*PERMUTE_800, "hbs_m4_keccak800_absorb_r68"]


@pytest.mark.parametrize(
    ("variant", "chain", "others"),
    [
        ("lms-shake256-w256-h5", "1600_lms_chain_r136_n32", SHAKE256),
        full("lms-shake256-n192-w16-h5", "1600_lms_chain_r136_n24", SHAKE256),
        ("xmss-robust-shake256-w16-h5", "1600_robust_chain_r136_n32", SHAKE256),
        full("xmss-robust-shake256-n192-w16-h5", "1600_robust_chain_r136_n24", SHAKE256),
        full("xmss-robust-shake128-w16-h5", "1600_robust_chain_r168_n32", PERMUTE_1600),
        ("xmss-simple-shake256-w16-h5", "1600_simple_chain_r136_n32", SHAKE256),
        full("xmss-simple-shake256-n192-w256-h5", "1600_simple_chain_r136_n24", SHAKE256),
        ("lms-keccak800r12-w256-h5", "800_lms_chain_r68_n32", KECCAK800),
        ("xmss-robust-keccak800r22-w16-h5", "800_robust_chain_r68_n32", KECCAK800),
        full("xmss-simple-keccak800r22-w16-h5", "800_simple_chain_r68_n32", KECCAK800),
        ("xmss-simplepre-keccak800r12-w16-h5", "800_simple_chain_r64_n32", PERMUTE_800),
        full("lms-keccak800r22-w16-h5", "800_lms_chain_r68_n32", KECCAK800),
        full("xmss-robust-keccak800r12-w256-h5", "800_robust_chain_r68_n32", KECCAK800),
        full("xmss-simple-keccak800r12-w256-h5", "800_simple_chain_r68_n32", KECCAK800),
        full("xmss-simplepre-keccak800r22-w256-h5", "800_simple_chain_r64_n32", PERMUTE_800),
        full("xmss-robust-shake256-w256-h5", "1600_robust_chain_r136_n32", SHAKE256),
    ],
)
def test_fused_chain(variant, chain, others):
    check_back_end(variant, kernels=[f"hbs_m4_keccak{chain}", *others])


@pytest.mark.parametrize(
    ("variant", "n"),
    [("slhdsa-shake-128f", 16), ("sphincsa-shake-192s", 24), ("slhdsa-shake-256s", 32)],
)
def test_stateless_kernels(variant, n):
    kernels = [f"hbs_m4_keccak1600_slh_{kind}_r136_n{n}" for kind in ("chain", "node")]
    check_back_end(variant, kernels=[*kernels, *SHAKE256])


@pytest.mark.parametrize(
    ("variant", "kernels"),
    [
        full("xmss-robust-shake256-n512-w4-h5", PERMUTE_1600),
        full("lms-keccak800r12-n192-w4-h5", PERMUTE_800),
    ],
)
def test_a_set_without_a_fused_chain_uses_the_permutation(variant, kernels):
    check_back_end(variant, kernels=kernels, wipes=False)


@pytest.mark.parametrize("hash_name", ["shake256", "keccak800r12", full("keccak800r22")])
def test_xkcp(hash_name):
    # XKCP leaves lanes on the stack.
    check_back_end(f"lms-{hash_name}-w2-h5", "xkcp", wipes=False)
