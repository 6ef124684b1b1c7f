"""The parameters of a variant, their limits, and the name that they make."""

from dataclasses import dataclass, field

from hbsm4.errors import UsageError
from hbsm4.variants.encodings import ENCODING_NUMBERS, Encoding
from hbsm4.variants.hashes import HASHES

# The numbers of hbs/options.h.
SCHEME_NUMBERS = {"lms": 1, "hss": 1, "xmss": 2, "xmssmt": 3, "slhdsa": 4, "sphincsa": 4}
CONSTRUCTION_NUMBERS = {"": 0, "robust": 1, "simple": 2, "simplepre": 3}

OUTPUT_BYTES = (16, 24, 32, 64)
MAX_TREE_HEIGHT = 25
MAX_HSS_LAYERS = 8
MAX_XMSS_LAYERS = 12
MAX_XMSS_HEIGHT = 60
MAX_COUNTED_HEIGHT = 63  # a taller HSS key stops at 2^63 signatures


@dataclass(frozen=True)
class Level:
    """The shape of one layer's trees."""

    height: int
    w: int


@dataclass(frozen=True)
class Shape:
    """Valid parameters. Making impossible ones raises UsageError."""

    construction: str  # "" for LMS and HSS
    hash: str
    n: int  # bytes
    levels: tuple[Level, ...]  # by layer: levels[0] signs messages, levels[-1] is the top
    encoding: Encoding = field(default_factory=Encoding)

    def __post_init__(self) -> None:
        problem = self._hash_problem() or self._shape_problem()
        if problem:
            raise UsageError(problem)

    def _hash_problem(self) -> str | None:
        if self.hash not in HASHES:
            return f"the hash must be one of {', '.join(HASHES)}"
        if not HASHES[self.hash].stateful:
            return f"{self.hash} serves slhdsa alone"
        sizes = [size for size in OUTPUT_BYTES if size <= HASHES[self.hash].max_n]
        if self.n not in sizes:
            return f"n must be one of {', '.join(str(8 * size) for size in sizes)} for {self.hash}"
        if self.construction not in CONSTRUCTION_NUMBERS:
            known = filter(None, [*CONSTRUCTION_NUMBERS, *ENCODING_NUMBERS])
            return f"the construction must be one of {', '.join(known)}"
        if self.construction == "simplepre" and not HASHES[self.hash].precomputes:
            return f"{self.hash} has no simplepre: 64 bytes do not fill its block"
        return None

    def _shape_problem(self) -> str | None:
        most_layers = MAX_HSS_LAYERS if self.is_lms else MAX_XMSS_LAYERS
        if not 1 <= self.layers <= most_layers:
            return f"d must be 1 to {most_layers}"
        if self.encoding.name and self.construction != "robust":
            return f"{self.encoding.name} needs XMSS's robust hashing"
        for level in self.levels:
            if problem := self.encoding.problem(self.n, level.w):
                return problem
        if any(not 1 <= level.height <= MAX_TREE_HEIGHT for level in self.levels):
            return f"h must give each tree a height of 1 to {MAX_TREE_HEIGHT}"
        if not self.is_lms and self.mixed:
            return "only HSS can mix levels"
        if not self.is_lms and self.height > MAX_XMSS_HEIGHT:
            return f"h must be at most {MAX_XMSS_HEIGHT}"
        return None

    def __str__(self) -> str:
        return self.name

    @property
    def is_lms(self) -> bool:
        return not self.construction

    @property
    def uses_keccak(self) -> bool:
        return self.hash.startswith(("shake", "keccak"))

    @property
    def stateless(self) -> bool:
        return False

    @property
    def scheme(self) -> str:
        if self.is_lms:
            return "lms" if self.layers == 1 else "hss"
        return "xmss" if self.layers == 1 else "xmssmt"

    @property
    def layers(self) -> int:
        return len(self.levels)

    @property
    def height(self) -> int:
        return sum(level.height for level in self.levels)

    @property
    def tallest_tree(self) -> int:
        return max(level.height for level in self.levels)

    @property
    def w(self) -> int:
        """The bottom layer's chain length."""
        return self.levels[0].w

    @property
    def mixed(self) -> bool:
        return len(set(self.levels)) > 1

    @property
    def name(self) -> str:
        if self.mixed:
            return ",".join(each.name for each in self._single_trees())
        parts = [self.scheme, self.encoding.name or self.construction, self.hash]
        parts += [f"n{8 * self.n}" * (self.n != 32)]
        parts += [f"w{self.w}", f"h{self.height}", f"d{self.layers}" * (self.layers > 1)]
        return "-".join(filter(None, parts)) + self.encoding.suffix

    @property
    def slug(self) -> str:
        """The name without commas, for files and makefiles. `parse` reads it too."""
        return self.name.replace(",", "+")

    def _single_trees(self) -> list["Shape"]:
        return [Shape("", self.hash, self.n, (level,)) for level in reversed(self.levels)]

    @property
    def security_bits(self) -> int:
        """Against classical attacks; Grover's search halves it."""
        return min(8 * self.n, HASHES[self.hash].strength)

    @property
    def capacity(self) -> int:
        """The signatures that one key can make."""
        return 1 << min(self.height, MAX_COUNTED_HEIGHT)

    def chains(self, layer: int = 0) -> int:
        return self.encoding.chains(self.n, self.levels[layer].w)
