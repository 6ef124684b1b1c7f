"""The Keccak generator must give correct code for any schedule that the search may find."""

from random import Random

import pytest

from tools.kernelgen.emitter import Listing
from tools.kernelgen.keccak_assign import Code
from tools.kernelgen.keccak_loop import Loop, schedule_path
from tools.kernelgen.keccak_round import round_constants
from tools.kernelgen.keccak_search import anneal, as_executed, cost, neighbour, plain_loop

MASK = 0xFFFFFFFF
CURSOR = 0x8000


def run_body(loop, values):
    """Interprets the loop's instructions on the numbered values, and returns them afterwards."""
    listing = Listing(__name__, "", "1")
    Code(loop.body()).write(listing, spill_bytes=0)
    spilled = [index for index in range(len(values)) if index not in loop.resident]
    registers = {"sp": 0} | {f"r{at}": values[index] for at, index in enumerate(loop.resident)}
    memory = {4 + 4 * slot: values[index] for slot, index in enumerate(spilled)}
    memory |= {CURSOR + 4 * index: 0x01020304 * index & MASK for index in range(-2, 2)}
    for line in listing.render().partition(".thumb")[2].splitlines()[1:-2]:
        name, target, *rest = line.translate(str.maketrans(",[]#", "    ")).split()
        name = name.partition(".")[0]
        if name == "ldr":
            registers[target] = memory[registers[rest[0]] + int(rest[1])]
        elif name == "str":
            memory[registers[rest[0]] + int(rest[1])] = registers[target]
        elif name == "sub":
            registers[target] = registers[rest[0]] - int(rest[1])
        elif name != "tst":
            first, second = registers[rest[0]], registers[rest[1]]
            second = (second << 32 | second) >> int(rest[3] if rest[2:] else 0) & MASK
            registers[target] = {"eor": first ^ second, "bic": first & ~second}[name]
    result = {index: registers[f"r{at}"] for at, index in enumerate(loop.resident)}
    return result | {index: memory[4 + 4 * slot] for slot, index in enumerate(spilled)}


@pytest.mark.parametrize("halves", [1, 2])
def test_other_schedules_compute_what_the_committed_one_does(halves):
    random = Random(halves)
    values = [random.getrandbits(32) for _ in range(30 * halves)] + [CURSOR]
    loop = Loop.committed(halves)
    expected = run_body(loop, values)
    assert expected[len(values) - 1] == CURSOR - 2 * loop.lane_bytes
    assert run_body(plain_loop(halves), values) == expected
    for _ in range(10):
        for _ in range(3):
            loop = as_executed(neighbour(loop, random))
        assert run_body(loop, values) == expected


def test_the_search_improves_a_plain_schedule():
    plain = plain_loop(1)
    assert cost(anneal(plain, moves=200, temperature=0.3, random=Random(0))) < cost(plain)


@pytest.mark.parametrize("halves", [1, 2])
def test_a_schedule_is_written_as_it_is_read(halves):
    assert Loop.committed(halves).to_text() == schedule_path(halves).read_text()


def test_a_loop_of_one_round_never_stores_over_a_word_that_it_needs():
    Code(Loop.committed(1, compact=True).body())
    with pytest.raises(OverflowError, match="still needed"):
        Code(Loop.committed(1)._replace(compact=True).body())


def test_round_constants():
    constants = round_constants(24)
    assert constants[:3] == [0x1, 0x8082, 0x800000000000808A]
    assert constants[23] == 0x8000000080008008
