"""Gimli as a loop of four rounds, which fits a 1 KiB instruction cache together with a chain.

Each round leaves the top row rotated for the next. The swaps cost nothing: they only choose the
registers that those rotations write to.
"""

from .emitter import Listing
from .gimli_rounds import COLUMNS, MIDDLE_ROTATION, ROUND_CONSTANT, TOP_ROTATION, rotate_left
from .gimli_sponge import ROUNDS, TO_TOP_FORM, Sponge

# The columns whose top words trade places after each round of a pass, or that stay.
NO_SWAP = [(column, column) for column in COLUMNS]
SWAPS = ([(0, 1), (2, 3)], NO_SWAP, [(0, 2), (1, 3)], NO_SWAP)


def _sp_box(listing: Listing, column: int, top: str) -> None:
    """Leaves the new top word in `top`, not yet rotated, and the old one's register free."""
    x, middle, z = (f"r{row + column}" for row in (0, 4, 8))
    y = f"{middle}, ror #{32 - MIDDLE_ROTATION}"
    for operation in (
        f"orr lr, {x}, {z}",
        f"and {top}, {x}, {y}",
        f"eor lr, {x}, lr, lsl #1",
        f"eor {x}, {x}, {z}, lsl #1",
        f"eor {top}, {z}, {top}, lsl #3",
        f"and {z}, {z}, {y}",
        f"eor {top}, {top}, {y}",
        f"eor {z}, {x}, {z}, lsl #2",
        f"eor {middle}, lr, {y}",
    ):
        listing.op(operation)


class LoopedSponge(Sponge):
    def _write_rounds(self) -> None:
        listing, op = self.listing, self.op
        documentation = (
            "Gimli on r0-r11, whose top row (r0-r3) comes and goes rotated left by 24.\n"
            "Clobbers r12 and LR, keeps the flags, and takes 12 bytes of stack."
        )
        with listing.function(ROUNDS, documentation, exported=False):
            op("mrs r12, apsr")
            op("push {r12, lr}")
            listing.constant("lr", rotate_left(ROUND_CONSTANT ^ 24, TOP_ROTATION))
            op("str lr, [sp, #-4]!")
            listing.label(".Lpass")
            for number, swaps in enumerate(SWAPS):
                for one, other in swaps:
                    _sp_box(listing, one, "r12")
                    if one != other:
                        _sp_box(listing, other, f"r{one}")
                        op(f"ror r{one}, r{one}, #{TO_TOP_FORM}")
                    op(f"ror r{other}, r12, #{TO_TOP_FORM}")
                if number == 0:
                    self._add_constant()
            op("bne .Lpass")
            op("add sp, sp, #4")
            op("pop {r12, lr}")
            op("msr apsr_nzcvq, r12")
            op("bx lr")

    def _add_constant(self) -> None:
        """Its top byte is the round's number. Sets Z in the last pass."""
        self.op("ldr r12, [sp]")
        self.op("sub lr, r12, #0x04000000")
        self.op("str lr, [sp]")
        self.op("eor r0, r0, r12")
        self.op("tst lr, #0xff000000")

    def run_left_half(self) -> None:
        """A loop has no way in after its first rounds, so nothing is computed ahead."""

    def permute(self, entry: str = ROUNDS, *, plain: bool = False) -> None:
        self.op(f"bl {ROUNDS}")
        for column in COLUMNS if plain else ():
            self.op(f"ror r{column}, r{column}, #{TOP_ROTATION}")

    def permute_for_top_row(self, *, plain: bool = False) -> None:
        self.permute(plain=plain)
