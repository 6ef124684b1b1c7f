"""The one table of implementations.

An implementation is a choice of kernels, of tree cache and of optimisation. The names that users
give are presets: the rows below. Everything else asks this table, so a new preset costs one row.
"""

from dataclasses import dataclass
from typing import Literal

from hbsm4.errors import unknown_name
from hbsm4.variants import peers

Kernels = Literal["portable", "m4", "compact", "small", "xkcp", "x86"]


@dataclass(frozen=True)
class Implementation:
    name: str
    number: int  # HBS_IMPL_* in hbs/options.h, which never changes
    kernels: Kernels
    summary: str
    tree_cache: bool = False  # whether the secret key keeps tree nodes between signatures
    optimisation: Literal["speed", "size"] = "speed"
    on_pc: bool = False  # if so, it is for the PC's library and never for firmware
    relative_cost: float = 1.0  # of a hash call beside ref's, roughly: for deadlines alone

    @property
    def macro(self) -> str:
        return f"HBS_IMPL_{self.name.upper()}"

    @property
    def fuses_chains(self) -> bool:
        """Whether it runs whole hash chains in assembly, for the sets that have a kernel."""
        return self.kernels in ("m4", "compact")

    @property
    def self_contained(self) -> bool:
        """Whether hbs/ alone builds it for a device, so that it can be exported."""
        return not self.on_pc and self.kernels != "xkcp"


PRESETS = (
    Implementation("ref", 1, "portable", "Portable C, as plain as the RFC."),
    Implementation("m4", 2, "m4", "Fused Cortex-M4 kernels.", relative_cost=0.55),
    Implementation("xkcp", 3, "xkcp", "ref over XKCP's ARMv7-M permutations.", relative_cost=0.8),
    Implementation(
        "m4fastsign",
        4,
        "m4",
        "m4, with tree nodes kept in the secret key.",
        tree_cache=True,
        relative_cost=0.55,
    ),
    Implementation(
        "m4small", 5, "small", "The least flash and RAM.", optimisation="size", relative_cost=1.2
    ),
    Implementation("x86", 6, "x86", "The PC's SHA and vector instructions.", on_pc=True),
    Implementation(
        "m4compact",
        7,
        "compact",
        "Loops for a 1 KiB instruction cache.",
        optimisation="size",
        relative_cost=0.65,
    ),
    Implementation(
        "m4compactsign",
        8,
        "compact",
        "m4compact, with tree nodes kept in the secret key.",
        tree_cache=True,
        optimisation="size",
        relative_cost=0.65,
    ),
)

DEFAULT = "m4"
PC_WITH_NODES = "x86-nodes"  # in records: the PC's signer, which keeps its trees
ON_DEVICE = {each.name: each for each in PRESETS if not each.on_pc}
# The builds that tables know by name. Any other is a user's.
RESERVED = {*(each.name for each in PRESETS), PC_WITH_NODES, *peers.BUILDS}


def find(name: str) -> Implementation | None:
    """A preset for devices; None for any other name, such as a peer's or an outside scheme's."""
    return ON_DEVICE.get(name)


def named(name: str) -> Implementation:
    """A preset for devices, whose name a user gave."""
    if name not in ON_DEVICE:
        raise unknown_name("implementation", name, ON_DEVICE)
    return ON_DEVICE[name]


def runs_on(name: str, core: str) -> bool:
    """The M0+ lacks Thumb-2. Whether a user's code runs there is for its compiler to say."""
    needs_thumb2 = name in ON_DEVICE and ON_DEVICE[name].kernels in ("m4", "xkcp")
    return not (core == "cortex-m0plus" and (needs_thumb2 or name == peers.WOLFSSL_ASSEMBLY))


def default_for(core: str) -> str:
    return DEFAULT if runs_on(DEFAULT, core) else with_traits("compact").name


def keeps_trees(name: str) -> bool:
    return name in ON_DEVICE and ON_DEVICE[name].tree_cache


def is_for_size(name: str) -> bool:
    """Whether it gives up speed for size. m4compact does not, though its C is compiled for size."""
    return name in ON_DEVICE and ON_DEVICE[name].kernels == "small"


def with_traits(kernels: Kernels, *, tree_cache: bool = False) -> Implementation:
    """The first preset that makes these choices."""
    return next(p for p in PRESETS if (p.kernels, p.tree_cache) == (kernels, tree_cache))
