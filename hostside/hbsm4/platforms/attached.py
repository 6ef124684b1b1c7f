"""Attached boards: flashed through a probe, and read through a serial port."""

import functools
import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager

from hbsm4.build import Image
from hbsm4.errors import RunError
from hbsm4.platforms.base import Platform, PlatformOptions, Target, TargetLostError
from hbsm4.platforms.boards import flashers
from hbsm4.platforms.boards.catalog import (
    BOARDS,
    BYTES_PER_SECOND,
    Attachment,
    Board,
    parse_attachments,
)
from hbsm4.platforms.boards.port import Port
from hbsm4.platforms.link import FirmwareError, Link, LinkError, Stream
from hbsm4.records import Setting

START_ATTEMPTS = 2
# What each wait state adds to the cycles, roughly: for deadlines and the time left.
COST_OF_A_WAIT_STATE = 0.1


class AttachedBoard(Target):
    def __init__(self, board: Board, attachment: Attachment, flasher: str) -> None:
        self._board = board
        self._attachment = attachment
        self._flasher = flasher

    @contextmanager
    def open(self, image: Image) -> Iterator[Stream]:
        # The port comes first: its lock keeps us from flashing a board that another run is using.
        with closing(Port(self._attachment.port)) as port:
            flashers.flash(image.binary, self._flasher, self._board, self._attachment.probe)
            port.discard_input()
            yield port

    @contextmanager
    def run(self, image: Image) -> Iterator[Link]:
        """No scheme has run before an image starts, so a failure to start is the board's own. The
        board then retires, or it would fail every job in the queue that the others could do."""
        for attempt in range(1, START_ATTEMPTS + 1):
            with self.open(image) as stream:
                try:
                    link = Link(stream, image)
                except (LinkError, FirmwareError) as error:
                    if attempt < START_ATTEMPTS:
                        continue
                    raise TargetLostError(self._advice(error)) from error
                yield link
                return

    def _advice(self, error: RunError) -> str:
        doctor = ["hbsm4", "doctor", "-p", self._board.name, "-u", str(self._attachment), "--flash"]
        if self._flasher != self._board.default_flasher:
            doctor += ["--flasher", self._flasher]
        check = "check the port's name and the wiring; " if isinstance(error, LinkError) else ""
        return f"{self._attachment.port}: {error}; {check}`{shlex.join(doctor)}` looks into it"


def _speed(hz: int, wait_states: int) -> float:
    return hz / (1 + COST_OF_A_WAIT_STATE * wait_states)


def _platform(board: Board, options: PlatformOptions) -> Platform:
    flasher = flashers.choose(options.flasher, board)
    attachments = parse_attachments(options.uarts, board)
    hz, wait_states = board.clock_for(options.clocking)
    speed, most_hz = _speed(hz, wait_states), board.chip.most_hz
    variables = {"CLOCK_MHZ": str(hz // 10**6), "WAIT_STATES": str(wait_states)}
    return Platform(
        name=board.name,
        targets=[AttachedBoard(board, attachment, flasher) for attachment in attachments],
        build_name=board.name,
        clock="board",
        cycles_per_second=speed,
        timer_interrupts=True,
        largest_stack=board.outside_stack(),
        banks=board.banks,
        fast_clock_gain=_speed(most_hz, board.chip.wait_states_at(most_hz)) / speed,
        bytes_per_second=BYTES_PER_SECOND,
        setting=Setting(wait_states, kernels_in_ram=options.clocking.kernels_in_ram),
        clock_variables={} if (hz, wait_states) == (board.benchmark_hz, 0) else variables,
    )


PLATFORMS = {name: functools.partial(_platform, board) for name, board in BOARDS.items()}
