"""What the prose of docs/findings.md asserts of our figures, held against the records."""

from collections.abc import Iterator

from hbsm4.results.tables import paper
from hbsm4.results.tables.sheet import Figure, ratio
from hbsm4.support.markdown import MISSING

from .figures import KEYGEN, Figures

# The page's words, the sources they speak of, two designs and a hash, and the range of their ratio.
RATIOS = [
    ("near two", ("ref", "m4"), "xmss-simple", "lms", "sha256", KEYGEN, 1.6, 2.4),
    ("near two", ("ref", "m4"), "xmss-simple", "lms", "keccak800r22", KEYGEN, 1.6, 2.4),
    ("near one", ("ref", "m4"), "xmss-simple", "lms", "shake256", KEYGEN, 0.9, 1.15),
    ("narrows the gap", ("m4",), "xmss-simple", "lms", "gimli", KEYGEN, 1, 1.45),
    ("three times as fast", ("ref",), "xmss-robust", "xmss-simple", "sha256", KEYGEN, 2.7, 3.3),
    ("Tuning narrows", ("m4",), "xmss-robust", "xmss-simple", "sha256", KEYGEN, 1, 2.6),
    ("a little more", ("ref",), "xmss-simple", "xmss-simplepre", "sha256", KEYGEN, 1.005, 1.1),
    ("nothing left", ("m4",), "xmss-simple", "xmss-simplepre", "sha256", KEYGEN, 0.995, 1.005),
    ("it even loses", ("m4",), "xmss-simple", "xmss-simplepre", "keccak800r22", KEYGEN, 0, 1),
    ("its reference code", ("ref", "m4"), "xmss-simple", "lms", "gimli", "verify.stack", 0, 2),
]
_WINNERS = [
    *((design, KEYGEN, "SHA-256") for design in ("lms", "xmss-simple", "xmss-robust")),
    ("lms", "verify.stack", "Gimli-Hash"),
]


def contradicted(figures: Figures) -> Iterator[str]:
    """A claim without records is not contradicted."""
    for words, sources, top, bottom, hash_name, key, low, high in RATIOS:
        for source in sources:
            found = figures.over(source, top, bottom, hash_name, key)
            if found and not low <= found.value <= high:
                yield f'"{words}": {top} over {bottom}, {hash_name}, {source}, is {found.value:.3f}'
    for design, key, winner in _WINNERS:
        if (least := figures.least("m4", design, key)) not in (winner, MISSING):
            yield f"{winner} has the least {key} for {design}: {least} has"
    for impl in ("ref", "m4"):
        if (parts := figures.robust_parts(impl)) and parts[1] <= parts[2]:
            yield f'"most of the difference": not the bitmasks, in {impl}'
    for name in paper.summary(5):
        theirs = Figure(paper.hash_calls(name, "keygen"))
        share = ratio(figures.named("m4", name, "keygen.hash_calls"), theirs)
        if share and abs(share.value - 1) > 0.01:
            yield f'"agrees within 1%": {name} does not'
