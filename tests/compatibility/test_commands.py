"""The released commands, flags, exit codes and JSON fields."""

import json
import re
import shutil
import sys

import pytest

from tests.compatibility.user import FIXTURES, RELEASED, ROOT, fields, hbsm4, run

SMALL = "lms-sha256-w4-h2"
RECORDS = FIXTURES / "records"
JSON_COMMANDS = {
    "list": ["list", "lms-sha256-w16-h5"],
    "info": ["info", FIXTURES / "signer/test.key"],
    # --wait-states is the changelog's upgrade step, for a clock that has no records.
    "choose": [
        "choose",
        "--signatures=16",
        "--clock=64MHz",
        "--wait-states=0",
        "--results",
        RECORDS,
    ],
    "profile": ["profile", SMALL],
}


def missing_fields(command, output):
    return set(RELEASED["json"][command]) - fields(json.loads(output))


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_keeps_its_flags(command):
    text = hbsm4(command, "--help", env={"COLUMNS": "300", "TERM": "dumb"})
    assert set(RELEASED["flags"][command]) - set(re.findall(r"--?[a-z][\w-]*", text)) == set()


@pytest.mark.parametrize("command", JSON_COMMANDS)
def test_json_keeps_its_fields(plugin, command):
    assert missing_fields(command, hbsm4(*JSON_COMMANDS[command], "--format", "json")) == set()


def test_the_three_scripts(plugin, tmp_path):
    common = [SMALL, "--impl", "m4", "-p", "mps2-an386", "-i", "1", "-j", "1"]
    stored = ["--format", "json", "--results", tmp_path]
    output = run(sys.executable, ROOT / "benchmarks.py", *common, *stored)
    assert missing_fields("bench", output) == set()
    assert json.loads(output)[0]["clock"] == "model"
    (record,) = json.loads(run(sys.executable, ROOT / "stack.py", *common, *stored))
    assert record["verify"]["stack"] > 0
    run(sys.executable, ROOT / "test.py", *common, "--junit", tmp_path / "junit.xml")
    assert "testcase" in (tmp_path / "junit.xml").read_text()


def test_every_variant_keeps_its_name_and_sizes():
    released = RELEASED["variants"]
    listed = json.loads(hbsm4("list", *released, "--format", "json"))
    sizes = ("signature_bytes", "public_key_bytes", "secret_key_bytes")
    assert {each["variant"]: [each[size] for size in sizes] for each in listed} == released


def test_a_released_record_gives_its_figures(tmp_path):
    hbsm4("tables", "--results", RECORDS, "--out", tmp_path)
    assert "3810238" in (tmp_path / "results.csv").read_text()
    assert "lms-sha256-w16-h5" in hbsm4("compare", RECORDS, RECORDS, "--fail-above", "0")


def test_a_released_record_with_wait_states_gives_its_figures():
    folder = FIXTURES / "records-51f10a8"
    stored = json.loads((folder / "five-wait-states.json").read_text())
    question = ("choose", "--clock", "168MHz", "--results", folder, "--format", "json")
    answer = json.loads(hbsm4(*question))
    assert answer["wait_states"] == 5
    assert answer["recommended"]["verify_cycles"] == stored["verify"]["cycles_worst"]


def test_the_signers_manual_of_51f10a8(tmp_path):
    (tmp_path / "firmware.bin").write_text("firmware")
    for line in (
        "keygen LMS_SHA256_H5_W4 release --encrypt",
        "key split release.key --take 10 -o spare.key",
        "key adopt spare.key --indices 22-31",  # the upgrade step
        "sign spare.key firmware.bin -o firmware.sig --scheme lms --format json",
        "pubkey release.pub --format mcuboot -o release.pem",
        "verify release.pem firmware.bin firmware.sig",
        "key recover release.key",
        "key decrypt release.key",
        "keygen slhdsa-sha2-128f root",
        "key export root.key -o root.pem",
        "sign root.pem firmware.bin -o root.sig --context boot --prehash sha512",
    ):
        hbsm4(*line.split(), cwd=tmp_path, env={"HBSM4_PASSPHRASE": "words"})
    assert "signed index 22" in hbsm4("key", "log", "release.pub", cwd=tmp_path)


def test_a_released_speed_record_gives_its_figures(tmp_path):
    shutil.copytree(FIXTURES / "speed", tmp_path, dirs_exist_ok=True)
    assert "3.55" in hbsm4("speed", "--results", tmp_path, "--tables-only")


def test_a_release_script(tmp_path):
    def step(line, **options):
        return hbsm4(*line.split(), cwd=tmp_path, **options)

    (tmp_path / "fw.bin").write_text("firmware")
    step("keygen LMS_SHA256_H5_W4 release --threads 1")
    assert step("sign release.key - -o fw.sig", typed="firmware") == ""
    assert (tmp_path / "fw.sig").stat().st_size == 2352
    step("verify release.pub fw.bin fw.sig")
    step("sign release.key fw.bin -o fw.sig --grind 2^4 --append image.bin")
    step("verify --scheme hss --params LMS_SHA256_H5_W4 release.pub image.bin fw.sig")
    step("verify release.pub fw.bin fw.sig", status=1)
    step("verify missing.pub fw.bin fw.sig", status=2)
    assert "boot_key" in step("pubkey release.pub --format c --name boot_key")
