import click

from hbsm4.bench.target_tests.vectors import VectorPlan
from hbsm4.build import outside
from hbsm4.commands import test
from hbsm4.commands._groups import Choice, Setup, with_choice, with_setup


@click.command()
@with_choice
@with_setup
def command(choice: Choice, setup: Setup) -> None:
    """Check that the target makes the same keys and signatures as the PC."""
    subjects = choice.subjects(["all"], setup.core)
    siblings = outside.discover(choice.schemes_dir) if choice.schemes_dir else []
    plans = [VectorPlan(each, choice.iterations, siblings=siblings) for each in subjects]
    test.run_plans(plans, choice, setup)
