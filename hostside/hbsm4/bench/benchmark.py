"""A whole benchmark run: its jobs, and the tally of what came of them."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hbsm4 import records
from hbsm4.bench import estimates, jobs
from hbsm4.bench.jobs import Job
from hbsm4.bench.measurement import Measurement, Outcome, Parts
from hbsm4.bench.peers import ecdsa
from hbsm4.bench.peers.measurement import PeerMeasurement
from hbsm4.bench.peers.subjects import Peer
from hbsm4.bench.subject import Rig, Subject
from hbsm4.bench.workloads import Workload
from hbsm4.errors import RunError, UsageError
from hbsm4.platforms.base import DirectPlatform, TargetLostError
from hbsm4.records import Record
from hbsm4.support.shards import shard_of
from hbsm4.support.terminal import console
from hbsm4.variants import Variant


@dataclass(frozen=True)
class Request:
    folder: Path
    parts: Parts
    iterations: int = 1
    verify_only: bool | None = None  # None: where keys are too large for the target
    force: bool = False
    shard: str | None = None

    def only_verifies(self, variant: Variant | None) -> bool:
        if variant is None or self.verify_only is not None:
            return bool(self.verify_only)
        return estimates.is_too_large_for_target(variant)


@dataclass
class Tally:
    """Filled as the run goes, so that it is good after an interruption too."""

    started: bool = False
    failures: int = 0
    can_resume: bool = False  # the run was cut short, after storing something
    _outcomes: dict[str, Outcome | None] = field(default_factory=dict)

    @property
    def records(self) -> list[Record]:
        """In the order that was asked for."""
        return [outcome.record for outcome in self._outcomes.values() if outcome]

    def start(self, labels: Sequence[str], folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise UsageError(f"cannot store records in {folder}: {error.strerror}") from error
        self._outcomes = dict.fromkeys(labels)
        self.started = True

    def add(self, label: str, outcome: Outcome | RunError) -> None:
        if isinstance(outcome, RunError):
            self.failures += 1
            console.print(f"error: {label}: {outcome}")
        else:
            self._outcomes[label] = outcome

    def announce(self, request: Request) -> None:
        skipped = sum(not outcome.is_new for outcome in self._outcomes.values() if outcome)
        note = f"; {skipped} already measured and skipped (--force measures again)" * bool(skipped)
        if self.can_resume:
            note = f"; the same command{' without --force' * request.force} resumes the run"
        if self.records or self.can_resume:
            console.print(f"Records are in {request.folder}{note}.")


def on_targets(rig: Rig, subjects: Sequence[Subject], request: Request, tally: Tally) -> None:
    measurements = []
    for subject in subjects:
        spared = subject.slow_to_sign and request.verify_only is None
        verify_only = spared or request.only_verifies(subject.variant)
        workload = Workload(subject, request.iterations, verify_only)
        measurement = Measurement(rig, workload, request.parts, request.folder, request.force)
        if isinstance(subject, Peer):
            measurement = PeerMeasurement.like(measurement, subject)
        measurements.append(measurement)
    queue = [Job(str(m.workload.subject), m.expected_cycles(), m.run) for m in measurements]
    queue = jobs.shard(queue, request.shard)
    tally.start([job.label for job in queue], request.folder)
    platform = rig.platform
    if platform.no_cycles_reason and request.parts.speed:
        console.print(f"warning: no cycles: {platform.no_cycles_reason}")
    try:
        jobs.run_jobs(
            queue,
            platform.targets,
            platform.cycles_per_second,
            lambda job, outcome: tally.add(job.label, outcome),
        )
    except (KeyboardInterrupt, TargetLostError):
        tally.can_resume = bool(tally.records) or any(each.saved for each in measurements)
        raise


def directly(
    platform: DirectPlatform,
    variants: Sequence[Variant],
    impls: Sequence[str],
    with_ecdsa: bool,
    request: Request,
    tally: Tally,
) -> None:
    """The PC's timings are never the same twice, so none is skipped."""
    runs = [(each.name, impl, request.only_verifies(each)) for each in variants for impl in impls]
    runs += [(ecdsa.NAME, ecdsa.ON_THE_PC, request.only_verifies(None))] * with_ecdsa
    pairs = {f"{name} ({impl})": (name, impl, only) for name, impl, only in runs}
    labels = shard_of(dict.fromkeys(pairs, 1.0), request.shard)
    tally.start(labels, request.folder)
    for label in labels:
        name, impl, verify_only = pairs[label]
        try:
            with console.status(f"Measuring {label}"):
                record = platform.measure(name, impl, request.iterations, verify_only)
        except RunError as error:
            tally.add(label, error)
        else:
            records.save(record, request.folder)
            tally.add(label, Outcome(record, is_new=True))
