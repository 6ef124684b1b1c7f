"""The STM32F4DISCOVERY's image under QEMU, through pyserial."""

import json
import re

import pytest

from hbsm4 import cli
from hbsm4.platforms.attached import AttachedBoard
from hbsm4.platforms.link import FirmwareError
from hbsm4.platforms.netduino import Netduino
from tests.boards.test_link_faults import TOYS
from tests.boards.test_start_up import F4, PERIOD, image_for

# Each instruction then takes 256 ns, on a timer of 168 MHz.
COUNTED = ["-icount", "shift=8"]
TICKS_PER_INSTRUCTION = 256e-9 * 168e6


def ask(link, request):
    return int.from_bytes(link.request(request, 60), "little")


def test_the_image_says_that_it_is_emulated():
    with Netduino().run(image_for(F4)) as link:
        assert link.board.emulated
        assert link.board.frequency_hz == 0


def test_time_is_right_across_wraps_with_real_interrupts():
    with Netduino(COUNTED).run(image_for(F4)) as link:
        assert ask(link, b"w") < 100 * TICKS_PER_INSTRUCTION
        loop_ticks = ask(link, b"l")
    assert loop_ticks > 5 * PERIOD
    assert loop_ticks == pytest.approx(2e6 * TICKS_PER_INSTRUCTION, rel=1e-3)


@pytest.mark.parametrize(
    ("request_", "message"),
    [(b"f", r"HardFault at 0x08\w+ in main"), (b"r", "QEMU has no hardware RNG")],
)
def test_failures_are_reported(request_, message):
    with Netduino().run(image_for(F4)) as link, pytest.raises(FirmwareError, match=message):
        ask(link, request_)


def test_benchmarks_store_the_stack_and_no_timer_reading(hbsm4, tmp_path):
    def measured(command, platform):
        options = ["-p", platform, "--format", "json", "--results", tmp_path / platform]
        result = hbsm4(command, "lms-sha256-n128-w16-h2", *options)
        return json.loads(result.stdout)[0], result.stderr

    record, warnings = measured("bench", "netduinoplus2")
    reference, _ = measured("stack", "mps2-an386")
    (path,) = (tmp_path / "netduinoplus2").rglob("*.json")
    assert "no cycles" in warnings
    assert record["clock"] != "board"
    assert not re.search("cycles|percent", path.read_text())
    for operation in ("keygen", "sign", "verify"):
        assert record[operation]["stack"] == reference[operation]["stack"]


def test_qemu_posing_as_a_board_gives_no_board_record(tmp_path, monkeypatch):
    monkeypatch.setattr(AttachedBoard, "open", lambda _, image: Netduino().open(image))
    scheme = ["--schemes-dir", str(TOYS), "toy-mac/m4", "--nohashing", "--nosize"]
    place = ["-p", F4, "-u", str(tmp_path / "unused"), "--results", str(tmp_path)]
    assert cli.run(["bench", *scheme, *place]) == 0
    (path,) = tmp_path.rglob("*.json")
    assert json.loads(path.read_text())["clock"] != "board"
    assert "cycles" not in path.read_text()


def test_the_tests_of_a_variant_pass(hbsm4):
    result = hbsm4("test", "-p", "netduinoplus2", "--impl", "m4", "lms-sha256-n128-w16-h2")
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "1 passed, 0 failed")
