"""Ascon-Hash256 kernels (SP 800-232): the permutation and the hashing of whole blocks.

Lanes are bit-interleaved: lane i has its even bits in register 2i and its odd bits in register
2i + 1, so that a 64-bit rotation is two 32-bit ones, which the barrel shifter gives for free.
"""

import struct
from collections.abc import Sequence

from .builds import HEADER, LOOPED, UNROLLED, Build
from .emitter import Listing
from .interleaving import EXCHANGES, split_lane
from .stack_frame import Frame

SUMMARY = """
Ascon-Hash256 on bit-interleaved lanes; hbs/backend/m4/ascon/backend.h declares the kernels.
They follow the procedure call standard and use no FPU register.
"""
ROUNDS = "hbs_m4_ascon_rounds"
STATE = "{r0-r9}"
LANES = [(f"r{2 * lane}", f"r{2 * lane + 1}") for lane in range(5)]
ROUND_CONSTANTS = [0xF0 - 0x0F * number for number in range(12)]
ROUNDS_A_PASS = 3  # of the looped form, which then fits a 1 KiB cache with its callers
ROTATIONS = [(19, 28), (61, 39), (1, 6), (10, 17), (7, 41)]  # of the linear layer

Lane = tuple[str, str]


def rotated_half(lane: Lane, bits: int, half: int) -> str:
    """The even (0) or odd (1) half of a lane rotated right, as a second operand."""
    amount, source = divmod((bits + half) % 64, 2)
    return f"{lane[source]}, ror #{amount}" if amount else lane[source]


def substitute(listing: Listing, half: int, moved: str) -> None:
    """The S-box on half of the bits, in 15 operations. Word 1 ends up in `moved`."""
    x0, x1, x2, x3, x4 = (lane[half] for lane in LANES)
    for operation in (
        f"eor r10, {x1}, {x2}",
        f"eor {moved}, {x0}, {x4}",
        f"eor r11, {x3}, {x4}",
        f"orn {x4}, {x3}, {x4}",
        f"eor {x3}, {x3}, {x1}",
        f"orr {x3}, {x3}, r10",
        f"eor {x2}, {x2}, {moved}",
        f"orr {x2}, {x2}, {x1}",
        f"bic {x1}, {x1}, {moved}",
        f"orr {x0}, {x0}, r11",
        f"eor {moved}, {moved}, {x3}",
        f"eor {x3}, {x0}, r10",
        f"eor {x0}, {x2}, r11",
        f"eor {x2}, {x4}, r10",
        f"eor {x4}, {x1}, r11",
    ):
        listing.op(operation)


def diffuse(listing: Listing, result: Lane, lane: Lane, rotations: tuple[int, int]) -> None:
    """x ^ (x >>> a) ^ (x >>> b), as x ^ ((x ^ (x >>> b - a)) >>> a)."""
    first, second = rotations
    partial = ("r10", "r11")
    for half in (0, 1):
        listing.op(f"eor {partial[half]}, {lane[half]}, {rotated_half(lane, second - first, half)}")
    for half in (1, 0):
        listing.op(f"eor {result[half]}, {lane[half]}, {rotated_half(partial, first, half)}")


def one_round(listing: Listing, constants: Sequence[str]) -> None:
    """`constants` are the operands that hold the halves of the round's constant."""
    moved = ("r12", LANES[1][0])
    for word, constant in zip(LANES[2], constants, strict=True):
        listing.op(f"eor {word}, {word}, {constant}")
    for half in (0, 1):
        substitute(listing, half, moved[half])
    for index, lane in enumerate(LANES):
        diffuse(listing, lane, moved if index == 1 else lane, ROTATIONS[index])


def unrolled_rounds(listing: Listing) -> None:
    with listing.function(ROUNDS, "Ascon-p[12] on r0-r9. Clobbers r10-r12.", exported=False):
        for number, constant in enumerate(ROUND_CONSTANTS):
            listing.comment(f"Round {number}")
            one_round(listing, [f"#{half}" for half in split_lane(constant)])
        listing.op("bx lr")


def looped_rounds(listing: Listing) -> None:
    halves = bytes(half for constant in ROUND_CONSTANTS for half in split_lane(constant))
    table = (".Lconstants", struct.unpack("<6I", halves))
    documentation = (
        "Ascon-p[12] on r0-r9. Clobbers r10-r12 and the flags, and takes 4 bytes of stack."
    )
    with listing.function(ROUNDS, documentation, exported=False, table=table):
        listing.op("push {lr}")
        listing.constant("lr", ".Lconstants")
        listing.label(".Lpass")
        for number in range(ROUNDS_A_PASS):
            listing.op("ldrb r11, [lr, #1]")
            listing.op("ldrb r10, [lr], #2")
            if number == ROUNDS_A_PASS - 1:
                listing.op(f"cmp r11, #{halves[-1]}", "no other pass ends with this constant")
            one_round(listing, ["r10", "r11"])
        listing.op("bne .Lpass")
        listing.op("pop {pc}")


def exchange_bits(listing: Listing, source: Lane, result: Lane, shift: int, mask: int) -> None:
    listing.op(f"eor r12, {source[1]}, {source[0]}, lsr #{shift}")
    listing.op(f"and r12, r12, #0x{mask:08x}")
    listing.op(f"eor {result[0]}, {source[0]}, r12, lsl #{shift}")
    listing.op(f"eor {result[1]}, {source[1]}, r12")


def absorb_blocks(
    listing: Listing, frame: Frame, arguments: tuple[str, str, str], loop: str
) -> None:
    state, blocks, count = arguments
    listing.op(f"add r12, {blocks}, {count}, lsl #3")
    listing.op(f"mov lr, {blocks}")
    frame.store("r12", "end")
    listing.op(f"mov r10, {state}")
    listing.op(f"ldm r10, {STATE}")
    listing.label(loop)
    listing.op("ldr r11, [lr, #4]")
    listing.op("ldr r12, [lr], #8")
    frame.store("lr", "next")
    listing.op("pkhbt r10, r12, r11, lsl #16")
    listing.op("pkhtb r11, r11, r12, asr #16")
    for shift, mask in EXCHANGES:
        exchange_bits(listing, ("r10", "r11"), ("r10", "r11"), shift, mask)
    listing.op("eor r0, r0, r10")
    listing.op("eor r1, r1, r11")
    listing.op(f"bl {ROUNDS}")
    frame.load("lr", "next")
    frame.load("r10", "end")
    listing.op("cmp lr, r10")
    listing.op(f"bne {loop}")


def squeeze_block(listing: Listing, frame: Frame, offset: int) -> None:
    frame.load("lr", "digest")
    source = LANES[0]
    for shift, mask in reversed(EXCHANGES):
        exchange_bits(listing, source, ("r10", "r11"), shift, mask)
        source = ("r10", "r11")
    listing.op("pkhbt r12, r10, r11, lsl #16")
    listing.op(f"str r12, [lr, #{offset}]")
    listing.op("pkhtb r12, r11, r10, asr #16")
    listing.op(f"str r12, [lr, #{offset + 4}]")


def permute(listing: Listing, build: Build) -> None:
    frame = Frame(listing, {"state": 1})
    with listing.function(build.symbol("ascon_permute"), "r0: state"):
        frame.enter()
        frame.store("r0", "state")
        listing.op(f"ldm r0, {STATE}")
        listing.op(f"bl {ROUNDS}")
        frame.load("lr", "state")
        listing.op(f"stm lr, {STATE}")
        frame.leave()


def absorb(listing: Listing, build: Build) -> None:
    frame = Frame(listing, {"state": 1, "next": 1, "end": 1})
    with listing.function(build.symbol("ascon_absorb"), "r0: state, r1: blocks, r2: count"):
        frame.enter()
        frame.store("r0", "state")
        absorb_blocks(listing, frame, ("r0", "r1", "r2"), ".Labsorb_block")
        frame.load("lr", "state")
        listing.op(f"stm lr, {STATE}")
        frame.leave()


def digest(listing: Listing, build: Build) -> None:
    frame = Frame(listing, {"digest": 1, "next": 1, "end": 1})
    with listing.function(
        build.symbol("ascon_digest"), "r0: digest, r1: state, r2: blocks, r3: count"
    ):
        frame.enter()
        frame.store("r0", "digest")
        absorb_blocks(listing, frame, ("r1", "r2", "r3"), ".Ldigest_block")
        for offset in range(0, 32, 8):
            if offset:
                listing.op(f"bl {ROUNDS}")
            squeeze_block(listing, frame, offset)
        frame.leave()


def _listing(build: Build) -> Listing:
    listing = Listing(
        __name__, SUMMARY, f"{build.guard} && HBS_USES_HASH(HBS_HASH_ASCON)", [HEADER]
    )
    (looped_rounds if build.looped else unrolled_rounds)(listing)
    for kernel in (permute, absorb, digest):
        kernel(listing, build)
    return listing


def generate() -> dict[str, Listing]:
    return {"ascon/ascon.S": _listing(UNROLLED), "ascon/looped.S": _listing(LOOPED)}
