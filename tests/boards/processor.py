"""Runs a board's real image on Unicorn's Cortex-M4, with a simulated chip around it."""

import struct

import unicorn
from unicorn import arm_const

from tests.boards.chips import require

FLASH, RAM, PERIPHERALS, SYSTEM = 0x08000000, 0x20000000, 0x40000000, 0xE000E000
SYSTEM_MEMORY, F4_FLASH_SIZE = 0x1FFF0000, 0x1FFF7A22
DBGMCU, CHIP_ID = 0xE0042000, 0x10016413
SYSTICK_CONTROL, SYSTICK_RELOAD, SYSTICK_VALUE, ICSR = 0x10, 0x14, 0x18, 0xD04
PENDSTSET, PENDSTCLR = 1 << 26, 1 << 25


class HaltError(Exception):
    """Raised from a register access to stop the processor."""


class SysTick:
    """A timer that moves on by the next of `steps` at each look. Its interrupt is never taken."""

    def __init__(self, steps):
        self.steps = steps
        self.registers = {}
        self.cycles = 0
        self.pending = False

    def read(self, offset):
        if offset not in (SYSTICK_VALUE, ICSR):
            return self.registers.get(offset, 0)
        require(self.registers.get(SYSTICK_CONTROL) == 7, "SysTick does not count core cycles")
        period = self.registers[SYSTICK_RELOAD] + 1
        before, self.cycles = self.cycles, self.cycles + next(self.steps)
        self.pending |= before // period != self.cycles // period
        return -self.cycles % period if offset == SYSTICK_VALUE else PENDSTSET * self.pending

    def write(self, offset, value):
        self.registers[offset] = value
        if offset == ICSR and value & PENDSTCLR:
            self.pending = False


def run(binary, chip, timer):
    """Resets the processor and runs until the chip raises HaltError. Other errors pass through."""
    core = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
    core.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M4)
    core.mem_map(FLASH, chip.FLASH_BYTES, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
    core.mem_map(RAM, chip.RAM_BYTES)
    core.mem_write(FLASH, binary)
    core.mem_map(SYSTEM_MEMORY, 0x8000, unicorn.UC_PROT_READ)
    core.mem_write(F4_FLASH_SIZE, struct.pack("<H", chip.FLASH_BYTES >> 10))
    core.mem_map(DBGMCU, 0x1000, unicorn.UC_PROT_READ)
    core.mem_write(DBGMCU, struct.pack("<I", CHIP_ID))
    # Real RAM does not start as zeros.
    core.mem_write(RAM, b"\xa5" * chip.RAM_BYTES)
    raised = []

    def guarded(access, *arguments):
        try:
            return 0 if raised else access(*arguments)
        except Exception as error:
            raised.append(error)
            core.emu_stop()
            return 0

    def connect(start, size, read, write):
        core.mmio_map(
            start,
            size,
            lambda _, offset, width, __: guarded(read, offset, width),
            None,
            lambda _, offset, width, value, __: guarded(write, offset, width, value),
            None,
        )

    def connect_registers(start, size, device, base):
        connect(
            start,
            size,
            lambda offset, _: device.read(base + offset),
            lambda offset, _, value: device.write(base + offset, value),
        )

    connect_registers(PERIPHERALS, 0x20000000, chip, PERIPHERALS)
    connect_registers(SYSTEM, 0x1000, timer, 0)
    if chip.STORAGE_OFFSET:
        storage = (FLASH + chip.STORAGE_OFFSET, chip.FLASH_BYTES - chip.STORAGE_OFFSET)
        core.mem_unmap(*storage)
        connect(*storage, chip.read_storage, chip.write_storage)
    stack, entry = struct.unpack_from("<2I", binary)
    core.reg_write(arm_const.UC_ARM_REG_SP, stack)
    core.emu_start(entry, 0)
    if not isinstance(raised[0], HaltError):
        raise raised[0]
