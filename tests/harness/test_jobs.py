"""The queue that targets share, and how runs are split and thinned out."""

import io
import threading
from types import SimpleNamespace

import pytest
from rich.console import Console

from hbsm4 import platforms
from hbsm4.bench import selection
from hbsm4.bench.jobs import Job, run_jobs
from hbsm4.bench.target_tests import choice
from hbsm4.errors import RunError, UsageError
from hbsm4.platforms.base import TargetLostError
from hbsm4.platforms.link import LinkError
from hbsm4.support import progress, terminal
from hbsm4.support.shards import shard_of
from hbsm4.variants.implementations import ON_DEVICE


def board(name):
    return SimpleNamespace(name=name, has_faulty_link=True)


def outcomes(jobs, targets):
    reported = {}
    run_jobs(jobs, targets, 1e9, lambda job, outcome: reported.update({job.label: outcome}))
    return reported


def failing(*errors):
    left = list(errors)

    def run(target):
        if left:
            raise left.pop(0)
        return "done"

    return run


def test_the_longest_job_runs_first():
    jobs = [Job(str(cycles), cycles, failing()) for cycles in (2, 30, 1)]
    assert list(outcomes(jobs, [board("a")])) == ["30", "2", "1"]


def test_more_than_a_day_of_work_is_asked_about_on_a_terminal(monkeypatch):
    def run(days, typed, is_terminal=True):
        shown, keys = io.StringIO(), SimpleNamespace(isatty=lambda: is_terminal)
        keys.readline = lambda: typed
        monkeypatch.setattr("sys.stdin", keys)
        monkeypatch.setattr(terminal, "console", Console(file=shown, force_terminal=is_terminal))
        assert outcomes([Job("a", days * 86400e9, failing())], [board("a")]) == {"a": "done"}
        return shown.getvalue()

    assert "Go on?" not in run(0.9, "")
    assert "Go on?" in run(3, "Yes\n")
    assert "warning: this run would take about 3.0 days" in run(3, "", is_terminal=False)
    for typed in ("n\n", "\n", ""):
        with pytest.raises(UsageError, match=r"not started.*3\.0 days"):
            run(3, typed)


def test_only_a_link_error_earns_a_second_attempt():
    reported = outcomes(
        [
            Job("once", 1, failing(LinkError("noise"))),
            Job("twice", 1, failing(LinkError("noise"), LinkError("more noise"))),
            Job("fault", 1, failing(RunError("fault"))),
        ],
        [board("a")],
    )
    assert list(map(str, reported.values())) == ["done", "more noise", "fault"]


def test_the_job_of_a_lost_board_goes_to_another():
    both_busy = threading.Barrier(2)
    first_jobs = {"good", "bad"}

    def run(target):
        if target.name in first_jobs:
            first_jobs.remove(target.name)
            both_busy.wait()
        if target.name == "bad":
            raise TargetLostError("unplugged")
        return target.name

    jobs = [Job(label, 1, run) for label in "xy"]
    assert outcomes(jobs, [board("bad"), board("good")]) == {"x": "good", "y": "good"}


@pytest.mark.parametrize("error", [TargetLostError("unplugged"), ZeroDivisionError()])
def test_the_loss_of_the_last_board_or_a_bug_ends_the_run(error):
    with pytest.raises(type(error)):
        outcomes([Job("x", 2, failing(error)), Job("y", 1, failing())], [board("a")])


@pytest.mark.parametrize("count", [1, 2, 3, 50])
def test_shards_hold_each_job_once_and_about_equal_work(count):
    work = {f"job {number}": float(number**2 + 1) for number in range(20)}
    parts = [shard_of(work, f"{part + 1}/{count}") for part in range(count)]
    assert sorted(label for part in parts for label in part) == sorted(work)
    loads = [sum(map(work.get, part)) for part in parts]
    assert max(loads) - min(loads) <= max(work.values())


def test_an_empty_shard_says_so(capsys):
    assert shard_of({"only": 1.0}, "2/2") == []
    assert "part 2/2 is empty" in capsys.readouterr().err


def test_a_log_gets_the_time_left_now_and_then(monkeypatch, capsys):
    now = [0]
    monkeypatch.setattr(progress, "monotonic", lambda: now[0])
    display = progress.Display(quiet_seconds=10)
    for now[0] in range(60):
        display.show("a, b", 3600 - now[0])
    lines = capsys.readouterr().err.splitlines()
    assert lines == ["about 0:59:50 left: a, b", "about 0:59:20 left: a, b"]


def test_a_board_s_estimate_counts_the_serial_line_and_the_clock():
    board = platforms.create("stm32f4discovery")
    assert board.effort(48e6, 3840) / board.cycles_per_second == 3
    assert 1 < board.effort(48e6, 3840, fast_clock=True) / board.cycles_per_second < 2


def test_a_quick_run_covers_every_hash_construction_and_implementation():
    everything = selection.select(
        (), exclude=False, impls=["all"], default_impls=(), schemes_dir=None
    )
    plans = choice.quick(everything, 1)
    chosen = [plan.subject for plan in plans]

    def kernels(subjects):
        tuned = [each.variant for each in subjects if each.scheme.impl == "m4"]
        return (
            {(v.hash, v.construction) for v in tuned}
            | {(v.scheme, v.encoding.name) for v in tuned if v.stateless}
            | {v.encoding.name for v in tuned}
        )

    assert kernels(chosen) == kernels(everything)
    assert {each.scheme.impl for each in chosen} == set(ON_DEVICE)
    assert {plan.subject.variant.is_lms for plan in plans if plan.whole_life} >= {True, False}
    assert len(chosen) < len(everything) / 4
