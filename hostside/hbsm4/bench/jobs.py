"""Runs a queue of jobs on one or more targets, the longest first, and estimates the time left."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Generic, TypeVar

from hbsm4.errors import RunError
from hbsm4.platforms import link
from hbsm4.platforms.base import Target, TargetLostError
from hbsm4.support.progress import Display
from hbsm4.support.shards import shard_of
from hbsm4.support.terminal import confirm_long_work, console

T = TypeVar("T")

BUILD_SECONDS = 3.0
REFRESH_SECONDS = 0.2


@dataclass(frozen=True)
class Job(Generic[T]):
    label: str
    cycles: float  # the expected work
    run: Callable[[Target], T]


def shard(jobs: Sequence[Job[T]], text: str | None) -> list[Job[T]]:
    chosen = shard_of({job.label: job.cycles for job in jobs}, text)
    return [job for job in jobs if job.label in chosen]


class _Queue(Generic[T]):
    """The state that the workers share."""

    def __init__(self, jobs: Sequence[Job[T]], cycles_per_second: float) -> None:
        self._changed = threading.Condition()
        self._waiting = deque(sorted(jobs, key=lambda job: -job.cycles))
        self._total = len(jobs)
        self._started: dict[str, float] = {}
        self._expected = {job.label: BUILD_SECONDS + job.cycles / cycles_per_second for job in jobs}
        # How long jobs took, against how long they were expected to, corrects the estimate.
        self._actual_seconds = self._expected_seconds = 10 * BUILD_SECONDS

    def take(self) -> Job[T] | None:
        """The next job. While others run, one of theirs may yet come back."""
        with self._changed:
            while not link.cancelled.is_set() and (self._waiting or self._started):
                if self._waiting:
                    job = self._waiting.popleft()
                    self._started[job.label] = time.monotonic()
                    return job
                self._changed.wait(REFRESH_SECONDS)
            return None

    def give_back(self, job: Job[T]) -> None:
        with self._changed:
            del self._started[job.label]
            self._waiting.appendleft(job)
            self._changed.notify_all()

    def finish(self, job: Job[T]) -> None:
        with self._changed:
            seconds = time.monotonic() - self._started.pop(job.label)
            expected = self._expected.pop(job.label)
            if seconds > expected / 10:  # it was neither skipped nor cut short
                self._actual_seconds += seconds
                self._expected_seconds += expected
            self._changed.notify_all()

    def status(self, workers: int) -> tuple[str, float]:
        """What runs, and the seconds that are left."""
        with self._changed:
            now = time.monotonic()
            scale = self._actual_seconds / self._expected_seconds
            left = [
                max(seconds * scale - (now - self._started.get(label, now)), 1.0)
                for label, seconds in self._expected.items()
            ]
            what = f"{self._total - len(left)}/{self._total} done; {', '.join(self._started)}"
            return what, max([sum(left) / workers, *left])


def _attempt(job: Job[T], target: Target) -> T:
    try:
        return job.run(target)
    except link.LinkError as error:
        if not target.has_faulty_link:
            raise
        console.print(f"warning: {job.label}: {error}; trying once more")
        return job.run(target)


def run_jobs(
    jobs: Sequence[Job[T]],
    targets: Sequence[Target],
    cycles_per_second: float,
    report: Callable[[Job[T], T | RunError], None],
) -> None:
    """Reports each job's result or error as soon as it has one.

    Raises TargetLostError if no target is left for the remaining jobs.
    """
    queue = _Queue(jobs, cycles_per_second)
    confirm_long_work(queue.status(len(targets))[1], "this run")
    reporting = threading.Lock()
    losses: list[TargetLostError] = []
    crashes: list[Exception] = []

    def serve(target: Target) -> None:
        while job := queue.take():
            outcome: T | RunError
            try:
                outcome = _attempt(job, target)
            except TargetLostError as error:
                with reporting:
                    losses.append(error)
                    if len(losses) < len(targets):
                        console.print(f"warning: {error}; going on with the other targets")
                queue.give_back(job)
                return
            except RunError as error:
                # Ctrl-C also reaches make, whose failure then says nothing about the job.
                if link.cancelled.wait(REFRESH_SECONDS):
                    return
                outcome = error
            with reporting:
                report(job, outcome)
            queue.finish(job)

    def work(target: Target, ended: threading.Event) -> None:
        try:
            serve(target)
        except link.CancelledError:
            pass
        except Exception as error:  # raised again by the main thread
            crashes.append(error)
            link.cancelled.set()
        finally:
            ended.set()

    endings = [threading.Event() for _ in targets]
    for target, ended in zip(targets, endings, strict=True):
        threading.Thread(target=work, args=(target, ended), daemon=True).start()
    try:
        with closing(Display(quiet_seconds=10)) as display:
            for ended in endings:
                while not ended.wait(REFRESH_SECONDS):
                    display.show(*queue.status(max(len(targets) - len(losses), 1)))
    finally:
        link.cancelled.set()
        for ended in endings:
            ended.wait()
        link.cancelled.clear()
    if crashes:
        raise crashes[0]
    if len(losses) == len(targets):
        raise losses[-1]
