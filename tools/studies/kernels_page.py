"""results/kernels.md."""

from collections.abc import Sequence

from hbsm4.support.markdown import Row, join
from hbsm4.variants import parse

from .kernels import BLOCK_BYTES, FEW, MANY, KernelCost
from .table import label, table

_METHOD = (
    f"Each figure is the difference between {MANY} and {FEW} steps or aligned blocks, divided by "
    f"{MANY - FEW}, without flash wait states. *Arithmetic* counts the logical instructions and "
    "additions that run: the cycles that the work would take if every value had a register and "
    "every shift rode on an operand. *Shifts* counts those that do not. *Fetched* is the bytes of "
    "all instructions that run. *Kernel code* is the size of the assembly functions entered, "
    "without their tables. The manual has [the methods](../docs/kernels.md)."
)


def _costs(line: KernelCost) -> Row:
    def each(total: int) -> str:
        return f"{total / line.repetitions:,.0f}"

    return {
        "Cycles": each(line.cycles),
        "Arithmetic": each(line.arithmetic),
        "Cycles over arithmetic": f"{line.cycles / line.arithmetic:.2f}",
        "Shifts": each(line.shifts),
        "Loads and stores": each(line.accesses),
        "Fetched, bytes": each(line.fetched_bytes),
        "Kernel code, bytes": f"{line.code_bytes:,}",
    }


def _blocks(lines: Sequence[KernelCost]) -> str:
    """Variants of one hash share its kernel, so the first stands for all."""
    first_of_hash: dict[str, KernelCost] = {}
    for line in lines:
        first_of_hash.setdefault(parse(line.variant).hash, line)
    rows = [
        {**label(line), "Block, bytes": str(BLOCK_BYTES[name]), **_costs(line)}
        for name, line in first_of_hash.items()
    ]
    return table(lines, rows)


def page(lines: Sequence[KernelCost]) -> str:
    steps = [line for line in lines if line.work == "step"]
    return join(
        "# The kernels beside their arithmetic",
        _METHOD,
        "## A chain step",
        table(steps, [{**label(line), **_costs(line)} for line in steps]),
        "## A block of a message",
        _blocks([line for line in lines if line.work == "block"]),
    )
