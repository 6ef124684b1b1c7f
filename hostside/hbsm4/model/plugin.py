"""Builds the cycle plugin for the installed QEMU, or says why that QEMU cannot load it."""

import functools
import hashlib
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from hbsm4 import hardware, paths
from hbsm4.errors import RunError
from hbsm4.records import PAPER_SETTING, Setting

# Stored in every record. It changes whenever any instruction's price does.
VERSION = "2"

QEMU = "qemu-system-arm"
NEWEST_INTERFACE = 7
_FUTURE_INTERFACE = 999
_TIMEOUT_SECONDS = 120


class PluginUnavailable(RunError):
    """There are no cycle counts on this machine; the message says why."""


@dataclass(frozen=True)
class Plugin:
    """A build of the plugin that QEMU is known to load."""

    path: Path
    interface: int

    def qemu_arguments(
        self,
        report: tuple[Literal["profile", "trace"], Path] | None = None,
        setting: Setting = PAPER_SETTING,
    ) -> list[str]:
        """What to add to QEMU's command line. `hbsm4.model.intervals` reads the report."""
        options = [f"file={self.path}"]
        if report is not None:
            options.append(f"{report[0]}={report[1]}")
        if setting.core != hardware.DEFAULT_CORE:
            options.append(f"core={setting.core}")
        if setting.wait_states:
            options.append(f"flash={_flash_design(setting)}")
        # QEMU splits options at commas, and reads a doubled one as text.
        return ["-plugin", ",".join(option.replace(",", ",,") for option in options)]


def _flash_design(setting: Setting) -> str:
    """The fields of flash.h's flash_design."""
    chip = hardware.CHIPS[setting.chip] if setting.chip else hardware.DEFAULT_CHIP
    reading = (setting.wait_states, chip.line_bytes, int(chip.prefetch))
    caches = (chip.lines_per_entry, chip.code_entries, chip.data_entries)
    return ":".join(map(str, reading + caches))


@functools.cache
def load(qemu: str = QEMU) -> Plugin:
    """The plugin for this QEMU. Raises PluginUnavailable, with a one-line reason."""
    # QEMU names its own interface version only when it refuses a plugin from the future.
    refusal = _refusal(qemu, Plugin(build(_FUTURE_INTERFACE), _FUTURE_INTERFACE)) or "no answer"
    named = re.search(r"supports only up to version (\d+)", refusal)
    if named is None:
        raise PluginUnavailable(_explain(qemu, refusal))
    # A later QEMU goes on accepting the newest interface that we know, until that changes.
    interface = min(int(named[1]), NEWEST_INTERFACE)
    plugin = Plugin(build(interface), interface)
    if problem := _refusal(qemu, plugin):
        raise PluginUnavailable(_explain(qemu, problem))
    return plugin


def build(interface: int) -> Path:
    """Compiles the plugin for one version of QEMU's interface, unless that is done already."""
    root = paths.source_root()
    sources = [*sorted(root.glob("hostside/plugin/*.[ch]")), root / "mk/plugin.mk"]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    target = paths.build_dir() / "plugin" / f"cycles-api{interface}-{digest[:12]}.so"
    if target.exists():
        return target
    # Make cannot name a target whose path has a space in it, as the build folder's may.
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch, "cycles.so")
        settings = [f"PLUGIN_API={interface}", f"PLUGIN={built}"]
        done = _run(["make", "-s", "-C", str(root), "-f", "mk/plugin.mk", *settings, "plugin"])
        if done.returncode != 0:
            raise PluginUnavailable(
                f"the cycle plugin does not build: {_line_with('error:', done.stderr)}"
            )
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            staged = target.with_suffix(f".{built.parent.name}")
            shutil.copy(built, staged)
            staged.replace(target)
        except OSError as error:
            raise PluginUnavailable(f"cannot write {target}: {error.strerror}") from error
    return target


def _refusal(qemu: str, plugin: Plugin) -> str | None:
    """What QEMU says against the plugin, or None if it starts with it."""
    idle = ["-machine", "none", "-nodefaults", "-display", "none", "-monitor", "stdio"]
    done = _run([qemu, *idle, *plugin.qemu_arguments()], "quit\n")
    return None if done.returncode == 0 else _line_with("plugin", done.stderr)


def _explain(qemu: str, refusal: str) -> str:
    if re.search(r"-plugin: invalid option|plugin interface not enabled", refusal):
        return f"{qemu} was built without plugin support (--enable-plugins)"
    return f"{qemu} does not load the cycle plugin: {refusal}"


def _line_with(word: str, text: str) -> str:
    """The first line of a message that has the word, or else its first line."""
    lines = text.strip().splitlines() or ["no message"]
    return next((line for line in lines if word in line.lower()), lines[0])


def _run(command: list[str], typed: str = "") -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            input=typed,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
    except OSError as error:
        raise PluginUnavailable(f"cannot run {command[0]}: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise PluginUnavailable(f"{command[0]} did not finish in {error.timeout:.0f} s") from error
