"""Looks for a faster schedule of the Keccak loop, by simulated annealing.

    pypy3 -m tools.kernelgen.keccak_search 800 --moves 200000 [--compact]

It starts from the committed schedule, and replaces that only with a better one. CPython gives
the same result, more slowly.
"""

from __future__ import annotations

import argparse
import math
from random import Random

from .keccak_flow import Block
from .keccak_loop import Loop, schedule_path, unchanged
from .keccak_round import FETCH_TASK, Round, Task
from .keccak_spill import REGISTERS, Plan

CLASH_CYCLES = 4  # more than the load and the store that would mend one


def plain_loop(halves: int) -> Loop:
    """Row by row, and then the parities."""
    columns = 5 * halves
    schedule: list[Task] = []
    for row in range(0, 25 * halves, columns):
        for half in range(halves):
            indices = range(row + half, row + columns, halves)
            schedule += [(kind, index) for kind in "TX" for index in indices] + [FETCH_TASK]
    for column in range(columns):
        schedule += [("P", index) for index in range(column, 25 * halves, columns)] + [FETCH_TASK]
    schedule += [task for column in range(columns) for task in (("D", column), FETCH_TASK)]
    return Loop(halves, [], schedule)


def _move_nearby(loop: Loop, schedule: list[Task], random: Random) -> None:
    start = random.randrange(len(schedule))
    end = start + random.choice((1, 1, 1, 2, 3, 5))
    moved = schedule[start:end]
    del schedule[start:end]
    target = max(0, start + round(random.gauss(0, random.choice((2, 5, 6 * loop.halves**2)))))
    schedule[target:target] = moved


def _toggle_fetch(_loop: Loop, schedule: list[Task], random: Random) -> None:
    if random.random() < 0.5:
        schedule.insert(random.randrange(len(schedule) + 1), FETCH_TASK)
    else:
        del schedule[random.choice([at for at, task in enumerate(schedule) if task == FETCH_TASK])]


def _move_parity(loop: Loop, schedule: list[Task], random: Random) -> None:
    """Sum some words of a column as they are made, or together with another of its words."""
    columns = 5 * loop.halves
    column = range(random.randrange(columns), 5 * columns, columns)
    anchor = random.choice(column) if random.random() < 0.5 else None
    for index in random.sample(column, random.choice((1, 1, 2, 3, 5))):
        if index != anchor:
            schedule.remove(("P", index))
            after = ("X", index) if anchor is None else ("P", anchor)
            schedule.insert(schedule.index(after) + 1, ("P", index))


def _exchange(loop: Loop, schedule: list[Task], random: Random) -> None:
    """Let two rows, two words of a row, or two columns' parities take each other's turns."""
    columns = 5 * loop.halves
    rows = [
        range(start, start + columns, loop.halves)
        for start in range(5 * columns)
        if start % columns < loop.halves
    ]
    choice = random.random()
    if choice < 0.3:
        kinds, (one, other) = random.choice(("TX", "TXP")), random.sample(rows, 2)
        pairs = [(one[x], other[x]) for x in range(5)]
    elif choice < 0.8:
        kinds, (first, second) = random.choice(("T", "XP", "TXP")), random.sample(range(5), 2)
        row = random.choice(rows)
        pairs = [(row[first], row[second])]
    else:
        kinds, (first, second) = random.choice(("P", "D")), random.sample(range(columns), 2)
        pairs = [(first + start, second + start) for start in range(0, 5 * columns, columns)]
        pairs = pairs[:1] if kinds == "D" else pairs
    partner = dict(pairs + [(second, first) for first, second in pairs])
    for at, (kind, index) in enumerate(schedule):
        if kind in kinds:
            schedule[at] = (kind, partner.get(index, index))


MOVES = (_move_nearby,) * 5 + (_toggle_fetch, _move_parity, _move_parity, _exchange, _exchange)


def as_executed(loop: Loop) -> Loop:
    """The same code, with each task where it is really done, so that moving it has an effect."""
    block = Block()
    recorder = Round(block, loop.enter(block)[0], unchanged)
    recorder.run(loop.schedule)
    return loop._replace(schedule=recorder.executed)


def neighbour(loop: Loop, random: Random) -> Loop:
    if random.random() < 0.1:
        resident = set(loop.resident)
        if resident and random.random() < 0.5:
            resident.discard(random.choice(loop.resident))
        if len(resident) < REGISTERS - 1:
            resident ^= {random.randrange(30 * loop.halves + 1)}
        return loop._replace(resident=sorted(resident))
    schedule = list(loop.schedule)
    random.choice(MOVES)(loop, schedule, random)
    return loop._replace(schedule=schedule)


def cost(loop: Loop) -> float:
    """Cycles for a pass, with a slight preference for few fetches."""
    try:
        plan = Plan(loop.body(), may_split=False)
    except OverflowError:
        return math.inf
    return plan.cycles() + CLASH_CYCLES * plan.clashes + 0.05 * loop.schedule.count(FETCH_TASK)


def anneal(loop: Loop, moves: int, temperature: float, random: Random) -> Loop:
    best = loop
    lowest = current = cost(loop)
    for move in range(moves):
        candidate = neighbour(loop, random)
        tolerance = temperature * (1 - 0.75 * move / moves) * random.expovariate(1)
        price = cost(candidate)
        if price <= current + tolerance:
            loop, current = as_executed(candidate), price
            if current < lowest:
                best, lowest = loop, current
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description="Look for a faster schedule of the Keccak loop.")
    parser.add_argument("width", type=int, choices=(800, 1600))
    parser.add_argument("--moves", type=int, default=100_000)
    parser.add_argument("--temperature", type=float, default=0.6, help="at the start, in cycles")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--afresh", action="store_true", help="start from a plain schedule")
    parser.add_argument("--compact", action="store_true", help="m4compact's loop, not m4's")
    arguments = parser.parse_args()

    halves = arguments.width // 800
    if arguments.compact and halves == 2:
        parser.error("m4compact shares m4's schedule of Keccak-f[1600]")
    committed = Loop.committed(halves, arguments.compact)
    start = (
        plain_loop(halves)._replace(compact=committed.compact) if arguments.afresh else committed
    )
    found = anneal(start, arguments.moves, arguments.temperature, Random(arguments.seed))
    before, after = cost(committed), cost(found)
    print(f"a pass takes about {after:.0f} cycles; by the committed schedule, {before:.0f}")
    if after < before and not Plan(found.body()).clashes:
        schedule_path(halves, arguments.compact).write_text(found.to_text(), encoding="utf-8")
        print("replaced it: run `make kernels`")


if __name__ == "__main__":
    main()
