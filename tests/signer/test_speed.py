"""The speed record and its tables, and the `host` platform. No test here judges a time."""

import json
import platform

import pytest

from hbsm4 import cli, native, paths
from hbsm4.bench.signer_speed import measuring, record, report
from hbsm4.errors import UsageError
from hbsm4.variants import parse
from tests.compatibility.user import FIXTURES

needs_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 processor")


def tiny_plan():
    return measuring.Plan(
        headline="lms-sha256-w16-h5",
        tall="lms-sha256-w16-h7",
        short="lms-sha256-w16-h4",
        compared=("xmss-robust-sha256-w4-h4",),
        rounds=1,
        gain_rounds=1,
        sign_rounds=1,
    )


def test_the_count_of_compressions():
    # A leaf: 67 chains of 16 hashes, 34 blocks over their ends, and one more. A node: two.
    assert report.compressions(parse("LMS_SHA256_H15_W4")) == 32768 * 1107 + 32767 * 2


def test_a_record_of_format_1_gives_its_tables():
    tables = report.render(record.read(FIXTURES / "speed/pc-speed.jsonl"))
    assert "| lms-sha256-w16-h5, sha-ni | 71.0 | 3.55 | 0.89 to 3.55 |" in tables
    assert "| lms-sha256-w16-h20 | 300.0 | 1.20 |" in tables
    assert "this processor cannot run them: avx512" in tables
    assert r"A \| made-up \<b\>processor" in tables


def test_no_back_end_is_called_missing_when_all_have_run(tmp_path):
    text = (FIXTURES / "speed/pc-speed.jsonl").read_text()
    (tmp_path / "record").write_text(text.replace('["avx512"]', "[]"))
    assert "cannot run" not in report.render(record.read(tmp_path / "record"))


def test_a_damaged_record_is_refused(tmp_path):
    text = (FIXTURES / "speed/pc-speed.jsonl").read_text()
    for bad in ("", text[:-9], text.replace('"format":1', '"format":2'), text.replace("0.3", "0")):
        (tmp_path / "record").write_text(bad)
        with pytest.raises(UsageError, match="not a speed record"):
            record.read(tmp_path / "record")


def test_the_shipped_tables_are_those_of_the_shipped_record():
    folder = paths.shipped_results_dir()
    if not (folder / record.RECORD_NAME).exists():
        pytest.skip("no record is shipped: run 'make speed'")
    tables = report.render(record.read(folder / record.RECORD_NAME))
    assert (folder / record.TABLES_NAME).read_text() == tables


@needs_x86
def test_a_small_run_fills_every_table(tmp_path):
    measured = measuring.measure(tiny_plan(), print)
    (tmp_path / record.RECORD_NAME).write_text(measured.text())
    assert cli.run(["speed", "--results", str(tmp_path), "--tables-only"]) == 0
    tables = (tmp_path / record.TABLES_NAME).read_text()
    assert tables.count("\n## ") == 5
    assert "| scalar: fixed padding |" in tables
    assert "| scalar: fixed padding and PRF caching |" in tables
    assert all(each.peak_bytes < 200e6 for each in measured.about("height"))


@needs_x86
def test_the_host_platform_gives_records_with_its_own_clock(tmp_path, capsys):
    names = ["lms-sha256-w16-h5", "XMSSMT-SHA2_60/3_256"]
    options = ["-p", "host", "--impl", "x86", "--impl", "scalar", "--format", "json"]
    assert cli.run(["bench", *names, *options, "--results", str(tmp_path)]) == 0
    records = json.loads(capsys.readouterr().out)
    assert [(each["platform"], each["clock"]) for each in records] == [("host", "host")] * 4
    assert [bool(each["keygen"]["cycles"]) for each in records] == [True, True, False, False]
    for each in records:
        verify = each["verify"]
        assert (verify["samples"], verify["signatures_from"]) == (32, "pc")
        assert 0 < verify["cycles_min"] <= verify["cycles"] <= verify["cycles_max"]
        assert each["conditions"]["compiler"] == native.load().built.compiler
    assert len(list(tmp_path.glob("host/*.json"))) == 4
