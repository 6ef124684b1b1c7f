import shutil
from collections.abc import Callable, Sequence
from typing import ParamSpec

import click

from hbsm4.commands import _diagnosis as diagnosis
from hbsm4.commands import _options as options
from hbsm4.errors import RunError, UsageError
from hbsm4.hardware import DEFAULT_PLATFORM
from hbsm4.platforms import netduino, unknown_platform
from hbsm4.platforms.boards import flashers
from hbsm4.platforms.boards.catalog import BOARDS, STM32F4DISCOVERY, parse_attachments

_EMULATED = (DEFAULT_PLATFORM, netduino.NAME)
_P = ParamSpec("_P")


class _Report:
    def __init__(self) -> None:
        self.failed: list[str] = []

    def check(
        self, subject: str, check: Callable[_P, str], *args: _P.args, **kwargs: _P.kwargs
    ) -> bool:
        try:
            _show("ok", subject, check(*args, **kwargs))
        except RunError as error:
            _show("FAILED", subject, str(error))
            self.failed.append(subject)
            return False
        return True


def _show(verdict: str, subject: str, finding: str) -> None:
    print(f"{verdict:<8}{subject:<11}{finding}", flush=True)


@click.command()
@click.option("-p", "--platform", help=f"The board: {' or '.join(BOARDS)}.")
@options.uarts
@options.flasher
@click.option("--flash", is_flag=True, help="Overwrite the board's program with a test image.")
def command(platform: str | None, uart: Sequence[str], flasher: str | None, flash: bool) -> None:
    """Check the toolchain, QEMU, the cycle plugin, and a board's probe and port."""
    wants_board = bool(uart or flasher or flash)
    if platform not in (None, *_EMULATED, *BOARDS):
        raise unknown_platform(str(platform), [*_EMULATED, *BOARDS])
    if platform in _EMULATED and wants_board:
        raise UsageError(f"{platform} takes no port or flasher: name a board with -p")
    board = BOARDS.get(platform or "", STM32F4DISCOVERY)
    flasher = flashers.choose(flasher, board)
    attachments = parse_attachments(uart, board)

    report = _Report()
    report.check("toolchain", diagnosis.check_toolchain)
    report.check("QEMU", diagnosis.check_qemu)
    report.check("plugin", diagnosis.check_plugin)
    if platform in BOARDS or wants_board:
        report.check("libopencm3", diagnosis.check_board_build, board)
        has_flasher = report.check("flasher", flashers.usable, flasher)
        for attachment in attachments:
            has_probe = report.check("probe", diagnosis.check_probe, attachment.probe)
            if not report.check("port", diagnosis.check_port, attachment.port):
                continue
            # Given several probes, the flasher would overwrite any one board. OpenOCD needs no
            # st-info, so a probe that could not be listed is still tried.
            if flash and not (has_flasher and (has_probe or not shutil.which("st-info"))):
                _show("skipped", "link", "nothing is flashed until flasher and probe are right")
            else:
                writer = flasher if flash else None
                report.check("link", diagnosis.check_link, board, attachment, writer)
    else:
        for subject in ("probe", "port"):
            _show("skipped", subject, f"name a board: -p {' or -p '.join(BOARDS)}")
    if report.failed:
        raise RunError(f"needs attention: {', '.join(dict.fromkeys(report.failed))}")
