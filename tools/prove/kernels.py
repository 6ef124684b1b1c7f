"""Proves that linked kernels equal their standards, for all inputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from hbsm4 import build, hardware, variants
from hbsm4.build import elf

from . import standards
from .memory import STACK, Memory
from .standards import Bytes
from .thumb import LR, SP, Core
from .words import ProofError, Word, constant, variable

ARGUMENTS = 0x20000000
_RETURN = 0x1FFFFFF0
_MOST_INSTRUCTIONS = 2_000_000
Kind = Literal["block", "permutation", "step"]


@dataclass(frozen=True)
class Claim:
    kind: Kind
    variant: str
    impl: str
    core: str = hardware.DEFAULT_CORE

    def __str__(self) -> str:
        return f"{self.kind} of {self.variant} ({self.impl}, {self.core})"

    def image(self) -> build.Image:
        core, entry = hardware.CORES[self.core], f"-Wl,--require-defined=prove_{self.kind}"
        variables = {"VERIFY_ONLY": "1", "PROGRAM_LDFLAGS": entry}
        variables |= {"ARCH_FLAGS": f"-mcpu={core.name} {core.flags}"}
        options = build.BuildOptions(variables=variables | {"RUNTIME_ARCH": core.runtime_flags})
        program = [Path("tools/prove/entries.c")]
        return build.build(program, build.Scheme(self.variant, self.impl), options)


def _inputs(name: str, count: int) -> list[Word]:
    return [variable((name, i)) for i in range(count)]


def _in_memory(words: Sequence[Word]) -> Bytes:
    return [byte for word in words for byte in reversed(standards.be(word))]


def _specification(claim: Claim) -> tuple[list[list[Word]], Bytes]:
    """The arguments, and what the first must hold afterwards."""
    if claim.kind == "block":
        state, block = _inputs("state", 8), _inputs("block", 16)
        return [state, block], _in_memory(standards.compress(state, _in_memory(block)))
    if claim.kind == "permutation":
        state = _inputs("lanes", 50)
        return [state], standards.keccak(_in_memory(state))
    variant = variants.parse(claim.variant)
    at = {"layer": variable("layer", 8)}
    at |= {name: variable(name) for name in ("tree_high", "tree_low", "leaf")}
    at |= {"chain": variable("chain", 10, is_counter=True)}
    at |= {"position": variable("position", 8, is_counter=True)}
    value, seed = _inputs("value", variant.n // 4), _inputs("seed", variant.n // 4)
    stateful = standards.lms_step if variant.is_lms else standards.xmss_step
    step = standards.slh_step if variant.stateless else stateful
    hashed = standards.sha256 if variant.hash == "sha256" else standards.shake256
    expected = step(hashed, _in_memory(seed), at, _in_memory(value))[: variant.n]
    return [value, seed, list(at.values())], expected


def prove(
    claim: Claim,
    misalignment: int = 0,
    *,
    watch: Callable[[Core], None] = lambda _: None,
) -> None:
    """Raises ProofError unless the claim holds. `watch` sees the core before each instruction."""
    image = claim.image()
    memory = Memory(image.binary.read_bytes(), is_strict=claim.core == "cortex-m0plus")
    core = Core(memory)
    arguments, expected = _specification(claim)
    are_bytes = {"block": (1,), "permutation": (0,), "step": (0, 1)}[claim.kind]
    addresses = [ARGUMENTS + 0x400 * i + misalignment * (i in are_bytes) for i in range(3)]
    for number, words in enumerate(arguments):
        memory.place(addresses[number], words, writable=number == 0)
        core.registers[number] = constant(addresses[number])
    core.registers[SP], core.registers[LR] = constant(STACK.stop), constant(_RETURN | 1)
    kept = {number: core.registers[number] for number in (*range(4, 12), SP)}
    entries = {name: start for start, _, name in elf.functions(image.elf)}
    core.next = entries[f"prove_{claim.kind}"] & ~1

    for _ in range(_MOST_INSTRUCTIONS):
        if core.next == _RETURN:
            break
        watch(core)
        core.step()
    else:
        raise ProofError("it does not return")
    for number, before in kept.items():
        if not core.registers[number].equals(before):
            raise ProofError(f"it does not keep r{number}")
    for offset, byte in enumerate(expected):
        if memory.load(addresses[0] + offset, 1).bits[:8] != byte:
            raise ProofError(f"byte {offset} of its result is not shown to be the standard's")
