"""`hbsm4 calibrate` against a stand-in for a board: the model, with every figure doubled."""

import json
import struct
from contextlib import contextmanager

import pytest

from hbsm4 import cli, platforms
from hbsm4.bench.patterns import PATTERNS
from hbsm4.errors import RunError
from hbsm4.hardware import DEFAULT_PLATFORM
from hbsm4.platforms.base import Platform
from hbsm4.platforms.link import BoardInfo
from hbsm4.platforms.qemu import Emulator

VARIANT = "lms-sha256-w16-h5"
CALL_REQUEST = struct.pack("<I", 4)


class SlowBoard(Emulator):
    fails_on_schemes = False

    @contextmanager
    def run(self, image):
        runs_patterns = b"pattern_functions" in image.elf.read_bytes()
        if self.fails_on_schemes and not runs_patterns:
            raise RunError("the flash is locked")
        with super().run(image) as link:
            ask = link.request

            def request(data, timeout):
                answer = ask(data, timeout)
                if runs_patterns or data.startswith(CALL_REQUEST):
                    return struct.pack("<Q", 2 * struct.unpack_from("<Q", answer)[0]) + answer[8:]
                return answer

            link.request = request
            link.board = BoardInfo(24_000_000, 0, emulated=False)
            yield link


@pytest.fixture
def calibrate(plugin, monkeypatch, capsys):
    """Runs the command with the target as the board, and returns its exit code and output."""

    def run(target, *arguments):
        board = Platform("stand-in", [target], DEFAULT_PLATFORM, "board", 24e6)
        known = platforms.factories() | {"stand-in": lambda _: board}
        monkeypatch.setattr(platforms, "factories", lambda: known)
        return cli.run(["calibrate", "-p", "stand-in", VARIANT, *arguments]), capsys.readouterr()

    return run


def test_every_row_has_both_sides(plugin, calibrate):
    status, output = calibrate(SlowBoard(plugin.qemu_arguments()), "--format", "json")
    result = json.loads(output.out)
    assert (status, result["frequency_hz"], result["failures"]) == (0, 24_000_000, [])
    assert [row["name"] for row in result["patterns"]] == list(PATTERNS)
    assert [row["name"].split()[-1] for row in result["variants"]] == ["keygen", "sign", "verify"]
    for row in result["patterns"] + result["variants"]:
        assert row["board"] == 2 * row["model"] > 0


def test_a_variant_that_fails_leaves_the_patterns(plugin, calibrate):
    board = SlowBoard(plugin.qemu_arguments())
    board.fails_on_schemes = True
    status, output = calibrate(board)
    assert status == 1
    assert "- Clock: 24 MHz, 0 wait states" in output.out
    assert "| LDRD | 8.00 | 4.00 | -4.00 | -50.0% |" in output.out
    assert VARIANT not in output.out
    assert "the flash is locked" in output.err


def test_an_emulator_behind_a_board_s_name_is_refused(plugin, calibrate):
    status, output = calibrate(Emulator(plugin.qemu_arguments()))
    assert (status, output.out) == (2, "")
    assert "is emulated" in output.err


@pytest.mark.parametrize("platform", [DEFAULT_PLATFORM, "netduinoplus2"])
def test_an_emulated_platform_is_refused(hbsm4, platform):
    result = hbsm4("calibrate", "-p", platform)
    assert (result.returncode, result.stdout) == (2, "")
    assert "is not a board" in result.stderr
