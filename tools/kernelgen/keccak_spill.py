"""Decides which values of a block stay in registers, and where the others are stored and loaded.

On the Cortex-M4 a run of loads costs one cycle more than its length, unless a store follows it.
So loads happen only at the block's FETCH marks, and each run is given a store if one can wait.

Time is counted in points: point i lies just before instruction i. At a point, the loads come
first and then the stores.
"""

from __future__ import annotations

from dataclasses import dataclass

from .keccak_flow import FETCH, NO_RESULT, STACK, Block, Op

REGISTERS = 14  # all but SP and PC
EXIT = "exit"


@dataclass
class _Stay:
    """The points for which a value is in a register."""

    first: int
    last: int
    is_bridged: bool = False  # from the stay before


class Plan:
    """`loads` and `stores` list the values that move at each point.

    Where a fetch needs too many registers, it is split, or else OverflowError is raised.
    `clashes` counts the values that would overwrite a slot too early: such a plan is of no use.
    """

    def __init__(self, block: Block, *, may_split: bool = True) -> None:
        self.block = block
        self.ops: list[Op] = []
        self._fetch_points = {0}
        self._bases: set[int] = set()
        self._separate_fetches(block.live_ops())
        self._stays: list[list[_Stay]] = []
        self._pressure: list[int] = []
        self._find_required_stays()
        while max(self._pressure) > REGISTERS:
            if not may_split:
                raise OverflowError("a fetch needs more registers than there are")
            self._split_crowded_fetch()
            self._find_required_stays()
        self._bridge_gaps()
        self.loads: dict[int, list[int]] = {}
        self.stores: dict[int, list[int]] = {}
        self.clashes = 0
        unsaved = self._place_loads()
        self._slot_free_from = self._last_loads_from_exit_slots()
        self._place_stores(unsaved)

    def cycles(self) -> int:
        """The block's cost, by the rules above and a stall for an address that was just loaded."""
        total = len(self.ops) - 1 + sum(len(values) for values in self.stores.values())
        for point, op in enumerate(self.ops):
            if op.is_load:
                total += 1 + (point in self.stores)
        for point, values in self.loads.items():
            total += len(values) + (point not in self.stores and not self.ops[point].is_store)
            for index in range(1, len(values)):
                total += self.block.base(values[index]) == values[index - 1]
        return total

    def _starts_in_memory(self, value: int) -> bool:
        return self.block.addresses[value] is not None or value in self.block.entry_slots

    def _separate_fetches(self, ops: list[Op]) -> None:
        for op in ops:
            if op is not FETCH:
                self.ops.append(op)
            else:  # a load just after a store stalls, so go in front of it
                self._fetch_points.add(len(self.ops) - (bool(self.ops) and self.ops[-1].is_store))
        self.ops.append(Op(EXIT, NO_RESULT, tuple(self.block.exit_registers)))

    def _find_required_stays(self) -> None:
        """A value is in a register from its fetch or its making up to its uses before the next."""
        stays: list[list[_Stay]] = [[] for _ in self.block.addresses]

        def require(value: int, first: int, last: int) -> None:
            own = stays[value]
            if own and own[-1].last >= first - 1:
                own[-1].last = max(own[-1].last, last)
            else:
                own.append(_Stay(first, last))

        for value in self.block.entry_registers:
            require(value, 0, 0)
        fetch = 0
        for point, op in enumerate(self.ops):
            if point in self._fetch_points:
                fetch = point
            for value in op.operands:
                require(value, fetch, point)
                base = self.block.base(value)
                if base != STACK:
                    require(base, fetch, fetch)
                    self._bases.add(base)
            if op.result != NO_RESULT:
                require(op.result, point + 1, point + 1)

        self._stays = stays
        self._pressure = [0] * len(self.ops)
        for own in stays:
            for stay in own:
                for point in range(stay.first, stay.last + 1):
                    self._pressure[point] += 1

    def _split_crowded_fetch(self) -> None:
        crowded = self._pressure.index(max(self._pressure))
        first = max(point for point in self._fetch_points if point <= crowded)
        end = min([point for point in self._fetch_points if point > crowded] + [len(self.ops)])
        if end - first < 2:
            raise OverflowError("one instruction needs more registers than there are")
        self._fetch_points.add((first + end) // 2)

    def _reserve(self, first: int, end: int) -> bool:
        """Take a register from point `first` until before `end`, if there is one."""
        for point in range(first, end):
            if self._pressure[point] == REGISTERS:
                return False
        for point in range(first, end):
            self._pressure[point] += 1
        return True

    def _bridge_gaps(self) -> None:
        """Keep values in registers between their uses, where that saves most for its length."""
        gaps: list[list[tuple[list[_Stay], int]]] = [[] for _ in self.ops]  # by rank
        for value, own in enumerate(self._stays):
            if len(own) > 1:
                stored_anyway = self._starts_in_memory(value) or value in self.block.exit_slots
                saving = 1.0 if stored_anyway else 1 + 1 / (len(own) - 1)
                for index in range(1, len(own)):
                    length = own[index].first - own[index - 1].last
                    gaps[int(length / saving)].append((own, index))
        for group in gaps:
            for own, index in group:
                if self._reserve(own[index - 1].last + 1, own[index].first):
                    own[index].is_bridged = True
        for own in self._stays:
            for index in range(len(own) - 1, 0, -1):
                if own[index].is_bridged:
                    own[index - 1].last = own.pop(index).last

    def _place_loads(self) -> list[int]:
        """Returns the values that must be stored."""
        unsaved = []
        for value, own in enumerate(self._stays):
            in_memory = self._starts_in_memory(value)
            for index in range(0 if in_memory else 1, len(own)):
                self.loads.setdefault(own[index].first, []).append(value)
            if not in_memory and (len(own) > 1 or value in self.block.exit_slots):
                unsaved.append(value)
        for values in self.loads.values():
            if len(values) > 1:  # an address is ready a cycle after its load
                values.sort(key=self._load_rank)
        return unsaved

    def _last_loads_from_exit_slots(self) -> dict[int, int]:
        """By the value that ends in the slot."""
        block = self.block
        last = {
            slot: self._stays[v][-1].first
            for v, slot in block.entry_slots.items()
            if self._stays[v]
        }
        return {value: last.get(slot, 0) for value, slot in block.exit_slots.items()}

    def _first_chance_to_store(self, value: int) -> int:
        return max(self._stays[value][0].first, self._slot_free_from.get(value, 0))

    def _keep_until(self, value: int, point: int) -> bool:
        """Whether a value that is yet to be stored can still be in its register at `point`."""
        own = self._stays[value]
        if point <= own[0].last:
            return True
        return (len(own) == 1 or own[1].first > point) and self._reserve(own[0].last + 1, point + 1)

    def _load_rank(self, value: int) -> int:
        return 0 if value in self._bases else 1 + (self.block.base(value) != STACK)

    def _place_stores(self, unsaved: list[int]) -> None:
        unsaved.sort(key=lambda value: self._stays[value][0].last)
        for point in sorted(self.loads):
            value = None if self.ops[point].is_store else self._store_that_can_wait(unsaved, point)
            if value is not None:
                unsaved.remove(value)
                self.stores[point] = [value]
        for value in unsaved:
            point = self._first_chance_to_store(value)
            self.clashes += not self._keep_until(value, point)
            self.stores.setdefault(point, []).append(value)

    def _store_that_can_wait(self, unsaved: list[int], point: int) -> int | None:
        """The next value to leave its register; else the last that left, if it can stay."""
        left = None
        for value in unsaved:
            own = self._stays[value]
            if self._first_chance_to_store(value) > point:
                continue
            if point <= own[0].last:
                return value
            if len(own) == 1 or own[1].first > point:
                left = value
        return left if left is not None and self._keep_until(left, point) else None
