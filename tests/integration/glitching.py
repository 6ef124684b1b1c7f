"""Runs the example boot loader on Unicorn's Cortex-M4, skipping one instruction in each run."""

import contextlib
import random
import struct
from dataclasses import dataclass

import unicorn
from unicorn import arm_const

FLASH_BYTES, SIGNATURE, APPLICATION = 0xB0000, 0x10000, 0x30000
RAM, RAM_BYTES, UART, SYSTEM = 0x2000_0000, 0x10000, 0x4000_4000, 0xE000_E000
PC, THUMB_STATE = arm_const.UC_ARM_REG_PC, 1 << 24
NOPS = {2: bytes.fromhex("00bf"), 4: bytes.fromhex("aff30080")}
VTOR, MPU_CONTROL, FIRST_REGION_RIGHTS, NEVER_EXECUTE = 0xD08, 0xD94, 0xDA0, 1 << 28
LAST_BLOCKS = 6000  # the instructions that end a hash, after its last byte was read
NEAR_THE_VERDICT = 1500  # the last instructions of a refusing run, its message included
PATIENCE = 3  # a run counts as hung after this many times the instructions of an undisturbed one


@dataclass(frozen=True, order=True)
class Skip:
    # Unicorn cannot stop inside an IT block, so a skip there is entered at the IT.
    entry_count: int
    entry: int
    address: int
    size: int


def guarded_bytes(code):
    """The length of the instructions that follow under `code`'s first, if that is an IT."""
    if code[1] != 0xBF or not (mask := code[0] & 15):
        return 0
    end = 2
    for _ in range(5 - (mask & -mask).bit_length()):
        end += 4 if code[end + 1] >= 0xE8 else 2
    return end - 2


class Machine:
    def __init__(self, boot_loader, image, signature):
        self.boot_loader = boot_loader
        mode = unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS
        self.core = core = unicorn.Uc(unicorn.UC_ARCH_ARM, mode)
        core.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M4)
        core.mem_map(0, FLASH_BYTES, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        for start, size in ((RAM, RAM_BYTES), (UART, 0x1000), (SYSTEM, 0x1000)):
            core.mem_map(start, size, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
        core.mem_write(0, b"\xff" * FLASH_BYTES)
        for start, content in ((0, boot_loader), (SIGNATURE, signature), (APPLICATION, image)):
            core.mem_write(start, content)
        stack, reset = struct.unpack_from("<II", boot_loader)
        core.reg_write(arm_const.UC_ARM_REG_SP, stack)
        core.reg_write(PC, reset)
        self.started = False
        core.hook_add(unicorn.UC_HOOK_BLOCK, self._start, begin=SIGNATURE, end=FLASH_BYTES)

    def _register(self, offset):
        return int.from_bytes(self.core.mem_read(SYSTEM + offset, 4), "little")

    def _start(self, *_):
        """Running any of a forger's bytes counts, unless the MPU or an even address faults."""
        is_locked = self._register(MPU_CONTROL) & 1
        is_locked = is_locked and self._register(FIRST_REGION_RIGHTS) & NEVER_EXECUTE
        is_thumb = self.core.reg_read(arm_const.UC_ARM_REG_XPSR) & THUMB_STATE
        self.started = bool(is_thumb and not is_locked)
        self.core.emu_stop()

    def run(self, instructions):
        """Whether it is still running then. A refusal ends in a breakpoint, which raises too."""
        with contextlib.suppress(unicorn.UcError):
            self.core.emu_start(self.core.reg_read(PC) | 1, 1 << 31, count=instructions)
            return self.core.reg_read(PC) < SIGNATURE
        return False

    def trace(self):
        """Each instruction's address and size in an undisturbed run, and which read the image."""
        executed, readers = [], []
        self.core.hook_add(
            unicorn.UC_HOOK_MEM_READ,
            lambda *_: readers.append(len(executed) - 1),
            begin=APPLICATION,
            end=FLASH_BYTES,
        )
        self.core.hook_add(unicorn.UC_HOOK_CODE, lambda _, *step: executed.append(step[:2]))
        self.run(0)
        return executed, readers

    def _patch(self, address, code):
        self.core.mem_write(address, code)
        self.core.ctl_remove_cache(address, address + len(code))

    def starts_after(self, skip, instructions):
        """Tries a skip from its entry, and comes back there."""
        registers, memory = self.core.context_save(), bytes(self.core.mem_read(RAM, RAM_BYTES))
        system = bytes(self.core.mem_read(SYSTEM, 0x1000))
        self._patch(skip.address, NOPS[skip.size])
        running = self.run(1)
        self._patch(skip.address, self.boot_loader[skip.address :][: skip.size])
        if running:
            self.run(instructions)
        # With another vector table, the next fault runs whatever that names.
        started, self.started = self.started or self._register(VTOR) != 0, False
        self.core.mem_write(SYSTEM, system)
        self.core.context_restore(registers)
        self.core.mem_write(RAM, memory)
        self.core.mem_write(UART, bytes(0x1000))
        return started


def chosen_skips(boot_loader, executed, readers, *, whole_hash, sample):
    """Each instruction's first and last execution, each that reads the image or is near the
    verdict, and a seeded sample. With `whole_hash`, also each one in hashing the image."""
    first, last = {}, {}
    for count, (address, _) in enumerate(executed):
        last[address] = count
        first.setdefault(address, count)
    counts = {*first.values(), *last.values(), *readers}
    counts |= set(range(len(executed))[-NEAR_THE_VERDICT:])
    counts |= set(random.Random(0).sample(range(len(executed)), sample))
    if whole_hash:
        hashing = [each for each in readers if each < len(executed) - NEAR_THE_VERDICT]
        counts |= set(range(hashing[0], hashing[-1] + LAST_BLOCKS))

    guards = {at: guarded_bytes(boot_loader[at : at + 20]) for at in first}
    entry_count, entry = 0, executed[0][0]
    for count, (address, size) in enumerate(executed):
        if not entry < address <= entry + guards[entry]:
            entry_count, entry = count, address
        if count in counts:
            yield Skip(entry_count, entry, address, size)


def boots(boot_loader, image, signature):
    machine = Machine(boot_loader, image, signature)
    machine.run(0)
    return machine.started


def campaign(boot_loader, image, signature, *, whole_hash=False, sample=200):
    """Each skip of a refusing run, with whether the application then starts."""
    assert not boots(boot_loader, image, signature)
    executed, readers = Machine(boot_loader, image, signature).trace()
    machine, count = Machine(boot_loader, image, signature), 0
    for skip in chosen_skips(boot_loader, executed, readers, whole_hash=whole_hash, sample=sample):
        if skip.entry_count > count:
            machine.run(skip.entry_count - count)
            count = skip.entry_count
        assert machine.core.reg_read(PC) == skip.entry
        yield skip, machine.starts_after(skip, PATIENCE * len(executed))
