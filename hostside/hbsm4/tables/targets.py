"""The project's targets for speed and size, each with its figure: met or missed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hbsm4.peers.wolfssl import ALL_ASSEMBLY, FAST
from hbsm4.tables import facts, paper
from hbsm4.tables.dataset import Dataset
from hbsm4.tables.markdown import TIMES, Row, join
from hbsm4.tables.paper import SIGNING_OPERATIONS
from hbsm4.tables.sheet import TITLES, Figure, Sheet, number, ratio

M = 1_000_000
LMS, LMS_256 = "lms-sha256-w16", "lms-sha256-w256"
ROBUST, SIMPLE, SIMPLEPRE = (
    f"xmss-{each}-sha256-w16" for each in ("robust", "simple", "simplepre")
)

# Key generation's least speed-up over the paper: LMS, XMSS ROBUST and XMSS SIMPLE.
SPEED_UPS = {
    "sha256": (1.85, 2.8, 1.9),
    "shake256": (1.4, 1.45, 1.45),
    "keccak800r22": (1.25, 2.0, 1.3),
    "keccak800r12": (1.3, 2.0, 1.4),
    "gimli": (1.25, 2.0, 1.65),
}
# Variant, implementation, figure, and the most that it may be.
SHA256_BOUNDS = [
    (f"{LMS}-h5", "m4", "keygen.cycles", 63.5 * M),
    (f"{LMS}-h5", "m4", "verify.cycles", 1.05 * M),
    (f"{ROBUST}-h5", "m4", "keygen.cycles", 260 * M),
    (f"{ROBUST}-h5", "m4", "verify.cycles", 4.6 * M),
    *((f"{name}-h5", "m4", "keygen.cycles", 128 * M) for name in (SIMPLE, SIMPLEPRE)),
    *((f"{name}-h5", "m4", "verify.cycles", 2.1 * M) for name in (SIMPLE, SIMPLEPRE)),
    *((f"{name}-h5", "m4", "verify.stack", 1600) for name in (ROBUST, SIMPLE, SIMPLEPRE)),
]
TUNED_BOUNDS = [
    (f"{LMS}-h5", "m4", "keygen.cycles", 60 * M),
    (f"{ROBUST}-h5", "m4", "keygen.cycles", 235 * M),
    ("lms-shake256-w16-h5", "m4", "keygen.cycles", 310 * M),
    ("lms-keccak800r22-w16-h5", "m4", "keygen.cycles", 128 * M),
    ("lms-gimli-w16-h5", "m4", "keygen.cycles", 153 * M),
]
SMALL_BOUNDS = [
    *((f"{name}-h10", "m4small", "size.verify_flash", 2048) for name in (LMS, LMS_256)),
    *((f"{name}-h10", "m4small", "size.verify_ram", 600) for name in (LMS, LMS_256)),
    (f"{ROBUST}-h10", "m4small", "size.verify_flash", 3072),
    (f"{ROBUST}-h10", "m4small", "size.verify_ram", 1100),
]
SIGNING_BOUNDS = [
    (f"{LMS}-h10", "m4fastsign", "sign.cycles", 3.5 * M),
    (f"{LMS}-h10", "m4fastsign", "sign.cycles_max", 4.5 * M),
    (f"{ROBUST}-h10", "m4fastsign", "sign.cycles", 14 * M),
    (f"{ROBUST}-h10", "m4fastsign", "sign.cycles_max", 17 * M),
]
STATELESS_BOUNDS = [
    ("slhdsa-sha2-128f", "m4", "keygen.cycles", 8.7 * M),
    ("slhdsa-sha2-128s", "m4", "verify.cycles", 4.1 * M),
]
_RIVALS = (
    "The verdict is against `wolfssl`, whose SHA-256 is in C. `wolfssl-asm` has wolfSSL's own "
    "assembly for it; that column is for comparison. [Beside wolfSSL](peers.md) has the cycles."
)
_FIGURE_TITLES = {
    "cycles": "{}, mean cycles",
    "cycles_max": "{}, worst cycles",
    "stack": "{}, stack",
    "verify_flash": "Verifier's flash",
    "verify_ram": "Verifier's RAM",
}


@dataclass(frozen=True)
class Target:
    title: str
    variant: str
    impl: str
    figure: Figure | None
    bound: float
    relation: str = "≤"
    unit: str = ""  # of a ratio or a percentage; none for a count
    beside: Row = field(default_factory=dict)  # further columns, which are not judged

    @property
    def verdict(self) -> str:
        if self.figure is None:
            return "no record"
        value = self.figure.value
        holds = {"≤": value <= self.bound, "≥": value >= self.bound, ">": value > self.bound}
        return "met" if holds[self.relation] else "missed"

    @property
    def row(self) -> Row:
        bound = f"{self.bound:g}{self.unit}" if self.unit else f"{self.bound:,.0f}"
        return {
            "What": self.title,
            "Variant": self.variant,
            **facts.standing(self.variant),
            "Implementation": self.impl,
            "Figure": number(self.figure, 3 if self.unit else 0, unit=self.unit),
            "Target": f"{self.relation} {bound}",
            "Verdict": "**missed**" if self.verdict == "missed" else self.verdict,
            **self.beside,
        }


def _worst(targets: Sequence[Target]) -> Iterator[Target]:
    """Of many rows with one bound: all that miss it, else the closest, unless one has no record."""
    missed = [each for each in targets if each.verdict == "missed"]
    unknown = [each for each in targets if each.figure is None]
    sign = -1 if targets[0].relation == "≤" else 1
    closest = min(targets, key=lambda each: sign * each.figure.value if each.figure else 0)
    yield from (missed + unknown[:1]) or [closest]


class _Judge:
    """Makes the targets of one table."""

    def __init__(self, dataset: Dataset) -> None:
        self.sheet = Sheet()
        self.notes: list[str] = []
        self._dataset = dataset
        self._setup = dataset.modelled("m4").setup

    def get(self, name: str, key: str, impl: str = "m4") -> Figure | None:
        return self.sheet.get(self._dataset.modelled(impl, self._setup), name, key)

    def bounds(self, bounds: Sequence[tuple[str, str, str, float]]) -> Iterator[Target]:
        for name, impl, key, bound in bounds:
            part, figure = key.split(".")
            title = _FIGURE_TITLES[figure].format(TITLES.get(part))
            yield Target(title, name, impl, self.get(name, key, impl), bound)

    def over_paper(self, name: str, operation: str, impl: str = "m4") -> Figure | None:
        theirs = Figure(paper.figures()[name].cycles[operation])
        return ratio(theirs, self.get(name, f"{operation}.cycles", impl))

    def sha256(self) -> Iterator[Target]:
        yield from self.bounds(SHA256_BOUNDS)
        for name in (f"{each}-h5" for each in (LMS, ROBUST, SIMPLE, SIMPLEPRE)):
            figure = ratio(self.get(name, "sign.cycles"), self.get(name, "keygen.cycles"))
            yield Target("Signing over key generation", name, "m4", figure, 1.05, "≤", TIMES)
        for name in paper.summary(5):
            theirs = Figure(paper.hash_calls(name, "keygen"))
            share = ratio(self.get(name, "keygen.hash_calls"), theirs)
            figure = Figure(100 * abs(share.value - 1)) if share else None
            yield Target(
                "Key generation's hash calls, off Table 5", name, "m4", figure, 1, "≤", "%"
            )

    def speed_ups(self) -> Iterator[Target]:
        for hash_name, bounds in SPEED_UPS.items():
            for design, bound in zip(("lms", "xmss-robust", "xmss-simple"), bounds, strict=True):
                for name in (f"{design}-{hash_name}-w16-h{height}" for height in (5, 10)):
                    figure = self.over_paper(name, "keygen")
                    yield Target("Speed-up over the paper", name, "m4", figure, bound, "≥", TIMES)
                    precomputing = name.replace("simple", "simplepre")
                    if precomputing != name and precomputing in paper.figures():
                        theirs = Figure(paper.figures()[name].cycles["keygen"])
                        figure = ratio(theirs, self.get(precomputing, "keygen.cycles"))
                        title = "Speed-up over the paper's SIMPLE"
                        yield Target(title, precomputing, "m4", figure, bound, "≥", TIMES)

    def all_rows(self) -> Iterator[Target]:
        for operation in SIGNING_OPERATIONS:
            title, faster, smaller, xkcp = TITLES[operation], [], [], []
            for name, printed in paper.figures().items():
                gain = self.over_paper(name, operation)
                faster.append(Target(f"{title}, speed-up", name, "m4", gain, 1, ">", TIMES))
                used = ratio(self.get(name, f"{operation}.stack"), Figure(printed.stack[operation]))
                what = f"{title}, stack over the paper's"
                smaller.append(Target(what, name, "m4", used, 1, "≤", TIMES))
                key = f"{operation}.cycles"
                if theirs := self.get(name, key, "xkcp"):
                    gain = ratio(theirs, self.get(name, key))
                    what = f"{title}, speed-up over xkcp"
                    xkcp.append(Target(what, name, "m4", gain, 1, "≥", TIMES))
            for group in filter(None, (faster, smaller, xkcp)):
                yield from _worst(group)

    def tuned(self) -> Iterator[Target]:
        yield from self.bounds(TUNED_BOUNDS)

    def wolfssl(self) -> Iterator[Target]:
        self.notes.append(_RIVALS)
        for name in (f"{LMS}-h5", f"{LMS_256}-h5", f"{LMS}-h10", f"{ROBUST}-h10"):
            for operation in ("keygen", "verify"):
                key = f"{operation}.cycles"
                gain, over_assembly = (
                    ratio(self.get(name, key, rival), self.get(name, key))
                    for rival in (FAST, ALL_ASSEMBLY)
                )
                title = f"{TITLES[operation]}, speed-up over {FAST}"
                beside = {f"Over {ALL_ASSEMBLY}": number(over_assembly, 3, unit=TIMES)}
                yield Target(title, name, "m4", gain, 2, "≥", TIMES, beside)

    def small(self) -> Iterator[Target]:
        yield from self.bounds(SMALL_BOUNDS)
        for name in (f"{each}-h10" for each in (LMS, LMS_256, ROBUST)):
            gain = self.over_paper(name, "verify", "m4small")
            yield Target("Verification, speed-up", name, "m4small", gain, 1, ">", TIMES)

    def signing(self) -> Iterator[Target]:
        impl = "m4fastsign"
        yield from self.bounds(SIGNING_BOUNDS)
        for name in ("hss-sha256-w16-h10-d2", "xmssmt-robust-sha256-w16-h10-d2"):
            spread = ratio(
                *(self.get(name, key, impl) for key in ("sign.cycles_max", "sign.cycles"))
            )
            yield Target("Worst signature over the mean", name, impl, spread, 2.5, "≤", TIMES)
        for name in (f"{LMS}-h10", f"{ROBUST}-h10"):
            variant = facts.variant_of(name)
            size = Figure(variant.secret_key_bytes(impl)) if variant else None
            yield Target("Secret key", name, impl, size, 5120)

    def stateless(self) -> Iterator[Target]:
        yield from self.bounds(STATELESS_BOUNDS)
        for row in paper.printed("pqm4"):
            for operation in SIGNING_OPERATIONS:
                name, theirs = row["variant"], Figure(int(row[f"{operation}_cycles"]))
                gain = ratio(theirs, self.get(name, f"{operation}.cycles"))
                title = f"{TITLES[operation]}, speed-up over pqm4"
                yield Target(title, name, "m4", gain, 1.12, "≥", TIMES)


SECTIONS = {
    "LMS and XMSS over SHA-256": _Judge.sha256,
    "Key generation with each hash": _Judge.speed_ups,
    "All of the paper's variants: the closest row, or every miss": _Judge.all_rows,
    "The tuned kernels": _Judge.tuned,
    "Against wolfSSL": _Judge.wolfssl,
    "The small verifier": _Judge.small,
    "Signing on the device": _Judge.signing,
    "SLH-DSA": _Judge.stateless,
}


def page(dataset: Dataset) -> str:
    blocks = []
    verdicts: Counter[str] = Counter()
    for title, make in SECTIONS.items():
        judge = _Judge(dataset)
        targets = list(make(judge))
        verdicts.update(each.verdict for each in targets)
        rows = [each.row for each in targets]
        blocks.append(f"## {title}")
        blocks.append(judge.sheet.table(rows, "cycles, bytes, or a ratio", *judge.notes))
    summary = (
        f"{verdicts['met']} met, {verdicts['missed']} missed, {verdicts['no record']} without a "
        "record. Our figures are the cycle model's. The paper's and pqm4's are from silicon, so a "
        "speed-up over them compares a model with a board."
    )
    return join("# Targets", summary, *blocks)
