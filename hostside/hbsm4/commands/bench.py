from typing import Annotated

from typer import Exit, Option

from hbsm4 import paths
from hbsm4.bench import benchmark, selection
from hbsm4.bench.measurement import Parts
from hbsm4.bench.peers import ecdsa, liboqs
from hbsm4.bench.peers import subjects as rivals
from hbsm4.bench.subject import Subject
from hbsm4.commands import _summary as summary
from hbsm4.commands._groups import Choice, Recording, Setup, Speed, with_groups
from hbsm4.commands._options import OutputFormat
from hbsm4.errors import RunError, UsageError
from hbsm4.platforms.base import DirectPlatform


@with_groups
def command(
    choice: Choice,
    recording: Recording,
    setup: Setup,
    speed: Speed,
    peers: Annotated[
        bool, Option("--peers", help="Also measure wolfSSL and liboqs, which are fetched.")
    ] = False,
    nospeed: Annotated[bool, Option("--nospeed", help="Leave out cycles.")] = False,
    nostack: Annotated[bool, Option("--nostack", help="Leave out the stack.")] = False,
    nohashing: Annotated[
        bool, Option("--nohashing", help="Leave out the hashing share, which doubles the time.")
    ] = False,
    nosize: Annotated[bool, Option("--nosize", help="Leave out the code size.")] = False,
) -> None:
    """Measure cycles, stack, hashing and code size. The default implementation is m4."""
    if nospeed and nostack and nohashing and nosize:
        raise UsageError("nothing is left to measure")
    parts = Parts(speed=not nospeed, stack=not nostack, hashing=not nohashing, size=not nosize)
    measure(choice, recording, setup, parts, peers, speed)


def measure(
    choice: Choice,
    recording: Recording,
    setup: Setup,
    parts: Parts,
    peers: bool = False,
    speed: Speed | None = None,
) -> None:
    if recording.verify_only and choice.schemes_dir:
        raise UsageError("--verify-only needs signatures from the PC, which outside schemes lack")
    if peers and choice.schemes_dir:
        raise UsageError("--peers does not apply to outside schemes")
    folder = recording.results or paths.default_results_dir()
    request = benchmark.Request(
        folder, parts, choice.iterations, recording.verify_only, recording.force, choice.shard
    )
    platform = setup.open(speed)
    tally = benchmark.Tally()
    try:
        if not isinstance(platform, DirectPlatform):
            subjects = _subjects(choice, peers)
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
        if tally.started and recording.output_format == OutputFormat.JSON:
            summary.print_json(tally.records)
        elif tally.records:
            summary.print_table(tally.records, parts)
        tally.announce(request)
    if tally.failures:
        raise Exit(RunError.exit_code)


def _names_liboqs(choice: Choice) -> bool:
    """Only then does it run on the PC, or complain that it has no kernels to put in RAM."""
    return any(each.strip().lower().startswith(liboqs.IMPL) for each in choice.impl or ())


def _subjects(choice: Choice, peers: bool) -> list[Subject]:
    names, impls = choice.names or (), choice.impl or ()
    if peers or (not choice.schemes_dir and rivals.are_named(names, impls)):
        return rivals.select(names, exclude=choice.exclude, impls=impls, beside_ours=peers)
    return choice.subjects(default_impls=["m4"])


def _measure_directly(
    platform: DirectPlatform, choice: Choice, request: benchmark.Request, tally: benchmark.Tally
) -> None:
    if not request.parts.speed:
        raise UsageError(f"{platform.name} measures cycles and nothing else")
    variants, with_ecdsa = ecdsa.split(choice.names or (), choice.exclude, ["*"])
    known = platform.implementations
    ours = [each for each in choice.impl or () if not (with_ecdsa and each == ecdsa.ON_THE_PC)]
    impls = selection.implementations(ours or known[:1], known)
    impls = [each for each in impls if each != liboqs.IMPL or _names_liboqs(choice)]
    benchmark.directly(platform, variants, impls, with_ecdsa, request, tally)
