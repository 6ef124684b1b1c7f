"""A board's serial port, with each way in which it fails put into words."""

import errno
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager

import serial
from serial.tools import list_ports

from hbsm4.platforms.base import TargetLostError
from hbsm4.platforms.boards.catalog import BAUD, BYTES_PER_SECOND
from hbsm4.platforms.link import Stream

_WRITE_SLACK_SECONDS = 5
_DRAIN_POLL_SECONDS = 0.002
_BUSY = "is busy: close the terminal program or the other run that has it open"
_REASONS = {
    errno.EACCES: "may not be opened: `sudo usermod -aG dialout $USER`, then log in again",
    errno.EBUSY: _BUSY,
    errno.EAGAIN: _BUSY,
}


class PortError(TargetLostError):
    """The port cannot be opened, or has gone."""


def _why_it_does_not_open(error: Exception) -> str:
    if reason := _REASONS.get(error.args[0]):
        return reason
    others = ", ".join(sorted(port.device for port in list_ports.comports() if port.vid))
    advice = f"name another with -u (USB serial ports: {others or 'none'})"
    if error.args[0] == errno.ENOENT:
        return f"does not exist: plug it in, or {advice}"
    return f"is not a serial port ({error}): {advice}"


class Port(Stream):
    """An open port, locked against other runs."""

    def __init__(self, name: str) -> None:
        self.name = name
        try:
            self._serial = serial.Serial(name, BAUD, exclusive=True)
        except (OSError, termios.error) as error:
            raise PortError(f"the port {name} {_why_it_does_not_open(error)}") from error

    def read(self, timeout: float) -> bytes:
        with self._unplugging_reported():
            self._serial.timeout = timeout
            return self._serial.read(max(1, self._serial.in_waiting))

    def write(self, data: bytes) -> None:
        """Returns when the bytes have left, so that no repetition queues up behind them."""
        seconds = _WRITE_SLACK_SECONDS + len(data) / BYTES_PER_SECOND
        deadline = time.monotonic() + seconds
        with self._unplugging_reported():
            self._serial.write_timeout = seconds
            self._serial.write(data)
            # pyserial's flush() has no deadline.
            while self._serial.out_waiting and time.monotonic() < deadline:
                time.sleep(_DRAIN_POLL_SECONDS)

    def discard_input(self) -> None:
        with self._unplugging_reported():
            self._serial.reset_input_buffer()

    def close(self) -> None:
        self._serial.close()

    @contextmanager
    def _unplugging_reported(self) -> Iterator[None]:
        try:
            yield
        except serial.SerialTimeoutException as error:
            raise PortError(f"the port {self.name} takes no more data: plug it in again") from error
        except (OSError, termios.error) as error:
            raise PortError(
                f"the port {self.name} was unplugged, or another program is reading it: "
                "plug it in again, or close that program"
            ) from error
