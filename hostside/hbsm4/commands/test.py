from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from hbsm4.bench import jobs
from hbsm4.bench.target_tests import choice as planning
from hbsm4.bench.target_tests import run
from hbsm4.bench.target_tests.cases import Plan
from hbsm4.bench.target_tests.run import Result
from hbsm4.commands import _files
from hbsm4.commands._groups import Choice, Setup, with_choice, with_setup
from hbsm4.errors import RunError, UsageError
from hbsm4.platforms.base import DirectPlatform
from hbsm4.support import outputs
from hbsm4.support.terminal import console, say


@click.command()
@with_choice
@with_setup
@click.option(
    "--quick", is_flag=True, help="Cover each hash, construction and implementation once."
)
@click.option("--junit", type=_files.PATH, help="Write JUnit XML to this file.")
@_files.force
def command(choice: Choice, setup: Setup, quick: bool, junit: Path | None, force: bool) -> None:
    """Test schemes on the target. By default, in all their implementations."""
    if junit:
        outputs.check(junit, run.JUNIT, force=force)
    subjects = choice.subjects(["all"], setup.core)
    plans = (planning.quick if quick else planning.full)(subjects, choice.iterations)
    if not (quick or choice.names or choice.impl or choice.schemes_dir):
        console.print(
            f"Testing all {len(plans)} builds takes hours. --quick covers each hash, construction "
            "and implementation once, in minutes."
        )
    notes = []
    if len(plans) < len(subjects):
        notes.append(
            f"Left out {len(subjects) - len(plans)} of {len(subjects)} pairs of variant and "
            "implementation: they run without --quick, as in 'make test-full'."
        )
    run_plans(plans, choice, setup, junit, notes)


def run_plans(
    plans: Sequence[Plan],
    choice: Choice,
    setup: Setup,
    junit: Path | None = None,
    notes: Sequence[str] = (),
) -> None:
    platform = setup.open()
    if isinstance(platform, DirectPlatform):
        raise UsageError(f"these tests run in firmware, which {platform.name} has none of")
    planned = [
        jobs.Job(
            str(plan.subject),
            platform.effort(plan.expected_cycles(), plan.expected_bytes(), fast_clock=True),
            partial(run.run_plan, setup.rig(platform), plan),
        )
        for plan in plans
    ]
    planned = jobs.shard(planned, choice.shard)
    results = {job.label: [Result("all", left_out="the run ended early")] for job in planned}
    if junit:
        _prepare(junit)

    def report(job: jobs.Job[list[Result]], outcome: list[Result] | RunError) -> None:
        if isinstance(outcome, RunError):
            outcome = [Result("build and run", failure=str(outcome))]
        results[job.label] = outcome
        say(run.verdict(job.label, outcome))

    try:
        jobs.run_jobs(planned, platform.targets, platform.cycles_per_second, report)
    finally:
        if junit:
            run.write_junit(junit, results)

    for line in (*run.omissions(results), *notes):
        print(line)
    failed = sum(any(result.failure for result in each) for each in results.values())
    print(f"{len(results) - failed} passed, {failed} failed")
    if failed:
        raise click.exceptions.Exit(RunError.exit_code)


def _prepare(report: Path) -> None:
    """Finds a bad path now, and not after the run."""
    try:
        report.parent.mkdir(parents=True, exist_ok=True)
        report.open("a").close()
    except OSError as error:
        raise UsageError(f"cannot write {report}: {error.strerror}") from error
