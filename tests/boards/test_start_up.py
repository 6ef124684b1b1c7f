"""Each board's real image, from reset, against the simulated registers."""

import functools
import itertools
import struct
from pathlib import Path

import pytest

from hbsm4.build import BuildOptions, DoesNotFitError, build
from hbsm4.platforms.boards.catalog import BAUD, BOARDS
from hbsm4.platforms.frames import Decoder, Frame, Kind
from tests.boards import processor
from tests.boards.chips import BrokenRuleError, Stm32f407, Stm32l4r5
from tests.boards.stand_in import CHIPS

F4, L4 = "stm32f4discovery", "nucleo-l4r5zi"
PROGRAM = Path(__file__).with_name("probe_program.c")
PERIOD = 1 << 24


@functools.cache
def image_for(board, clock="benchmark"):
    return build([PROGRAM], options=BuildOptions(platform=board, clock=clock))


def converse(image, chip, *requests, timer=None):
    """Starts the image, makes the requests, and returns all the frames that it sent."""
    frames = [Frame(image.identity, Kind.DATA, n, data) for n, data in enumerate(requests, 1)]
    frames.insert(0, Frame(image.identity, Kind.START))

    def speak():
        if not frames:
            raise processor.HaltError
        chip.received += frames.pop(0).encode()

    chip.wait_for_input = speak
    processor.run(image.binary.read_bytes(), chip, timer or processor.SysTick(itertools.repeat(1)))
    return Decoder().feed(bytes(chip.sent))


@pytest.mark.parametrize(
    ("board", "clock", "mhz", "wait_states", "order"),
    [
        (F4, "benchmark", 24, 0, "hse ready, pll ready, core on pll"),
        (F4, "fast", 168, 5, "hse ready, pll ready, 5 wait states, core on pll"),
        (L4, "benchmark", 20, 0, "hsi ready, pll ready, core on pll, hsi48 ready"),
        (
            L4,
            "fast",
            120,
            5,
            "hsi ready, boost, 5 wait states, pll ready, core on pll, hsi48 ready",
        ),
    ],
)
def test_clocks_and_baud_rate(board, clock, mhz, wait_states, order):
    chip = CHIPS[board]()
    banner, ready = converse(image_for(board, clock), chip)

    assert ", ".join(chip.events) == order
    assert (chip.core_hz, chip.wait_states, chip.rng_hz) == (mhz * 1e6, wait_states, 48e6)
    assert chip.baud == pytest.approx(BAUD, rel=0.002)
    assert banner.kind == Kind.BANNER
    assert struct.unpack("<4I", ready.payload) == (chip.core_hz, wait_states, 0, processor.CHIP_ID)
    assert clock == "fast" or BOARDS[board].benchmark_hz == chip.core_hz


@pytest.mark.parametrize(
    ("board", "defects", "message"),
    [
        (F4, {"dead": ["hse"]}, "oscillator (HSE) does not start"),
        (F4, {"dead": ["rng"]}, "RNG does not answer"),
        (F4, {"rng_status": 1 << 1}, "a clock error"),
        (L4, {"rng_status": 1 << 2}, "a seed error, after several restarts"),
        (L4, {"dead": ["hsi"]}, "oscillator (HSI16) does not start"),
        *(
            pytest.param(*case, marks=pytest.mark.full)
            for case in [
                (F4, {"dead": ["pll"]}, "PLL does not lock"),
                (F4, {"dead": ["switch"]}, "does not switch to the PLL"),
                (L4, {"dead": ["pll"]}, "PLL does not lock"),
                (L4, {"dead": ["hsi48"]}, "oscillator (HSI48) does not start"),
            ]
        ),
    ],
)
def test_dead_hardware_is_reported_at_the_right_baud_rate(board, defects, message):
    chip = CHIPS[board](**defects)
    frames = converse(image_for(board), chip)

    assert {frame.kind for frame in frames} == {Kind.FAILURE}
    assert message in frames[0].payload.decode()
    assert chip.baud == pytest.approx(BAUD, rel=0.002)


@pytest.mark.parametrize("board", BOARDS)
def test_random_bytes_come_from_the_generator(board):
    chip = CHIPS[board]()
    chip.rng_words = iter([1, 2, 0x44332211, 0x88776655, 0xCCBBAA99])
    assert converse(image_for(board), chip, b"r")[-1].payload.hex() == "112233445566778899aabb"


@pytest.mark.parametrize("board", BOARDS)
def test_a_generator_that_sticks_later_is_an_error(board):
    chip = CHIPS[board]()
    chip.rng_words = iter([1, 2, 3, 3])
    last = converse(image_for(board), chip, b"r")[-1]
    assert (last.kind, last.payload) == (Kind.FAILURE, b"the hardware RNG is stuck")


def times_read(steps, start=0, requests=1):
    timer = processor.SysTick(steps)
    timer.cycles = start
    frames = converse(image_for(F4), Stm32f407(), *[b"t"] * requests, timer=timer)
    readings = b"".join(frame.payload for frame in frames[2:])
    return [time for (time,) in struct.iter_unpack("<Q", readings)], timer


@pytest.mark.parametrize("cycles_before_wrap", range(1, 7))
def test_a_wrap_may_fall_between_any_two_register_reads(cycles_before_wrap):
    times, _ = times_read(itertools.repeat(1), start=PERIOD - cycles_before_wrap)
    assert all(0 < later - earlier <= 5 for earlier, later in itertools.pairwise(times))
    assert PERIOD < times[-1] < PERIOD + 200


def test_the_count_goes_past_32_bits():
    step = PERIOD // 3 - 1
    times, timer = times_read(itertools.repeat(step), requests=8)
    assert times[-1] > 1 << 32
    assert timer.cycles - 1 - times[-1] in (0, step)


@pytest.mark.parametrize(
    ("chip_type", "writes", "rule"),
    [
        (Stm32f407, [(Stm32f407.UART_DIVIDER, 1)], "before its clock is on"),
        (Stm32f407, [(Stm32f407.CR, 0x10083), (Stm32f407.CFGR, 1)], "before it was ready"),
        (Stm32f407, [(Stm32f407.CR, 0x1000083), (Stm32f407.PLLCFGR, 0)], "PLL changed while on"),
        (Stm32l4r5, [(Stm32l4r5.CR + 0x4C, 0x40), (Stm32l4r5.GPIO, 0)], "without its supply"),
    ],
)
def test_the_simulated_registers_notice_a_wrong_order(chip_type, writes, rule):
    chip = chip_type()
    with pytest.raises(BrokenRuleError, match=rule):
        for address, value in writes:
            chip.write(address, value)


@pytest.mark.parametrize("board", BOARDS)
def test_memory_has_the_real_sizes(board, tmp_path):
    def build_with(declaration):
        source = tmp_path / f"{len(list(tmp_path.iterdir()))}.c"
        source.write_text(f"volatile {declaration} = {{0}}; int main(void) {{ return big[1]; }}")
        return build([source], options=BuildOptions(board, variables={"STACK_BYTES": "1024"}))

    chip = CHIPS[board]
    assert build_with(f"char big[{chip.RAM_BYTES - 4096}]").binary.exists()
    with pytest.raises(DoesNotFitError, match="RAM"):
        build_with(f"char big[{chip.RAM_BYTES - 1024}]")
    with pytest.raises(DoesNotFitError, match="FLASH"):
        build_with(f'const char big[{chip.FLASH_BYTES}] __attribute__((section(".rodata")))')


@pytest.mark.parametrize("board", BOARDS)
def test_the_rng_recovers_from_a_seed_error(board):
    class Recovering(CHIPS[board]):
        def write(self, address, value):
            if (address, value) == (self.RNG, 0):
                self.rng_status = 0
            super().write(address, value)

    frames = converse(image_for(board), Recovering(rng_status=1 << 2))
    assert Kind.READY in {frame.kind for frame in frames}


def test_the_revision_is_named_and_an_outside_scheme_s_stack_stays_in_the_fast_bank():
    chip = BOARDS["stm32f4discovery"].chip
    assert chip.revision(processor.CHIP_ID) == "REV_ID 0x1001 (Z)"
    assert "A, without prefetch" in chip.revision(0x20006411)
    for board in BOARDS.values():
        assert board.outside_stack() <= dict(board.banks)["SRAM1"]
