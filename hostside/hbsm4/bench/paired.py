"""Times two variants on the PC in turns, so that a slow spell of the machine hits both alike."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import median

from hbsm4 import native
from hbsm4.bench import samples
from hbsm4.bench.host import Host, operation_of
from hbsm4.bench.machine import Clock
from hbsm4.native.handles import output
from hbsm4.native.pieces import Key, Tree
from hbsm4.platforms.base import PlatformOptions
from hbsm4.records import Record
from hbsm4.variants import Variant, implementations

IMPL = implementations.PC_WITH_NODES
_TURN_HEIGHT, _TIMED_TURNS = 4, 16
_SIGNATURES, _ROUNDS = 16, 7


def _ticks(clock: Clock, work: Callable[[], object]) -> int:
    start = clock.now()
    work()
    return clock.now() - start


def _keygen(clock: Clock, keys: Sequence[Key]) -> list[int]:
    """Each key's top tree. All its turns do equal work, so each counts as the median of a few."""
    trees = [Tree(key, key.variant.layers - 1, 0) for key in keys]
    turns = 1 << trees[0].height - _TURN_HEIGHT
    found = [
        [_ticks(clock, partial(tree.row, _TURN_HEIGHT, turn % turns, 1)) for tree in trees]
        for turn in range(_TIMED_TURNS)
    ]
    return [round(median(each) * turns) for each in zip(*found, strict=True)]


def _sign_with_nodes(key: Key, number: int) -> None:
    """Paths are copied, so any bytes stand for them and for the roots."""
    variant, randomizer = key.variant, key.randomizer(number)
    for layer in range(1, variant.layers):
        root, part = samples.random(f"root {layer}", number), output(variant.layer_bytes(layer))
        key.library.c.hbs_pc_sign_root(key.handle, layer, 0, root, part)
    digest = key.digest(number, randomizer, [samples.message(number)])
    key.sign_digest(number, randomizer, digest, bytes(variant.signature_bytes))


def _signing(clock: Clock, keys: Sequence[Key]) -> list[list[int]]:
    def least(number: int) -> list[int]:
        rounds = [
            [_ticks(clock, partial(_sign_with_nodes, key, number)) for key in keys]
            for _ in range(_ROUNDS)
        ]
        return list(map(min, zip(*rounds, strict=True)))

    return list(map(list, zip(*map(least, range(_SIGNATURES)), strict=True)))


def measure(pairs: Sequence[Sequence[Variant]]) -> list[Record]:
    """The variants of a pair must be stateful, with trees of one height. Verification is left
    to the Cortex-M4, where it takes no time to measure."""
    host, library = Host(PlatformOptions()), native.load()
    clock, built, found = Clock(library), library.built, []
    for pair in pairs:
        keys = [Key(library, each, samples.random("key", 0)[: each.seed_bytes]) for each in pair]
        for variant, keygen, sign in zip(
            pair, _keygen(clock, keys), _signing(clock, keys), strict=True
        ):
            operations = {"keygen": operation_of([keygen]), "sign": operation_of(sign)}
            code = built.compiler, built.flags, built.path
            found.append(host.record(variant.name, IMPL, code, 1, operations))
    return found
