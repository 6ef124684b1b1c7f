"""Finds the library for this PC: the wheel's own, or one built once for its sources and flags."""

import hashlib
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from hbsm4 import paths
from hbsm4.errors import RunError

_FRAGMENT = "mk/native.mk"
_FIRMWARE_ONLY = re.compile(r"hbs/backend/(?!x86)")
# tools/build_hook.py compiles this into the wheel, with these settings.
_SHIPPED = Path(__file__).with_name("libhbs.so")
_SHIPPED_SETTINGS = ("x86", "-O3")


@dataclass(frozen=True)
class Built:
    path: Path
    compiler: str
    flags: str


def _compiler() -> str:
    return os.environ.get("HOST_CC") or "cc"


def _digest(settings: str) -> str:
    """Every command starts here, so this runs no other program."""
    root = f"{paths.source_root()}/"
    names = [_FRAGMENT, "hbs/sources.txt"]
    for top in ("hbs", "hostside/native"):
        for folder, below, found in os.walk(root + top):
            place = folder.removeprefix(root)
            below[:] = [name for name in below if not _FIRMWARE_ONLY.match(f"{place}/{name}")]
            names += [f"{place}/{name}" for name in found if name.endswith((".c", ".h"))]
    digest = hashlib.sha256(f"{settings} {_compiler()} {os.uname().machine}".encode())
    for name in sorted(names):
        with open(root + name, "rb", buffering=0) as file:
            digest.update(name.encode() + file.read())
    return digest.hexdigest()[:16]


def _run(command: list[str], variables: dict[str, str]) -> str:
    import subprocess  # slow to import, and seldom needed

    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("MAKE", "MFLAGS"))}
    try:
        done = subprocess.run(
            command,
            cwd=paths.source_root(),
            env=inherited | variables | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
    except FileNotFoundError:
        raise RunError(
            f"{command[0]} is not installed: building hbsm4's library needs make and a C compiler "
            "(on Debian: gcc libc6-dev make)"
        ) from None
    if done.returncode != 0:
        telling = re.search(r"^.*error.*$", done.stderr, re.MULTILINE | re.IGNORECASE)
        reason = telling[0] if telling else done.stderr.strip()[:300]
        raise RunError(f"cannot build the library for this PC: {reason}")
    return done.stdout


def _compile(library: Path, impl: str, cflags: str) -> None:
    if sys.stderr.isatty():
        print("note: building the library for this PC, once", file=sys.stderr, flush=True)
    version = _run([*_compiler().split(), "--version"], {}).partition("\n")[0]
    scratch = library.with_suffix(".tmp")
    # A warning from a user's newer compiler must not stop an installed package.
    strict = " -Werror" if paths.is_checkout() else ""
    _run(
        ["make", "--silent", "--file", _FRAGMENT, "native"],
        {"NATIVE_IMPL": impl.upper(), "NATIVE_CFLAGS": cflags + strict, "NATIVE_OUT": str(scratch)},
    )
    library.with_suffix(".txt").write_text(version)
    with scratch.open("rb") as file:
        os.fsync(file.fileno())
    scratch.replace(library)


def _described(library: Path, cflags: str) -> Built:
    return Built(library, library.with_suffix(".txt").read_text(), cflags)


def build(impl: str, cflags: str) -> Built:
    if (impl, cflags) == _SHIPPED_SETTINGS and _SHIPPED.exists():
        return _described(_SHIPPED, cflags)
    library = paths.build_dir() / "native" / f"libhbs-{_digest(f'{impl} {cflags}')}.so"
    try:
        if not library.exists():
            import fcntl  # which some systems lack, and a wheel never needs

            library.parent.mkdir(parents=True, exist_ok=True)
            with library.with_suffix(".lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not library.exists():
                    _compile(library, impl, cflags)
        return _described(library, cflags)
    except OSError as error:
        raise RunError(
            f"cannot build in {library.parent}: {error.strerror}; "
            "HBSM4_BUILD_DIR names another folder"
        ) from error
