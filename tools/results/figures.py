"""Looks up the paper's figures and the model's, for the README and the findings."""

from hbsm4.results.tables import paper
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset
from hbsm4.results.tables.sheet import Figure, ratio
from hbsm4.support.markdown import MISSING
from hbsm4.variants import HASHES, parse

PAPER = "paper"
PAPER_HASHES = ("sha256", "shake256", "keccak800r22", "keccak800r12", "gimli")
KEYGEN = "keygen.cycles"


class Figures:
    """A source is PAPER or an implementation. A design and a hash mean w = 16 and h = 5."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.setup = dataset.modelled(DEFAULT_IMPL).setup

    def named(self, source: str, name: str, key: str) -> Figure | None:
        if source != PAPER:
            value = self.dataset.modelled(source, self.setup).value(name, key)
            return None if value is None else Figure(value)
        operation, figure = key.split(".")
        printed = paper.figures().get(name)
        return Figure(getattr(printed, figure)[operation]) if printed else None

    def get(self, source: str, design: str, hash_name: str, key: str = KEYGEN) -> Figure | None:
        return self.named(source, f"{design}-{hash_name}-w16-h5", key)

    def over(
        self, source: str, top: str, bottom: str, hash_name: str, key: str = KEYGEN
    ) -> Figure | None:
        return ratio(*(self.get(source, design, hash_name, key) for design in (top, bottom)))

    def least(self, source: str, design: str, key: str = KEYGEN) -> str:
        """The hash with the lowest figure, if all of the paper's have one."""
        found = {
            name: each.value
            for name in PAPER_HASHES
            if (each := self.get(source, design, name, key))
        }
        is_complete = len(found) == len(PAPER_HASHES)
        return HASHES[min(found, key=found.__getitem__)].title if is_complete else MISSING

    def robust_parts(self, impl: str) -> tuple[float, float, float] | None:
        """ROBUST's key generation: what SIMPLE does too, the rest of the chains, and the trees."""
        robust, simple = (self._steps_and_rest(impl, f"xmss-{n}") for n in ("robust", "simple"))
        if robust is None or simple is None:
            return None
        return sum(simple), robust[0] - simple[0], robust[1] - simple[1]

    def _steps_and_rest(self, impl: str, design: str) -> tuple[float, float] | None:
        """Splits the cycles of a key with w = 16, with the help of one with w = 4.

        A chain costs a fixed part and w - 1 steps, so two values of w give both.
        """
        per_chain = {}
        for w in (4, 16):
            variant = parse(f"{design}-sha256-w{w}-h5")
            if (cycles := self.named(impl, variant.name, KEYGEN)) is None:
                return None
            per_chain[w] = cycles.value / (variant.capacity * variant.chains())
        steps = (per_chain[16] - per_chain[4]) * 15 / 12
        chains = variant.capacity * variant.chains()
        return chains * steps, chains * (per_chain[16] - steps)
