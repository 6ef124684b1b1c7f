"""The checks of `hbsm4 doctor`. Each returns what it found, or raises what is wrong and the fix."""

import subprocess
import time
from contextlib import closing
from pathlib import Path

from hbsm4 import model
from hbsm4.build import BuildOptions, Image, build, require_tool
from hbsm4.errors import RunError
from hbsm4.platforms.boards import flashers
from hbsm4.platforms.boards.catalog import BAUD, Attachment, Board
from hbsm4.platforms.boards.port import Port
from hbsm4.platforms.frames import Decoder, Frame, Kind
from hbsm4.platforms.link import POLL_SECONDS, Link
from hbsm4.platforms.qemu import run_program

_PROGRAM = [Path("mupq/idle.c")]
_LISTEN_SECONDS = 1.5
_BOOT_SECONDS = 0.5
# No image has this identity, and each answers a frame that is not for it.
_KNOCK = Frame(bytes(4), Kind.START).encode()


def check_toolchain() -> str:
    return build(_PROGRAM).compiler


def check_qemu() -> str:
    qemu = require_tool("qemu-system-arm", "qemu-system-arm")
    run_program(build(_PROGRAM))
    version = subprocess.run([qemu, "--version"], capture_output=True, text=True, check=False)
    return version.stdout.partition("\n")[0]


def check_plugin() -> str:
    return f"cycle model {model.VERSION}, on plugin interface {model.load().interface}"


def check_board_build(board: Board) -> str:
    _image(board)
    return f"an image for {board.name} builds"


def check_probe(wanted: str | None) -> str:
    probes = flashers.list_probes()
    listed = ", ".join(probes)
    if not probes:
        raise RunError(f"no ST-LINK found: {flashers.PROBE_ADVICE}")
    if wanted is None:
        flashers.refuse_several(probes)
    if wanted is not None and wanted not in probes:
        raise RunError(f"{wanted} is not attached; found {listed}")
    return f"ST-LINK {wanted or listed}"


def check_port(name: str) -> str:
    Port(name).close()
    return f"{name} opens at {BAUD} baud, 8N1"


def check_link(board: Board, attachment: Attachment, flasher: str | None) -> str:
    """Listens to whatever the board runs or, given a flasher, to a test image."""
    with closing(Port(attachment.port)) as port:
        if flasher is None:
            _knock(port, board, "if the board runs no image of hbsm4's yet, add --flash")
            return "works in both directions"
        image = _image(board)
        flashers.flash(image.binary, flasher, board, attachment.probe)
        announced = any(_listen(port, _BOOT_SECONDS))
        _knock(port, board, "the board is heard, but does not hear us" if announced else None)
        info = Link(port, image).board
    if info.emulated:
        clock = f" set to {info.frequency_hz / 1e6:g} MHz" if info.frequency_hz else ""
        return f"works in both directions, to an emulator{clock}"
    return (
        f"works in both directions; the board runs at {info.frequency_hz / 1e6:g} MHz "
        f"with {info.wait_states} wait states, and its RNG works"
    )


def _image(board: Board) -> Image:
    return build(_PROGRAM, options=BuildOptions(platform=board.name))


def _listen(port: Port, seconds: float, knock: bytes = b"") -> list[Frame | None]:
    """Up to the first whole frame, with None for anything else that arrived."""
    decoder = Decoder()
    heard: list[Frame | None] = []
    deadline = time.monotonic() + seconds
    while not any(heard) and time.monotonic() < deadline:
        if data := port.read(POLL_SECONDS):
            heard += [None, *decoder.feed(data)]
        else:
            port.write(knock)
    return heard


def _knock(port: Port, board: Board, hint: str | None) -> None:
    port.discard_input()
    heard = _listen(port, _LISTEN_SECONDS, _KNOCK)
    for frame in filter(None, heard):
        if frame.kind == Kind.FAILURE:
            reason = frame.payload.decode(errors="replace")
            raise RunError(f"works, but the firmware has given up: {reason}")
        return
    problem = (
        f"sends garbage: both ends must use {BAUD} baud, 8N1, with a common ground"
        if heard
        else f"is silent at {BAUD} baud"
    )
    advice = board.wiring if heard else board.silence_advice
    raise RunError("; ".join(filter(None, [f"{port.name} {problem}", advice, hint])))
