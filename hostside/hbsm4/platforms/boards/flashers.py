"""Writes an image to a board with st-flash or OpenOCD, and lists the probes."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from hbsm4.errors import UsageError, unknown_name
from hbsm4.platforms import link
from hbsm4.platforms.base import TargetLostError
from hbsm4.platforms.boards.catalog import FLASH_ADDRESS, Board

_PACKAGES = {"st-flash": "stlink-tools", "st-info": "stlink-tools", "openocd": "openocd"}
FLASHERS = ("st-flash", "openocd")
ATTEMPTS = 3
_ST_FLASH_ARGUMENTS = "MUPQ_ST_FLASH_ARGS"
_TIMEOUT_SECONDS = 120
_PAUSE_SECONDS = 0.3
_NO_PROBE = re.compile(r"Couldn't find any ST-Link|Error: open failed|No device found", re.I)
PROBE_ADVICE = (
    "plug in the board's ST-LINK socket with a data cable, "
    "and check that the udev rules of stlink-tools or openocd are installed"
)


class FlashError(TargetLostError):
    """The board cannot be programmed; the message quotes the flasher."""


def choose(name: str | None, board: Board) -> str:
    if name is not None and name not in FLASHERS:
        raise unknown_name("flasher", name, FLASHERS)
    return name or board.default_flasher


def locate(tool: str) -> str:
    if path := shutil.which(tool):
        return path
    advice = f"run 'make setup', or install {_PACKAGES[tool]}"
    for other in filter(shutil.which, FLASHERS if tool in FLASHERS else ()):
        advice = f"add --flasher {other}, or install {_PACKAGES[tool]}"
    raise FlashError(f"{tool} is not installed: {advice}")


def usable(flasher: str) -> str:
    """The flasher's path. OpenOCD got `adapter serial` in 0.12."""
    banner = _run([flasher, "--version"])[1] if flasher == "openocd" else ""
    found = re.search(r"Debugger v?((\d+)\.(\d+)\S*)", banner)
    if found and (int(found[2]), int(found[3])) < (0, 12):
        raise FlashError(f"OpenOCD {found[1]} is too old: install 0.12 or later")
    return locate(flasher)


def commands(binary: Path, flasher: str, board: Board, probe: str | None) -> list[list[str]]:
    """What programs the board and restarts it, in order."""
    if flasher == "openocd":
        # It runs in the image's folder, so that no path of the user's needs quoting for Tcl.
        return [_openocd(board, probe, f"program {binary.name} verify {FLASH_ADDRESS:#x}")]
    choice = ["--serial", probe] if probe else []
    writing = ["--reset", "write", str(binary), hex(FLASH_ADDRESS)]
    steps = [[flasher, *_extra_arguments(_ST_FLASH_ARGUMENTS), *choice, *writing]]
    # st-flash toggles the flag with each page that it erases, and cannot write a register.
    if board.empty_flag and shutil.which("openocd"):
        steps.append(_openocd(board, _named_probe(flasher, probe), "init; reset halt"))
    return steps


def _openocd(board: Board, probe: str | None, action: str) -> list[str]:
    script = [
        "source [find interface/stlink.cfg]",
        # That file names the driver "hla" up to OpenOCD 0.12, which has its own word for SWD.
        # Snapshots from November 2024 to May 2025 have a third.
        'if {[adapter name] eq "hla"} {transport select hla_swd} '
        "elseif {[catch {transport select swd}]} {transport select dapdirect_swd}",
        *([f"adapter serial {probe}"] if probe else []),
        f"source [find target/{board.openocd_target}.cfg]",
        # Its servers would keep a second OpenOCD, for a second board, from starting.
        *(f"{server}_port disabled" for server in ("gdb", "tcl", "telnet")),
        action,
    ]
    if board.empty_flag:
        register, bit = map(hex, board.empty_flag)
        # Writing 1 toggles the flag, so it is written only when it is set.
        script.append(f"if {{[mrw {register}] & {bit}}} {{mww {register} {bit}}}")
    script += ["reset run", "shutdown"]
    return ["openocd", *(word for line in script for word in ("-c", line))]


def flash(binary: Path, flasher: str, board: Board, probe: str | None) -> None:
    """Programs and restarts the board."""
    if not _named_probe(flasher, probe) and shutil.which("st-info"):
        refuse_several(list_probes())
    for arguments in commands(binary, flasher, board, probe):
        _run_patiently(arguments, binary.parent, probe)


def refuse_several(probes: list[str]) -> None:
    """With no probe named, a flasher would overwrite whichever board it finds first."""
    if len(probes) > 1:
        raise FlashError(
            f"there are several probes ({', '.join(probes)}): choose with -u PROBE=PORT"
        )


def list_probes() -> list[str]:
    """The serial numbers of the attached probes. st-info exits 0 even when there is none."""
    # Without --hot-plug, it resets every board.
    _, output = _run(["st-info", "--probe", "--hot-plug"])
    return [serial.upper() for serial in re.findall(r"^\s*serial:\s*(\w+)", output, re.M)]


def _named_probe(flasher: str, probe: str | None) -> str | None:
    """Users of pqm4 name theirs among st-flash's arguments."""
    extra = " ".join(_extra_arguments(_ST_FLASH_ARGUMENTS)) if flasher == "st-flash" else ""
    named = re.search(r"--serial[ =](\w+)", extra)
    return probe or (named[1] if named else None)


def _run_patiently(arguments: list[str], folder: Path, probe: str | None) -> None:
    """Probes often fail once, so a failure is retried."""
    tool = arguments[0]
    for _ in range(ATTEMPTS):
        status, output = _run(arguments, folder)
        if status == 0:
            return
        if link.cancelled.wait(_PAUSE_SECONDS):
            raise link.CancelledError
    if _NO_PROBE.search(output):
        wanted = f"ST-LINK probe {probe}" if probe else "ST-LINK probe"
        raise FlashError(f"{tool} finds no {wanted} ({_gist(output)}): {PROBE_ADVICE}")
    raise FlashError(f"{tool} failed {ATTEMPTS} times, with status {status}: {_gist(output)}")


def _extra_arguments(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise UsageError(f"{variable}: {error}") from error


def _run(arguments: list[str], folder: Path | None = None) -> tuple[int, str]:
    tool = arguments[0]
    locate(tool)
    # Not a pipe, which a wrapper script's background process would hold open.
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        try:
            status = subprocess.call(
                arguments,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=_TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            output.seek(0)
            raise FlashError(
                f"{tool} did not finish in {_TIMEOUT_SECONDS} s ({_gist(output.read())}): "
                "plug the board in again"
            ) from error
        output.seek(0)
        return status, output.read()


def _gist(output: str) -> str:
    """The lines that complain, or else the last one."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    complaints = [line for line in lines if re.search(r"error|fail|couldn't|unknown", line, re.I)]
    return "; ".join(complaints[:3] or lines[-1:]) or "no message"
