"""Builds and runs this folder's C programs on the PC."""

import fcntl
import os
import subprocess
from pathlib import Path

from hbsm4 import native, paths
from hbsm4.variants import parse

SANITIZERS = "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all"
RUNTIME = "-DHBS_RUNTIME_PARAMS"
PLAIN = f"{SANITIZERS} {RUNTIME}"
CACHED = f"{PLAIN} -DHBS_TREE_CACHE=1"
# Such as aarch64: the programs are then built for Linux on that processor, and run in qemu-user.
PROCESSOR = os.environ.get("HBS_PROCESSOR")


def build(source, flags, **variables):
    paths.build_dir().mkdir(parents=True, exist_ok=True)
    variables |= {
        "BUILD": os.path.relpath(paths.build_dir(), paths.source_root()),
        "HOST_PROGRAM": f"tests/library/{source}",
        "HOST_FLAGS": flags,
    }
    if PROCESSOR:  # ASan cannot lay out its memory in qemu-user
        variables["HOST_FLAGS"] = flags.replace("address,", "")
        variables |= {"HOST_CC": f"{PROCESSOR}-linux-gnu-gcc", "HOST_LDFLAGS": "-static"}
    command = ["make", "--silent", "host-program", *(f"{k}={v}" for k, v in variables.items())]
    with (paths.build_dir() / "host.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return paths.source_root() / run(*command, cwd=paths.source_root()).strip()


def run(*command, **options):
    """The standard output of a command that must succeed."""
    if PROCESSOR and Path(command[0]).is_relative_to(paths.build_dir()):
        command = (f"qemu-{PROCESSOR}", *command)
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("MAKE", "MFLAGS"))}
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, env=environment, **options
    )
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout


def set_argument(name):
    """The parameter set as the programs read it."""
    return native.load().params_bytes(parse(name)).hex()
