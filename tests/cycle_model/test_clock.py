"""The count as firmware reads it, and the plugin's report on each interval."""

import struct
from pathlib import Path

import pytest

from hbsm4.build import build
from hbsm4.model.intervals import read_intervals
from hbsm4.platforms.qemu import Emulator

ROUND_CYCLES = 1 + 10 * (4 * 33 + 1) + 2


@pytest.fixture(scope="module")
def spend():
    """Runs the given numbers of rounds, and returns the cycles that each took."""
    image = build([Path("tests/cycle_model/clock.c")])

    def run(arguments, *rounds):
        with Emulator(arguments).run(image) as link:
            answers = [link.request(struct.pack("<I", count), 60) for count in rounds]
        return [end - start for start, end in (struct.unpack("<2Q", each) for each in answers)]

    return run


def test_the_count_is_exact_beyond_32_bits(plugin, spend):
    rounds = 2**32 // ROUND_CYCLES + 1000
    short, long = spend(plugin.qemu_arguments(), 1, 1 + rounds)
    assert long - short == rounds * ROUND_CYCLES > 2**32


def test_the_count_is_the_same_in_every_run(plugin, spend):
    first, _, again = spend(plugin.qemu_arguments(), 5000, 7, 5000)
    assert [first] == [again] == spend(plugin.qemu_arguments(), 5000)


def test_without_the_plugin_the_clock_stands_still(spend):
    assert spend([], 100) == [0]


def test_a_profile_accounts_for_every_cycle(plugin, spend, tmp_path):
    report = tmp_path / "a, b"
    cycles = spend(plugin.qemu_arguments(("profile", report)), 3, 400)
    intervals = list(read_intervals(report))
    assert [interval.cycles for interval in intervals[1::2]] == cycles
    assert cycles == spend(plugin.qemu_arguments(), 3, 400)
    for interval in intervals:
        assert sum(cost for _, cost in interval.blocks) == interval.cycles
