"""Finds the records that speak for a user's chip and clock. One answer never mixes settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from hbsm4.errors import UsageError
from hbsm4.hardware import BOARD_CHIPS, DEFAULT_CHIP, DEFAULT_CORE, Chip
from hbsm4.results.tables.dataset import Setup


def _count(wait_states: int) -> str:
    return f"{wait_states or 'no'} flash wait state{'s' * (wait_states != 1)}"


@dataclass(frozen=True)
class Situation:
    chip: Chip | None = None  # by default a board's own, or the model's default
    clock_hz: int | None = None
    wait_states: int | None = None  # in place of those that the chip needs
    kernels_in_ram: bool = False
    core: str = DEFAULT_CORE

    def __post_init__(self) -> None:
        if self.core != DEFAULT_CORE and (self.chip or self.wait_states or self.kernels_in_ram):
            flags = "--chip, --wait-states and --kernels-in-ram"
            raise UsageError(f"the model of the {self.core} has no flash: leave out {flags}")

    @property
    def _chip(self) -> Chip:
        return self.chip or DEFAULT_CHIP

    @property
    def needed(self) -> int | None:
        """The wait states; None at a clock that the chip does not reach."""
        if self.wait_states is not None or self.clock_hz is None or self.core != DEFAULT_CORE:
            return self.wait_states or 0
        is_reached = self.clock_hz <= self._chip.most_hz
        return self._chip.wait_states_at(self.clock_hz) if is_reached else None

    def _is_covered_by(self, setup: Setup) -> bool:
        if setup.frequency_hz and self.clock_hz and self.wait_states is None:
            return setup.frequency_hz >= self.clock_hz  # a board knows its own wait states
        return self.needed is not None and setup.setting.wait_states >= self.needed

    def _is_this_chip(self, setup: Setup) -> bool:
        """Without wait states, the model's figures are any chip's. A board's are its own."""
        board = BOARD_CHIPS.get(setup.platform) if setup.clock == "board" else None
        if board:
            return self.chip in (None, board)
        return setup.setting.chip in (None, self._chip.name)

    def suitable(self, setups: Sequence[Setup]) -> list[Setup]:
        """The wait states needed first, then the next higher. Never fewer, nor another chip's."""
        enough = [
            each
            for each in setups
            if each.setting.kernels_in_ram == self.kernels_in_ram
            and each.setting.core == self.core
            and self._is_this_chip(each)
            and self._is_covered_by(each)
        ]
        return sorted(enough, key=lambda each: (each.seniority, each.setting.wait_states))

    def refusal(self, measuring: str) -> UsageError:
        """`measuring` is the names and options of ./benchmarks.py that the question needs."""
        if self.needed is None:
            return UsageError(self._demand())
        if self.core != DEFAULT_CORE:
            return UsageError(
                f"no record of the {self.core} has the figures that this question needs: measure "
                f"with `hbsm4 bench {measuring} --core {self.core}`, "
                "then add --results bench-results"
            )
        if self.wait_states is None and self.clock_hz:
            measuring += f" --clock {self.clock_hz / 1e6:g}MHz"
        elif self.wait_states:
            measuring += f" --wait-states {self.wait_states}"
        measuring += f" --chip {self._chip.name}" * bool(self.needed and self._chip != DEFAULT_CHIP)
        measuring += " --kernels-in-ram" * self.kernels_in_ram
        return UsageError(
            f"no record has the figures that this question needs with {_count(self.needed)} or "
            f"more on the {self._chip.name.upper()}{', kernels in RAM' * self.kernels_in_ram}: "
            f"measure with `hbsm4 bench {measuring}`, then add --results bench-results"
        )

    def _demand(self) -> str:
        if self.wait_states is not None or self.clock_hz is None:
            return f"You asked for {_count(self.needed or 0)}"
        chip, clock = self._chip.name.upper(), f"{self.clock_hz / 1e6:g} MHz"
        if self.needed is None:
            return f"the {chip} does not reach {clock}, so give your chip's --wait-states"
        return f"At {clock} the {chip} needs {_count(self.needed)}"

    def statement(self, setup: Setup) -> str:
        """Which wait states the figures have, and why."""
        measured = _count(setup.setting.wait_states)
        if self.core != DEFAULT_CORE:
            return f"Times assume {measured} at any clock. With some, your chip will be slower."
        if self.clock_hz is None and self.wait_states is None and not setup.setting.wait_states:
            return f"Times assume {measured}. Most chips add some above 30 MHz: give --clock."
        if setup.frequency_hz or setup.setting.wait_states == self.needed:
            reason = "The board was measured" if setup.frequency_hz else self._demand()
            return f"{reason}, and the figures have {measured}."
        return (
            f"{self._demand()}. The figures are of the next higher setting that was measured, "
            f"{measured}, so times may be a little too long."
        )
