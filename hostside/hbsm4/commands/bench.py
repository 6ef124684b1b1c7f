from dataclasses import replace

import click

from hbsm4 import paths
from hbsm4.bench import benchmark, selection
from hbsm4.bench.measurement import Parts
from hbsm4.bench.peers import ecdsa, liboqs
from hbsm4.bench.peers import subjects as rivals
from hbsm4.bench.subject import Subject
from hbsm4.build import outside
from hbsm4.commands import _summary as summary
from hbsm4.commands._groups import (
    Choice,
    Recording,
    Setup,
    Speed,
    with_choice,
    with_recording,
    with_setup,
    with_speed,
)
from hbsm4.errors import RunError, UsageError
from hbsm4.hardware import DEFAULT_CORE
from hbsm4.platforms.base import DirectPlatform
from hbsm4.variants.implementations import default_for
from hbsm4.variants.peers import WOLFSSL


@click.command()
@with_choice
@with_recording
@with_setup
@with_speed
@click.option("--peers", is_flag=True, help="Also measure wolfSSL and liboqs, which are fetched.")
@click.option("--nospeed", is_flag=True, help="Leave out cycles.")
@click.option("--nostack", is_flag=True, help="Leave out the stack.")
@click.option(
    "--nohashing", is_flag=True, help="Leave out the hashing share, which doubles the time."
)
@click.option("--nosize", is_flag=True, help="Leave out the code size.")
def command(
    choice: Choice, recording: Recording, setup: Setup, speed: Speed, peers: bool, **left_out: bool
) -> None:
    """Measure cycles, stack, hashing and code size. By default of m4, or on an M0+ of m4compact."""
    if all(left_out.values()):
        raise UsageError("nothing is left to measure")
    parts = Parts(**{flag.removeprefix("no"): not given for flag, given in left_out.items()})
    measure(choice, recording, setup, parts, peers, speed)


def measure(
    choice: Choice,
    recording: Recording,
    setup: Setup,
    parts: Parts,
    peers: bool = False,
    speed: Speed | None = None,
) -> None:
    folder = recording.results or paths.default_results_dir()
    request = benchmark.Request(
        folder, parts, choice.iterations, recording.verify_only, recording.force, choice.shard
    )
    platform = setup.open(speed)
    tally = benchmark.Tally()
    try:
        if not isinstance(platform, DirectPlatform):
            subjects = selection.for_core(_subjects(choice, peers, setup.core), setup.core)
            if recording.verify_only and not all(
                e.variant or e.scheme.name == ecdsa.NAME for e in subjects
            ):
                raise UsageError(
                    "--verify-only needs signatures from the PC, which outside schemes lack"
                )
            if platform.setting.kernels_in_ram and not _names_liboqs(choice):
                subjects = [each for each in subjects if each.scheme.impl != liboqs.IMPL]
            benchmark.on_targets(setup.rig(platform), subjects, request, tally)
        elif choice.schemes_dir or setup.opt or setup.lto or peers:
            refused = "--schemes-dir, --opt, --lto and --peers"
            raise UsageError(f"{refused} do not apply to {platform.name}")
        else:
            _measure_directly(platform, choice, request, tally)
    finally:
        # Also after Ctrl-C or the loss of a board: what is finished is shown.
        if tally.started and recording.output_format == "json":
            summary.print_json(tally.records)
        elif tally.records:
            summary.print_table(tally.records, parts)
        tally.announce(request)
    if tally.failures:
        raise click.exceptions.Exit(RunError.exit_code)


def _names_liboqs(choice: Choice) -> bool:
    """Only then does it run on the PC, or complain that it has no kernels to put in RAM."""
    return any(each.strip().lower().startswith(liboqs.IMPL) for each in choice.impl)


def _subjects(choice: Choice, peers: bool, core: str) -> list[Subject]:
    names, impls = choice.names, choice.impl
    if peers and not (impls or choice.schemes_dir) and core != DEFAULT_CORE:
        impls = ["m4compact", "m4small"]
    users = {each.impl for each in outside.in_checkout()}
    if not (peers or (not choice.schemes_dir and rivals.are_named(names, impls))):
        return choice.subjects([default_for(core)], core)
    if not choice.schemes_dir and users.isdisjoint(impls):
        return rivals.select(names, exclude=choice.exclude, impls=impls, beside_ours=peers)
    # A user's implementations, and the rivals on the same variants.
    theirs = [each for each in impls if each in rivals.RIVALS]
    own = replace(choice, impl=[each for each in impls if each not in theirs]).subjects(
        [default_for(core)], core
    )
    if not all(each.variant for each in own):
        raise UsageError("--peers does not apply to outside schemes")
    sets = list(dict.fromkeys(each.scheme.name for each in own))
    return own + rivals.select(sets, exclude=False, impls=theirs or [WOLFSSL], beside_ours=False)


def _measure_directly(
    platform: DirectPlatform, choice: Choice, request: benchmark.Request, tally: benchmark.Tally
) -> None:
    if not request.parts.speed:
        raise UsageError(f"{platform.name} measures cycles and nothing else")
    variants, with_ecdsa = ecdsa.split(choice.names, choice.exclude, ["*"])
    known = platform.implementations
    ours = [each for each in choice.impl if not (with_ecdsa and each == ecdsa.ON_THE_PC)]
    impls = selection.implementations(ours or known[:1], known)
    impls = [each for each in impls if each != liboqs.IMPL or _names_liboqs(choice)]
    benchmark.directly(platform, variants, impls, with_ecdsa, request, tally)
