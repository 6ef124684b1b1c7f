"""The cores that the cycle model prices, and the chips whose flash it describes.

A new chip is a row of CHIPS. A new core is a row of CORES, and its prices in plugin/cores.c.
"""

from dataclasses import dataclass

from hbsm4.errors import UsageError, unknown_name

DEFAULT_PLATFORM = "mps2-an386"  # the machine that QEMU emulates


@dataclass(frozen=True)
class Core:
    name: str  # GCC's, and the plugin's
    title: str
    flags: str
    # The emulated machine's own core runs the code of all three. The unmeasured start-up code
    # needs Thumb-2, and turns on the fault that an M0+ has for every unaligned access.
    runtime_flags: str = ""
    machine: str = DEFAULT_PLATFORM


CORES = {
    core.name: core
    for core in (
        Core("cortex-m4", "Cortex-M4", "-mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"),
        Core("cortex-m33", "Cortex-M33", "-mthumb -mfloat-abi=soft"),
        Core(
            "cortex-m0plus",
            "Cortex-M0+",
            "-mthumb -mfloat-abi=soft",
            runtime_flags="-mcpu=cortex-m3 -mno-unaligned-access -DTRAP_UNALIGNED",
        ),
    )
}
DEFAULT_CORE = "cortex-m4"


@dataclass(frozen=True)
class Chip:
    name: str
    most_hz: int
    hz_per_wait_state: int  # at 3.3 V
    most_wait_states: int  # that its register can hold
    line_bytes: int  # what one read of the flash gives
    lines_per_entry: int  # neighbours that a cache keeps and drops together
    code_entries: int
    data_entries: int
    prefetch: bool = True
    revisions: tuple[tuple[int, str], ...] = ()  # REV_ID, and the letter on the package

    def revision(self, chip_id: int) -> str:
        """From DBGMCU_IDCODE."""
        rev_id = chip_id >> 16
        return f"REV_ID {rev_id:#06x}" + "".join(
            f" ({name})" for each, name in self.revisions if each == rev_id
        )

    def wait_states_at(self, hz: int) -> int:
        """The fewest that the flash needs at this clock."""
        if hz > self.most_hz:
            raise UsageError(
                f"the {self.name.upper()} runs at {self.most_hz / 1e6:g} MHz at most, "
                f"not at {hz / 1e6:g}"
            )
        return (hz - 1) // self.hz_per_wait_state


# RM0090, section 3.5.
STM32F407 = Chip(
    "stm32f407",
    most_hz=168_000_000,
    hz_per_wait_state=30_000_000,
    most_wait_states=7,
    line_bytes=16,
    lines_per_entry=1,
    code_entries=64,
    data_entries=8,
    # Revision A reports 0x2000, and has no prefetch (ES0182, 2.2.1 and 2.2.2).
    revisions=((0x2000, "A, without prefetch"), (0x1000, "A, without prefetch"), (0x1001, "Z")),
)
# With two banks, as delivered. The caches' shape is from ST's stm32l4xx_hal_flash.c.
STM32L4R5 = Chip(
    "stm32l4r5",
    most_hz=120_000_000,
    hz_per_wait_state=20_000_000,
    most_wait_states=15,
    line_bytes=8,
    lines_per_entry=4,
    code_entries=32,
    data_entries=8,
)
CHIPS = {chip.name: chip for chip in (STM32F407, STM32L4R5)}
DEFAULT_CHIP = STM32F407
BOARD_CHIPS = {"stm32f4discovery": STM32F407, "nucleo-l4r5zi": STM32L4R5}


def named(name: str) -> Chip:
    """The chip that a user named, in any letter case."""
    if (chip := CHIPS.get(name.strip().lower())) is None:
        raise unknown_name("chip", name, CHIPS)
    return chip
