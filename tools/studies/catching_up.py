"""What m4fastsign's first signature costs after a restart that lost a reservation."""

import struct
from collections.abc import Sequence
from pathlib import Path

from hbsm4.bench import samples
from hbsm4.build import Scheme, build
from hbsm4.platforms.base import Platform
from hbsm4.variants import parse

from . import emulated
from .record import CatchUp

VARIANTS = (
    "xmss-robust-sha256-w16-h10",
    "hss-sha256-w16-h20-d2",
    "lms-sha256-w16-h10",
    "hss-sha256-w16-h10-d2",
)
LOST = (0, 1, 8, 32, 256)
# The cost depends on the place in a subtree of 32 leaves, and is highest at the last.
STARTS = range(3, 32, 4)
_DEADLINE_SECONDS = 600


def measure_variant(
    platform: Platform, name: str, lost: Sequence[int] = LOST, starts: Sequence[int] = STARTS
) -> list[CatchUp]:
    scheme = Scheme(name, "m4fastsign")
    image = build([Path("tools/studies/catching_up.c")], scheme)
    cycles: dict[int, list[int]] = {count: [] for count in lost}
    with platform.targets[0].run(image) as link:
        link.request(samples.random("key", 0)[: parse(name).seed_bytes], _DEADLINE_SECONDS)
        link.request(samples.message(0), _DEADLINE_SECONDS)
        for start in starts:
            for count in lost:
                answer = link.request(struct.pack("<2I", start, count), _DEADLINE_SECONDS)
                cycles[count].append(int.from_bytes(answer, "little"))
        link.request(b"", _DEADLINE_SECONDS)
    stamp = emulated.stamp(scheme, image, len(starts))
    return [CatchUp(**stamp, lost=count, cycles=found) for count, found in cycles.items()]


def measure() -> list[CatchUp]:
    return emulated.each(VARIANTS, measure_variant)
