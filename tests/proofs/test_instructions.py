"""The prover's meaning of each instruction that its proofs run, against Unicorn's."""

import random
import re
import struct
from multiprocessing import get_context

import pytest
import unicorn
from unicorn import arm_const

from tests.marks import full
from tools.prove import kernels
from tools.prove.__main__ import LMS, SHAKE
from tools.prove.memory import STACK, Memory
from tools.prove.thumb import _NAMES, Core, decode
from tools.prove.words import ProofError, constant

REGISTERS = [getattr(arm_const, f"UC_ARM_REG_R{i}") for i in range(15)]
DATA = range(STACK.start, STACK.start + 0x800)
TRIES = 12


def instructions_of(claim):
    """An address for each distinct encoding, outside IT blocks: an IT runs with what it guards."""
    seen = {}

    def note(core):
        code = core.memory.code(core.next)
        if not core.guards:
            seen.setdefault(code[: decode(code, core.next)[2]], core.next)

    kernels.prove(claim, 1, watch=note)
    return list(seen.values())


def random_state(draw, operands):
    def value():
        return draw.choice([draw.getrandbits(32), 1 << draw.randrange(32), draw.randrange(40), 1])

    registers = [value() for _ in REGISTERS]
    bases = re.findall(r"\[(\w+)|^(\w+)!?, \{", ", ".join(operands))
    for name in ["sp", *(a or b for a, b in bases if (a or b) != "pc")]:
        registers[_NAMES[name]] = DATA.start + 0x200 + 4 * draw.randrange(16)
    return registers, draw.getrandbits(4)


def by_the_prover(image, address, registers, flags, data):
    core = Core(Memory(image, is_strict=False))
    core.memory.place(DATA.start, list(map(constant, struct.unpack("<512I", data))), writable=True)
    core.memory.move_stack = lambda _: None
    core.registers[:15], core.next = map(constant, registers), address
    core.flags = {name: lambda i=i: flags >> 3 - i & 1 for i, name in enumerate("nzcv")}
    core.step()
    while core.guards:
        core.step()
    return core


@pytest.mark.parametrize(
    "claim",
    [
        full(kernels.Claim("step", LMS, "m4compact")),
        *(full(kernels.Claim("step", name, "m4")) for name in (LMS, SHAKE, "slhdsa-sha2-192s")),
        full(kernels.Claim("step", LMS, "m4compact", "cortex-m0plus")),
        full(kernels.Claim("block", LMS, "m4small")),
        full(kernels.Claim("step", SHAKE, "m4compact")),
        *(full(kernels.Claim("permutation", SHAKE, impl)) for impl in ("m4compact", "m4small")),
    ],
    ids=str,
)
def test_against_unicorn(claim):
    image, draw = claim.image().binary.read_bytes(), random.Random(0)
    other = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
    other.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M4)
    other.mem_map(0, 1 << 20)
    other.mem_map(DATA.start, 0x1000)
    other.mem_write(0, image)
    used, compared = set(), set()
    with get_context("spawn").Pool(1) as pool:  # after other names, a proof takes gigabytes
        addresses = pool.apply(instructions_of, [claim])
    for address in addresses:
        name, operands, _ = decode(image[address : address + 4], address)
        used.add(name)
        for _ in range(1 if name in compared else TRIES):
            (registers, flags), data = random_state(draw, operands), draw.randbytes(len(DATA))
            if name == "pop":  # so that the address it returns to exists
                data = struct.pack("<512I", *(draw.randrange(0x41, 0x100, 2) for _ in range(512)))
            if name in ("bx", "blx"):
                registers[_NAMES[operands[0]]] = 0x101
            try:
                ours = by_the_prover(image, address, registers, flags, data)
            except ProofError:  # an address out of range, or a factor that it does not take
                continue
            if ours.next >= len(image):  # Unicorn would fault on fetching there
                continue
            other.mem_write(DATA.start, data)
            other.reg_write_batch(list(zip(REGISTERS, registers, strict=True)))
            other.reg_write(arm_const.UC_ARM_REG_XPSR, flags << 28 | 1 << 24)
            other.emu_start(address | 1, ours.next, count=1)
            where = f"{name} {operands} on {registers}"
            theirs = [other.reg_read(each) for each in (*REGISTERS, arm_const.UC_ARM_REG_PC)]
            mine = [*(each.value for each in ours.registers[:15]), ours.next]
            status = other.reg_read(arm_const.UC_ARM_REG_XPSR)
            theirs += [status >> 31 - i & 1 for i in range(4)]
            mine += [ours.flags[each]() for each in "nzcv"]
            # What the prover takes to be unknown, it never relies on.
            assert [b if a is None else a for a, b in zip(mine, theirs, strict=True)] == theirs, (
                where
            )
            if re.match("v?st|push", name):
                words = [ours.memory.load(at, 4).value for at in DATA[::4]]
                assert name[0] == "v" or struct.pack("<512I", *words) == other.mem_read(
                    DATA.start, len(DATA)
                ), where
            compared.add(name)
    assert used - compared == set()
    assert len(compared) > 15
