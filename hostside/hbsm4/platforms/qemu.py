"""QEMU's mps2-an386, with the cycle model where it loads."""

import os
import select
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from hbsm4 import hardware, model
from hbsm4.build import Image, require_tool
from hbsm4.errors import RunError
from hbsm4.hardware import DEFAULT_PLATFORM
from hbsm4.platforms.base import Platform, PlatformOptions, Target
from hbsm4.platforms.link import Output, Stream
from hbsm4.records import Setting

CYCLES_PER_SECOND = 600e6
CYCLES_PER_SECOND_WITH_WAITS = 150e6
# The machine shows its flash a second time from 4 MiB on, where the firmware's MPU lets us write.
INPUT_FLASH = range(0x700000, 0x800000)
EXIT_SECONDS = 30
# An emulator that sleeps uses no processor time, so this share of real time always counts.
_LEAST_SHARE_OF_REAL_TIME = 0.1


class _Console(Stream):
    def __init__(self, process: subprocess.Popen[bytes], errors: IO[bytes]) -> None:
        assert process.stdin and process.stdout
        self._process = process
        self._input = process.stdin
        self._output = process.stdout
        self._errors = errors
        self._started = time.monotonic()

    def read(self, timeout: float) -> bytes:
        if not select.select([self._output], [], [], timeout)[0]:
            return b""
        data = os.read(self._output.fileno(), 1 << 16)
        if not data:
            status = self._process.wait()
            self._errors.seek(0)
            lines = self._errors.read().decode(errors="replace").splitlines()
            raise RunError(f"QEMU stopped: {lines[0] if lines else f'exit status {status}'}")
        return data

    def write(self, data: bytes) -> None:
        with suppress(BrokenPipeError):  # the next read says why QEMU has gone
            self._input.write(data)
            self._input.flush()

    def seconds(self) -> float:
        """QEMU's processor time, so that a busy PC misses no deadline."""
        real = time.monotonic() - self._started
        try:
            fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        except OSError:
            return real
        user, system = int(fields[11]), int(fields[12])
        return max((user + system) / os.sysconf("SC_CLK_TCK"), real * _LEAST_SHARE_OF_REAL_TIME)


class Emulator(Target):
    """A new QEMU for each image, started with these further arguments."""

    has_faulty_link = False

    def __init__(self, arguments: Sequence[str] = (), machine: str = DEFAULT_PLATFORM) -> None:
        self._command = [
            require_tool("qemu-system-arm", "qemu-system-arm"),
            *("-machine", machine, "-display", "none", "-monitor", "none", "-serial", "null"),
            *("-nic", "none", "-semihosting-config", "enable=on,target=native", *arguments),
        ]
        if setpriv := shutil.which("setpriv"):
            # If we are killed, QEMU must not compute on for an hour.
            self._command[:0] = [setpriv, "--pdeathsig", "KILL"]

    @contextmanager
    def open(self, image: Image) -> Iterator[Stream]:
        with tempfile.TemporaryFile() as errors:
            process = subprocess.Popen(
                [*self._command, "-kernel", str(image.elf)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                process_group=0,  # Ctrl-C is ours to handle
            )
            try:
                yield _Console(process, errors)
                # The firmware exits at the end of its input, and plugins then write their reports.
                with suppress(subprocess.TimeoutExpired):
                    process.communicate(timeout=EXIT_SECONDS)
            finally:
                process.kill()
                with suppress(BrokenPipeError), process:
                    pass


def run_program(
    image: Image, *messages: bytes, arguments: Sequence[str] = (), timeout: float = 60
) -> Output:
    """Runs an image to the end of main(). Each message must be answered by one hal_send()."""
    with Emulator(arguments).run(image) as link:
        answers = [link.request(message, timeout) for message in messages]
        output = link.finish(timeout)
    output.messages[:0] = answers
    return output


def _mps2(options: PlatformOptions) -> Platform:
    options.refuse_ports(DEFAULT_PLATFORM)
    require_tool("qemu-system-arm", "qemu-system-arm")
    chip = options.clocking.chip or hardware.DEFAULT_CHIP
    waits = options.clocking.wait_states_on(chip)
    setting = Setting(
        waits, chip.name if waits else None, options.clocking.kernels_in_ram, options.clocking.core
    )
    arguments: Sequence[str] = ()
    reason = None
    try:
        arguments = model.load().qemu_arguments(setting=setting)
    except model.PluginUnavailable as error:
        reason = str(error)
    return Platform(
        name=DEFAULT_PLATFORM,
        targets=[Emulator(arguments, hardware.CORES[setting.core].machine)]
        * (options.jobs or len(os.sched_getaffinity(0))),
        build_name=DEFAULT_PLATFORM,
        clock="model",
        cycles_per_second=CYCLES_PER_SECOND_WITH_WAITS if waits else CYCLES_PER_SECOND,
        no_cycles_reason=reason,
        model_version=None if reason else model.VERSION,
        largest_stack=1 << 20,
        setting=setting,
        input_flash=INPUT_FLASH if waits else None,
    )


PLATFORMS = {DEFAULT_PLATFORM: _mps2}
