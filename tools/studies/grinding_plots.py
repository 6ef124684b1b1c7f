"""Verification cost against signing effort, for each w."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import log2
from statistics import mean

from hbsm4.results.analysis import plots
from hbsm4.variants import Encoding, parse

from . import formulas, table
from .grinding import CURVE_TRIES, SUMS, TARGET_CYCLES, WITH_ZEROS
from .record import Ground

SCHEMES = {"": "WOTS-R", "wotsbr": "WOTS-BR", "wotsc": "WOTS+C"}
_MOST_BITS = log2(max(CURVE_TRIES)) + 1
_COLOUR = {
    "field": "scheme",
    "scale": {"domain": list(SCHEMES.values())},
    "legend": {"symbolOpacity": 1},
}
_EFFORT = plots.linear("bits", "Signing effort: mean tries (log scale)") | {
    "axis": {"values": list(range(0, 21, 4)), "labelExpr": "'2^' + datum.value"}
}
_POINTS = {"type": "point", "filled": True, "size": 70, "opacity": 1}

Row = dict[str, object]


def curve(lines: Sequence[Ground], w: int) -> list[Ground]:
    apart = {*TARGET_CYCLES, *WITH_ZEROS}
    return [line for line in lines if line.variant not in apart and parse(line.variant).w == w]


def file_name(cost: str, w: int) -> str:
    return f"grinding-w{w}-{cost}.svg"


def _row(encoding: Encoding, tries: float, **amounts: float) -> Row:
    rounded = {name: round(amount, 2) for name, amount in amounts.items()}
    return {"scheme": SCHEMES[encoding.name], "bits": round(log2(tries), 2), **rounded}


def _measured(line: Ground) -> Row:
    costs = {"steps": mean(line.chain_steps), "cycles": mean(line.cycles)}
    return _row(parse(line.variant).encoding, mean(line.tries), **costs)


def _formulas(w: int) -> Iterator[Row]:
    plain, padded = (parse(f"xmss-{name}-sha256-w{w}-h5") for name in ("robust", "wotsbr"))
    for tries in (2 ** (half / 2) for half in range(2 * round(_MOST_BITS) + 1)):
        low, high = formulas.random_and_worst_checksum(plain, tries)
        yield _row(
            plain.encoding,
            tries,
            formula=formulas.expected_checksum(plain, tries),
            low=low,
            high=high,
        )
        yield _row(padded.encoding, tries, formula=formulas.expected_checksum(padded, tries))
    for total in count(min(SUMS[w])):
        encoding = Encoding("wotsc", total)
        tries = encoding.expected_counter_tries(plain.n, w)
        if log2(tries) > _MOST_BITS:
            return
        yield _row(encoding, tries, formula=encoding.expected_verify_steps(plain.n, w))


def _layer(mark: object, field: str, title: str, **channels: object) -> plots.Spec:
    cost = plots.linear(field, title) | {"scale": {"zero": False}}
    return {
        "mark": mark,
        "transform": [{"filter": f"isValid(datum.{field})"}],
        "encoding": {"x": _EFFORT, "y": cost, "color": _COLOUR, **channels},
    }


def _images_of(lines: Sequence[Ground], w: int) -> dict[str, str]:
    measured = list(map(_measured, lines))
    steps = "Verification, chain steps"
    with_formulas = [
        _layer({"type": "area", "opacity": 0.12}, "low", steps, y2={"field": "high"}),
        _layer({"type": "line", "strokeWidth": 1.5}, "formula", steps),
        _layer(_POINTS, "steps", steps),
    ]
    cycles = [_layer(mark, "cycles", "Verification, cycles") for mark in ("line", _POINTS)]
    style = {"config": plots.STYLE, "height": 320}
    points = f"Points: means of {lines[0].conditions.iterations} signatures."
    return {
        file_name("steps", w): plots.svg(
            style | {"layer": with_formulas},
            [*measured, *_formulas(w)],
            f"Chain steps against signing effort, w = {w}",
            f"{points} Lines: the thesis's formulas. Band: WOTS-R, random to worst-case checksum.",
        ),
        file_name("cycles", w): plots.svg(
            style | {"layer": cycles},
            measured,
            f"Cycles against signing effort, w = {w}",
            f"{points} XMSS, SHA-256, h = 5, m4; {table.clock(lines[0])}.",
        ),
    }


def images(lines: Sequence[Ground]) -> dict[str, str]:
    found: dict[str, str] = {}
    for w in SUMS:
        if of_this_w := curve(lines, w):
            found |= _images_of(of_this_w, w)
    return found
