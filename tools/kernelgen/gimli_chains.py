"""Whole Winternitz chains over Gimli-Hash. Values stay in the top row's form between steps."""

from .gimli_rounds import TOP_ROTATION, rotate_left
from .gimli_sponge import (
    FIRST_HALF,
    ROUNDS_AFTER_LEFT_HALF,
    SECOND_HALF,
    STATE,
    TO_TOP_FORM,
    Sponge,
    in_pairs,
)
from .stack_frame import Frame

ARGUMENTS = "r0: value, r1: state, r2: position, r3: steps, on the stack: leaf"
LEAF, SOURCE, F_STATE = 4, 5, 5  # numbers of arguments
ADDRESS_ONE = rotate_left(0x01000000, TOP_ROTATION)  # a big-endian 1 in the top row

# Where the words of an LMS value are between steps. Each holds its bytes 1, 2, 3 and 0.
LMS_VALUE = [f"r{number}" for number in (4, 5, 6, 7, 0, 1, 2, 3)]


def lms_chain(sponge: Sponge) -> None:
    listing, op = sponge.listing, sponge.op
    public = {"state": 12, "position": 1, "end": 1, "pointer": 1}
    frame = Frame(listing, public, secret={"value": 6})
    with listing.function(sponge.symbol("gimli_lms_chain_n32"), ARGUMENTS + ", source"):
        frame.enter()
        frame.store("r0", "pointer")
        op("rev r2, r2")
        op("lsrs r2, r2, #8", "the bytes i, i and j")
        frame.store("r2", "position")
        op("add r3, r2, r3, lsl #16")
        frame.store("r3", "end")
        frame.load_argument("lr", SOURCE)
        _load_state_with_leaf(sponge, frame)
        listing.comment("Word 0 goes last, so that the others can load while r0 is in use")
        op("stm sp, {r1-r11}")
        frame.store("r0", "state", 11)
        listing.comment("SEL is to take three bytes of one word and the top byte of the next")
        op("mvn r12, #0xff000000")
        op("uadd8 r12, r12, r12")
        for index, register in enumerate(LMS_VALUE):
            op(f"ldr {register}, [lr, #{4 * index}]")
        frame.load("r8", "position")
        for register in LMS_VALUE:
            op(f"ror {register}, {register}, #{TO_TOP_FORM}")

        listing.label(".Llms_step")
        _lms_step(sponge, frame)
        op("bne .Llms_step")

        frame.load("lr", "pointer")
        for index, register in enumerate(LMS_VALUE):
            op(f"ror {register}, {register}, #{TOP_ROTATION}")
            op(f"str {register}, [lr, #{4 * index}]")
        frame.leave()


def _lms_step(sponge: Sponge, frame: Frame) -> None:
    """From the value in registers and the position in r8 to the same, with Z set at the end."""
    op, value = sponge.op, LMS_VALUE
    sponge.listing.comment("The value starts at byte 23. Its last 23 bytes wait on the stack.")
    for index in range(5):
        op(f"sel r12, {value[index + 2]}, {value[index + 3]}")
        frame.store("r12", "value", index)
    op(f"bic r12, {value[7]}, #0xff000000")
    frame.store("r12", "value", 5)
    op(f"sel r0, r8, {value[0]}")
    op("add r8, r8, #0x10000", "j + 1; SEL drops the carry")
    frame.store("r8", "position")
    op(f"sel r12, {value[0]}, {value[1]}")
    op(f"sel lr, {value[1]}, {value[2]}")
    op("ldm sp, {r1-r11}")
    for column, word in ((1, "r0"), (2, "r12"), (3, "lr")):
        op(f"eor r{column}, r{column}, {word}, ror #{TO_TOP_FORM}")
    frame.load("r0", "state", 11)
    sponge.permute()
    sponge.absorb(frame, "value", range(4), TO_TOP_FORM)
    sponge.permute()
    sponge.absorb(frame, "value", range(4, 6), TO_TOP_FORM)
    sponge.pad(offset=7)
    sponge.permute()
    sponge.store_top_row(frame, "value", FIRST_HALF)
    sponge.permute_for_top_row()
    for index in FIRST_HALF:
        frame.load(value[index], "value", index)
    frame.load("r8", "position")
    frame.load("r9", "end")
    op("cmp r8, r9")


def simple_chain(sponge: Sponge) -> None:
    listing = sponge.listing
    public = {"state": 12, "address": 1, "end": 1, "pointer": 1}
    frame = Frame(listing, public, secret={"value": 8})
    with listing.function(sponge.symbol("gimli_simple_chain_n32"), ARGUMENTS):
        frame.enter()
        _start_xmss_chain(sponge, frame)
        listing.label(".Lsimple_step")
        _absorb_address(sponge, frame, key_and_mask=0)
        _hash_value(sponge, frame)
        sponge.op("bne .Lsimple_step")
        _end_xmss_chain(sponge, frame)


def robust_chain(sponge: Sponge) -> None:
    listing = sponge.listing
    public = {"state": 12, "address": 1, "end": 1, "pointer": 1}
    frame = Frame(listing, public, secret={"value": 8, "key": 8})
    with listing.function(sponge.symbol("gimli_robust_chain_n32"), ARGUMENTS + ", F's state"):
        frame.enter()
        _start_xmss_chain(sponge, frame)

        listing.label(".Lrobust_step")
        listing.comment("value ^= PRF(SEED, ADRS) with keyAndMask = 1")
        _absorb_address(sponge, frame, key_and_mask=1)
        sponge.pad()
        sponge.permute()
        _mask_value(sponge, frame, FIRST_HALF)
        sponge.permute_for_top_row()
        _mask_value(sponge, frame, SECOND_HALF)

        listing.comment("key = PRF(SEED, ADRS) with keyAndMask = 0")
        _absorb_address(sponge, frame, key_and_mask=0)
        sponge.squeeze(frame, "key")

        listing.comment("value = F(key, value)")
        frame.load_argument("lr", F_STATE)
        sponge.load_state("lr")
        for half in (FIRST_HALF, SECOND_HALF):
            sponge.absorb(frame, "key", half)
            sponge.permute()
        _hash_value(sponge, frame)
        sponge.op("bne .Lrobust_step")
        _end_xmss_chain(sponge, frame)


def _load_state_with_leaf(sponge: Sponge, frame: Frame) -> None:
    frame.load_argument("r12", LEAF)
    sponge.load_state("r1")
    sponge.op("rev r12, r12")
    sponge.op(f"eor r0, r0, r12, ror #{TO_TOP_FORM}")


def _start_xmss_chain(sponge: Sponge, frame: Frame) -> None:
    op = sponge.op
    frame.store("r0", "pointer")
    for index in range(8):
        op(f"ldr r{4 + index}, [r0, #{4 * index}]")
    for index in range(8):
        op(f"ror r{4 + index}, r{4 + index}, #{TO_TOP_FORM}")
        frame.store(f"r{4 + index}", "value", index)
    op("uxtb r0, r2")
    op("lsls r0, r0, #16", "the hash address, in the top row's form")
    frame.store("r0", "address")
    op("add r3, r0, r3, lsl #16")
    frame.store("r3", "end")
    op("lsr lr, r2, #8")
    op("rev lr, lr")
    _load_state_with_leaf(sponge, frame)
    op(f"eor r1, r1, lr, ror #{TO_TOP_FORM}", "the chain address")
    sponge.run_left_half()
    op(f"stm sp, {STATE}")


def _absorb_address(sponge: Sponge, frame: Frame, key_and_mask: int) -> None:
    """A step's last use of the address counts the step, and sets Z if none follows."""
    op = sponge.op
    op(f"ldm sp, {STATE}")
    frame.load("r12", "address")
    if key_and_mask:
        op(f"eor r3, r3, #0x{ADDRESS_ONE:x}", "keyAndMask")
        op("eor r2, r2, r12")
    else:
        frame.load("lr", "end")
        op("eor r2, r2, r12")
        op(f"add r12, r12, #0x{ADDRESS_ONE:x}")
        frame.store("r12", "address")
        op("cmp r12, lr")
    sponge.permute(ROUNDS_AFTER_LEFT_HALF)


def _mask_value(sponge: Sponge, frame: Frame, half: range) -> None:
    for pair in in_pairs(half):
        for index, scratch in pair:
            frame.load(scratch, "value", index)
        for index, scratch in pair:
            sponge.op(f"eor {scratch}, {scratch}, r{index % 4}")
            frame.store(scratch, "value", index)


def _hash_value(sponge: Sponge, frame: Frame) -> None:
    for half in (FIRST_HALF, SECOND_HALF):
        sponge.absorb(frame, "value", half)
        sponge.permute()
    sponge.squeeze(frame, "value")


def _end_xmss_chain(sponge: Sponge, frame: Frame) -> None:
    frame.load("lr", "pointer")
    for index in range(8):
        frame.load(f"r{index}", "value", index)
    for index in range(8):
        sponge.op(f"ror r{index}, r{index}, #{TOP_ROTATION}")
        sponge.op(f"str r{index}, [lr, #{4 * index}]")
    frame.leave()


KERNELS = (lms_chain, simple_chain, robust_chain)
