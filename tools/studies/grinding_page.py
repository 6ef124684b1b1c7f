"""results/grinding.md."""

from collections.abc import Sequence
from math import sqrt
from statistics import mean, stdev

from hbsm4.support.markdown import Row, join
from hbsm4.variants import parse, winternitz

from . import formulas, zero_digits
from .grinding import SUMS, TARGET_CYCLES, TARGET_SIGNATURES, TARGET_TRIES, WITH_ZEROS
from .grinding_plots import SCHEMES, curve, file_name
from .record import Ground
from .table import label, table

_METHOD = (
    "The PC makes each signature under a whole key of its own, and `crypto_sign_open` verifies it "
    "on the modelled core. WOTS-R and WOTS-BR search over a counter in the message's last eight "
    "bytes, as `hbsm4 sign --append` does. "
    "[Variants](../docs/variants.md#encodings) describes the schemes."
)
_FORMULAS = (
    "*Thesis* is section 6.4.1 of Rausch's thesis (2023): for WOTS-R and WOTS-BR its model with "
    "the expected checksum, which takes the digits' sum to be normally distributed. *Exact* uses "
    "that sum's true distribution."
)
_SPREAD = "± is the standard error of the mean."
_PAIRED = "WOTS-R and WOTS-BR sign the same digests, so their difference has no sampling error."
_WOTSC = (
    "WOTS+C's steps are fixed by its sum, and its tries are read from the signatures' counters."
)


def _with_error(values: Sequence[int], decimals: int = 0) -> str:
    text = f"{mean(values):,.{decimals}f}"
    if len(set(values)) == 1:
        return text
    return f"{text} ± {stdev(values) / sqrt(len(values)):,.{decimals}f}"


def _cells(line: Ground) -> Row:
    variant, tries = parse(line.variant), line.tries[0]
    n, w, encoding = variant.n, variant.w, variant.encoding
    if encoding.has_counter:
        effort = (
            f"{_with_error(line.tries)} (expected {encoding.expected_counter_tries(n, w):,.0f})"
        )
        thesis = exact = variant.expected_verify_steps
    else:
        effort = f"{tries:,}"
        thesis = formulas.expected_checksum(variant, tries)
        exact = winternitz.expected_verify_steps(n, w, tries=tries, padded=bool(encoding.name))
    return {
        "Tries": effort,
        "Signatures": str(len(line.cycles)),
        "Chain steps": _with_error(line.chain_steps, 1),
        "Thesis": f"{thesis:.1f}",
        "Exact": f"{exact:.1f}",
        "Cycles": _with_error(line.cycles),
    }


def _verdict(line: Ground) -> str:
    if line.tries[0] != TARGET_TRIES or len(line.cycles) < TARGET_SIGNATURES:
        return ""
    most = TARGET_CYCLES[line.variant]
    return f"{most:,}: {'met' if mean(line.cycles) <= most else '**missed**'}"


def _section(lines: Sequence[Ground], w: int) -> str:
    rows = [
        {"Scheme": SCHEMES[parse(line.variant).encoding.name], **label(line), **_cells(line)}
        for line in lines
    ]
    images = [
        f"![Verification {cost} against tries]({file_name(cost, w)})"
        for cost in ("steps", "cycles")
        if lines
    ]
    return join(f"## w = {w}", *images, table(lines, rows, _SPREAD, _PAIRED, _WOTSC))


def page(lines: Sequence[Ground]) -> str:
    targets = [line for line in lines if line.variant in TARGET_CYCLES]
    rows = [{**label(line), **_cells(line), "Target": _verdict(line)} for line in targets]
    zeroed = [line for line in lines if line.variant in WITH_ZEROS]
    return join(
        "# Verification cost against signing effort",
        _METHOD,
        _FORMULAS,
        "## The targets after 2^27 tries",
        table(targets, rows, _SPREAD),
        *(_section(curve(lines, w), w) for w in SUMS),
        zero_digits.section(),
        "Real signatures with zero digits, to check the exact formula:",
        table(zeroed, [{**label(line), **_cells(line)} for line in zeroed], _SPREAD, _WOTSC),
    )
