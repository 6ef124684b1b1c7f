"""Stack, cycles and fault reports, on functions whose behaviour is known."""

import pytest

from hbsm4.platforms.link import FirmwareError, SilenceError
from hbsm4.platforms.qemu import Emulator
from tests.harness import probe


@pytest.fixture
def link():
    with Emulator().run(probe.image()) as link:
        yield link


def test_stack_is_exact_to_a_word(link):
    depths = [4, 8, 12, 20_000, 100, 4]
    assert [probe.call(link, "touch_stack", depth).stack for depth in depths] == depths
    assert probe.call(link, "ten_additions").stack == 0


def test_arguments_on_the_stack_are_the_callers(link):
    answer = probe.call(link, "eighth_argument", *range(1, 9))
    assert (answer.result, answer.stack) == (8, 0)


def test_cycles_leave_out_the_cost_of_measuring(plugin):
    with Emulator(plugin.qemu_arguments()).run(probe.image()) as link:
        assert [probe.call(link, "ten_additions").cycles for _ in range(2)] == [10, 10]


@pytest.mark.parametrize("call", [("recurse",), ("touch_stack", 32768), ("touch_stack", 1 << 22)])
def test_an_overflow_is_an_error_and_never_a_number(link, call):
    with pytest.raises(FirmwareError, match="stack overflow"):
        probe.call(link, *call)


def test_a_fault_names_its_place(link):
    expected = "HardFault at 0x[0-9a-f]{8} in write_to, accessing 0x00000010"
    with pytest.raises(FirmwareError, match=expected):
        probe.call(link, "write_to", 16)


def test_a_hang_ends_at_the_deadline():
    with pytest.raises(SilenceError, match="deadline"), Emulator().run(probe.image()) as link:
        probe.call(link, "spin", timeout=0.2)


def test_text_and_the_result_of_main_arrive(link):
    link.send(b"")
    output = link.finish(10)
    assert (output.lines, output.status) == (["goodbye"], 7)
