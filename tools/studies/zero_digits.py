"""WOTS+C's z, the digits that must be zero: figures 6.4 and 6.5 of Rausch's thesis."""

from collections.abc import Iterator
from math import log2

from hbsm4.results.analysis import plots
from hbsm4.support.markdown import Row, grid, join
from hbsm4.variants import Encoding

N, W = 32, 16
ZEROS = (0, 1, 2, 4)
PLOT = "grinding-zeros.svg"
_STEPS = (480, 420, 360)
_SUMS = range(380, 621, 4)
_EXACT, _INDEPENDENT = "exact", "as if independent"

_INTRODUCTION = """\
WOTS+C may also ask that z digits of the digest be zero, and then leaves their chains out of the
signature. Its authors take that event and the sum S to be independent. The thesis shows that they
are not (figure 6.4), and that a higher S buys a faster verification more cheaply than a higher z
(figure 6.5). The plot and the table are computed for n = 256 and w = 16, by counting digests."""


def exact_tries(total: int, zeros: int) -> float:
    return Encoding("wotsc", total, zeros).expected_counter_tries(N, W)


def tries_if_independent(total: int, zeros: int) -> float:
    return exact_tries(total, 0) * float(W**zeros)


def sum_for(steps: int, zeros: int) -> int:
    """The S at which a verifier walks that many chain steps."""
    return round(Encoding("wotsc", 0, zeros).expected_verify_steps(N, W)) - steps


def _points() -> Iterator[dict[str, object]]:
    for zeros in ZEROS:
        for name, tries in {_EXACT: exact_tries, _INDEPENDENT: tries_if_independent}.items():
            for total in _SUMS:
                bits = round(log2(tries(total, zeros)), 2)
                yield {"z": f"z = {zeros}", "formula": name, "sum": total, "bits": bits}


def images() -> dict[str, str]:
    tight = {"scale": {"zero": False, "nice": False}}
    effort = plots.linear("bits", "Expected tries (log scale)")
    encoding = {
        "x": plots.linear("sum", "The digits' sum, S") | tight,
        "y": effort | {"axis": {"labelExpr": "'2^' + datum.value"}},
        "color": {"field": "z", "title": None},
        "strokeDash": {"field": "formula", "title": None, "sort": [_EXACT, _INDEPENDENT]},
    }
    spec = {"config": plots.STYLE, "height": 320, "mark": "line", "encoding": encoding}
    title = "WOTS+C: signing effort against S and z"
    return {PLOT: plots.svg(spec, list(_points()), title, ["Computed, for n = 256 and w = 16."])}


def _row(steps: int, zeros: int) -> Row:
    total = sum_for(steps, zeros)
    return {
        "Chain steps": str(steps),
        "z": str(zeros),
        "S": str(total),
        "Bytes saved": str(N * zeros),
        "Tries, exact": f"{exact_tries(total, zeros):,.0f}",
        "Tries, as if independent": f"{tries_if_independent(total, zeros):,.0f}",
    }


def section() -> str:
    return join(
        "## Zero digits",
        _INTRODUCTION,
        f"![Expected tries against S and z]({PLOT})",
        grid([_row(steps, zeros) for steps in _STEPS for zeros in ZEROS]),
    )
