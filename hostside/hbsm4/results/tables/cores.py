"""The verifiers on each core, beside wolfSSL on the same core."""

from hbsm4.hardware import CORES
from hbsm4.records import Setting
from hbsm4.results.tables import facts
from hbsm4.results.tables.clocks import COMPACT, Build, Clocks
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset
from hbsm4.results.tables.sheet import Page, number, ratio
from hbsm4.support.markdown import TIMES, Row, join
from hbsm4.variants.peers import WOLFSSL, WOLFSSL_ASSEMBLY, WOLFSSL_SMALL

SETS = ("lms-sha256-w16-h10", "xmss-robust-sha256-w16-h10", "slhdsa-sha2-128s")
BUILDS = (COMPACT, DEFAULT_IMPL, WOLFSSL, WOLFSSL_ASSEMBLY, "m4small", WOLFSSL_SMALL)
FIGURES = {
    "verify.cycles": "Verification",
    "verify.cycles_worst": "Worst case",
    "verify.cycles_per_message_byte": "A message byte",
    "size.verify_flash": "Flash",
    "size.verify_ram": "RAM",
}
INTRODUCTION = """\
Every figure here is from a cycle model **with no flash wait states**, not from silicon. The
evidence for the models of the M33 and the M0+ is
[weaker than for the M4's](../docs/cycle-model.md#the-cortex-m33-and-m0). The speed-up is over
wolfSSL's fastest build for that core; `m4small`'s is over `wolfssl-small`."""


def _row(clocks: Clocks, name: str, core: str, impl: str) -> Row:
    setting = Setting(core=core)
    build, row = Build(impl, setting), {"Core": CORES[core].title, "Build": impl}
    for key, title in FIGURES.items():
        row[title] = number(clocks.get(build, name, key), int(key.endswith("_byte")))
    lead = clocks.lead(build, name, setting)
    if impl == "m4small":
        lead = ratio(clocks.get(Build(WOLFSSL_SMALL, setting), name), clocks.get(build, name))
    return row | {"Speed-up": "" if impl.startswith(WOLFSSL) else number(lead, 2, unit=TIMES)}


def page(dataset: Dataset) -> str:
    sheet, blocks = Page(), []
    for name in SETS:
        clocks = Clocks(dataset, sheet)
        rows = [
            _row(clocks, name, core, impl)
            for core in CORES
            for impl in BUILDS
            if clocks.get(Build(impl, Setting(core=core)), name)
        ]
        title = "## {} ({Status}, {Bits} bits)".format(name, **facts.standing(name))
        blocks += [join(title, sheet.table(rows, "cycles, and bytes"))] if rows else []
    nothing = "No record. `./benchmarks.py --peers --core cortex-m33` makes some."
    return sheet.text("# The cores side by side", INTRODUCTION, *(blocks or [nothing]))
