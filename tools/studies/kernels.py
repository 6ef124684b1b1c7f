"""What a chain step and a block of a message cost in `m4`, and which instructions they are."""

import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import NonNegativeInt, PositiveInt

from hbsm4 import model
from hbsm4.build import Scheme, build
from hbsm4.model.intervals import read_intervals
from hbsm4.platforms.base import Platform
from hbsm4.platforms.qemu import run_program
from hbsm4.records import Envelope
from hbsm4.variants import parse

from . import emulated, executed
from .executed import Instruction

BLOCK_BYTES = {
    "sha256": 64,
    "sha512": 128,
    "shake256": 136,
    "keccak800r22": 68,
    "keccak800r12": 68,
    "gimli": 16,
    "ascon": 8,
}
VARIANTS = (
    *(
        f"{scheme}-{hash_name}-w16-h5"
        for hash_name in BLOCK_BYTES
        for scheme in ("lms", "xmss-simple", "xmss-robust")
        if hash_name != "sha512"
    ),
    "lms-sha256-n192-w16-h5",
    "xmss-robust-sha256-n192-w16-h5",
    "xmss-robust-sha512-n512-w16-h5",
    *(f"slhdsa-sha2-{bits}f" for bits in (128, 192, 256)),
    "slhdsa-shake-128f",
)
FEW, MANY = 5, 15
_KINDS = {
    "arithmetic": re.compile("adc|add|and|bic|eor|orn|orr|umaal"),
    "shifts": re.compile("lsl|lsr|ror"),
    "accesses": re.compile("ldm|ldr|pop|push|stm|str"),
}
# The intervals of kernels.c's two passes.
_INTERVALS: dict[Literal["step", "block"], tuple[int, int]] = {"step": (1, 4), "block": (2, 5)}


class KernelCost(Envelope):
    """Totals over `repetitions` steps or blocks: the long run less the short one."""

    work: Literal["step", "block"]
    repetitions: PositiveInt
    cycles: PositiveInt
    arithmetic: PositiveInt  # instructions, like the next two
    shifts: NonNegativeInt
    accesses: PositiveInt
    fetched_bytes: PositiveInt  # of all instructions, each time that they run
    code_bytes: PositiveInt  # not a total: the size of the kernels that the long run enters


def _tally(instructions: Sequence[Instruction]) -> Counter[str]:
    tally = Counter(fetched_bytes=sum(each.size for each in instructions))
    for mnemonic, count in Counter(each.mnemonic for each in instructions).items():
        tally.update({kind: count for kind, names in _KINDS.items() if names.match(mnemonic)})
    return tally


def _kernel_bytes(code: dict[int, Instruction], instructions: Sequence[Instruction]) -> int:
    entered = {each.function for each in instructions if each.function.startswith("hbs_m4_")}
    return sum(each.size for each in code.values() if each.function in entered)


def measure_variant(_platform: Platform, name: str) -> list[KernelCost]:
    scheme = Scheme(name, "m4")
    macros = {"FEW": FEW, "MANY": MANY, "BLOCK_BYTES": BLOCK_BYTES[parse(name).hash]}
    cflags = [f"-DSTUDY_{macro}={value}" for macro, value in macros.items()]
    image = build([Path("tools/studies/kernels.c")], scheme, cflags=cflags)
    code = executed.disassemble(image.elf)
    with tempfile.TemporaryDirectory() as folder:
        report, log = Path(folder, "profile"), Path(folder, "log")
        run_program(image, arguments=model.load().qemu_arguments(("profile", report)))
        run_program(image, arguments=executed.qemu_arguments(log))
        cycles = [interval.cycles for interval in read_intervals(report)]
        instructions = executed.intervals(code, log)

    lines = []
    for work, (short, long) in _INTERVALS.items():
        more = _tally(instructions[long]) - _tally(instructions[short])
        lines.append(
            KernelCost(
                **emulated.stamp(scheme, image, 1),
                work=work,
                repetitions=MANY - FEW,
                cycles=cycles[long] - cycles[short],
                arithmetic=more["arithmetic"],
                shifts=more["shifts"],
                accesses=more["accesses"],
                fetched_bytes=more["fetched_bytes"],
                code_bytes=_kernel_bytes(code, instructions[long]),
            )
        )
    return lines


def measure() -> list[KernelCost]:
    return emulated.each(VARIANTS, measure_variant)
