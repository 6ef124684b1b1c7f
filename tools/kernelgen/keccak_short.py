"""Keccak code in the fewest bytes, for where it outgrows the cache and waits for its own fetching.

Nearly every logical instruction has a rotated operand, and so 32 bits. The loads, the stores and
the plain XORs have 16-bit forms if they name only r0-r7, so registers are chosen for their sake.
An LDM would be shorter still, but the flash idles while it runs.
"""

from __future__ import annotations

import re
from random import Random

from .emitter import Listing, has_narrow_form
from .keccak_assign import RELOAD, SPILL, Code, Life
from .keccak_flow import Block
from .keccak_loop import Loop
from .keccak_spill import REGISTERS

LOW_REGISTERS = 8
PLAIN_XOR = "eor {d}, {0}, {1}"


class ShortCode(Code):
    """A block at either end of the loop."""

    _moves = 600

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        self._anneal_registers()

    def write(self, listing: Listing, spill_bytes: int) -> None:
        flags_are_free = True
        for time in range(len(self._ops) - 1):
            line = self._text(time, spill_bytes)
            flags_are_free &= not line.startswith(("tst", "cmp"))
            listing.op(_setting_flags_if_shorter(line) if flags_are_free else line)

    def _named(self, time: int) -> list[Life]:
        return (
            [self._results[time], *self._operands[time]]
            if time in self._results
            else self._operands[time]
        )

    def _is_narrow(self, time: int) -> bool:
        first, *others = (life.place for life in self._named(time))
        is_in_place = self._ops[time].form != PLAIN_XOR or first in others
        return is_in_place and max([first, *others]) < LOW_REGISTERS

    def _anneal_registers(self) -> None:
        """A move exchanges the names of two registers, between moments at which both are free."""
        uses: dict[Life, list[int]] = {life: [] for life in self._registers}
        for time, op in enumerate(self._ops):
            if op.form in (RELOAD, SPILL, PLAIN_XOR) or op.is_store:
                for life in self._named(time):
                    uses[life].append(time)
        random = Random(0)
        for move in range(self._moves):
            one, other = int(random.random() * REGISTERS), int(random.random() * REGISTERS)
            for chain in self._tradable(one, other) if one != other else ():
                if random.random() < 0.3:
                    continue
                times = {time for life in chain for time in uses[life]}
                before = sum(map(self._is_narrow, times))
                _exchange(chain, one, other)
                tolerance = 0.35 * (1 - move / self._moves) * random.expovariate(1)
                if sum(map(self._is_narrow, times)) < before - tolerance:
                    _exchange(chain, one, other)

    def _tradable(self, one: int, other: int) -> list[list[Life]]:
        """The groups of lives in two registers that can trade them, without the rest."""
        return [each for each in self._overlapping(one, other) if not any(map(_is_fixed, each))]

    def _overlapping(self, one: int, other: int) -> list[list[Life]]:
        chains: list[list[Life]] = []
        end = -1
        for life in (each for each in self._registers if each.place in (one, other)):
            if life.start >= end:
                chains.append([])
            chains[-1].append(life)
            end = max(end, life.end)
        return chains


class ShortLoopCode(ShortCode):
    """The loop itself. It also chooses the registers between passes, which `loop` then gives."""

    _moves = 8000

    def __init__(self, loop: Loop) -> None:
        super().__init__(loop.body())
        order = sorted(range(len(loop.resident)), key=lambda at: self._registers[at].place)
        self.loop = loop._replace(resident=[loop.resident[at] for at in order])

    def _tradable(self, one: int, other: int) -> list[list[Life]]:
        """The end of a pass is the start of the next, so the two trade together."""
        chains = self._overlapping(one, other)
        ends = [life for chain in chains if any(map(_is_fixed, chain)) for life in chain]
        both_are_resident = max(one, other) < len(self._block.entry_registers)
        return super()._tradable(one, other) + [ends] * both_are_resident


def _is_fixed(life: Life) -> bool:
    return life.start < 0 or life.exit_place is not None


def _exchange(lives: list[Life], one: int, other: int) -> None:
    for life in lives:
        life.place = one + other - life.place


def _setting_flags_if_shorter(line: str) -> str:
    setting = re.sub(r"^eor (\w+), (\w+), \1$", r"eor \1, \1, \2", line).replace(" ", "s ", 1)
    return setting if has_narrow_form(setting) else line
