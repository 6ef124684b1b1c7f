"""The steps of Gimli-Hash on a state in r0-r11, from which its kernels are put together."""

from .builds import Build
from .emitter import Listing
from .gimli_rounds import COLUMNS, TOP_ROTATION, Rounds, rotate_left, rotated_right
from .stack_frame import Frame

ROUNDS = "hbs_m4_gimli_rounds"
ROUNDS_AFTER_LEFT_HALF = "hbs_m4_gimli_rounds_after_left_half"
STATE = "{r0-r11}"
TO_TOP_FORM = 32 - TOP_ROTATION  # the right rotation that gives a word the top row's form
LAST_BLOCK_MARK = "r11, r11, #0x01000000"  # byte 47
FIRST_HALF, SECOND_HALF = range(4), range(4, 8)  # of a digest's words

# The big swap ends the third round. Until then, the two halves of the state do not meet.
SEPARATE_ROUNDS = (24, 23, 22)
LEFT, RIGHT = (0, 1), (2, 3)


def in_pairs(words: range) -> list[list[tuple[int, str]]]:
    """Word numbers with their scratch registers. Two loads in a row save a cycle."""
    return [[(start, "r12"), (start + 1, "lr")] for start in words[::2]]


class Sponge:
    """Every kernel calls one copy of rounds 24 to 2, and adds the form of round 1 that it needs.

    None of these steps changes the flags.
    """

    def __init__(self, listing: Listing, build: Build) -> None:
        self.listing = listing
        self.op = listing.op
        self.symbol = build.symbol
        self._write_rounds()

    def _write_rounds(self) -> None:
        rounds = self._before_last_round = Rounds(self.listing)
        documentation = (
            "Rounds 24 to 2 on r0-r11, whose top row (r0-r3) comes rotated left by 24.\n"
            "Clobbers r12 and LR, and takes 4 bytes of stack."
        )
        with self.listing.function(ROUNDS, documentation, exported=False):
            self.op("push {lr}")
            rounds.run(SEPARATE_ROUNDS, LEFT)
            self.listing.label(".Lright_half")
            rounds.run(SEPARATE_ROUNDS, RIGHT)
            rounds.big_swap()
            rounds.run(range(21, 1, -1))
            self.op("pop {pc}")
            self.listing.comment("The same, when columns 0 and 1 have had their first three rounds")
            self.listing.directive(f"    .type   {ROUNDS_AFTER_LEFT_HALF}, %function")
            self.listing.label(ROUNDS_AFTER_LEFT_HALF)
            self.op("push {lr}")
            self.op("b .Lright_half")

    def run_left_half(self) -> None:
        self.listing.comment("Columns 0 and 1 are now the same for every step")
        Rounds(self.listing).run(SEPARATE_ROUNDS, LEFT)

    def permute(self, entry: str = ROUNDS, *, plain: bool = False) -> None:
        self.op(f"bl {entry}")
        self._before_last_round.copy().last_round(plain=plain)

    def permute_for_top_row(self, *, plain: bool = False) -> None:
        self.op(f"bl {ROUNDS}")
        self._before_last_round.copy().top_row_only(plain=plain)

    def load_state(self, pointer: str) -> None:
        self.op(f"ldm {pointer}, {STATE}")
        for column in COLUMNS:
            self.op(f"ror r{column}, r{column}, #{TO_TOP_FORM}")

    def absorb(self, frame: Frame, name: str, words: range, rotation: int = 0) -> None:
        for pair in in_pairs(words):
            for index, scratch in pair:
                frame.load(scratch, name, index)
            for index, scratch in pair:
                self.op(f"eor r{index % 4}, r{index % 4}, {rotated_right(scratch, rotation)}")

    def pad(self, offset: int = 0) -> None:
        column, byte = divmod(offset, 4)
        self.op(f"eor r{column}, r{column}, #0x{rotate_left(1 << 8 * byte, TOP_ROTATION):x}", "pad")
        self.op(f"eor {LAST_BLOCK_MARK}")

    def store_top_row(self, frame: Frame, name: str, words: range) -> None:
        for column, index in enumerate(words):
            frame.store(f"r{column}", name, index)

    def squeeze(self, frame: Frame, name: str) -> None:
        """End a message of whole blocks."""
        self.pad()
        self.permute()
        self.store_top_row(frame, name, FIRST_HALF)
        self.permute_for_top_row()
        self.store_top_row(frame, name, SECOND_HALF)
