"""Asks make for firmware. All the build logic is in mk/firmware.mk."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from hbsm4 import paths
from hbsm4.build import elf
from hbsm4.errors import RunError
from hbsm4.hardware import DEFAULT_PLATFORM
from hbsm4.variants.extensions import require_complete

_SAFE_IN_MAKE = re.compile(r"[\w./+@-]+")
# make reads its variables from the environment too, where such common names may mean other things.
_KEPT_FROM_MAKE = re.compile(
    r"MAKEFLAGS|MFLAGS|MAKELEVEL|IMPL|VARIANT|OPT|LTO|CLOCK|NAMESPACE|VERIFY_ONLY|WARNINGS|ROOTS"
    r"|CLOCK_MHZ|WAIT_STATES|KERNELS_IN_RAM|KERNEL_INPUTS"
    r"|(SCHEME|PROGRAM|RUNTIME|PLATFORM)_\w+"
)


class BuildError(RunError):
    """An image could not be built."""


class DoesNotFitError(BuildError):
    """A scheme needs more flash or RAM than the platform has."""


@dataclass(frozen=True)
class Scheme:
    """Code to link with a program: one of our variants, or the given sources."""

    name: str  # without sources: a variant, or "" for the library with run-time parameters
    impl: str
    sources: tuple[Path, ...] = ()
    includes: tuple[Path, ...] = ()
    cflags: tuple[str, ...] = ()  # for the scheme and for the program
    kind: Literal["sign", "kem"] = "sign"
    our_hashes: tuple[str, ...] | None = None  # an outside scheme's: those it takes from common/
    is_back_end: bool = False  # if so, the sources are a user's hooks under our portable library

    @property
    def is_foreign(self) -> bool:
        """Whether it is called through an api.h of its own, in pqm4's shape."""
        return self.our_hashes is not None

    def __str__(self) -> str:
        return f"{self.name or 'run-time parameters'} ({self.impl})"


@dataclass(frozen=True)
class BuildOptions:
    platform: str = DEFAULT_PLATFORM
    opt: str | None = None  # speed, size or debug; by default, what suits the implementation
    lto: bool = False
    clock: Literal["benchmark", "fast"] = "benchmark"
    variables: Mapping[str, str] = field(default_factory=dict)  # for make, such as STACK_BYTES


@dataclass(frozen=True)
class Image:
    elf: Path
    binary: Path
    sha256: str  # of the binary
    identity: bytes  # what the image puts in its frames
    compiler: str
    flags: str


@dataclass(frozen=True)
class Footprint:
    text: int
    data: int
    bss: int
    kernels: int = 0  # the part of the text that is copied to RAM

    @property
    def static_ram(self) -> int:
        return self.data + self.bss + self.kernels


def require_tool(command: str, package: str) -> str:
    """The path of a program that must be installed."""
    path = shutil.which(command)
    if path is None:
        raise RunError(f"{command} is not installed: run 'make setup', or install {package}")
    return path


def cross_tool(name: str) -> str:
    prefix = os.environ.get("CROSS_PREFIX", "arm-none-eabi-")
    return require_tool(prefix + name, "gcc-arm-none-eabi")


def _for_make(path: Path) -> str:
    """A spelling of the path without the spaces and signs that make cannot handle."""
    root = paths.source_root()
    path = root / path
    for spelling in (os.path.relpath(path, root), str(path)):
        if _SAFE_IN_MAKE.fullmatch(spelling):
            return spelling
    if path.is_relative_to(paths.build_dir()) or not (
        path.is_dir() or _SAFE_IN_MAKE.fullmatch(path.name)
    ):
        raise BuildError(f"make cannot handle the characters in the path {path}")
    folder = path if path.is_dir() else path.parent
    link = paths.build_dir() / "links" / hashlib.sha256(bytes(folder)).hexdigest()[:16]
    link.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(folder)
    return _for_make(link / path.relative_to(folder))


def _variables(scheme: Scheme | None, options: BuildOptions) -> dict[str, str]:
    variables = {
        "BUILD": _for_make(paths.build_dir()),
        "THIRD_PARTY": os.path.relpath(paths.third_party_dir(), paths.source_root()),
        "PYTHON": sys.executable,
        "PLATFORM": options.platform,
        "CLOCK": options.clock,
    }
    if options.opt:
        variables["OPT"] = options.opt
    if options.lto:
        variables["LTO"] = "1"
    if scheme:
        includes = [f"-I{_for_make(folder)}" for folder in scheme.includes]
        variables["SCHEME_CFLAGS"] = shlex.join([*includes, *scheme.cflags])
        sources = " ".join(map(_for_make, scheme.sources))
        if scheme.is_back_end:
            variables |= {"IMPL": "ref", "VARIANT": scheme.name, "IMPL_SRCS_ref": sources}
        elif sources:
            variables["SCHEME_SRCS"] = sources
        else:
            variables |= {"IMPL": scheme.impl, "VARIANT": scheme.name}
    return variables | dict(options.variables)


def _failure(output: str) -> BuildError:
    log = paths.build_dir() / "logs" / f"{hashlib.sha256(output.encode()).hexdigest()[:12]}.log"
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_text(output)
    if overflow := re.search(r"region `(\w+)' overflowed by (\d+) bytes", output):
        return DoesNotFitError(f"does not fit: {overflow[2]} bytes too many for {overflow[1]}")
    telling = r"^.*(error:|Error:|undefined reference|multiple definition|not defined|\*\*\*).*$"
    line = re.search(telling, output, re.MULTILINE)
    return BuildError(f"build failed: {line[0] if line else 'make gave no reason'} (see {log})")


def _make(target: str, variables: Mapping[str, str]) -> dict[str, str]:
    """Runs make, and returns the NAME=value lines that it prints."""
    cross_tool("gcc")
    require_complete()
    assignments = [f"{name}={value.replace('$', '$$')}" for name, value in variables.items()]
    environment = {k: v for k, v in os.environ.items() if not _KEPT_FROM_MAKE.fullmatch(k)}
    result = subprocess.run(
        [require_tool("make", "make"), "--silent", target, *assignments],
        cwd=paths.source_root(),
        # English messages, which _failure reads; but UTF-8, for Python's sake in any checkout.
        env=environment | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if result.returncode != 0:
        raise _failure(result.stderr)
    return dict(re.findall(r"^(\w+)=(.*)$", result.stdout, re.MULTILINE))


def fetch(package: str) -> Path:
    """The folder of third-party sources that a target of that name in mk/ provides."""
    return paths.source_root() / _make(package, _variables(None, BuildOptions()))["root"]


def build(
    program: Sequence[Path],
    scheme: Scheme | None = None,
    options: BuildOptions | None = None,
    *,
    cflags: Sequence[str] = (),
) -> Image:
    """Builds a program, whose paths may be relative to the source root. cflags are its own."""
    variables = _variables(scheme, options or BuildOptions())
    variables["PROGRAM_SRCS"] = " ".join(map(_for_make, program))
    variables["PROGRAM_CFLAGS"] = shlex.join(cflags)
    made = _make("image", variables)
    path = (paths.source_root() / made["elf"]).resolve()
    binary = path.with_suffix(".bin")
    return Image(
        elf=path,
        binary=binary,
        sha256=hashlib.sha256(binary.read_bytes()).hexdigest(),
        identity=elf.build_id(path)[:4],
        compiler=made["compiler"],
        flags=made["flags"],
    )


def build_for_pc(scheme: Scheme, program: Path) -> None:
    """Writes mupq/pc_vectors.c's program for an outside scheme."""
    _make("pc-vectors", _variables(scheme, BuildOptions()) | {"PC_VECTORS": _for_make(program)})


def footprint(
    scheme: Scheme,
    functions: Sequence[str],
    options: BuildOptions | None = None,
    *,
    program: Sequence[Path] = (),
) -> Footprint:
    """The bytes that calling these functions adds to an image, libc's share included."""
    variables = _variables(scheme, options or BuildOptions()) | {"ROOTS": " ".join(functions)}
    variables["PROGRAM_SRCS"] = " ".join(map(_for_make, program))
    linked = paths.source_root() / _make("footprint", variables)["elf"]
    return Footprint(*elf.sizes(linked), elf.kernel_bytes(linked))
