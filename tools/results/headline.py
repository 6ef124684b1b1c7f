"""The README's figures."""

from hbsm4.tables import facts, paper
from hbsm4.tables.dataset import DEFAULT_IMPL
from hbsm4.tables.markdown import bullets, escape, grid, join
from hbsm4.tables.paper import SIGNING_OPERATIONS
from hbsm4.tables.sheet import TITLES, Figure, factor, millions, number
from hbsm4.tables.targets import LMS, LMS_256, ROBUST, SIMPLE, SIMPLEPRE

from .figures import Figures

VARIANTS = [f"{name}-h5" for name in (LMS, LMS_256, ROBUST, SIMPLE, SIMPLEPRE)]


def passage(figures: Figures) -> str:
    def get(name: str, key: str, impl: str = DEFAULT_IMPL) -> Figure | None:
        return figures.named(impl, name, key)

    def row(name: str) -> dict[str, str]:
        printed, cells = paper.figures()[name], {"Variant": name, **facts.standing(name)}
        for operation in SIGNING_OPERATIONS:
            ours, theirs = get(name, f"{operation}.cycles"), Figure(printed.cycles[operation])
            cells[TITLES[operation]] = (
                f"{number(ours, 2, per=1e6, unit=' M')} ({factor(theirs, ours)})"
            )
        stack = f"{number(get(name, 'verify.stack'), unit=' B')} ({printed.stack['verify']:,} B)"
        return cells | {"Verification stack": stack}

    def beside_wolfssl(name: str) -> str:
        keygen, verify = (
            factor(get(name, key, "wolfssl"), get(name, key))
            for key in ("keygen.cycles", "verify.cycles")
        )
        return f"makes a key {keygen} and verifies {verify} as fast as wolfSSL"

    if not figures.dataset.modelled(DEFAULT_IMPL).records:
        return "No record yet: run `make results`."
    lms = f"{LMS}-h10"
    flash, ram = (get(lms, f"size.verify_{part}", "m4small") for part in ("flash", "ram"))
    mean, worst = (get(lms, f"sign.{key}", "m4fastsign") for key in ("cycles", "cycles_max"))
    xmss = f"{ROBUST}-h10"
    others = {
        f"`m4small` verifies in {number(flash)} bytes of flash and {number(ram)} of RAM.": flash,
        f"`m4fastsign` signs in {millions(mean)} M cycles, and {millions(worst)} M at worst.": mean,
        f"`m4` {beside_wolfssl(lms)}.": get(lms, "verify.cycles", "wolfssl"),
    }
    known = [line for line, figure in others.items() if figure]
    return join(
        grid(list(map(row, VARIANTS))),
        f"Cycles of `m4` by the cycle model, not silicon, with {escape(figures.setup.compiler)}. "
        "In brackets: the speed-up over the paper's board, and the paper's stack. "
        "Verification is the mean over signatures made on the PC; the paper's LMS verifications "
        "[make more hash calls](docs/findings.md#hash-calls), which flatters that speed-up.",
        f"For `{lms}`, by the same model:" * bool(known),
        bullets(known),
        f"For `{xmss}`, `m4` {beside_wolfssl(xmss)}." * bool(get(xmss, "verify.cycles", "wolfssl")),
    )
