"""Gives a planned block its registers and spill slots, and writes it out."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from .emitter import Listing
from .keccak_flow import NO_RESULT, STACK, Block, Op
from .keccak_spill import REGISTERS, Plan

REGISTER_NAMES = [f"r{number}" for number in range(REGISTERS - 1)] + ["lr"]
FIRST_SLOT_OFFSET = 4  # below it, the loop keeps its return address
RELOAD, SPILL = "reload", "spill"


@dataclass(eq=False)
class Life:
    """From the instruction that writes a register or slot to the last one that reads it."""

    start: int
    end: int
    place: int = -1
    exit_place: int | None = None


def _assign_registers(lives: list[Life], length: int) -> None:
    """First come, first served. Then the exit is put right by exchanging the names of two
    registers from some moment on at which both are free."""
    free_from = [0] * REGISTERS
    for life in lives:
        if life.place < 0:
            life.place = next(r for r, time in enumerate(free_from) if time <= life.start)
        free_from[life.place] = life.end

    def free_moments(*registers: int) -> list[int]:
        busy = 0
        for life in lives:
            if life.place in registers:
                busy |= (1 << life.end) - (1 << (life.start + 1))
        return [moment for moment in range(length) if not busy >> moment & 1]

    random = Random(0)
    for _ in range(10_000):
        wrong = [life for life in lives if life.exit_place not in (None, life.place)]
        if not wrong:
            return
        chosen = wrong[int(random.random() * len(wrong))]
        one, other = chosen.place, chosen.exit_place or 0
        if not free_moments(one, other):
            other = int(random.random() * REGISTERS)
        for moment in free_moments(one, other)[-1:]:
            for life in lives:
                if life.start >= moment and life.place in (one, other):
                    life.place = one + other - life.place
    raise OverflowError("the block's exit registers cannot be met")


def _assign_slots(lives: list[Life], length: int) -> None:
    """Each spill takes the free slot that the exit needs soonest after it."""
    needed_from = {life.exit_place: life.start for life in lives if life.exit_place is not None}
    free_from: dict[int, int] = {}
    for life in lives:
        if life.exit_place is not None:
            life.place = life.exit_place
            assert free_from.get(life.place, 0) <= life.start
        elif life.place < 0:
            fitting = (
                slot
                for slot in range(len(free_from) + len(needed_from) + 1)
                if free_from.get(slot, 0) <= life.start
                and life.end <= needed_from.get(slot, length)
            )
            life.place = min(fitting, key=lambda slot: needed_from.get(slot, length))
        free_from[life.place] = life.end


def _linear_code(plan: Plan) -> list[Op]:
    code = []
    for point, op in enumerate(plan.ops):
        for value in plan.loads.get(point, ()):
            base = plan.block.base(value)
            code.append(Op(RELOAD, value, () if base == STACK else (base,)))
        code += [Op(SPILL, NO_RESULT, (value,)) for value in plan.stores.get(point, ())]
        code.append(op)
    return code


class Code:
    """A block that is ready to be written."""

    def __init__(self, block: Block) -> None:
        plan = Plan(block)
        if plan.clashes:
            raise OverflowError("a word would be stored over one that is still needed")
        self._block = block
        self._ops = _linear_code(plan)
        self._registers: list[Life] = []
        self._operands: list[list[Life]] = []  # by instruction
        self._results: dict[int, Life] = {}  # by instruction
        self._slots: dict[int, Life] = {}  # by value
        self._assign()

    @property
    def slot_count(self) -> int:
        return max((life.place + 1 for life in self._slots.values()), default=0)

    def _assign(self) -> None:
        block = self._block
        current = {value: Life(-1, 0, place) for value, place in block.entry_registers.items()}
        registers = self._registers = list(current.values())
        self._slots = {value: Life(-1, 0, place) for value, place in block.entry_slots.items()}
        for time, op in enumerate(self._ops):
            self._operands.append([current[value] for value in op.operands])
            for life in self._operands[time]:
                life.end = time
            if op.form == SPILL:
                self._slots[op.operands[0]] = Life(time, time + 1)
            elif op.form == RELOAD and op.result in self._slots:
                self._slots[op.result].end = time
            if op.result != NO_RESULT:
                current[op.result] = self._results[time] = Life(time, time + 1)
                registers.append(current[op.result])
        length = len(self._ops)
        for lives, places in ((current, block.exit_registers), (self._slots, block.exit_slots)):
            for value, place in places.items():
                lives[value].end, lives[value].exit_place = length, place
        _assign_registers(registers, length)
        _assign_slots(list(self._slots.values()), length)

    def write(self, listing: Listing, spill_bytes: int) -> None:
        for time in range(len(self._ops) - 1):  # the last is the exit
            listing.op(self._text(time, spill_bytes))

    def _text(self, time: int, spill_bytes: int) -> str:
        op = self._ops[time]
        operands = [REGISTER_NAMES[life.place] for life in self._operands[time]]
        result = REGISTER_NAMES[self._results[time].place] if time in self._results else ""
        if op.form == SPILL:
            return f"str {operands[0]}, [sp, #{self._slot_offset(op.operands[0])}]"
        if op.form != RELOAD:
            return op.form.format(*operands, d=result, n=op.number, above=spill_bytes + op.number)
        address = self._block.addresses[op.result]
        if address is None:
            return f"ldr {result}, [sp, #{self._slot_offset(op.result)}]"
        if address.base == STACK:
            return f"ldr {result}, [sp, #{spill_bytes + address.offset}]"
        return f"ldr {result}, [{operands[0]}, #{address.offset}]"

    def _slot_offset(self, value: int) -> int:
        return FIRST_SLOT_OFFSET + 4 * self._slots[value].place
