"""Short instruction sequences, and their cycles on any target.

A pattern's cycles are those of one more repetition in a long run of it, so that no call or clock
overhead enters. It starts word-aligned, may change r2 to r7, lr and s0 to s15, and finds:

    r0  RAM, whose first word points to itself      r5  0xffffffff
    r1  0                                           r6  1
    r4  the same RAM, to step through               r8  a table in flash

`8f` is a literal and `9f` a function that returns at once.
"""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from hbsm4 import paths
from hbsm4.build import BuildOptions, Image, build
from hbsm4.platforms.link import Link

REPETITIONS = 12
_TIMEOUT_SECONDS = 20
_ALU = "eor.w r7, r7, r6"

# One pattern for each rule of the model, then one for each thing that it does not see.
PATTERNS = {
    "shifted operand": "eor.w r2, r2, r3, ror #7",
    "multiply-accumulate": "umaal r2, r3, r5, r6",
    "load": f"ldr.w r2, [r0]; {_ALU}",
    "load, then use": "ldr.w r2, [r0]; eor.w r3, r3, r2",
    "four loads": f"ldr r2, [r0]; ldr r3, [r0, #4]; ldr r2, [r0, #8]; ldr r3, [r0, #12]; {_ALU}",
    "load, then NOP": "ldr r2, [r0]; nop",
    "address from a load": f"ldr r2, [r0]; ldr r3, [r2]; {_ALU}",
    "address from arithmetic": f"add.w r2, r0, #4; ldr.w r3, [r2]; {_ALU}",
    "two post-indexed loads": f"ldr r2, [r4], #4; ldr r3, [r4], #4; {_ALU}",
    "store": f"str.w r2, [r0, #4]; {_ALU}",
    "store, register offset": f"str.w r0, [r0, r1]; {_ALU}",
    "load, then store": f"ldr r2, [r0]; str r2, [r0, #4]; {_ALU}",
    "store, then load": f"str r2, [r0, #4]; ldr r3, [r0]; {_ALU}",
    "LDRD": f"ldrd r2, r3, [r0]; {_ALU}",
    "STRD": f"strd r2, r3, [r0, #8]; {_ALU}",
    "LDM of four": f"ldm.w r0, {{r2, r3, r5, r6}}; {_ALU}",
    "STM of four": f"stm.w r4, {{r0, r3, r5, r6}}; {_ALU}",
    "literal": f"ldr.w r2, 8f; {_ALU}",
    "literal, then load": f"ldr.w r2, 8f; ldr.w r3, [r0]; {_ALU}",
    "word at a halfword": f"ldr.w r2, [r0, #2]; {_ALU}",
    "word at an odd byte": f"ldr.w r2, [r0, #1]; {_ALU}",
    "VMOV there and back": "vmov s0, r2; vmov r3, s1",
    "VMOV of two": "vmov r2, r3, s0, s1",
    "two VLDR": f"vldr s0, [r0]; vldr s1, [r0, #4]; {_ALU}",
    "VSTR": f"vstr s0, [r0, #4]; {_ALU}",
    "VLDM of four": f"vldm r0, {{s0-s3}}; {_ALU}",
    "IT after 16 bits": "cmp r1, #0; it eq; moveq r2, r3; movs r3, r2",
    "branch not taken": "cmp r1, #0; bne.n 1f; 1:",
    "branch taken": f"cmp r1, #0; beq.n 1f; {_ALU}; 1: {_ALU}",
    "branch to misaligned": f"b.n 1f; {_ALU}; 1: {_ALU}; movs r2, r3",
    "call and return": f"bl 9f; {_ALU}",
    "misaligned run": f"movs r2, r3; {_ALU}; {_ALU}; {_ALU}; {_ALU}; movs r2, r3",
    "misaligned run after a load": f"ldr r2, [r0]; {_ALU}; {_ALU}; {_ALU}; movs r2, r3",
    "six misaligned VMOV": f"movs r2, r3; {'vmov s0, r3; ' * 6}movs r2, r3",
    "short division": "udiv r2, r6, r5",
    "long division": "udiv r2, r5, r6",
    "skipped load": "cmp r1, #0; it ne; ldrne r2, [r0]; movs r3, r2",
    "LDM from flash": f"ldm.w r8, {{r2, r3, r5, r6}}; {_ALU}",
    "flash and RAM in turn": f"ldr.w r2, [r8]; ldr.w r3, [r0]; ldr.w r2, [r8, #4]; {_ALU}",
}

_FUNCTION = """
    .balign 16
    .thumb_func
pattern_{index}:
    push.w {{r4-r8, lr}}
    mov.w r1, #0
    mov.w r4, r0
    mov.w r5, #-1
    mov.w r6, #1
    movw r8, #:lower16:8f
    movt r8, #:upper16:8f
    .rept {repetitions}
    {pattern}
    .endr
    pop {{r4-r8, pc}}
    .balign 4
9:  bx lr
    .balign 16
8:  .word 0, 0, 0, 0
"""


def _assembly(patterns: Sequence[str]) -> str:
    runs = [(pattern, count) for pattern in patterns for count in (REPETITIONS, 2 * REPETITIONS)]
    return "\n".join(
        [
            ".syntax unified",
            ".thumb",
            ".text",
            ".global pattern_functions, pattern_function_count",
            ".balign 4",
            f"pattern_function_count: .word {len(runs)}",
            "pattern_functions:",
            *(f".word pattern_{index}" for index in range(len(runs))),
            *(
                _FUNCTION.format(index=index, pattern=pattern, repetitions=count)
                for index, (pattern, count) in enumerate(runs)
            ),
        ]
    )


def build_patterns(patterns: Sequence[str], options: BuildOptions | None = None) -> Image:
    text = _assembly(patterns)
    source = paths.build_dir() / "patterns" / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.S"
    if not source.exists():
        source.parent.mkdir(parents=True, exist_ok=True)
        partial = source.with_suffix(f".{os.getpid()}")
        partial.write_text(text)
        partial.replace(source)
    return build([Path("mupq/patterns.c"), source], options=options)


def pattern_cycles(link: Link, index: int) -> float:
    """The cycles of one repetition of a pattern, by its place in the running image."""
    short, long = (
        int.from_bytes(link.request(function.to_bytes(4, "little"), _TIMEOUT_SECONDS), "little")
        for function in (2 * index, 2 * index + 1)
    )
    return (long - short) / REPETITIONS
