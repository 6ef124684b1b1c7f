"""Our script in the real OpenOCD, with each command that would reach a probe replaced."""

import shutil
import subprocess
from pathlib import Path

import pytest

from hbsm4.platforms.boards import flashers
from hbsm4.platforms.boards.catalog import NUCLEO_L4R5ZI, STM32F4DISCOVERY

OPENOCD = shutil.which("openocd")  # before the desk's stand-in is in the PATH
PEMPTY = 1 << 17

pytestmark = pytest.mark.skipif(OPENOCD is None, reason="openocd is not installed")


def steps_of(board, flasher, status_register):
    arguments = flashers.commands(Path("image.bin"), flasher, board, "AB" * 12)[-1]
    stand_ins = [
        f'proc {name} args {{echo "step: {name} $args"}}'
        for name in ("init", "program", "reset", "mww")
    ]
    stand_ins += [f"proc mrw address {{return {status_register}}}", "echo [transport select]"]
    place = arguments.index("telnet_port disabled") + 1
    arguments[place:place] = [word for line in stand_ins for word in ("-c", line)]
    result = subprocess.run([OPENOCD, *arguments[1:]], capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stderr
    assert "auto-selecting" not in result.stderr
    assert "swd" in result.stderr
    lines = result.stderr.splitlines()
    return [line.removeprefix("step: ").strip() for line in lines if line.startswith("step: ")]


def test_the_f4_is_programmed_and_restarted():
    steps = steps_of(STM32F4DISCOVERY, "openocd", PEMPTY)
    assert steps == ["program image.bin verify 0x8000000", "reset run"]


@pytest.mark.parametrize("flasher", flashers.FLASHERS)
def test_the_l4_s_empty_flag_is_toggled_only_when_it_is_set(flasher):
    assert steps_of(NUCLEO_L4R5ZI, flasher, PEMPTY | 1)[-2:] == [
        "mww 0x40022010 0x20000",
        "reset run",
    ]
    assert not any(step.startswith("mww") for step in steps_of(NUCLEO_L4R5ZI, flasher, 1))


def test_an_openocd_that_cannot_work_is_named(monkeypatch):
    monkeypatch.setattr(flashers, "_run", lambda _: (0, "Open On-Chip Debugger 0.11.0-rc2\n"))
    with pytest.raises(flashers.FlashError, match=r"0\.11\.0-rc2 is too old"):
        flashers.usable("openocd")
