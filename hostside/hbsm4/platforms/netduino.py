"""The STM32F4DISCOVERY's very image on QEMU's netduinoplus2, read as a board is read."""

import os
import subprocess
import tty
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from hbsm4.build import Image
from hbsm4.platforms.base import Platform, PlatformOptions
from hbsm4.platforms.boards.catalog import FLASH_ADDRESS, STM32F4DISCOVERY
from hbsm4.platforms.boards.port import Port
from hbsm4.platforms.link import Stream
from hbsm4.platforms.qemu import Emulator

NAME = "netduinoplus2"
# Far below QEMU's real speed, since the deadlines follow the wall clock.
_CYCLES_PER_SECOND = 50e6


class Netduino(Emulator):
    def __init__(self, arguments: Sequence[str] = ()) -> None:
        # USART2 is the second serial port. QEMU's own `-serial pty` would lose bytes.
        super().__init__(["-serial", "stdio", *arguments], NAME)

    @contextmanager
    def open(self, image: Image) -> Iterator[Stream]:
        loader = f"loader,addr={FLASH_ADDRESS:#x},file={str(image.binary).replace(',', ',,')}"
        with ExitStack() as stack:
            board_end, host_end = os.openpty()
            stack.callback(os.close, host_end)
            with open(board_end, "rb", buffering=0) as wire:
                tty.setraw(host_end)
                port = stack.enter_context(closing(Port(os.ttyname(host_end))))
                process = subprocess.Popen(
                    [*self._command, "-device", loader],
                    stdin=wire,
                    stdout=wire,
                    stderr=subprocess.DEVNULL,
                    process_group=0,
                )
            stack.enter_context(process)
            stack.callback(process.kill)
            yield port


def _platform(options: PlatformOptions) -> Platform:
    options.refuse_ports(NAME)
    options.clocking.refuse(NAME)
    return Platform(
        name=NAME,
        targets=[Netduino()] * (options.jobs or 1),
        build_name=STM32F4DISCOVERY.name,
        clock="model",
        cycles_per_second=_CYCLES_PER_SECOND,
        no_cycles_reason=f"the timer of {NAME} follows the PC's clock, not the processor's cycles",
        timer_interrupts=True,
        largest_stack=STM32F4DISCOVERY.outside_stack(),
    )


PLATFORMS = {NAME: _platform}
