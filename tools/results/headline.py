"""The README's figures."""

from hbsm4.hardware import CORES, DEFAULT_CORE
from hbsm4.records import Setting
from hbsm4.results.tables import facts, paper
from hbsm4.results.tables.clocks import (
    COMPACT,
    FROM_FLASH,
    FROM_RAM,
    FULL_CLOCK,
    HERTZ,
    Build,
    Clocks,
)
from hbsm4.results.tables.dataset import DEFAULT_IMPL
from hbsm4.results.tables.paper import SIGNING_OPERATIONS
from hbsm4.results.tables.sheet import TITLES, Figure, factor, millions, number
from hbsm4.support.markdown import TIMES, bullets, escape, grid, join

from .figures import Figures
from .targets import LMS, LMS_256, ROBUST, SIMPLE, SIMPLEPRE

VARIANTS = [f"{name}-h5" for name in (LMS, LMS_256, ROBUST, SIMPLE, SIMPLEPRE)]
FULL_CLOCK_BUILDS = (
    Build(COMPACT),
    Build(DEFAULT_IMPL),
    Build(DEFAULT_IMPL, FROM_RAM),
    Build("m4small"),
)


def _full_clock(clocks: Clocks) -> str:
    def row(name: str, build: Build) -> dict[str, str]:
        def cycles(of: Build, key: str = "verify.cycles") -> str:
            return number(_plain(clocks.get(of, name, key)), 2, per=1e6, unit=" M")

        return {
            "Variant": name,
            "Build": str(build),
            "24 MHz": cycles(build.unhurried),
            FULL_CLOCK: cycles(build),
            "Worst case": cycles(build, "verify.cycles_worst"),
            "Speed over wolfSSL": number(_plain(clocks.lead(build, name)), 2, unit=TIMES),
            "Flash": number(clocks.get(build, name, "size.verify_flash"), unit=" B"),
            "RAM": number(clocks.get(build, name, "size.verify_ram"), unit=" B"),
        }

    rows = [
        row(name, build)
        for name in (f"{LMS}-h10", f"{ROBUST}-h10")
        for build in FULL_CLOCK_BUILDS
        if clocks.get(build, name)
    ]
    lead_in = (
        f"**At full clock, flash is slower than the core.** These are the model's mean cycles to "
        f"verify at both clocks; the later columns are at {FULL_CLOCK}, where an STM32F407 has "
        f"{FROM_FLASH.wait_states} wait states. wolfSSL is its fastest build, running from flash. "
        "RAM is that of `crypto_sign_verify`. It can be less than the stack in the first table, "
        "which is that of `crypto_sign_open`, a call deeper. "
        "[Full clock](results/full-clock.md) and [the other cores](results/cores.md) have more."
    )
    return join(lead_in, grid(rows)) if rows else ""


def lead(figures: Figures) -> str:
    """The README's one sentence of figures."""
    clocks, build = Clocks(figures.dataset), Build(COMPACT)
    lms, xmss, short = f"{LMS}-h10", f"{ROBUST}-h10", f"{LMS}-h5"
    cycles, ours = (
        _plain(clocks.get(build, lms)),
        figures.named(DEFAULT_IMPL, short, "keygen.cycles"),
    )
    if not (cycles and ours):
        return "No record yet: run `make results`."
    leads = [number(_plain(clocks.lead(build, name)), 2, unit=TIMES) for name in (lms, xmss)]
    flash, ram, their_flash, their_ram = (
        number(clocks.get(each, lms, f"size.verify_{part}"))
        for each in (build, Build("wolfssl"))
        for part in ("flash", "ram")
    )
    on_cores = [
        f"{number(_plain(found), 2, unit=TIMES)} on a {core.title}"
        for core in CORES.values()
        if core.name != DEFAULT_CORE
        and (
            found := clocks.lead(
                Build(COMPACT, Setting(core=core.name)), lms, Setting(core=core.name)
            )
        )
    ]
    others = f"With no wait states, its LMS leads by {' and '.join(on_cores)}. " * bool(on_cores)
    gain = factor(Figure(paper.figures()[short].cycles["keygen"]), ours)
    milliseconds = 1000 * cycles.value / HERTZ
    return (
        f"By our cycle model, on a Cortex-M4 at {FULL_CLOCK}, **our build `{COMPACT}` verifies LMS "
        f"in {milliseconds:.1f} ms, {leads[0]} as fast as wolfSSL**, and XMSS {leads[1]} as fast. "
        f"Its LMS takes {flash} bytes of flash and {ram} of RAM, and wolfSSL's {their_flash} and "
        f"{their_ram}. {others}"
        f"At the paper's 24 MHz, our build `{DEFAULT_IMPL}` makes an LMS key {gain} as fast as the "
        "paper. "
        "These are over SHA-256, with w = 16."
    )


def _plain(figure: Figure | None) -> Figure | None:
    """Without its marks, for which the README has no legend."""
    return figure and Figure(figure.value)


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
        "Cycles of `m4` at the paper's conditions: 24 MHz, with no flash wait states. They are "
        f"by the cycle model, not silicon, with {escape(figures.setup.compiler)}. "
        "In brackets: the speed-up over the paper's board, and the paper's stack. "
        "Verification is the mean over signatures made on the PC; the paper's LMS verifications "
        "[make more hash calls](docs/findings.md#hash-calls), which flatters that speed-up.",
        f"For `{lms}`, at the same conditions:" * bool(known),
        bullets(known),
        f"For `{xmss}`, `m4` {beside_wolfssl(xmss)}." * bool(get(xmss, "verify.cycles", "wolfssl")),
        _full_clock(Clocks(figures.dataset)),
    )
