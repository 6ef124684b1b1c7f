"""A desk with stand-in boards: each a simulated chip behind a pty, and flashers that feed them.

The flashers come first in PATH and the ports are ptys made here, so no real probe or port is used.
"""

import itertools
import os
import select
import threading
import tty
from contextlib import suppress

from hbsm4.platforms.frames import Decoder, Kind
from tests.boards import processor
from tests.boards.chips import Stm32f407, Stm32l4r5

CHIPS = {"stm32f4discovery": Stm32f407, "nucleo-l4r5zi": Stm32l4r5}

# Plays st-flash and OpenOCD. A line in the file "refusals" is one failure, with that message.
FLASHER = r"""#!/bin/sh
desk=$(dirname "$0")
echo "$(basename "$0") $*" >>"$desk/calls"
if [ -s "$desk/refusals" ]; then
    head -n 1 "$desk/refusals" >&2
    sed -i 1d "$desk/refusals"
    exit 255
fi
probe=$(echo "$*" | sed -n 's/.*serial \([0-9A-F]*\).*/\1/p')
image=$(echo "$*" | grep -o '[0-9a-f]*\.bin')
set -- "$desk"/probe-${probe:-*}
if [ ! -d "$1" ]; then
    echo "WARN usb.c: Couldn't find any ST-Link devices" >&2
    exit 255
fi
[ -n "$image" ] || exit 0
cp "$image" "$1/partial" && mv "$1/partial" "$1/image"
timeout 20 sh -c 'while [ -e "$0" ]; do sleep 0.01; done' "$1/image"
"""
PROBE_LISTER = r"""#!/bin/sh
cd "$(dirname "$0")"
[ "$*" = "--probe --hot-plug" ] || echo "st-info has reset every board" >>calls
echo "Found $(ls | grep -c ^probe-) stlink programmers"
ls | sed -n 's/^probe-/  serial:     /p'
"""


class StandInBoard:
    """Runs what is flashed. Tests replace `outgoing` and `incoming` to disturb the wire."""

    def __init__(self, folder, chip_type, **defects):
        self.probe = folder.name.removeprefix("probe-")
        self.port = folder / "port"
        self.chip = None
        self.flashes = 0
        self.answers = 0  # since the last flash
        self.outgoing = self.incoming = lambda data: data
        self._flashed = folder / "image"
        self._make_chip = lambda: chip_type(**defects)
        self._binary = None
        self._errors = []
        self._wire, self._far_end = os.openpty()
        tty.setraw(self._far_end)
        os.set_blocking(self._wire, False)
        folder.mkdir()
        self.port.symlink_to(os.ttyname(self._far_end))
        self._powered = True
        self._thread = threading.Thread(target=self._live, daemon=True)
        self._thread.start()

    def __str__(self):
        return f"{self.probe}={self.port}"

    def reset(self):
        """Only from `outgoing` or `incoming`, like unplug()."""
        raise processor.HaltError

    def unplug(self):
        self._powered = False
        self.reset()

    def switch_off(self):
        self._powered = False
        self._thread.join()
        assert not self._errors

    def _live(self):
        try:
            while self._powered:
                with suppress(processor.HaltError):
                    while self._binary is None:
                        self._receive()
                    self.chip = self._make_chip()
                    self.chip.wait_for_input = self._exchange
                    # Each reading differs from the last, and every run sees the same readings.
                    timer = processor.SysTick(itertools.count(1, 101))
                    processor.run(self._binary, self.chip, timer)
        except Exception as error:
            self._errors.append(error)
        finally:
            self.port.unlink()
            os.close(self._wire)
            os.close(self._far_end)

    def _exchange(self):
        data = bytes(self.chip.sent)
        self.chip.sent.clear()
        self.answers += any(frame.kind == Kind.DATA for frame in Decoder().feed(data))
        data = self.outgoing(data) if data else data
        while data and self._powered:
            if select.select([], [self._wire], [], 0.05)[1]:
                data = data[os.write(self._wire, data) :]
        while not self.chip.received:
            self.chip.received += self._receive()

    def _receive(self):
        if self._flashed.exists():
            self._binary = self._flashed.read_bytes()
            self.flashes, self.answers = self.flashes + 1, 0
            self._flashed.unlink()
            self.reset()
        if not self._powered:
            self.reset()
        if select.select([self._wire], [], [], 0.02)[0]:
            return self.incoming(os.read(self._wire, 1 << 16))
        return b""


class Desk:
    def __init__(self, folder):
        self._folder = folder
        self._boards = []
        folder.mkdir()
        for name, script in {
            "st-flash": FLASHER,
            "openocd": FLASHER,
            "st-info": PROBE_LISTER,
        }.items():
            (folder / name).write_text(script)
            (folder / name).chmod(0o755)
        (folder / "calls").touch()
        self.path = f"{folder}{os.pathsep}{os.environ['PATH']}"

    def attach(self, name="stm32f4discovery", **defects):
        return self.attach_any(lambda folder: StandInBoard(folder, CHIPS[name], **defects))

    def attach_any(self, make_board):
        folder = self._folder / f"probe-066DFF5055778487670213{len(self._boards):02X}"
        self._boards.append(make_board(folder))
        return self._boards[-1]

    def replace_flasher(self, script):
        (self._folder / "st-flash").write_text(script)

    def refuse(self, message, times):
        (self._folder / "refusals").write_text(f"{message}\n" * times)

    @property
    def flasher_calls(self):
        return (self._folder / "calls").read_text().splitlines()

    def clear(self):
        for board in self._boards:
            board.switch_off()
