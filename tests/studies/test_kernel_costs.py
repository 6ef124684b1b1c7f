"""The study of the kernels counts what the generator wrote."""

import re

from hbsm4 import paths
from tests.compatibility.user import FIXTURES
from tests.tables.invented import row
from tools.studies import emulated, kernels, kernels_page, record


def test_a_record_of_format_1_gives_its_figures():
    lines = record.load(FIXTURES, "kernels", kernels.KernelCost)
    step = row(kernels_page.page(lines), Variant="lms-sha256-w16-h5", Cycles="1,518")
    assert (step["Arithmetic"], step["Cycles over arithmetic"]) == ("1,098", "1.38")


def test_executed_instructions_are_those_of_a_pass_of_each_loop(plugin):
    step, block = emulated.each(["lms-sha256-w16-h5"], kernels.measure_variant)
    for line, file in ((step, "lms_n32.S"), (block, "blocks.S")):
        text = (paths.source_root() / "hbs/backend/m4/sha256" / file).read_text()
        counts = re.search(r"(\d+) arithmetic instructions and (\d+) loads and stores a pass", text)
        others, accesses = (line.repetitions * int(count) for count in counts.groups())
        assert line.accesses == accesses
        # The generator also counts moves, byte swaps and the comparison.
        assert 0.98 * others < line.arithmetic + line.shifts <= others
        assert others + accesses < line.cycles < others + 2 * accesses
        assert line.fetched_bytes < line.repetitions * line.code_bytes
