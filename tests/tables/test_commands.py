"""hbsm4 tables, list and new."""

import json

import pytest

from hbsm4 import paths, variants
from tests.tables.invented import LMS, record, row, section


def test_tables_go_beside_the_records_and_a_damaged_one_is_named(run, store):
    folder = store(record())
    (folder / "torn.json").write_text('{"format": 1, "vari')
    done = run("tables")
    assert done.code == 0
    assert "torn.json" in done.err
    assert LMS in (folder / "benchmarks.md").read_text()
    assert (folder / "results.csv").read_text().startswith("variant,impl,")


@pytest.mark.parametrize("command", ["tables", "report"])
def test_nothing_is_written_from_damaged_records_alone(run, store, command):
    store(record(), folder="results")
    folder = store()
    (folder / "torn.json").write_text("{")
    done = run(command)
    assert (done.code, done.err.count("\n")) == (2, 1)
    assert [each.name for each in folder.iterdir()] == ["torn.json"]


def test_shipped_records_are_added_on_request_and_marked(run, store, tmp_path):
    store(record(stack=111), folder="results")
    folders = [store(record(stack=222), folder="a"), store(record(impl="ref"), folder="b")]
    arguments = [
        "tables",
        "--results",
        folders[0],
        "--results",
        folders[1],
        "--out",
        tmp_path / "o",
    ]
    assert run(*arguments).code == 0
    assert "shipped" not in (tmp_path / "o/benchmarks.md").read_text()
    assert run(*arguments, "--shipped").code == 0
    memory = section((tmp_path / "o/benchmarks.md").read_text(), "Memory")
    found = row(memory, Implementation="m4")
    assert (found["Verification model"], found["Verification shipped model"]) == ("222†", "111†")
    assert row(memory, Implementation="ref")


def test_unusable_folders_are_refused_in_one_line(run, store, tmp_path):
    (tmp_path / "file").touch()
    unwritable = ["--results", store(record(), folder="a"), "--out", tmp_path / "file"]
    for arguments in ([], ["--results", tmp_path / "none"], unwritable):
        done = run("tables", *arguments)
        assert (done.code, done.err.count("\n")) == (2, 1)


def test_list_filters_by_glob(run):
    done = run("list", "LMS-SHA256-*-h5")
    lines = [line.split() for line in done.out.splitlines() if line.startswith("lms")]
    assert lines[0][:6] == [LMS, "approved", "256", "2^5", "2,352", "60"]
    assert len(lines) == 2
    assert run("list", "nothing-*").code == 2


def test_list_knows_the_standard_sets(run):
    (listed,) = json.loads(run("list", "--standard", "XMSS-SHAKE_16_2*", "--format", "json").out)
    wanted = {"status": "rfc", "security_bits": 128, "signatures": 65536, "signature_bytes": 2692}
    assert wanted.items() <= listed.items()


def test_list_takes_liboqss_names_of_the_standard_sets(run):
    listed = json.loads(run("list", "--standard", "LMS_SHA256_H10_W[48]", "--format", "json").out)
    assert [each["variant"] for each in listed] == ["lms-sha256-w16-h10", "lms-sha256-w256-h10"]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (tmp_path / "hbs").symlink_to(paths.source_root() / "hbs")
    monkeypatch.setattr(paths, "source_root", lambda: tmp_path)
    return tmp_path / "crypto_sign"


@pytest.mark.parametrize("name", ["LMS_SHA256_H15_W2", "LMS_SHA256_H10_W4_H5_W8"])
def test_new_makes_a_directory_that_is_then_listed(run, checkout, name):
    assert run("new", name).code == 0
    assert variants.shipped() == [variants.parse(name)]
    assert "exists already" in run("new", name).out


def test_new_keeps_an_edited_header(run, checkout):
    run("new", LMS)
    (checkout / LMS / "api.h").write_text("mine")
    assert run("new", LMS).code == 2
    assert (checkout / LMS / "api.h").read_text() == "mine"


def test_new_names_the_impossible_parameter(run, checkout):
    done = run("new", "lms-sha256-w17-h5")
    assert done.code == 2
    assert "w must be" in done.err
    assert not checkout.exists()


def test_a_directory_of_a_hash_that_is_gone_is_named(run, checkout):
    (checkout / "lms-gone-w16-h5").mkdir(parents=True)
    (checkout / "lms-gone-w16-h5/api.h").touch()
    done = run("list")
    assert done.code == 2
    assert "crypto_sign/lms-gone-w16-h5" in done.err
