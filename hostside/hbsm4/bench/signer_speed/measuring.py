"""Takes the timings. Whatever is compared runs in turns, so that a slow spell hits each alike."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hbsm4 import native
from hbsm4.bench import samples
from hbsm4.bench.machine import cpu_name
from hbsm4.bench.signer_speed.record import SpeedRecord, Timing, Topic
from hbsm4.build import require_tool
from hbsm4.errors import RunError
from hbsm4.native.pieces import Key, Tree
from hbsm4.signer.nodes import Nodes
from hbsm4.signer.parallel import core_count
from hbsm4.variants import parse

# ru_maxrss would count the memory of the process that started the command, too.
_COMMAND_WITH_PEAK = """
import sys
from hbsm4.cli import run
code = run(sys.argv[1:])
print(open("/proc/self/status").read())
sys.exit(code)
"""


@dataclass(frozen=True)
class Plan:
    headline: str = "lms-sha256-w16-h15"
    tall: str = "lms-sha256-w16-h20"
    short: str = "lms-sha256-w16-h5"
    compared: tuple[str, ...] = (
        "lms-sha256-w16-h10",
        "xmss-robust-sha256-w16-h10",
        "lms-shake256-w16-h10",
    )
    rounds: int = 11
    gain_rounds: int = 9
    sign_rounds: int = 21


@dataclass(frozen=True)
class _Setup:
    variant: str
    runner: str
    threads: int = 1
    prf_caching: bool = True


def _output(command: list[str], folder: str | None = None) -> str:
    package = str(Path(__file__).parents[3])
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PYTHONPATH": package, "HBSM4_BACKEND": "auto"},
        capture_output=True,
        text=True,
    )
    if done.returncode != 0:
        raise RunError(f"{Path(command[0]).name} failed: {done.stderr.strip()[-300:]}")
    return done.stdout


def _openssl_block_seconds() -> float:
    command = ["openssl", "speed", "-mr", "-seconds", "1", "-bytes", "16384", "sha256"]
    rate = re.search(r"^\+F:\d+:sha256:([\d.]+)", _output(command), re.MULTILINE)
    if rate is None:
        raise RunError("cannot read the output of openssl speed")
    return 64 / float(rate[1])


def _tree_seconds(setup: _Setup) -> float:
    library, variant = native.load(), parse(setup.variant)
    tree = Tree(Key(library, variant, os.urandom(variant.seed_bytes)), 0, 0)
    with library.using(setup.runner):
        library.cache_prefixes(setup.prf_caching)
        try:
            start = time.perf_counter()
            Nodes.build(tree, setup.threads, None)
            return time.perf_counter() - start
        finally:
            library.cache_prefixes(True)


def _in_turns(
    topic: Topic, setups: list[_Setup], rounds: int, seconds_of: Callable[[_Setup], float]
) -> Iterator[Timing]:
    seconds = [list(map(seconds_of, setups)) for _ in range(rounds)]
    for setup, times in zip(setups, zip(*seconds, strict=True), strict=True):
        yield Timing(topic=topic, seconds=list(times), **vars(setup))


def _best(name: str) -> str:
    return native.load().backend_for(parse(name))


def _backends_for(name: str) -> list[str]:
    library, covering = native.load(), []
    for backend in filter(library.can_run, library.backends()):
        with library.using(backend):
            covering += [backend] * (_best(name) == backend)
    return covering


def _yardstick(plan: Plan) -> Iterator[Timing]:
    wide = [name for name in _backends_for(plan.headline) if name in ("avx2", "sha-ni", "avx512")]
    setups = [_Setup(plan.headline, name) for name in wide or [_best(plan.headline)]]
    return _in_turns(
        "yardstick",
        [_Setup("", "openssl"), *setups],
        plan.rounds,
        lambda setup: _tree_seconds(setup) if setup.variant else _openssl_block_seconds(),
    )


def _gains(plan: Plan) -> Iterator[Timing]:
    for name in plan.compared:
        setups = [_Setup(name, backend) for backend in _backends_for(name)]
        if _Setup(name, "scalar") in setups and not parse(name).is_lms:
            setups.insert(1, _Setup(name, "scalar", prf_caching=False))
        yield from _in_turns("gain", setups, plan.gain_rounds, _tree_seconds)


def _threads(plan: Plan) -> Iterator[Timing]:
    counts = sorted({1, min(2, core_count()), core_count()})
    setups = [_Setup(plan.headline, _best(plan.headline), count) for count in counts]
    return _in_turns("threads", setups, plan.rounds, _tree_seconds)


def _whole_commands(plan: Plan) -> Iterator[Timing]:
    with tempfile.TemporaryDirectory() as folder:

        def run(*arguments: str) -> tuple[float, str]:
            start = time.perf_counter()
            output = _output([sys.executable, *arguments], folder)
            return time.perf_counter() - start, output

        for name in (plan.short, plan.headline, plan.tall):
            seconds, status = run("-c", _COMMAND_WITH_PEAK, "keygen", name, name)
            yield Timing(
                topic="height",
                variant=name,
                runner=_best(name),
                threads=core_count(),
                seconds=[seconds],
                peak_bytes=1024 * int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]),
            )

        Path(folder, "message").write_bytes(samples.message(0))
        yield from _in_turns(
            "sign",
            [_Setup(name, _best(name)) for name in (plan.short, plan.tall)],
            plan.sign_rounds,
            lambda each: run("-m", "hbsm4", "sign", f"{each.variant}.key", "message", "-o", "s")[0],
        )


def measure(plan: Plan, announce: Callable[[str], None]) -> SpeedRecord:
    library = native.load()
    openssl = require_tool("openssl", "openssl")
    steps = {
        "the OpenSSL yardstick": _yardstick,
        "each optimisation": _gains,
        "threads": _threads,
        "whole commands": _whole_commands,
    }
    timings: list[Timing] = []
    with library.using("auto"):
        for title, step in steps.items():
            announce(title)
            timings += step(plan)
    return SpeedRecord.of(
        timings,
        cpu=cpu_name(),
        cores=core_count(),
        compiler=library.built.compiler,
        flags=library.built.flags,
        openssl=" ".join(_output([openssl, "version"]).split()[:2]),
        backends_missing=tuple(name for name in library.backends() if not library.can_run(name)),
    )
