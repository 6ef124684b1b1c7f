"""The project's targets for speed and size, each with its figure: met or missed."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hbsm4.results.tables import facts, paper
from hbsm4.results.tables.clocks import COMPACT, FROM_RAM, FULL_CLOCK, Build, Clocks
from hbsm4.results.tables.dataset import Dataset
from hbsm4.results.tables.paper import SIGNING_OPERATIONS
from hbsm4.results.tables.sheet import TITLES, Figure, Page, number, ratio
from hbsm4.support.markdown import TIMES
from hbsm4.variants.peers import WOLFSSL, WOLFSSL_ASSEMBLY

from .verdicts import Target, closest_or_missed, title_of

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
    ("slhdsa-sha2-128-24", "m4", "verify.cycles", 0.55 * M),
]
# At full clock: the build, the set, its lead over wolfSSL's fastest from flash, and its bounds.
_PER_BYTE = "verify.cycles_per_message_byte"
FULL_CLOCK_GOALS: list[tuple[Build, str, float, dict[str, float]]] = [
    (
        Build(COMPACT),
        f"{LMS}-h10",
        1.45,
        {
            "verify.cycles": 1.16 * M,
            "size.verify_flash": 3584,
            "size.verify_ram": 1000,
            _PER_BYTE: 33,
        },
    ),
    (
        Build(COMPACT),
        f"{ROBUST}-h10",
        1.65,
        {"verify.cycles": 5 * M, "size.verify_flash": 5120, "size.verify_ram": 1700},
    ),
    (Build("m4", FROM_RAM), f"{LMS}-h10", 1.85, {_PER_BYTE: 27}),
]
# m4compact's LMS over each sponge at full clock: the most cycles, in at most 6 KiB.
SPONGE_BOUNDS = {
    "shake256": 5.5,
    "keccak800r22": 2.15,
    "keccak800r12": 1.21,
    "gimli": 2.53,
    "ascon": 3.4,
}
WOLFSSL_SETS = (f"{LMS}-h5", f"{LMS_256}-h5", f"{LMS}-h10", f"{ROBUST}-h10")
_RIVALS = (
    "The verdict is against `wolfssl`, whose SHA-256 is in C. `wolfssl-asm` has wolfSSL's own "
    "assembly for it; that column is for comparison. [Beside wolfSSL](peers.md) has the cycles."
)


class _Judge:
    """Makes the targets of one table."""

    def __init__(self, dataset: Dataset, sheet: Page) -> None:
        self.sheet = sheet
        self.notes: list[str] = []
        self._dataset = dataset
        self._setup = dataset.modelled("m4").setup

    def get(self, name: str, key: str, impl: str = "m4") -> Figure | None:
        return self.sheet.get(self._dataset.modelled(impl, self._setup), name, key)

    def bounds(self, bounds: Sequence[tuple[str, str, str, float]]) -> Iterator[Target]:
        for name, impl, key, bound in bounds:
            yield Target(title_of(key), name, impl, self.get(name, key, impl), bound)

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
                yield from closest_or_missed(group)

    def tuned(self) -> Iterator[Target]:
        yield from self.bounds(TUNED_BOUNDS)

    def wolfssl(self) -> Iterator[Target]:
        self.notes.append(_RIVALS)
        for name in WOLFSSL_SETS:
            for operation in ("keygen", "verify"):
                key = f"{operation}.cycles"
                gain, over_assembly = (
                    ratio(self.get(name, key, rival), self.get(name, key))
                    for rival in (WOLFSSL, WOLFSSL_ASSEMBLY)
                )
                title = f"{TITLES[operation]}, speed-up over {WOLFSSL}"
                beside = {f"Over {WOLFSSL_ASSEMBLY}": number(over_assembly, 3, unit=TIMES)}
                yield Target(title, name, "m4", gain, 2, "≥", TIMES, beside)

    def full_clock(self) -> Iterator[Target]:
        clocks = Clocks(self._dataset, self.sheet)
        for build, name, lead, bounds in FULL_CLOCK_GOALS:
            for key, bound in bounds.items():
                yield Target(title_of(key), name, str(build), clocks.get(build, name, key), bound)
            title = "Verification, speed-up over wolfSSL's fastest from flash"
            yield Target(title, name, str(build), clocks.lead(build, name), lead, "≥", TIMES)
        for hash_name, most in SPONGE_BOUNDS.items():
            name = f"lms-{hash_name}-w16-h5"
            for key, bound in {"verify.cycles": most * M, "size.verify_flash": 6144}.items():
                figure = clocks.get(Build(COMPACT), name, key)
                yield Target(title_of(key), name, COMPACT, figure, bound)

    def memory(self) -> Iterator[Target]:
        def share(name: str, impl: str, key: str) -> Target:
            theirs = filter(
                None, (self.get(name, key, rival) for rival in (WOLFSSL, WOLFSSL_ASSEMBLY))
            )
            least = min(theirs, key=lambda each: each.value, default=None)
            figure = ratio(self.get(name, key, impl), least)
            return Target(f"{title_of(key)}, over wolfSSL's", name, impl, figure, 1, "≤", TIMES)

        for key in ("size.verify_flash", "size.flash"):
            names = (*WOLFSSL_SETS, "slhdsa-sha2-128f", "slhdsa-sha2-128s")
            yield from closest_or_missed([share(name, COMPACT, key) for name in names])
        for key in ("keygen.stack", "sign.stack"):
            yield from closest_or_missed([share(name, "m4fastsign", key) for name in WOLFSSL_SETS])
            lms_sets = [name for name in WOLFSSL_SETS if name.startswith("lms")]
            yield from closest_or_missed([share(name, "m4small", key) for name in lms_sets])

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
    f"At full clock, {FULL_CLOCK}": _Judge.full_clock,
    "Memory beside wolfSSL's fast builds, SHA-256: the closest row, or every miss": _Judge.memory,
    "The small verifier": _Judge.small,
    "Signing on the device": _Judge.signing,
    "SLH-DSA": _Judge.stateless,
}


def page(dataset: Dataset) -> str:
    sheet, blocks = Page(), []
    verdicts: Counter[str] = Counter()
    for title, make in SECTIONS.items():
        judge = _Judge(dataset, sheet)
        targets = list(make(judge))
        verdicts.update(each.verdict for each in targets)
        rows = [each.row for each in targets]
        blocks.append(f"## {title}")
        blocks.append(judge.sheet.table(rows, "cycles, bytes, or a ratio", *judge.notes))
    summary = (
        f"{verdicts['met']} met, {verdicts['missed']} missed, {verdicts['no record']} without a "
        "record. Our figures are the cycle model's, with no flash wait states except at full "
        "clock. The paper's and pqm4's are from silicon, so a speed-up over them compares a "
        "model with a board."
    )
    return sheet.text("# Targets", summary, *blocks)
