"""results/java.md."""

from collections.abc import Sequence
from pathlib import Path

from hbsm4.results.tables import facts, paper
from hbsm4.results.tables.sheet import STANDING, TITLES
from hbsm4.support.markdown import MISSING, TIMES, Row, bullets, escape, grid, join
from hbsm4.variants import parse

from . import record
from .record import Timing

OURS, TODAYS, THEIRS = "hbsm4", "1.87", "1.72"
XMSS, LMS, HARAKA = "xmss-robust-sha256-w16-h10", "lms-sha256-w16-h10", "slhdsa-haraka-128f"
NOTICE = f"<!-- Written by `make tables` from {record.NAME}. Do not edit. -->"
INTRODUCTION = f"""\
[Our Java provider](../docs/java.md) beside unmodified Bouncy Castle, in one run of JMH on a PC. The
*thesis* is Rausch's on optimising hash-based signatures in Java (2023). Its figures are its own,
from other machines. It names no release of Bouncy Castle but cites the source of February 2023, so
we also run {THEIRS}, the release of that time."""
_STEPS = {
    "portable": "Portable C behind JNI, one call a subtree",
    "scalar uncached": "Fixed padding, and whole chains in one function",
    "scalar": "PRF caching",
    "sha-ni-single": "SHA extensions",
    "sha-ni": "Four chains side by side",
}
_LEFT_OUT = [
    "Single hashes and the transfer of data across JNI (figures 7.1, 7.4, 7.6 to 7.9, "
    "7.11 to 7.13, 7.15, 7.16 and 7.18). No call of ours crosses JNI for one hash.",
    "Its other ways to a fast hash: Amazon Corretto's provider, and intrinsics in a patched JDK. "
    "We do not have those systems.",
    "The XMSS reference code (figure 7.2), trees of height 16, and four cores: this machine has "
    "fewer, and Bouncy Castle takes minutes for each such key.",
    "The cost of verification against the signer's effort (figures 7.20, 7.21, 7.23 and 7.24). It "
    "does not depend on Java, and is in [Grinding](grinding.md).",
]


class _Run:
    def __init__(self, timings: Sequence[Timing]) -> None:
        self._timings = timings

    def about(self, benchmark: str, **parameters: str) -> list[Timing]:
        alike = (each for each in self._timings if each.benchmark == benchmark)
        return [each for each in alike if parameters.items() <= each.parameters.items()]

    def seconds(self, benchmark: str, **parameters: str) -> float:
        return self.about(benchmark, **parameters)[0].typical

    def speed_up(self, operation: str, variant: str, release: str, threads: int = 1) -> float:
        ours = self.seconds(operation, library=OURS, variant=variant)
        if threads > 1:
            ours = self.seconds("threads", variant=variant, threads=str(threads))
        return self.seconds(operation, library=release, variant=variant) / ours


def _thesis(name: str) -> float:
    return next(float(row["figure"]) for row in paper.printed("paper-java") if row["name"] == name)


def _time(timing: Timing) -> str:
    spread = (max(timing.seconds) - min(timing.seconds)) / 2 / timing.typical
    decimals = 3 if timing.typical < 0.01 else 1
    return f"{1000 * timing.typical:,.{decimals}f} ± {spread:.0%}"


def _claims(run: _Run) -> str:
    def saved(title: str, variant: str, threads: int, theirs: str) -> Row:
        found = {each: run.speed_up("keygen", variant, each, threads) for each in (TODAYS, THEIRS)}
        ours = {f"Over {each}": f"{1 - 1 / gain:.1%} less time" for each, gain in found.items()}
        return {"What": title, **ours, "The thesis": theirs}

    def factor(title: str, operation: str, variant: str) -> Row:
        found = {each: run.speed_up(operation, variant, each) for each in (TODAYS, THEIRS)}
        ours = {f"Over {each}": f"{gain:.1f}{TIMES} as fast" for each, gain in found.items()}
        return {"What": title, **ours, "The thesis": MISSING}

    one, four = (_thesis(f"XMSS time saved on {each}") for each in ("one core", "four cores"))
    haraka = _thesis("Haraka time saved on one core")
    return grid(
        [
            saved("XMSS-SHA2_10_256 key, one core", XMSS, 1, f"up to {one:.1%} less"),
            saved("XMSS-SHA2_10_256 key, two cores", XMSS, 2, f"{four:.1%} less, on four"),
            saved("SPHINCS+ key with Haraka, one core", HARAKA, 1, f"up to {haraka:.1%} less"),
            factor("LMS key with SHA-256, one core", "keygen", LMS),
            factor("LMS verification", "verify", LMS),
            factor("XMSS verification", "verify", XMSS),
        ]
    )


def _operations(run: _Run) -> str:
    rows = []
    for ours in (each for name in TITLES for each in run.about(name, library=OURS)):
        variant, operation = ours.parameters["variant"], ours.benchmark
        row = {"Operation": TITLES[operation], "Variant": variant, **facts.standing(variant)}
        row[OURS] = _time(ours)
        for release in (TODAYS, THEIRS):
            (theirs,) = run.about(operation, library=release, variant=variant)
            row[f"Bouncy Castle {release}"] = _time(theirs)
            row[f"Speed-up over {release}"] = f"{theirs.typical / ours.typical:.1f}{TIMES}"
        rows.append(row)
    notes = [
        "Unit: milliseconds, on one thread, with 59-byte messages.",
        "Both sides keep their state in memory here; a file store adds two syncs to a signature. "
        "Ours keeps the whole tree, and verifies each signature that it makes.",
        "For the stateless sets, Bouncy Castle runs SPHINCS+ 3.1 *simple* through its lightweight "
        "API, which does the same work as ours.",
    ]
    return join(grid(rows), bullets(notes))


def _gains(run: _Run, backend: str) -> str:
    start = run.about("keygen", library=TODAYS, variant=XMSS)[0]
    rows, before = [{"Step": f"Bouncy Castle {TODAYS}", "Milliseconds": _time(start)}], start
    steps = {title: run.about("gain", step=step) for step, title in _STEPS.items()}
    if backend == "avx512":
        steps["AVX-512 instead: 16 chains side by side"] = run.about(
            "keygen", library=OURS, variant=XMSS
        )
    for title, (timing,) in steps.items():
        gain, total = before.typical / timing.typical, start.typical / timing.typical
        cells = {"Gain": f"{gain:.2f}{TIMES}", "In all": f"{total:.1f}{TIMES}"}
        rows.append({"Step": title, "Milliseconds": _time(timing), **cells})
        before = timing
    return grid(rows)


def _threads(run: _Run) -> str:
    def row(timing: Timing) -> Row:
        variant = timing.parameters["variant"]
        gain = run.seconds("threads", variant=variant, threads="1") / timing.typical
        return {
            "Variant": variant,
            "Threads": timing.parameters["threads"],
            "Milliseconds": _time(timing),
            "Speed-up": f"{gain:.2f}{TIMES}",
        }

    theirs = f"The thesis finds about {_thesis('speed-up on four cores')}{TIMES} on four cores."
    return join(grid(list(map(row, run.about("threads")))), theirs)


def _searches(run: _Run) -> str:
    def row(timing: Timing) -> Row:
        effort = timing.parameters["effort"]
        scheme, tries = "WOTS-R", float(effort[1:])
        if effort.startswith("s"):
            variant = parse(f"xmss-wotsc-sha256-w16-h10-{effort}-z0")
            scheme = f"WOTS+C, S = {effort[1:]}"
            tries = variant.encoding.expected_counter_tries(variant.n, variant.w)
        each = f"{1e9 * timing.typical / tries:,.0f}"
        return {
            "Scheme": scheme,
            "Tries": f"{tries:,.0f}",
            "Milliseconds": _time(timing),
            "Nanoseconds a try": each,
        }

    ground, counted = (
        1e9 * _thesis(f"{each} seconds") / _thesis("tries in those seconds")
        for each in ("WOTS-R", "WOTS+C")
    )
    notes = [
        "One XMSS signature with w = 16 and h = 10. WOTS+C's tries are the expected number; each "
        "signature's own vary widely. With few tries, the signature itself takes most of the time.",
        f"The thesis takes {ground:.0f} ns a try for WOTS-R and {counted:.0f} ns for WOTS+C. "
        "It keeps the hash state before the counter. Our WOTS-R varies the randomizer, which keeps "
        "the signature standard, and so hashes the whole message in each try.",
    ]
    return join(grid(list(map(row, run.about("search")))), bullets(notes))


def text(results: Path) -> str:
    stored = record.read(results / record.NAME)
    given, timings = stored.envelope.conditions, stored.timings
    backend = given.backend or "unknown"
    run = _Run(timings)
    conditions = (
        f"{given.cpu}, {given.cores} logical cores; {given.java}; JMH {given.jmh}; revision "
        f"{stored.envelope.revision}. A figure is the median of {len(timings[0].seconds)} "
        "iterations in a JVM of its own, after warming up, with half their range."
    )
    page = join(
        "# Speed in Java",
        INTRODUCTION,
        _claims(run),
        f"On this processor, our SHA-256 chains run in the {escape(backend)} back end. "
        "[The table of gains](#the-gain-of-each-optimisation) shows what the slower ones give.",
        "## Key generation, signing and verification",
        _operations(run),
        "## The gain of each optimisation",
        "An XMSS-SHA2_10_256 key on one thread. Each row adds to those above it.",
        _gains(run, backend),
        "## Threads",
        _threads(run),
        "## The signing cost of WOTS-R and WOTS+C",
        "These are the thesis's figures 7.19 and 7.22.",
        _searches(run),
        "## What we do not regenerate",
        bullets(_LEFT_OUT),
        "## Conditions",
        bullets([escape(conditions), STANDING, "`make java-speed` measures all of it again."]),
    )
    return f"{NOTICE}\n{page}\n"
