"""The supported boards, and how the user says where one is attached."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass

from hbsm4 import hardware
from hbsm4.errors import UsageError
from hbsm4.platforms.clocking import Clocking

BAUD = 38400
BYTES_PER_SECOND = BAUD // 10  # with a start and a stop bit
FLASH_ADDRESS = 0x08000000
PROBE_SERIAL_DIGITS = 24


@dataclass(frozen=True)
class Board:
    name: str
    chip: hardware.Chip
    benchmark_hz: int  # the default, and the least
    step_hz: int  # between the clocks that its firmware can set
    default_stack: int  # for an outside scheme; its keys and signatures get the rest of the RAM
    banks: tuple[tuple[str, int], ...]  # each RAM bank, and the offset at which it ends
    default_port: str
    default_flasher: str
    openocd_target: str
    wiring: str
    # The register and bit, if any, that keep a chip in its ROM loader after it woke up blank.
    empty_flag: tuple[int, int] | None = None

    def clock_for(self, asked: Clocking) -> tuple[int, int]:
        """The frequency and the wait states. A chip with too few would misread its flash."""
        if asked.core != hardware.DEFAULT_CORE:
            raise UsageError(f"{self.name} has a Cortex-M4: leave --core out")
        if asked.chip not in (None, self.chip):
            raise UsageError(f"{self.name} has an {self.chip.name.upper()}: leave --chip out")
        hz = asked.hz or self.benchmark_hz
        wait_states = asked.wait_states_on(self.chip)
        if hz < self.benchmark_hz or hz % self.step_hz:
            raise UsageError(
                f"{self.name} runs at {self.benchmark_hz / 1e6:g} to {self.chip.most_hz / 1e6:g} "
                f"MHz, in steps of {self.step_hz / 1e6:g}"
            )
        if wait_states < (needed := self.chip.wait_states_at(hz)):
            raise UsageError(
                f"at {hz / 1e6:g} MHz, {self.name} needs --wait-states {needed} or more"
            )
        return hz, wait_states

    @property
    def silence_advice(self) -> str:
        blank = "; a chip that was blank may be in its ROM loader: unplug it once"
        return self.wiring + (blank if self.empty_flag else "")

    def outside_stack(self) -> int:
        text = os.environ.get("HBSM4_STACK_KIB", "").strip()
        if text and not re.fullmatch(r"[1-9][0-9]{0,3}", text):
            raise UsageError(f"HBSM4_STACK_KIB must be a number from 1 to 9999, not {text!r}")
        return int(text) << 10 if text else self.default_stack


STM32F4DISCOVERY = Board(
    name="stm32f4discovery",
    chip=hardware.STM32F407,
    benchmark_hz=24_000_000,
    step_hz=1_000_000,
    default_stack=80 << 10,
    banks=(("SRAM1", 112 << 10), ("SRAM2", 128 << 10)),
    default_port="/dev/ttyUSB0",
    default_flasher="st-flash",
    openocd_target="stm32f4x",
    wiring="USART2 needs a 3.3 V serial adapter: its RX to PA2, its TX to PA3, and GND to GND",
)
NUCLEO_L4R5ZI = Board(
    name="nucleo-l4r5zi",
    chip=hardware.STM32L4R5,
    benchmark_hz=20_000_000,
    step_hz=2_000_000,
    default_stack=160 << 10,
    # SRAM1 loads faster than the others (pqm4, pull request 193), so the stack stays in it.
    banks=(("SRAM1", 192 << 10), ("SRAM2", 256 << 10), ("SRAM3", 640 << 10)),
    default_port="/dev/ttyACM0",
    default_flasher="openocd",
    openocd_target="stm32l4x",
    wiring="LPUART1 (TX PG7, RX PG8) is the serial port of the ST-LINK's own USB socket",
    empty_flag=(0x40022010, 1 << 17),  # PEMPTY in FLASH_SR
)
BOARDS = {board.name: board for board in (STM32F4DISCOVERY, NUCLEO_L4R5ZI)}


@dataclass(frozen=True)
class Attachment:
    """One board on the desk. It needs no probe's serial number if it is the only one."""

    port: str
    probe: str | None = None

    def __str__(self) -> str:
        return f"{self.probe}={self.port}" if self.probe else self.port


def parse_attachments(values: Sequence[str], board: Board) -> list[Attachment]:
    """Reads the values of --uart, each PORT or PROBE=PORT."""
    attachments = [_parse(value) for value in values] or [Attachment(board.default_port)]
    if len(attachments) > 1:
        probes = [attachment.probe for attachment in attachments]
        if None in probes:
            raise UsageError(
                "with several boards, give each as -u PROBE=PORT; "
                f"`hbsm4 doctor -p {board.name}` lists the probes' serial numbers"
            )
        ports = {os.path.realpath(attachment.port) for attachment in attachments}
        if min(len(set(probes)), len(ports)) < len(attachments):
            raise UsageError("each board needs a probe and a port of its own")
    return attachments


def _parse(value: str) -> Attachment:
    probe, separator, port = value.partition("=")
    if not separator or "/" in probe:
        probe, port = "", value
    elif not re.fullmatch(f"(0x)?[0-9A-Fa-f]{{{PROBE_SERIAL_DIGITS}}}", probe):
        raise UsageError(
            f"'{probe}' is not a probe's serial number, which has {PROBE_SERIAL_DIGITS} "
            "hexadecimal digits: `hbsm4 doctor -p BOARD` lists them"
        )
    if not port:
        raise UsageError(f"-u '{value}' names no port")
    return Attachment(port, probe.removeprefix("0x").upper() or None)
