"""What ground signatures cost to verify: the PC signs, and the modelled core verifies."""

from collections.abc import Sequence

from hbsm4.bench import samples
from hbsm4.bench.samples import Sample
from hbsm4.bench.signer_speed.grinding_samples import ground_sample
from hbsm4.bench.subject import Rig, Subject
from hbsm4.platforms.base import Platform
from hbsm4.platforms.remote import Function, Remote
from hbsm4.variants import Variant, parse

from . import emulated
from .record import Ground
from .zero_digits import sum_for

TARGET_TRIES = 1 << 27
TARGET_SIGNATURES = 8
TARGET_CYCLES = {"xmss-robust-sha256-w16-h10": 3_300_000, "lms-sha256-w16-h10": 750_000}
SIGNATURES = 32
CURVE_TRIES = [1 << bits for bits in range(0, 21, 4)]
# WOTS+C's S, by w: the likeliest sum, and those that take about 2^8, 2^12, 2^16 and 2^20 tries.
SUMS = {4: (192, 218, 231, 241, 249), 16: (480, 533, 581, 613, 638)}
# Sets with zero digits, all at 420 chain steps.
WITH_ZEROS = [f"xmss-wotsc-sha256-w16-h5-s{sum_for(420, zeros)}-z{zeros}" for zeros in (1, 2)]
_COUNTER_BYTES = 4  # of WOTS+C, just before the path

Efforts = Sequence[tuple[int, int]]  # tries, and the signatures to make with them


def _plan() -> dict[str, Efforts]:
    """The longest jobs come first."""
    plan: dict[str, Efforts] = {
        name: [(1, SIGNATURES), (TARGET_TRIES, TARGET_SIGNATURES)] for name in TARGET_CYCLES
    }
    for w, sums in SUMS.items():
        for construction in ("robust", "wotsbr"):
            plan[f"xmss-{construction}-sha256-w{w}-h5"] = [(t, SIGNATURES) for t in CURVE_TRIES]
        plan |= {f"xmss-wotsc-sha256-w{w}-h5-s{total}-z0": [(1, SIGNATURES)] for total in sums}
    return plan | {name: [(1, SIGNATURES)] for name in WITH_ZEROS}


def sign(variant: Variant, number: int, tries: int) -> tuple[Sample, int]:
    """A signature and the tries that it took. WOTS+C sets its own, and its counter tells them."""
    if not variant.encoding.has_counter:
        return ground_sample(variant, number, tries, append=True), tries
    key, message = samples.ReferenceKey(variant, number), samples.message(number)
    signature = key.sign(number % variant.capacity, message)
    counter = signature[: -variant.height * variant.n][-_COUNTER_BYTES:]
    steps = round(variant.expected_verify_steps)  # the verifier accepts no other number
    return Sample(key.public_key, message, signature, steps), int.from_bytes(counter) + 1


def _cycles_to_verify(remote: Remote, sample: Sample) -> int:
    with remote.scope():
        message, length = remote.place("m", len(sample.message)), remote.place("the length", 4)
        signed = remote.place("sm", sample.signature + sample.message)
        key = remote.place("pk", sample.public_key)
        return remote.succeed(Function.OPEN, message, length, signed, signed.size, key).cycles


def measure_variant(platform: Platform, name: str, efforts: Efforts) -> list[Ground]:
    variant, rig = parse(name), Rig(platform)
    subject = Subject.of(variant, "m4")
    image = rig.image(subject)
    lines = []
    for tries, count in efforts:
        made = [sign(variant, number, tries) for number in range(count)]
        with rig.start(subject, image, platform.targets[0]) as remote:
            cycles = [_cycles_to_verify(remote, sample) for sample, _ in made]
        lines.append(
            Ground(
                **emulated.stamp(subject.scheme, image, count),
                tries=[taken for _, taken in made],
                chain_steps=[sample.chain_steps for sample, _ in made],
                cycles=cycles,
            )
        )
    return lines


def measure() -> list[Ground]:
    plan = _plan()
    return emulated.each(list(plan), lambda on, name: measure_variant(on, name, plan[name]))
