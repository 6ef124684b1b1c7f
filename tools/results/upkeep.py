"""Keeps the shipped records current."""

import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path

from hbsm4 import records
from hbsm4.bench import paired
from hbsm4.errors import RunError
from hbsm4.records import Record, Setting
from hbsm4.results.tables import dataset, paper
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Setup
from hbsm4.variants import parse

from . import headline

HOST_PASSES = 3


def prune(root: Path) -> None:
    """Removes each record that one of other code, or of another compiler or model, has replaced."""
    found = {path: records.read(path) for path in (root / "results").rglob("*.json")}
    newest: dict[tuple[str, str, str, Setting], Record] = {}
    for path, record in sorted(found.items(), key=lambda each: each[1].measured_at, reverse=True):
        subject = record.platform, record.variant, record.impl, record.conditions.setting
        latest = newest.setdefault(subject, record)
        is_same_code = record.conditions.image_sha256 == latest.conditions.image_sha256
        if not is_same_code or Setup.of(record, False) != Setup.of(latest, False):
            path.unlink()


def _run(arguments: Sequence[str | Path]) -> int:
    """Runs hbsm4, and shows its output only if it fails."""
    command = [sys.executable, "-m", "hbsm4", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        print(done.stdout, done.stderr, sep="", end="")
    return done.returncode


def measure_on_host(root: Path, arguments: Sequence[str]) -> None:
    """Keeps each set's fastest pass. A set takes a second, and a slow spell of the PC longer."""
    passes: defaultdict[str, list[Record]] = defaultdict(list)
    for _ in range(HOST_PASSES):
        with tempfile.TemporaryDirectory() as folder:
            if _run(["bench", "-p", "host", *arguments, "--results", folder]):
                raise RunError("the PC could not be measured")
            for record in records.load([Path(folder)]).records:
                passes[record.variant].append(record)
    for found in passes.values():
        records.save(min(found, key=attrgetter("verify.cycles")), root / "results")


def measure_pairs(root: Path) -> None:
    """The constant-sum paper's XMSS^MT sets, most of whose keys would take a Cortex-M4 hours."""
    rows = paper.table("paper-constant-sum", 12)
    for record in paired.measure([(parse(r["variant"]), parse(r["cs_variant"])) for r in rows]):
        records.save(record, root / "results")


def remeasure(root: Path) -> None:
    """The model is deterministic, so a figure may be neither above its record nor below it."""
    shipped = root / "results"
    recorded = dataset.load([shipped]).modelled(DEFAULT_IMPL)
    names = [name for name in headline.VARIANTS if name in recorded.records]
    if not names:
        print("SKIPPED: results/ has no record of the headline variants to measure again")
        return
    with tempfile.TemporaryDirectory() as folder:
        if _run(["bench", *names, "--nohashing", "--results", folder]):
            raise RunError("the headline variants could not be measured")
        now = dataset.load([Path(folder)]).modelled(DEFAULT_IMPL).setup
        if not now.model_version:
            print("SKIPPED: no cycles to hold against the records; `hbsm4 doctor` says why")
        elif now.compiler != recorded.setup.compiler:
            print(f"SKIPPED: the records are of {recorded.setup.compiler}, not {now.compiler}")
        elif now.model_version != recorded.setup.model_version:
            raise RunError("the records are of an earlier cycle model; run `make results`")
        else:
            for old, new in ((shipped, Path(folder)), (Path(folder), shipped)):
                if _run(["compare", old, new, "--fail-above", "0"]):
                    raise RunError("figures differ from their records; if rightly, `make results`")
            print(f"{len(names)} headline variants measure as recorded")
