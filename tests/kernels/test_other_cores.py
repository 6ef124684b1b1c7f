"""The kernels of the other cores, in the rig of the M4's, and the commands that take --core."""

import json

import pytest

from hbsm4 import build, hardware
from tests.cycle_model.test_kernel_traces import CHAIN_WORK, leaking
from tests.kernels.rig import check_back_end
from tests.marks import full

M0 = {"ARCH_FLAGS": "-mcpu=cortex-m0plus -mthumb -mfloat-abi=soft"}
M0 |= {"RUNTIME_ARCH": hardware.CORES["cortex-m0plus"].runtime_flags}
M3 = {"ARCH_FLAGS": "-mcpu=cortex-m3 -mthumb -mfloat-abi=soft"}
THUMB1 = {f"hbs_thumb1_{name}" for name in ("load", "expand", "rounds")}
LMS, XMSS = "lms-sha256-w16-h5", "xmss-robust-sha256-w16-h5"
SETS = [LMS, XMSS, "lms-sha256-n192-w256-h5", "xmss-robust-sha256-n192-w16-h5"]
SETS += ["xmss-simple-sha256-w16-h5", "slhdsa-sha2-128s", "slhdsa-sha2-256s"]


@pytest.mark.parametrize(
    ("name", "impl"),
    [
        *((name, "m4compact") if name in (LMS, XMSS) else full(name, "m4compact") for name in SETS),
        *(full(name, "m4small") for name in (LMS, XMSS)),
    ],
)
def test_armv6m_against_the_portable_twin(name, impl):
    check_back_end(name, impl, kernels=THUMB1, variables=M0)


@pytest.mark.full
@pytest.mark.parametrize("name", SETS)
def test_the_m3_against_the_portable_twin(name):
    check_back_end(name, "m4compact", variables=M3)


@pytest.mark.full
@pytest.mark.parametrize("impl", ["m4compact", "m4small"])
@pytest.mark.parametrize("name", [LMS, XMSS])
def test_armv6m_leaves_one_trace(plugin, name, impl):
    program, options = ["tests/cycle_model/secret_work.c"], build.BuildOptions(variables=M0)
    assert (
        leaking(plugin, build.build(program, build.Scheme(name, impl), options), CHAIN_WORK) == []
    )


def test_records_name_their_core_and_never_mix(hbsm4, plugin, tmp_path):
    options = [
        "--verify-only",
        "--nohashing",
        "--nosize",
        "--results",
        tmp_path,
        "--format",
        "json",
    ]
    (record,) = json.loads(hbsm4("bench", LMS, "--core", "cortex-m0plus", *options).stdout)
    assert (record["impl"], record["conditions"]["core"]) == ("m4compact", "cortex-m0plus")
    assert hbsm4("compare", "results", tmp_path, "--core", "cortex-m4").returncode == 2
    refused = [["--impl", "m4"], ["--wait-states", "2"], ["-p", "stm32f4discovery"], ["-p", "host"]]
    for more in refused:
        done = hbsm4("bench", LMS, "--core", "cortex-m0plus", *more, *options)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
