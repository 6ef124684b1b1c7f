"""Gimli-Hash kernels: the permutation and whole blocks. gimli_chains.py adds the chains."""

from . import gimli_chains
from .builds import HEADER, LOOPED, UNROLLED, Build
from .emitter import Listing
from .gimli_looped import LoopedSponge
from .gimli_rounds import COLUMNS, TOP_ROTATION
from .gimli_sponge import LAST_BLOCK_MARK, STATE, TO_TOP_FORM, Sponge
from .stack_frame import Frame

SUMMARY = """
Gimli-Hash (gimli24v1-hash) and its Winternitz chains; hbs/backend/m4/gimli/kernels.h declares them.
The kernels follow the procedure call standard and use no FPU register.
"""


def permute(sponge: Sponge) -> None:
    frame = Frame(sponge.listing, {"state": 1})
    with sponge.listing.function(sponge.symbol("gimli_permute"), "r0: state"):
        frame.enter()
        frame.store("r0", "state")
        sponge.load_state("r0")
        sponge.permute(plain=True)
        frame.load("lr", "state")
        sponge.op(f"stm lr, {STATE}")
        frame.leave()


def absorb(sponge: Sponge) -> None:
    frame = Frame(sponge.listing, {"state": 1, "next": 1, "end": 1})
    with sponge.listing.function(sponge.symbol("gimli_absorb"), "r0: state, r1: blocks, r2: count"):
        frame.enter()
        frame.store("r0", "state")
        _absorb_blocks(sponge, frame, ("r0", "r1", "r2"), final=False)
        frame.load("lr", "state")
        for column in COLUMNS:
            sponge.op(f"ror r{column}, r{column}, #{TOP_ROTATION}")
        sponge.op(f"stm lr, {STATE}")
        frame.leave()


def digest(sponge: Sponge) -> None:
    op = sponge.op
    frame = Frame(sponge.listing, {"digest": 1, "next": 1, "end": 1})
    arguments = "r0: digest, r1: state, r2: blocks, r3: count"
    with sponge.listing.function(sponge.symbol("gimli_digest"), arguments):
        frame.enter()
        frame.store("r0", "digest")
        _absorb_blocks(sponge, frame, ("r1", "r2", "r3"), final=True)
        frame.load("lr", "digest")
        for column in COLUMNS:
            op(f"ror r12, r{column}, #{TOP_ROTATION}")
            op(f"str r12, [lr, #{4 * column}]")
        sponge.permute_for_top_row(plain=True)
        frame.load("lr", "digest")
        for column in COLUMNS:
            op(f"str r{column}, [lr, #{16 + 4 * column}]")
        frame.leave()


def _absorb_blocks(
    sponge: Sponge, frame: Frame, arguments: tuple[str, str, str], *, final: bool
) -> None:
    op = sponge.op
    state, blocks, count = arguments
    loop = ".Ldigest_block" if final else ".Labsorb_block"
    op(f"add r12, {blocks}, {count}, lsl #4")
    frame.store("r12", "end")
    op(f"mov lr, {blocks}")
    sponge.load_state(state)
    sponge.listing.label(loop)
    for column in COLUMNS:
        op("ldr r12, [lr], #4")
        op(f"eor r{column}, r{column}, r12, ror #{TO_TOP_FORM}")
    frame.load("r12", "end")
    frame.store("lr", "next")
    op("cmp lr, r12")
    if final:
        op("it eq")
        op(f"eoreq {LAST_BLOCK_MARK}", "the last block")
    sponge.permute()
    frame.load("lr", "next")
    op(f"bne {loop}")


def _listing(build: Build) -> Listing:
    listing = Listing(
        __name__, SUMMARY, f"{build.guard} && HBS_USES_HASH(HBS_HASH_GIMLI)", [HEADER]
    )
    sponge = (LoopedSponge if build.looped else Sponge)(listing, build)
    for kernel in (permute, absorb, digest, *gimli_chains.KERNELS):
        kernel(sponge)
    return listing


def generate() -> dict[str, Listing]:
    return {"gimli/gimli.S": _listing(UNROLLED), "gimli/looped.S": _listing(LOOPED)}
