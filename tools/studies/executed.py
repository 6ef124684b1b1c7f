"""The instructions that an image executes between readings of the clock, from QEMU's own log."""

import re
import subprocess
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from hbsm4.build import cross_tool

_FUNCTION = re.compile(r"[0-9a-f]+ <(.+)>:")
_INSTRUCTION = re.compile(r" *([0-9a-f]+):\t([0-9a-f ]+)\t([a-z]\w*)\S*\t?(.*)")
_BLOCK_START = re.compile(r"^Trace \d+: \S+ \[[0-9a-f]+/([0-9a-f]+)/", re.MULTILINE)
_JUMP = re.compile(r"(b|bl|blx|bx)(eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?|cbn?z|tb[bh]")
_SHIFT = re.compile(r"(?<=, )(lsl|lsr|ror)(?= #)")
_WRITES_PC = re.compile(r"pc,.*|.*\bpc\}.*")


class Instruction(NamedTuple):
    address: int
    size: int
    mnemonic: str
    may_jump: bool
    function: str


def qemu_arguments(log: Path) -> list[str]:
    """Has QEMU log where each block of straight code starts."""
    return ["-d", "exec,nochain", "-D", str(log)]


def disassemble(elf: Path) -> dict[int, Instruction]:
    objdump = cross_tool("objdump")
    code: dict[int, Instruction] = {}
    function = ""
    for line in subprocess.check_output([objdump, "-d", elf], text=True).splitlines():
        if label := _FUNCTION.fullmatch(line):
            function = label[1]
        elif match := _INSTRUCTION.fullmatch(line):
            address, size = int(match[1], 16), 2 * len(match[2].split())
            mnemonic, operands = match[3], match[4]
            if mnemonic.startswith("mov") and (shift := _SHIFT.search(operands)):
                mnemonic = shift[0]  # objdump spells a 32-bit shift as a move
            may_jump = bool(_JUMP.fullmatch(mnemonic) or _WRITES_PC.fullmatch(operands))
            code[address] = Instruction(address, size, mnemonic, may_jump, function)
    return code


def _block(code: dict[int, Instruction], start: int, next_start: int) -> Iterator[Instruction]:
    """A block ends with a jump, or where QEMU chose to begin the next."""
    instruction = code[start]
    while not instruction.may_jump and instruction.address + instruction.size != next_start:
        yield instruction
        instruction = code[instruction.address + instruction.size]
    yield instruction


def intervals(code: dict[int, Instruction], log: Path) -> list[list[Instruction]]:
    """Numbered as the cycle plugin numbers them: the first runs from reset."""
    clock = min(each.address for each in code.values() if each.function == "model_clock")
    found: list[list[Instruction]] = [[]]
    starts = (int(text, 16) for text in _BLOCK_START.findall(log.read_text()))
    for start, next_start in pairwise(starts):
        if start == clock:
            found.append([])
        found[-1] += _block(code, start, next_start)
    return found
