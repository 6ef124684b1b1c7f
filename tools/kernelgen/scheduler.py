"""Orders loads and stores for the Cortex-M4's pipeline, and names registers and stack slots.

A load takes two cycles, but only one if a load or a store follows. So loads move up into groups,
as far as registers are free, and each group ends with a spill, where one is waiting. Accesses
to flash and to RAM do not overlap, so they form separate groups.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, count

from .allocator import REGISTERS, Allocation, Instruction, Register, Slot
from .emitter import Listing

LOW_REGISTERS = REGISTERS[:8]
SHORT_LIFE = 12  # instructions; such values get the low registers, and so 16-bit encodings


def _lifetimes(code: Sequence[Instruction]) -> dict[Register, range]:
    """From the position that writes each register to the last one that reads it."""
    lives: dict[Register, range] = {}
    for position, instruction in enumerate(code):
        for source in instruction.sources:
            lives[source] = range(lives[source].start, position)
        if instruction.result:
            lives[instruction.result] = range(position, position)
    return lives


def _before_last_computation(code: Sequence[Instruction], position: int) -> int:
    """The place that keeps a load one instruction apart from the loads around `position`."""
    while position >= 0 and code[position].mnemonic == "ldr":
        position -= 1
    return position - 1


def _group_loads(code: Sequence[Instruction]) -> list[Instruction]:
    lives = _lifetimes(code)
    changes = [0] * (len(code) + 1)
    for life in lives.values():
        changes[life.start] += 1
        changes[max(life.stop, life.start + 1)] -= 1
    in_use = list(accumulate(changes))  # after each position

    def can_move(load: Instruction, position: int, target: int) -> bool:
        ready = [lives[source].start for source in load.sources]
        if isinstance(load.address, Slot) and load.address.spilled:
            ready.append(lives[load.address.spilled].stop + 1)
        passed = in_use[target:position]
        return target >= max(ready, default=0) and max(passed, default=0) < len(REGISTERS)

    groups: list[list[Instruction]] = [[] for _ in code]
    open_groups = {False: -1, True: -1}  # in RAM, and in flash
    for position, instruction in enumerate(code):
        target = position
        if instruction.mnemonic == "ldr":
            choices = [open_groups[instruction.in_flash]]
            if instruction.in_flash:
                choices.append(_before_last_computation(code, position))
            target = next((at for at in choices if can_move(instruction, position, at)), position)
            for between in range(target, position):
                in_use[between] += 1
            open_groups[instruction.in_flash] = target
        groups[target].append(instruction)
    return [instruction for group in groups for instruction in group]


def _place_spills(code: Sequence[Instruction], spills: Sequence[Slot]) -> list[Instruction]:
    lives = _lifetimes(code)
    stores: defaultdict[int, list[tuple[int, int, Instruction]]] = defaultdict(list)
    for number, slot in enumerate(spills):
        assert slot.spilled
        life = lives[slot.spilled]
        store = Instruction("str", None, (slot.spilled,), address=slot)
        stores[life.start].append((life.stop - 1, number, store))

    result: list[Instruction] = []
    waiting: list[tuple[int, int, Instruction]] = []  # a heap, by the last possible position
    for position, instruction in enumerate(code):
        result.append(instruction)
        for entry in stores[position]:
            heapq.heappush(waiting, entry)
        reads_ram = instruction.mnemonic == "ldr" and not instruction.in_flash
        ends_group = reads_ram and code[position + 1].mnemonic != "ldr"
        while waiting and (ends_group or waiting[0][0] <= position):
            result.append(heapq.heappop(waiting)[2])
            ends_group = False
    return result


def _name_registers(code: Sequence[Instruction]) -> dict[Register, str]:
    lives = _lifetimes(code)
    names: dict[Register, str] = {}
    free = set(REGISTERS)
    for position, instruction in enumerate(code):
        freed = [names[source] for source in instruction.sources if lives[source].stop == position]
        free.update(freed)
        if not instruction.result:
            continue
        if freed and instruction.mnemonic != "ldr":
            name = freed[0]  # UMAAL needs this, and the two-operand encodings gain by it
        else:
            choose = min if len(lives[instruction.result]) <= SHORT_LIFE else max
            name = choose(free, key=REGISTERS.index)
        names[instruction.result] = name
        free.remove(name)
    return names


def _number_slots(code: Sequence[Instruction], kept: int) -> dict[Slot, int]:
    """Above the first `kept`, a word of the frame is used again after its last load."""
    accesses = [instruction.address for instruction in code]
    slots = [address for address in accesses if isinstance(address, Slot)]
    numbers = {slot: slot.argument for slot in slots if slot.argument is not None}
    accesses_left = Counter(numbers.values())
    spill_accesses = Counter(slots)
    for slot in slots:
        if slot not in numbers:
            numbers[slot] = next(word for word in count(kept) if not accesses_left[word])
            accesses_left[numbers[slot]] = spill_accesses[slot]
        accesses_left[numbers[slot]] -= 1
    return numbers


class Schedule:
    """The final instructions, for a frame that begins with `kept` words which they preserve."""

    def __init__(self, allocation: Allocation, kept: int) -> None:
        self.kept, self.table = kept, allocation.table
        self._code = _place_spills(_group_loads(allocation.instructions), allocation.spills)
        self._names = _name_registers(self._code)
        self._slots = _number_slots(self._code, kept)
        self.frame_words = max([kept - 1, *self._slots.values()]) + 1

    def summary(self) -> str:
        accesses = sum(instruction.mnemonic in ("ldr", "str") for instruction in self._code)
        arithmetic = len(self._code) - accesses
        return f"{arithmetic} arithmetic instructions and {accesses} loads and stores"

    def write(self, listing: Listing, table_label: str) -> None:
        for instruction in self._code:
            if instruction.mnemonic == "adr":  # the table is often out of ADR's reach
                assert instruction.result
                listing.constant(self._names[instruction.result], table_label)
            else:
                listing.op(self._text(instruction))

    def _text(self, instruction: Instruction) -> str:
        mnemonic, address = instruction.mnemonic, instruction.address
        result = [self._names[instruction.result]] if instruction.result else []
        sources = [self._names[source] for source in instruction.sources]
        suffix = [instruction.suffix] if instruction.suffix else []
        if isinstance(address, Slot):
            suffix = [f"[sp, #{4 * self._slots[address]}]"]
        elif address is not None:
            suffix = [f"[{sources.pop()}, #{address}]"]
        elif mnemonic == "umaal":
            result = []
        elif mnemonic in ("add", "and", "eor") and not suffix and result[0] in sources:
            sources.sort(key=lambda source: source != result[0])  # for the 16-bit encodings
            if mnemonic != "add" and {*result, *sources} <= set(LOW_REGISTERS):
                mnemonic += "s"
        return f"{mnemonic} {', '.join(result + sources + suffix)}"
