"""Shares long work among threads. The library computes without the interpreter's lock."""

import contextlib
import os
import threading
from collections.abc import Callable
from time import monotonic

# Called up to ten times a second with the work done and the work in all, and once at the end.
Progress = Callable[[int, int], None]
_SECONDS_BETWEEN_REPORTS = 0.1


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def share_out(
    task: Callable[[int, int], None],
    total: int,
    step: int,
    threads: int | None,
    progress: Progress | None,
) -> None:
    """Calls task(first, count) for each run of at most `step` in range(total), in any order."""
    # More threads than cores gain nothing, and each takes address space.
    threads = min(threads or core_count(), core_count(), -(-total // step))
    lock = threading.Lock()
    taken = done = 0
    failures: list[Exception] = []

    def work(after_each: Callable[[], None] = lambda: None) -> None:
        nonlocal taken, done
        while True:
            with lock:
                first, taken = taken, taken + step
            if first >= total or failures:
                return
            count = min(step, total - first)
            task(first, count)
            with lock:
                done += count
            after_each()

    def help_out() -> None:
        try:
            work()
        except Exception as error:
            failures.append(error)

    due = monotonic() + _SECONDS_BETWEEN_REPORTS

    def report() -> None:
        nonlocal due
        if progress and monotonic() >= due and (so_far := done) < total:
            due = monotonic() + _SECONDS_BETWEEN_REPORTS
            progress(so_far, total)

    helpers = []
    try:
        with contextlib.suppress(RuntimeError):  # the system grants no more: those started do all
            for _ in range(threads - 1):
                helper = threading.Thread(target=help_out)
                helper.start()
                helpers.append(helper)
        work(report)
    finally:
        with lock:
            taken = total  # after Ctrl-C, each helper ends with the task that it has
        for helper in helpers:
            helper.join()
    if failures:
        raise failures[0]
    if progress:
        progress(total, total)
