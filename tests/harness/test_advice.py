"""What `choose` recommends from the shipped records meets the limits when it is measured again."""

import json
import random
import re

import pytest

from hbsm4.paths import source_root
from tests.marks import full

CLOCKS = [("stm32f407", mhz) for mhz in (24, 64, 100, 168)] + [
    ("stm32l4r5", 80),
    ("stm32l4r5", 120),
]


@pytest.mark.parametrize("seed", [0, *map(full, range(1, 12))])
def test_the_recommendation_meets_its_limits(hbsm4, plugin, tmp_path, seed):
    draw = random.Random(seed)
    chip, mhz = draw.choice(CLOCKS)
    setting = ["--chip", chip, "--clock", f"{mhz}MHz"]
    cycles, flash = draw.randrange(2_500_000, 9_000_000), draw.randrange(3_000, 20_000)
    limits = ["--max-verify", f"{cycles}cycles", "--max-flash", flash, "--max-ram", "2KiB"]
    limits += [
        "--signatures",
        draw.choice([10, 1000, 30_000]),
        "--approved",
        "--signature-in-flash",
    ]
    pick = json.loads(hbsm4("choose", *setting, *limits, "--format", "json").stdout)["recommended"]
    options = ["--verify-only", "--nohashing", "--results", tmp_path, "--format", "json"]
    done = hbsm4("bench", pick["variant"], "--impl", pick["impl"], *setting, *options)
    (record,) = json.loads(done.stdout)
    assert record["verify"]["cycles_max"] <= record["verify"]["cycles_worst"] <= cycles
    assert record["size"]["verify_flash"] <= flash
    assert record["size"]["verify_ram"] <= 2048


def test_the_readme_and_the_front_page_give_one_answer(hbsm4):
    readme = (source_root() / "README.md").read_text()
    question = re.findall(r"^hbsm4 (choose [^#]*)", readme, re.M)[0].split()
    pick = json.loads(hbsm4(*question, "--format", "json").stdout)["recommended"]
    assert pick["export"].replace(" hbs ", " build/verifier ") in readme
    first_row = (
        f"| Most boot loaders | `{pick['variant']}`<br>{pick['standard_name']} | `{pick['impl']}`"
    )
    assert first_row in (source_root() / "results/README.md").read_text()
