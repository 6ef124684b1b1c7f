"""What verification costs on a chip at its top speed, where flash has wait states."""

from hbsm4.results.tables import facts
from hbsm4.results.tables.clocks import (
    COMPACT,
    EXPECTED,
    FROM_FLASH,
    FROM_RAM,
    FULL_CLOCK,
    HERTZ,
    Build,
    Clocks,
)
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset
from hbsm4.results.tables.sheet import WORST_CASE, Figure, Page, change, millions, number
from hbsm4.support.markdown import TIMES, Row, join
from hbsm4.variants import HASHES, parse
from hbsm4.variants import peers as rivals
from hbsm4.variants.implementations import ON_DEVICE

SETS = (
    "lms-sha256-w16-h10",
    "lms-sha256-n192-w16-h10",
    "xmss-robust-sha256-w16-h10",
    "slhdsa-sha2-128s",
    "slhdsa-sha2-128-24",
)
DESIGNS = ("lms", "xmss-simple", "xmss-robust")
_IMPLS = dict.fromkeys([DEFAULT_IMPL, COMPACT, *ON_DEVICE, *rivals.WOLFSSL_BUILDS])
_BUILDS = [Build(impl, setting) for setting in (FROM_FLASH, FROM_RAM) for impl in _IMPLS]
_PER_BYTE = "verify.cycles_per_message_byte"
INTRODUCTION = f"""\
The paper measures at 24 MHz, where flash answers at once. At {FULL_CLOCK} an STM32F407's flash has
{FROM_FLASH.wait_states} wait states, and code that does not fit its 1 KiB cache waits for it. The
figures here are the [cycle model's](../docs/cycle-model.md), not silicon. Key, message and
signature lie in flash, as in a boot loader. A build *from RAM* has its hash kernels copied there,
and its RAM includes them. {WORST_CASE}"""


def _build_row(clocks: Clocks, build: Build, name: str) -> Row:
    mean, worst = (clocks.get(build, name, f"verify.{key}") for key in ("cycles", "cycles_worst"))
    row = {
        "Build": str(build),
        "Mean<br>no wait states": millions(clocks.get(build.unhurried, name)),
        "Mean": millions(mean),
        "Worst case": millions(worst),
        "Mean, ms": number(mean, 1, per=HERTZ / 1000),
        "Worst case, ms": number(worst, 1, per=HERTZ / 1000),
        "Cycles a<br>message byte": number(clocks.get(build, name, _PER_BYTE), 1),
        "Flash": number(clocks.get(build, name, "size.verify_flash")),
        "RAM": number(clocks.get(build, name, "size.verify_ram")),
    }
    for place, setting in (("flash", FROM_FLASH), ("RAM", FROM_RAM)):
        if lead := clocks.lead(build, name, setting):
            row[f"Speed over wolfSSL<br>from {place}"] = number(lead, 2, unit=TIMES)
    return row


def _verifiers(clocks: Clocks, name: str) -> str:
    rows = [_build_row(clocks, build, name) for build in _BUILDS if clocks.get(build, name)]
    unit = (
        "millions of cycles unless headed, and the verifier's bytes. A speed over wolfSSL is over "
        "its fastest build, so above 1 is faster"
    )
    title = "### {} ({Status}, {Bits} bits)".format(name, **facts.standing(name))
    return join(title, clocks.sheet.table(rows, unit)) if rows else ""


def hash_set(design: str, hash_name: str) -> str:
    return f"{design}-{hash_name}-w16-h5"


def best_build(clocks: Clocks, name: str) -> tuple[Build, Figure] | None:
    """Our fastest verifier of a set from flash, with its expected cycles."""
    builds = (Build(DEFAULT_IMPL), Build(COMPACT))
    found = [(each, figure) for each in builds if (figure := clocks.get(each, name, EXPECTED))]
    return min(found, key=lambda pair: pair[1].value, default=None)


def _hashes(clocks: Clocks) -> str:
    rows = []
    for design in DESIGNS:
        found = [
            (build, name, cycles)
            for name in (hash_set(design, each) for each in HASHES)
            for build in (Build(DEFAULT_IMPL), Build(COMPACT))
            if (cycles := clocks.get(build, name, EXPECTED))
        ]
        for build, name, cycles in sorted(found, key=lambda each: each[2].value):
            variant, unhurried = parse(name), clocks.get(build.unhurried, name, EXPECTED)
            rows.append(
                {
                    "Design": facts.design(variant),
                    "Hash": HASHES[variant.hash].title,
                    **facts.standing(name),
                    "Build": str(build),
                    "No wait states": millions(unhurried),
                    FULL_CLOCK: millions(cycles),
                    "Change": change(cycles, unhurried),
                    "Cycles a<br>message byte": number(clocks.get(build, name, _PER_BYTE), 1),
                }
            )
    unit = "millions of cycles to verify, corrected to the expected number of chain steps"
    return clocks.sheet.table(rows, unit)


def page(dataset: Dataset) -> str:
    title = f"# Verification at full clock: {FULL_CLOCK}"
    sheet = Page()
    clocks = Clocks(dataset, sheet)
    if not clocks.has_records:
        absent = (
            f"No record. `./benchmarks.py --clock {FULL_CLOCK.replace(' ', '')} NAME` makes one."
        )
        return join(title, INTRODUCTION, absent)
    return sheet.text(
        title,
        INTRODUCTION,
        "## The builds side by side",
        join(*(_verifiers(clocks, name) for name in SETS)) or "No record.",
        "## The hashes",
        "At w = 16 and h = 5, the fastest of each design first.",
        _hashes(clocks),
        "[Benchmarks with wait states](wait-states.md) lists every record.",
    )
