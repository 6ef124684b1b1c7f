"""m4small: right for every hash, and within its budgets of flash and RAM."""

from pathlib import Path

import pytest

from hbsm4 import platforms, variants
from hbsm4.bench import samples
from hbsm4.bench.subject import Rig, Subject
from hbsm4.hardware import DEFAULT_PLATFORM
from hbsm4.platforms.qemu import Emulator
from hbsm4.platforms.remote import Function
from tests.kernels.rig import check_back_end

CASES = Path(__file__).with_name("small_cases.c")
MEMORY = {"hbs_small_copy", "hbs_small_zero"}
SHA256 = MEMORY | {"hbs_sha256_init", "hbs_sha256_update", "hbs_sha256_final"}
SHAKE = MEMORY | {"hbs_small_permute_1600"}
FULL = pytest.mark.full


def stack_to_verify(rig, subject, sample):
    """Fails unless the signature is accepted."""
    with rig.start(subject, rig.image(subject), Emulator(), mask_interrupts=True) as remote:
        signature = remote.place("sig", sample.signature)
        message = remote.place("m", sample.message)
        key = remote.place("pk", sample.public_key)
        arguments = (signature, signature.size, message, message.size, key)
        return remote.succeed(Function.VERIFY, *arguments).stack


@pytest.mark.parametrize(
    ("variant", "kernels"),
    [
        ("lms-sha256-w16-h10", SHA256),
        ("XMSS-SHA2_10_256", SHA256),
        ("lms-shake256-w16-h5", SHAKE),
        pytest.param("lms-gimli-w16-h5", MEMORY, marks=FULL),
        pytest.param("XMSS-SHA2_10_192", SHA256, marks=FULL),
        pytest.param("xmssmt-simplepre-sha256-w16-h10-d2", SHA256, marks=FULL),
        pytest.param("XMSS-SHA2_10_512", MEMORY, marks=FULL),
        pytest.param("xmss-robust-shake128-w16-h5", SHAKE, marks=FULL),
    ],
)
def test_against_the_portable_twin(variant, kernels):
    check_back_end(variant, "m4small", kernels=kernels, extra=[CASES], wipes=kernels != MEMORY)


@pytest.mark.parametrize(
    ("name", "most_flash", "most_ram"),
    [
        ("lms-sha256-w16-h10", 2048, 600),
        ("lms-sha256-w256-h10", 2048, 600),
        ("XMSS-SHA2_10_256", 3072, 1100),
    ],
)
def test_what_verifying_adds_to_an_image(name, most_flash, most_ram):
    variant = variants.parse(name)
    subject, sample = Subject.of(variant, "m4small"), samples.signed(variant, 0)
    rig = Rig(platforms.create(DEFAULT_PLATFORM))
    stack = stack_to_verify(rig, subject, sample)
    footprint = rig.footprint(subject, "crypto_sign_verify")

    assert 0 < footprint.text + footprint.data <= most_flash
    assert 0 < stack + footprint.data + footprint.bss <= most_ram


def test_slh_dsa_s_digest_which_is_no_whole_number_of_words():
    variant = variants.parse("slhdsa-sha2-128s")
    subject, sample = Subject.of(variant, "m4small"), samples.signed(variant, 0)
    rig = Rig(platforms.create(DEFAULT_PLATFORM))
    assert stack_to_verify(rig, subject, sample) > 0
