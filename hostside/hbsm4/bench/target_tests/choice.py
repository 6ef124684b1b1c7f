"""Which subjects a quick run tests, and whose keys are walked to the end."""

from collections.abc import Hashable, Sequence

from hbsm4.bench.subject import Subject
from hbsm4.bench.target_tests.cases import Plan
from hbsm4.platforms.remote import Function
from hbsm4.variants import implementations

# A build costs about as much time as emulating so many cycles.
BUILD_CYCLES = 2e9
MOST_CYCLES_FOR_A_WHOLE_LIFE = 2e10


def _features(subject: Subject) -> set[Hashable]:
    """What a subject covers. m4 has a kernel for each pair of hash and construction."""
    variant, impl = subject.variant, subject.scheme.impl
    if variant is None or subject.is_users:
        return {subject}
    if variant.stateless:
        # Above n = 16, the SHA-2 sets use SHA-512 too.
        hashes = (variant.hash, variant.hash == "sha256" and variant.n > 16)
        return {(impl, hashes), (impl, variant.scheme)} if impl == "m4" else set()
    if variant.encoding.name:
        return {variant.encoding.name} if impl == "m4" else set()
    preset = implementations.named(impl)
    if preset.tree_cache:
        return {(impl, variant.scheme)}
    by_kernels: dict[str, list[Hashable]] = {
        "m4": [(variant.hash, variant.construction, variant.n), variant.scheme],
        "portable": [variant.hash, variant.construction],
        "xkcp": [variant.hash],
        "compact": [variant.is_lms if variant.hash == "sha256" else "another hash"],
    }
    return {(impl, feature) for feature in by_kernels.get(preset.kernels, [variant.is_lms])}


def _life_cycles(subject: Subject) -> float:
    variant = subject.variant
    if variant is None or variant.stateless:
        return float("inf")
    return variant.capacity * subject.expected_cycles(Function.SIGN)


def full(subjects: Sequence[Subject], iterations: int) -> list[Plan]:
    return [
        Plan(each, iterations, _life_cycles(each) <= MOST_CYCLES_FOR_A_WHOLE_LIFE)
        for each in subjects
    ]


def quick(subjects: Sequence[Subject], iterations: int) -> list[Plan]:
    """Few and cheap subjects that cover all the features of the given ones."""
    costs = {each: BUILD_CYCLES + Plan(each).expected_cycles() for each in subjects}
    missing = {each: _features(each) | {each.scheme.impl} for each in subjects}
    chosen = []
    while any(missing.values()):
        best = max(subjects, key=lambda each: len(missing[each]) / costs[each])
        chosen.append(best)
        missing = {each: features - missing[best] for each, features in missing.items()}

    # For LMS and for XMSS, the cheapest life that recomputes its trees, and all that cache them.
    walkable = [each for each in chosen if _life_cycles(each) <= MOST_CYCLES_FOR_A_WHOLE_LIFE]
    walked = [each for each in walkable if implementations.keeps_trees(each.scheme.impl)]
    for is_lms in (True, False):
        family = [
            s for s in walkable if s not in walked and s.variant and s.variant.is_lms == is_lms
        ]
        walked += sorted(family, key=_life_cycles)[:1]
    layered = [each for each in chosen if each.variant and each.variant.layers > 1]
    return [
        Plan(each, iterations, whole_life=each in walked, borders=each in walked + layered)
        for each in subjects
        if each in chosen
    ]
