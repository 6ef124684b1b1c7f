import click

from hbsm4.bench.measurement import Parts
from hbsm4.commands import bench
from hbsm4.commands._groups import Choice, Recording, Setup, with_choice, with_recording, with_setup


@click.command()
@with_choice
@with_recording
@with_setup
def command(choice: Choice, recording: Recording, setup: Setup) -> None:
    """Measure the stack alone. The default implementation is m4."""
    bench.measure(choice, recording, setup, Parts(speed=False, hashing=False, size=False))
