"""What the report needs for `choose`'s answers: the candidates in each situation of its menu."""

from collections.abc import Iterator

from hbsm4.hardware import BOARD_CHIPS, CHIPS, CORES, DEFAULT_CORE
from hbsm4.results.analysis import choice, recommendation
from hbsm4.results.analysis.choice import Candidate, Needs
from hbsm4.results.analysis.situation import Situation
from hbsm4.results.tables import facts
from hbsm4.results.tables.dataset import Dataset, Series, Setup

# The top clock of each count of wait states that is usually measured; for other cores, usual ones.
_MEGAHERTZ = {"stm32f407": (168, 84, 24), "stm32l4r5": (120, 20)}
_OTHER_MEGAHERTZ = (150, 100, 48)


def _situations() -> Iterator[tuple[str, Situation]]:
    for name, chip in CHIPS.items():
        for mhz in _MEGAHERTZ.get(name, (chip.most_hz // 10**6,)):
            for in_ram in (False, True):
                title = f"Cortex-M4, {name.upper()} at {mhz} MHz" + ", kernels in RAM" * in_ram
                yield title, Situation(chip, mhz * 10**6, kernels_in_ram=in_ram)
    for core in filter(lambda each: each.name != DEFAULT_CORE, CORES.values()):
        for mhz in _OTHER_MEGAHERTZ:
            title = f"{core.title} at {mhz} MHz, no wait states"
            yield title, Situation(clock_hz=mhz * 10**6, core=core.name)


def _point(candidate: Candidate, family: int, is_mine: bool) -> dict[str, object]:
    variant = candidate.variant
    return {
        **candidate.counts,
        "variant": variant.name,
        "name": facts.both_names(variant),
        "impl": candidate.series.impl,
        "family": facts.family(variant),
        "status": variant.status,
        "rank": candidate.status_rank,
        "height": variant.height,
        "kin": family,
        "expected": candidate.verify_mean,
        "mine": is_mine,
        "offered": choice.is_offered(candidate.series.impl, variant, Needs({})),
    }


def _outside_points(series: Series) -> Iterator[dict[str, object]]:
    """Other signature schemes are plotted, but never fit: their security is not known."""
    for name in filter(lambda each: not facts.variant_of(each), series.records):
        size, cycles = (
            series.sizes(name).get("signature_bytes"),
            series.value(name, "verify.cycles"),
        )
        if size and cycles:
            point = {"variant": name, "name": name, "impl": series.impl, "signature_bytes": size}
            yield point | {
                "family": "Outside",
                "status": "outside",
                "expected": cycles,
                "mine": True,
            }


def _points(columns: list[Series], marks_mine: bool) -> list[dict[str, object]]:
    found = [each for each in choice.candidates(columns, Needs({})) if each]
    kin = {key: number for number, key in enumerate(dict.fromkeys(map(choice.family, found)))}
    return [
        _point(each, kin[choice.family(each)], marks_mine and not each.series.setup.shipped)
        for each in found
    ] + [point for series in columns for point in _outside_points(series)]


def views(dataset: Dataset) -> list[dict[str, object]]:
    """With the user's records and ours, both are plotted, and the answer is from ours."""
    timed = [each for each in dataset.on_target() if each.has(each.records, ["verify.cycles"])]
    setups: list[Setup] = list(dict.fromkeys(each.setup for each in timed))
    is_mixed = len({each.shipped for each in setups}) > 1
    boards = [
        (f"{s.platform}, {s.clock_description}", s, Situation(BOARD_CHIPS.get(s.platform), hz))
        for s in setups
        if s.clock == "board" and (hz := s.frequency_hz)
    ]
    found = [(title, situation, [setup]) for title, setup, situation in boards]
    for title, situation in _situations():
        suitable = situation.suitable([each for each in setups if each.clock != "board"])
        best = {each.shipped: each for each in reversed(suitable)}
        # Each entry of the menu has a setting of its own, or it would only repeat another's.
        if any(each.setting.wait_states == situation.needed for each in best.values()):
            found.append((title, situation, sorted(best.values(), key=lambda s: not s.shipped)))
    return [
        {
            "title": title,
            "hertz": situation.clock_hz,
            "conditions": [
                f"{'Ours' if s.shipped else 'Yours'}: {s.clock_description}; {s.compiler}"
                for s in chosen
            ],
            "points": _points([each for each in timed if each.setup in chosen], is_mixed),
        }
        for title, situation, chosen in found
    ]


RULES = {
    "usual_signatures": recommendation.USUAL_SIGNATURES,
    "nearly_as_fast": recommendation.NEARLY_AS_FAST,
}
