"""Finds the records that speak for a user's chip and clock. One answer never mixes settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from hbsm4.errors import UsageError
from hbsm4.hardware import DEFAULT_CHIP, Chip
from hbsm4.results.tables.dataset import Setup


def _count(wait_states: int) -> str:
    return f"{wait_states or 'no'} flash wait state{'s' * (wait_states != 1)}"


@dataclass(frozen=True)
class Situation:
    chip: Chip = DEFAULT_CHIP
    clock_hz: int | None = None
    wait_states: int | None = None  # in place of those that the chip needs
    kernels_in_ram: bool = False

    @property
    def needed(self) -> int | None:
        """The wait states; None at a clock that the chip does not reach."""
        if self.wait_states is not None or self.clock_hz is None:
            return self.wait_states or 0
        is_reached = self.clock_hz <= self.chip.most_hz
        return self.chip.wait_states_at(self.clock_hz) if is_reached else None

    def _is_covered_by(self, setup: Setup) -> bool:
        if setup.frequency_hz and self.clock_hz and self.wait_states is None:
            return setup.frequency_hz >= self.clock_hz  # a board knows its own wait states
        return self.needed is not None and setup.setting.wait_states >= self.needed

    def suitable(self, setups: Sequence[Setup]) -> list[Setup]:
        """The best first: the wait states needed, the next higher ones, and last the lower."""
        alike = [
            each
            for each in setups
            if each.setting.kernels_in_ram == self.kernels_in_ram
            and each.setting.chip in (None, self.chip.name)
        ]
        if not alike:
            place = "RAM" if self.kernels_in_ram else "flash"
            raise UsageError(f"no record of the {self.chip.name} has its kernels in {place}")
        enough = [each for each in alike if self._is_covered_by(each)]
        if self.wait_states is not None and not enough:
            raise UsageError(
                f"no record has {_count(self.wait_states)} or more: measure with "
                f"`hbsm4 bench --wait-states {self.wait_states}`, and name its --results"
            )
        too_few = [each for each in alike if each not in enough and self.wait_states is None]
        return [
            *sorted(enough, key=lambda each: (each.seniority, each.setting.wait_states)),
            *sorted(too_few, key=lambda each: (each.seniority, -each.setting.wait_states)),
        ]

    def _demand(self) -> str:
        if self.wait_states is not None or self.clock_hz is None:
            return f"You asked for {_count(self.needed or 0)}"
        chip, clock = self.chip.name.upper(), f"{self.clock_hz / 1e6:g} MHz"
        if self.needed is None:
            return f"The {chip} does not reach {clock}, so give your chip's --wait-states"
        return f"At {clock} the {chip} needs {_count(self.needed)}"

    def warning(self, setup: Setup) -> str | None:
        """For figures that are too good for this situation."""
        if self._is_covered_by(setup):
            return None
        measured = _count(setup.setting.wait_states)
        if setup.frequency_hz:
            return f"These records are of a slower clock, with {measured}: expect longer times."
        return f"{self._demand()}. These records have {measured}: expect longer times."

    def statement(self, setup: Setup) -> str:
        """Which wait states the figures have, and why."""
        measured = _count(setup.setting.wait_states)
        if warning := self.warning(setup):
            return warning
        if self.clock_hz is None and self.wait_states is None and not setup.setting.wait_states:
            return f"Times assume {measured}. Most chips add some above 30 MHz: give --clock."
        if setup.frequency_hz or setup.setting.wait_states == self.needed:
            reason = "The board was measured" if setup.frequency_hz else self._demand()
            return f"{reason}, and the figures have {measured}."
        return (
            f"{self._demand()}. The figures are of the next higher setting that was measured, "
            f"{measured}, so times may be a little too long."
        )
