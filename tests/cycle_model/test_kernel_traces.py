"""No instruction or data address in the tuned code depends on a secret."""

import hashlib
import tempfile
from enum import IntEnum
from pathlib import Path

import pytest

from hbsm4.bench.profile import Functions
from hbsm4.build import Scheme, build
from hbsm4.model.intervals import read_intervals
from hbsm4.platforms.qemu import Emulator
from hbsm4.variants import select

# As in secret_work.c.
Work = IntEnum(
    "Work",
    "OPEN SECRET_START SECRET_STEP SECRET_CHAIN CHAIN FORS KEYGEN LEAK_INDEX LEAK_BRANCH",
    start=0,
)
CHAIN_WORK = [Work.OPEN, Work.SECRET_START, Work.SECRET_STEP, Work.SECRET_CHAIN, Work.CHAIN]
SECRET_BYTES = 192
SECRETS = [
    bytes(SECRET_BYTES),
    b"\xff" * SECRET_BYTES,
    *(hashlib.shake_256(bytes([seed])).digest(SECRET_BYTES) for seed in range(14)),
]

QUICK = [
    "lms-sha256-w16-h5",
    "xmss-robust-sha256-w16-h5",
    "lms-shake256-w16-h5",
    "xmss-robust-keccak800r12-w16-h5",
    "xmss-simple-gimli-w16-h5",
    "lms-ascon-w16-h5",
]
STANDARD = [
    "LMS_SHA256_M24_H5/LMOTS_SHA256_N24_W4",
    "LMS_SHAKE_M24_H5/LMOTS_SHAKE_N24_W4",
    "xmss-robust-sha256-n192-w16-h5",
    "xmss-robust-shake256-n192-w16-h5",
    "xmss-robust-sha512-n512-w16-h5",
    "xmss-robust-shake128-w16-h5",
]
EVERY_KERNEL = [variant.name for variant in select(["*-w16-h5", "lms-*-w256-h5", *STANDARD])]


def image_of(variant, impl="m4"):
    return build([Path("tests/cycle_model/secret_work.c")], Scheme(variant, impl))


def run(plugin, image, requests, report="trace"):
    """The value and the interval of each (work, secret)."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, report)
        with Emulator(plugin.qemu_arguments((report, path))).run(image) as link:
            values = [link.request(bytes([work]) + secret, 600) for work, secret in requests]
        return values, list(read_intervals(path))[1::2]


def leaking(plugin, image, works, secrets=SECRETS):
    """The kinds of work whose trace is not the same for all secrets."""
    requests = [(work, secret) for work in works for secret in secrets]
    values, intervals = run(plugin, image, requests)
    assert len(set(values[-len(secrets) :])) == len(secrets), "the secrets must have an effect"
    traces = {work: set() for work in works}
    for (work, _), interval in zip(requests, intervals, strict=True):
        traces[work].add(interval.trace)
    return [work for work in works if len(traces[work]) > 1]


@pytest.mark.parametrize(
    "variant",
    QUICK + [pytest.param(v, marks=pytest.mark.full) for v in EVERY_KERNEL if v not in QUICK],
)
def test_chains_leave_one_trace(plugin, variant):
    image = image_of(variant)
    assert leaking(plugin, image, CHAIN_WORK) == []

    _, (chain,) = run(plugin, image, [(Work.SECRET_CHAIN, SECRETS[0])], "profile")
    [(dearest, _)] = Functions(image.elf).cycles_in(chain).most_common(1)
    assert dearest.startswith("hbs_m4_"), "the trace must be that of a tuned kernel"


@pytest.mark.parametrize(
    "variant",
    QUICK[:1]
    + [
        pytest.param(v, marks=pytest.mark.full)
        for v in EVERY_KERNEL
        if v != QUICK[0] and "w16" in v
    ],
)
def test_key_generation_leaves_one_trace(plugin, variant):
    assert leaking(plugin, image_of(variant), [Work.KEYGEN], SECRETS[1:3]) == []


@pytest.mark.parametrize(
    "variant",
    [
        "slhdsa-sha2-128f",
        *(
            pytest.param(variant.name, marks=pytest.mark.full)
            for variant in select(["slhdsa-*f", "sphincsa-*-256s"])
            if variant.name != "slhdsa-sha2-128f"
        ),
    ],
)
def test_stateless_chains_and_fors_leaves_leave_one_trace(plugin, variant):
    assert leaking(plugin, image_of(variant), [*CHAIN_WORK, Work.FORS]) == []


@pytest.mark.parametrize(
    ("variant", "more"),
    [
        ("lms-sha256-w16-h5", [Work.KEYGEN]),
        ("xmss-robust-sha256-w16-h5", []),
        ("slhdsa-sha2-128f", [Work.FORS]),
        *(
            pytest.param(variant, more, marks=pytest.mark.full)
            for variant, more in [
                ("lms-sha256-n192-w16-h5", []),
                ("xmss-robust-sha256-n192-w16-h5", []),
                ("xmss-simple-sha256-w16-h5", []),
                ("xmss-robust-sha512-n512-w16-h5", []),
                ("slhdsa-sha2-256f", [Work.FORS]),
                ("slhdsa-shake-128f", [Work.FORS]),
                ("xmss-robust-keccak800r12-w16-h5", []),
                ("lms-gimli-w16-h5", []),
                ("xmss-simple-ascon-w16-h5", []),
            ]
        ),
    ],
)
def test_m4compact_leaves_one_trace(plugin, variant, more):
    image = image_of(variant, "m4compact")
    assert leaking(plugin, image, CHAIN_WORK) == []
    assert not more or leaking(plugin, image, more, SECRETS[1:3]) == []


def test_planted_leaks_are_found(plugin):
    planted = [Work.LEAK_INDEX, Work.LEAK_BRANCH]
    assert leaking(plugin, image_of(QUICK[0]), [Work.SECRET_START, *planted]) == planted
