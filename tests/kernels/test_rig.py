"""The rig must notice each fault that it looks for."""

import pytest

from hbsm4.platforms.link import FirmwareError
from tests.kernels.rig import check_back_end

VARIANT = "xmss-simple-gimli-w16-h5"
CALLER = """
#include "twin.h"
void planted(void);
void extra_cases(void) { if (random_below(1) == %d) planted(); }
"""
KERNEL = """
    .syntax unified
    .thumb
    .global planted
    .thumb_func
planted:
    %s
    bx lr
"""
CHAIN = """
#include "hbs/ops/ops.h"
void mine(hbs_ots *ots, uint8_t *value, unsigned chain, unsigned from, unsigned to)
{
    hbs_portable_chain(ots, value, chain, from, to);
    %s
}
"""


def plant(folder, instruction, called=True):
    (folder / "caller.c").write_text(CALLER % (not called))
    (folder / "planted.S").write_text(KERNEL % instruction)
    return [folder / "caller.c", folder / "planted.S"]


@pytest.mark.parametrize(
    ("instruction", "register"),
    [("add r11, #1", "r11"), ("vneg.f32 s31, s31", "s31"), ("sub sp, #8", "sp")],
)
def test_a_changed_register_is_named(tmp_path, instruction, register):
    with pytest.raises(FirmwareError, match=f"planted changes {register}"):
        check_back_end(VARIANT, extra=plant(tmp_path, instruction))


@pytest.mark.full
def test_a_kernel_that_no_case_reaches_is_named(tmp_path):
    with pytest.raises(AssertionError, match=r"never called.*planted"):
        check_back_end(VARIANT, extra=plant(tmp_path, "nop", called=False))


def check_with_chain(folder, body):
    """Puts a chain of the test's making into the seam of an otherwise portable build."""
    source = folder / "chain.c"
    source.write_text(CHAIN % body)
    check_back_end("lms-gimli-w16-h5", "ref", extra=[source], cflags=["-DHBS_BACKEND_CHAIN=mine"])


@pytest.mark.full
def test_a_chain_that_overruns_its_value_is_found(tmp_path):
    with pytest.raises(FirmwareError, match="differs from its twin"):
        check_with_chain(tmp_path, "if (from == 7 && to == 15) value[HBS_N] ^= 1;")


@pytest.mark.full
def test_a_secret_left_in_an_fpu_register_is_found(tmp_path):
    leak = 'if (ots->tree->secret_seed) __asm__("vmov s9, %0" :: "r"(*ots->tree->secret_seed));'
    with pytest.raises(AssertionError, match="secrets are left at s9"):
        check_with_chain(tmp_path, leak)
