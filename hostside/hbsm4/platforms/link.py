"""The host's end of the link: starts an image, exchanges messages, and says why a run failed.

Each side numbers its frames. When a request or its answer is damaged, the request is sent again;
the firmware knows it by its number and repeats the answer without repeating the work.
"""

import struct
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass, field

from hbsm4.build import Image, elf
from hbsm4.errors import RunError
from hbsm4.platforms.frames import Decoder, Frame, Kind

START_SECONDS = 5.0
START_INTERVAL = 0.5
POLL_SECONDS = 0.1
MAX_REPEATS = 8
QUOTED_BYTES = 60

# Set to make every link of this process give up, as after Ctrl-C.
cancelled = threading.Event()


class LinkError(RunError):
    """The link failed, not the program, so another attempt may succeed."""


class SilenceError(LinkError):
    """Nothing arrived before the deadline."""


class GarbageError(LinkError):
    """Bytes arrived, but no frames."""


class FirmwareError(RunError):
    """The program faulted, overflowed its stack or gave up."""


class CancelledError(Exception):
    """The user has interrupted the run."""


class Stream(ABC):
    """The bytes to and from a running image. Failures are raised as RunError."""

    @abstractmethod
    def read(self, timeout: float) -> bytes:
        """Whatever has arrived, as soon as there is any; nothing after the timeout."""

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    def seconds(self) -> float:
        """The clock that deadlines follow."""
        return time.monotonic()


@dataclass(frozen=True)
class BoardInfo:
    frequency_hz: int
    wait_states: int
    emulated: bool
    chip_id: int = 0  # an STM32's DBGMCU_IDCODE


@dataclass
class Output:
    """All that a program sent before main() returned."""

    status: int = 0
    messages: list[bytes] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


class Link:
    """A started image."""

    def __init__(self, stream: Stream, image: Image, timeout: float = START_SECONDS) -> None:
        self._stream = stream
        self._image = image
        self._identity = image.identity
        self._decoder = Decoder()
        self._arrived: deque[Frame | None] = deque()
        self._request = Frame(self._identity, Kind.START)
        self._expected = 1
        self._last_output = "its answer to the start request"
        self.lines: list[str] = []  # from hal_send_str
        self.board = self._start(timeout)

    def request(self, data: bytes, timeout: float) -> bytes:
        """Sends a message to hal_receive, and returns the next one from hal_send."""
        self.send(data)
        return self.receive(timeout)

    def send(self, data: bytes) -> None:
        """Only for a program that waits in hal_receive: a board has no room to buffer input."""
        self._request = Frame(self._identity, Kind.DATA, self._request.number + 1, data)
        self._stream.write(self._request.encode())

    def receive(self, timeout: float) -> bytes:
        frame = self._next_message(timeout)
        if frame.kind == Kind.EXIT:
            raise FirmwareError(f"the program ended early, with status {_status(frame)}")
        return frame.payload

    def finish(self, timeout: float) -> Output:
        """Waits until main() returns. The timeout applies to each message."""
        messages = []
        while (frame := self._next_message(timeout)).kind != Kind.EXIT:
            messages.append(frame.payload)
        return Output(_status(frame), messages, self.lines)

    def _poll(self) -> bool:
        if cancelled.is_set():
            raise CancelledError
        data = self._stream.read(POLL_SECONDS)
        self._arrived += self._decoder.feed(data)
        return bool(data)

    def _start(self, timeout: float) -> BoardInfo:
        deadline = self._stream.seconds() + timeout
        next_request = 0.0
        problem: LinkError = SilenceError(f"the target is silent: no answer in {timeout:.0f} s")
        while self._stream.seconds() < deadline:
            if self._stream.seconds() >= next_request:
                self._stream.write(self._request.encode())
                next_request = self._stream.seconds() + START_INTERVAL
            if self._poll() and isinstance(problem, SilenceError):
                problem = GarbageError("the target sends garbage, as at a wrong baud rate")
            while self._arrived:
                frame = self._arrived.popleft()
                if frame is None:
                    continue
                if frame.identity != self._identity:
                    problem = LinkError("the target runs another image than the one just built")
                elif frame.kind == Kind.READY:
                    hz, waits, emulated, chip = struct.unpack("<4I", frame.payload.ljust(16, b"\0"))
                    return BoardInfo(hz, waits, bool(emulated), chip)
                else:
                    self._raise_if_failure(frame)
                    problem = LinkError("the target is heard, but does not obey the start request")
        raise problem

    def _next_message(self, timeout: float) -> Frame:
        deadline = self._stream.seconds() + timeout
        repeats = 0
        damaged = False
        while True:
            while self._arrived:
                frame = self._arrived.popleft()
                if frame is None or frame.kind == Kind.AGAIN:
                    damaged = True
                elif self._is_next(frame):
                    self._last_output = _quoted(frame)
                    if frame.kind != Kind.TEXT:
                        return frame
                    self.lines.append(frame.payload.decode(errors="replace"))
            busy = self._poll()
            if damaged and not busy:
                repeats += 1
                if repeats > MAX_REPEATS:
                    raise GarbageError("the link keeps damaging frames")
                self._stream.write(self._request.encode())
                damaged = False
            if not self._arrived and self._stream.seconds() > deadline:
                if damaged or self._decoder.pending:
                    raise GarbageError("the target sends garbage")
                raise SilenceError(
                    f"the target is silent past its deadline of {timeout:.0f} s; "
                    f"its last output was {self._last_output}"
                )
            if damaged and self._stream.seconds() > deadline:
                raise GarbageError("the target sends garbage")

    def _is_next(self, frame: Frame) -> bool:
        """Whether the frame is new, and not a repetition."""
        if frame.identity != self._identity:
            raise LinkError("the target has changed to another image")
        if frame.kind == Kind.BANNER:
            raise LinkError("the target was reset in mid-run")
        self._raise_if_failure(frame)
        ahead = (frame.number - self._expected) & 0xFFFF
        if ahead == 0:
            self._expected += 1
        elif ahead < 0x8000:
            raise LinkError("a message from the target was lost")
        return ahead == 0

    def _raise_if_failure(self, frame: Frame) -> None:
        if frame.kind == Kind.FAILURE:
            raise FirmwareError(f"the firmware gave up: {frame.payload.decode(errors='replace')}")
        if frame.kind != Kind.FAULT:
            return
        overflow, pc, status, has_address, address = struct.unpack("<5I", frame.payload)
        if overflow:
            raise FirmwareError("stack overflow")
        function = elf.function_at(self._image.elf, pc)
        place = f" in {function}" if function else ""
        access = f", accessing {address:#010x}" if has_address else ""
        raise FirmwareError(f"HardFault at {pc:#010x}{place}{access} (CFSR {status:#010x})")


def _quoted(frame: Frame) -> str:
    if frame.kind == Kind.TEXT:
        return repr(frame.payload[:QUOTED_BYTES].decode(errors="replace"))
    start = frame.payload[: QUOTED_BYTES // 4].hex()
    return f"message {frame.number}, of {len(frame.payload)} bytes ({start or 'empty'})"


def _status(frame: Frame) -> int:
    return int.from_bytes(frame.payload, "little", signed=True)
