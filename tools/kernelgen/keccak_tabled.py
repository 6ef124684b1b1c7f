"""Keccak-f[1600] on a state in memory, in little flash: a table says where the loop wants each
word, and how far rotated. Chains, which make most calls, have kernels of their own."""

from __future__ import annotations

from .builds import LOOPED
from .emitter import Listing
from .keccak_assign import FIRST_SLOT_OFFSET, REGISTER_NAMES
from .keccak_kernel import loop_code, symbol
from .keccak_loop import steady_rotations

HALVES, COLUMNS, WORDS = 2, 10, 50


def write_tabled_permute(listing: Listing) -> None:
    """Above the spill slots lie the loop's registers, the parities, and the arguments."""
    op = listing.op
    loop, code = loop_code(LOOPED, HALVES)
    rotations = steady_rotations(HALVES)
    registers = FIRST_SLOT_OFFSET + 4 * code.slot_count
    parities = registers + 4 * len(loop.resident)
    frame = parities + 4 * COLUMNS
    resident, spilled = loop.places(range(WORDS + COLUMNS + 1))
    offsets = {number: registers + 4 * place for number, place in resident.items()}
    offsets |= {number: FIRST_SLOT_OFFSET + 4 * slot for number, slot in spilled.items()}
    # A halfword for each word: a right rotation that makes it plain, and above that its place.
    entries = [rotations[index] | offsets[index] << 6 for index in range(WORDS)]
    table = [low | high << 16 for low, high in zip(entries[::2], entries[1::2], strict=True)]
    last_resident = REGISTER_NAMES[len(resident) - 1]

    def begin_table() -> None:
        listing.constant("r7", ".Lplaces")
        op("mov r8, sp")

    def look_up() -> None:
        """For the word whose number is half of r5: its entry in r3, and its place in r4."""
        op("ldrh r3, [r7, r5]")
        op("lsrs r4, r3, #6")
        op("add r4, r4, r8")

    documentation = (
        f"(state, rounds): the permutation, in place.\nTakes {frame + 40} bytes of stack."
    )
    name = symbol(LOOPED, HALVES, "permute")
    with listing.function(name, documentation, table=(".Lplaces", table), shortest=True):
        listing.prologue(frame, "r0, r4-r11")
        op(f"str r1, [sp, #{offsets[WORDS + COLUMNS]}]", "the cursor")
        begin_table()
        op(f"add r1, sp, #{parities}")
        op("movs r5, #0")
        listing.label(".Lcolumn")
        op("movs r6, #0")
        listing.label(".Lword_in")
        op("ldr r2, [r0, r5, lsl #1]")
        look_up()
        op("negs r3, r3")
        op("eors r6, r2")
        op("rors r2, r3")
        op("str r2, [r4]")
        op(f"adds r5, #{2 * COLUMNS}")
        op(f"cmp r5, #{2 * WORDS}")
        op("blo .Lword_in")
        op("stmia r1!, {r6}")
        op(f"subs r5, #{2 * WORDS - 2}")
        op(f"cmp r5, #{2 * COLUMNS}")
        op("bne .Lcolumn")

        listing.comment("Theta's effects, as column_effect in keccak_round.py gives them")
        op("ldmdb r1, {r2-r11}")
        for column in range(COLUMNS):
            left = (column - HALVES) % COLUMNS
            right = (column + HALVES) % COLUMNS ^ 1
            op(f"eor r0, r{2 + left}, r{2 + right}" + ", ror #31" * (column % 2 == 0))
            if rotation := rotations[WORDS + column]:
                op(f"ror r0, r0, #{32 - rotation}")
            op(f"str r0, [sp, #{offsets[WORDS + column]}]")

        op(f"add lr, sp, #{registers}")
        op(f"ldm lr, {{r0-{last_resident}}}")
        op(f"bl {symbol(LOOPED, HALVES, 'inner_rounds')}")
        op(f"add lr, sp, #{registers}")
        op(f"stm lr, {{r0-{last_resident}}}")

        begin_table()
        op(f"ldr r0, [sp, #{frame}]")
        op(f"movs r5, #{2 * WORDS - 2}")
        listing.label(".Lword_out")
        look_up()
        op("ldr r2, [r4]")
        op("rors r2, r3")
        op("str r2, [r0, r5, lsl #1]")
        op("subs r5, #2")
        op("bhs .Lword_out")
        listing.wipe_if_signing(FIRST_SLOT_OFFSET, frame)
        listing.epilogue(frame + 4)
