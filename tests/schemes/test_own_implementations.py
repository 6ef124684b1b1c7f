"""A user's back end or whole implementation of a variant: checked, measured and shown as ours."""

import json
import re
import shutil

import pytest

from hbsm4 import paths
from tests.checkouts import Checkout
from tests.integration.test_secure_boot import Shell

NAME = "lms-sha256-w4-h3"
PAGE = (paths.source_root() / "docs/pqm4.md").read_text().split("## Your own implementation")[1]
HEADER, SOURCE = re.findall(r"```c\n(.*?)```", PAGE, re.DOTALL)[:2]
NOT_LMS = SOURCE.replace("(uint8_t)step", "(uint8_t)(step + 1)")


def back_end(folder, source=SOURCE):
    folder.mkdir(parents=True)
    (folder / "backend.h").write_text(HEADER)
    (folder / "chain.c").write_text(source)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, hbsm4):
    made = tmp_path_factory.mktemp("schemes") / "crypto_sign" / NAME
    back_end(made / "right")
    back_end(made / "bad", NOT_LMS)
    assert hbsm4("export", NAME, made / "ref", "--impl", "ref").returncode == 0
    shutil.copytree(made / "ref", made / "forgeable")
    checksum = made / "forgeable" / "hbs_trees_encoding_checksum.c"
    checksum.write_text(checksum.read_text().replace("+= last - digit", "+= 0"))
    return made.parent.parent


@pytest.mark.parametrize("command", ["test", pytest.param("testvectors", marks=pytest.mark.full)])
def test_the_right_ones_pass_beside_the_wrong_ones(hbsm4, folder, command):
    done = hbsm4(command, "--schemes-dir", folder)
    verdicts = {impl: said for said, impl in re.findall(r"^(\w+) \S+ \((\w+)\)", done.stdout, re.M)}
    assert verdicts == {"right": "passed", "ref": "passed", "bad": "FAILED", "forgeable": "FAILED"}


def test_only_the_right_ones_get_records_and_on_our_samples(hbsm4, folder, plugin, tmp_path):
    options = ["--schemes-dir", folder, "--nohashing", "--results", tmp_path, "--format", "json"]
    impls = [f"--impl={each}" for each in ("right", "bad", "ref", "forgeable", "m4")]
    done = hbsm4("bench", *options, *impls)
    assert (done.returncode, done.stderr.count("gets no record")) == (1, 2)
    made = {each["impl"]: each for each in json.loads(done.stdout)}
    assert set(made) == {"right", "ref", "m4"}
    assert len(list(tmp_path.rglob("*.json"))) == 3
    for record in made.values():
        verify = record["verify"]
        assert (verify["samples"], verify["chain_steps"]) == (
            32,
            made["m4"]["verify"]["chain_steps"],
        )
        assert verify["cycles_worst"] > verify["cycles_max"]
        assert record["size"]["verify_ram"] > 0
    # Its name is one of ours, which it must not pass for.
    assert (
        f"{NAME} (user-ref → m4" in hbsm4("compare", "user-ref", "m4", "--results", tmp_path).stdout
    )


def test_the_manual_s_walk(plugin, tmp_path):
    shell = Shell(tmp_path)
    first, *commands = re.findall(r"^\$ (.*)", PAGE.split("\n## ")[0], re.M)
    assert shell.run(first).returncode == 0
    (made,) = shell.folder.glob("work/*/*/*")
    made.rmdir()
    back_end(made)
    outputs = [shell.run(command) for command in commands]
    assert [each.returncode for each in outputs] == [0] * len(commands), outputs
    assert "(m4 → mine" in "".join(each.stdout for each in outputs)
    for page in ("paper-tables.md", "peers.md", "report.html"):
        assert "mine" in (shell.folder / "records" / page).read_text(), page


def test_a_folder_in_the_checkout_is_found(tmp_path):
    checkout = Checkout(tmp_path)
    back_end(tmp_path / "crypto_sign" / NAME / "mine")
    listing = "from hbsm4.commands._groups import Choice; "
    listing += f"print(*Choice(['{NAME}'], impl=['mine', 'm4']).subjects([]), sep=', ')"
    assert checkout.python("-c", listing).stdout == f"{NAME} (m4), {NAME} (mine)\n"
