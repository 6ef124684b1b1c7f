"""The price of short sequences on the other cores, each worked out from docs/cycle-model.md."""

import pytest

from hbsm4.bench.patterns import build_patterns, pattern_cycles
from hbsm4.platforms.qemu import Emulator
from hbsm4.records import Setting

OTHER = "eor.w r7, r7, r6"
M33 = {
    f"eor.w r2, r1, r6, ror #3; {OTHER}; add.w r3, r2, r2": 3,
    "eor.w r2, r1, r6, ror #3; add.w r3, r2, r2": 3,
    "ror.w r2, r1, #3; add.w r3, r2, r2": 2,
    "add.w r2, r1, #0x1000; add.w r3, r2, r2": 3,
    "umaal r2, r3, r1, r6; umaal r2, r3, r1, r6": 2,
    "umaal r2, r3, r1, r6; add.w r7, r3, r1": 3,
    "ldr.w r2, [r0]; add.w r3, r2, r2": 3,
    "ldr.w r2, [r0]; str.w r2, [r0]": 2,
    "ldr.w r2, [r0]; ldr.w r3, [r2]": 3,
    "ldrd r2, r3, [r0]; strd r2, r3, [r0]": 4,
    f"b.w 1f; {OTHER}; 1: {OTHER}": 3,
    f"mov r2, r1; b.n 1f; {OTHER}; 1: {OTHER}": 3,
    f"cmp r1, #0; beq.n 1f; {OTHER}; 1: {OTHER}": 4,
    "cmp r1, #0; it eq; moveq r2, r3; nop": 3,
}
M0PLUS = {
    "ldr r2, [r0]; str r2, [r0]": 4,
    "push {r2, r3, r4}; pop {r2, r3, r4}": 8,
    "cmp r1, #0; bne.n 1f; nop; 1: nop": 4,
    "cmp r1, #0; beq.n 1f; nop; 1: nop": 4,
    "bl 1f; b.n 2f; 1: push {r2, lr}; pop {r2, pc}; nop; 2: nop; nop": 3 + 3 + 4 + 2 + 2,
}


@pytest.mark.parametrize(("core", "cases"), [("cortex-m33", M33), ("cortex-m0plus", M0PLUS)])
def test_prices(plugin, core, cases):
    arguments = plugin.qemu_arguments(setting=Setting(core=core))
    with Emulator(arguments).run(build_patterns(list(cases))) as link:
        measured = {sequence: pattern_cycles(link, index) for index, sequence in enumerate(cases)}
    assert measured == cases
