"""The quick proofs, and that each kind of proof can fail. `make prove` runs all."""

import hashlib

import pytest

from tests.checkouts import Checkout
from tests.marks import full
from tools.prove import standards

BLOCK = "block of * (m4compact, cortex-m4)"
VERIFIER = "verifier of lms-*, by one call"
CORE, BLOCKS = "hbs/backend/compact/core.S", "hbs/backend/compact/blocks.S"
LMS = "hbs/scheme/lms_verify.c"
# Flips a bit of the word 0xABABABAB alone, and has no branch.
FOR_ONE_VALUE = (
    "eor r12, r4, #0xABABABAB; sub lr, r12, #1; bic lr, lr, r12; eor r4, r4, lr, lsr #31"
)
WRONG = "is not shown to be the standard's"
PLANTED = {
    "a rotation": (BLOCK, CORE, "back2, ror #19", "back2, ror #20", WRONG),
    "one value": (BLOCK, BLOCKS, "rev.n   r4, r4", f"rev.n r4, r4; {FOR_ONE_VALUE}", WRONG),
    "an unknown instruction": (BLOCK, BLOCKS, "rev.n   r4, r4", "rbit r4, r4", "does not know"),
    "a stray store": (
        BLOCK,
        BLOCKS,
        "subs.n  r0, #16",
        "str r0, [r0, #2048]",
        "neither an argument",
    ),
    "a lost register": (BLOCK, BLOCKS, "pop.w   {r4-r11, pc}", "pop {r4-r10, ip, pc}", "keep r11"),
    "a length check": (
        VERIFIER,
        LMS,
        "if (input->signature_bytes != ",
        "if (0 == ",
        "out of bounds",
    ),
    "a leaf index": (VERIFIER, LMS, ">> level->height != 0", "> 1U << level->height", "refused"),
}


def test_the_specifications_are_the_standards():
    message = bytes(range(70))
    symbolic = [byte for each in message for byte in standards.number(each, 1)]
    for ours, theirs in (
        (standards.sha256, hashlib.sha256(message).digest()),
        (standards.shake256, hashlib.shake_256(message).digest(32)),
    ):
        assert bytes(standards.word_of([each]).value for each in ours(symbolic)[:32]) == theirs


def test_the_quick_proofs(tmp_path):
    chains = "step of lms-sha256-w16-h10 (m4compact, *"
    done = Checkout(tmp_path).python("-m", "tools.prove", chains, VERIFIER)
    assert done.stdout.endswith("4 proved, 0 failed\n"), done.stdout + done.stderr


@pytest.mark.parametrize(
    "fault", [each if each in ("one value", "a length check") else full(each) for each in PLANTED]
)
def test_a_planted_fault_is_caught(tmp_path, fault):
    claim, file, old, new, said = PLANTED[fault]
    checkout = Checkout(tmp_path)
    checkout.replace(file, old, new)
    done = checkout.python("-m", "tools.prove", claim)
    assert (done.returncode, said in done.stdout) == (1, True), done.stdout + done.stderr
