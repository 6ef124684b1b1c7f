"""What a user asks of the core's clock and of where code runs from."""

from dataclasses import dataclass

from hbsm4.errors import UsageError
from hbsm4.hardware import DEFAULT_CORE, Chip


@dataclass(frozen=True)
class Clocking:
    """The default is the paper's conditions: a clock so slow that flash has no wait states."""

    hz: int | None = None
    chip: Chip | None = None
    wait_states: int | None = None  # in place of those that the clock needs
    kernels_in_ram: bool = False
    core: str = DEFAULT_CORE

    def wait_states_on(self, chip: Chip) -> int:
        if self.core != DEFAULT_CORE:
            if self.chip or self.wait_states or self.kernels_in_ram:
                flags = "--chip, --wait-states and --kernels-in-ram"
                raise UsageError(f"the model of the {self.core} has no flash: leave out {flags}")
            return 0
        needed = chip.wait_states_at(self.hz) if self.hz else 0
        if self.wait_states is not None and self.wait_states > chip.most_wait_states:
            raise UsageError(
                f"the {chip.name.upper()} has at most {chip.most_wait_states} wait states"
            )
        return needed if self.wait_states is None else self.wait_states

    def refuse(self, platform: str) -> None:
        if self != Clocking():
            flags = "--core, --clock, --chip, --wait-states and --kernels-in-ram"
            raise UsageError(f"{flags} do not apply to {platform}")
