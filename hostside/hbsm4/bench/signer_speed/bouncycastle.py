"""Runs Bouncy Castle, pinned, as a peer for speed figures and interoperability tests."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from hbsm4 import paths
from hbsm4.errors import RunError
from hbsm4.variants import Variant

VERSION = "1.87"
_SHA256 = "12d2d3dd82a9ec15e92ec7c7943ee64f6097c6dc12c07e984f1693b77565b9aa"
_COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy"
_DEADLINE_SECONDS = 900


def is_available() -> bool:
    return all(shutil.which(tool) for tool in ("java", "javac", "mvn"))


def _run(command: Sequence[str], folder: Path | str, requests: str = "") -> str:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            input=requests,
            capture_output=True,
            text=True,
            timeout=_DEADLINE_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise RunError(f"{command[0]} did not finish in {_DEADLINE_SECONDS} seconds") from error
    if done.returncode != 0:
        reason = (done.stderr.strip() or done.stdout.strip()).partition("\n")[0]
        raise RunError(f"{command[0]} failed: {reason}")
    return done.stdout


def _jar() -> Path:
    jar = paths.third_party_dir() / f"bcprov-jdk18on-{VERSION}.jar"
    if not jar.exists():
        jar.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=jar.parent) as scratch:
            artifact = f"-Dartifact=org.bouncycastle:bcprov-jdk18on:{VERSION}"
            _run(["mvn", "-q", "-B", _COPY_GOAL, artifact, "-DoutputDirectory=."], scratch)
            Path(scratch, jar.name).replace(jar)
    if hashlib.sha256(jar.read_bytes()).hexdigest() != _SHA256:
        raise RunError(f"{jar} does not match its pinned checksum; remove it and try again")
    return jar


def ask(requests: Sequence[str]) -> list[str]:
    """One answer for each request; BouncyCastle.java lists them."""
    source = Path(__file__).with_name("BouncyCastle.java")
    command = ["java", "-cp", str(_jar()), str(source)]
    return _run(command, source.parent, "\n".join(requests) + "\n").splitlines()


def set_name(variant: Variant) -> str:
    """A standard set, as a request names it."""
    if not variant.is_lms:
        return f"{variant.scheme}:{variant.identifiers[0][0]}"
    return "hss:" + ",".join(f"{tree}/{ots}" for tree, ots in reversed(variant.identifiers))


def description() -> str:
    java = _run(["java", "--version"], _jar().parent).partition("\n")[0]
    return f"Bouncy Castle {VERSION} on {java}"
