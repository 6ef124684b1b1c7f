"""results/signing-state.md."""

from collections.abc import Sequence
from statistics import mean

from hbsm4.support.markdown import Row, join

from .catching_up import STARTS
from .record import CatchUp, Wear
from .table import label, table

_CATCHING_UP = (
    "A reservation stores the tree cache as it stands at the first reserved index. After a "
    "restart, the first signature therefore computes the leaves of the whole reservation, however "
    "much of it was used, "
    "except in subtrees that it jumps over. A tree taller than 5 under an upper layer also owes "
    "one leaf of the next tree for each lost index."
)
_WEAR = (
    "Saves are counted while a key signs for its whole life. Saves per erase are counted with the "
    "real journal on a simulated flash, between its second and third erase. Signatures per erase "
    "follow from the two; where that is more than a key can make, it never fills a sector."
)


def _catching_up(lines: Sequence[CatchUp]) -> str:
    ordinary = {line.variant: mean(line.cycles) for line in lines if line.lost == 0}
    rows = [
        {
            **label(line),
            "Lost indices": str(line.lost),
            "Samples": str(len(line.cycles)),
            "Mean": f"{mean(line.cycles) / 1e6:,.2f}",
            "Most": f"{max(line.cycles) / 1e6:,.2f}",
            "In ordinary signatures": f"{mean(line.cycles) / ordinary[line.variant]:.1f}",
        }
        for line in lines
    ]
    return table(
        lines,
        rows,
        "Unit: millions of cycles of `hbs_signer_open` and `hbs_signer_sign`, without the storage.",
        f"The samples reserve at the indices {', '.join(map(str, STARTS))} of a new key. "
        "*Most* is the dearest of them, not a bound over the key's life.",
    )


def _wear_row(line: Wear) -> Row:
    per_erase = {
        f"Signatures per erase, {size >> 10} KiB": f"{saves * line.signatures // line.saves:,}"
        for size, saves in line.saves_per_erase.items()
    }
    return {
        **label(line),
        "Implementation": line.impl,
        "Key bytes": f"{line.key_bytes:,}",
        "Reserved at a time": "none" if line.reserved == 1 else str(line.reserved),
        "Signatures": f"{line.signatures:,}",
        "Saves": f"{line.saves:,}",
        **per_erase,
    }


def page(catching_up: Sequence[CatchUp], wear: Sequence[Wear]) -> str:
    return join(
        "# The cost of a signer's state",
        "## Catching up after a lost reservation",
        _CATCHING_UP,
        _catching_up(catching_up),
        "## Signatures per erase",
        _WEAR,
        table(
            wear,
            list(map(_wear_row, wear)),
            "Without the tree cache a key has the same size at every height, so the rows of `m4` "
            "hold for taller trees too.",
            "Both implementations are the PC's build of the same signer and journal; "
            "`m4fastsign` is that with `HBS_TREE_CACHE`.",
        ),
    )
