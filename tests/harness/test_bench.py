"""hbsm4 bench and hbsm4 stack, as a user runs them."""

import json
import os
import pty
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from hbsm4 import cli, model, records
from hbsm4.paths import source_root
from hbsm4.variants import parse

SMALL = "lms-sha256-w4-h3"
OTHER = "xmss-simple-sha256-w4-h2"
CYCLES_ONLY = ("--nohashing", "--nosize")

pytestmark = pytest.mark.usefixtures("plugin")


@pytest.fixture
def bench(tmp_path, capsys):
    """Runs the command in this process, and gives its JSON and its messages."""

    def run(*arguments, command="bench", folder=tmp_path):
        options = ["--format", "json", "--results", str(folder)]
        exit_code = cli.run([command, *map(str, arguments), *options])
        output = capsys.readouterr()
        assert exit_code == 0, output.err
        return json.loads(output.out), output.err

    return run


def test_a_record_holds_the_figures_and_their_conditions(bench, tmp_path):
    (found,), _ = bench(SMALL)
    identity = [found[field] for field in ("variant", "impl", "platform", "clock")]
    assert identity == [SMALL, "m4", "mps2-an386", "model"]
    assert found["conditions"]["model_version"] == model.VERSION
    assert "-O3" in found["conditions"]["flags"]

    keygen, sign, verify, size = (found[name] for name in ("keygen", "sign", "verify", "size"))
    assert keygen["hash_calls"] == parse(SMALL).keygen_hash_calls
    assert 50 < keygen["hashing_percent"] <= 100
    assert keygen["cycles"] < sign["cycles"] < 1.3 * keygen["cycles"]
    assert verify["samples"] == 32
    assert verify["cycles_min"] < verify["cycles"] < verify["cycles_max"] < keygen["cycles"] / 8
    assert verify["chain_steps"] == pytest.approx(verify["chain_steps_expected"], rel=0.05)
    assert 20 < verify["cycles_per_message_byte"] < 150  # SHA-256's arithmetic alone takes 22
    assert 0 < size["verify_flash"] < size["text"]
    assert 0 < size["verify_ram"] <= verify["stack"] + size["data"] + size["bss"]
    (stored,) = records.load([tmp_path]).records
    assert stored.verify.cycles == verify["cycles"]


def test_a_run_resumes_and_force_measures_the_same_again(bench):
    (first,), _ = bench(SMALL, *CYCLES_ONLY)
    (resumed,), message = bench(SMALL, *CYCLES_ONLY)
    assert resumed == first
    assert "1 already measured" in message
    (forced,), message = bench(SMALL, *CYCLES_ONLY, "--force")
    assert "already" not in message
    assert [forced[name] for name in ("keygen", "sign", "verify")] == [
        first[name] for name in ("keygen", "sign", "verify")
    ]


def test_other_conditions_get_records_of_their_own(bench, tmp_path, monkeypatch):
    bench(SMALL, *CYCLES_ONLY)
    bench(SMALL, *CYCLES_ONLY, "-i", 2)
    monkeypatch.setattr(model, "VERSION", "another")
    bench(SMALL, *CYCLES_ONLY)
    assert len(records.load([tmp_path]).records) == 3


def test_stack_alone_is_completed_by_a_later_benchmark(bench, tmp_path):
    (stack,), _ = bench(SMALL, command="stack")
    assert stack["sign"]["cycles"] is None
    (both,), _ = bench(SMALL, *CYCLES_ONLY)
    assert both["sign"]["cycles"] > 0
    assert both["sign"]["stack"] == stack["sign"]["stack"] > 0
    (again,), _ = bench(SMALL, "--force", command="stack")
    assert again["sign"] == both["sign"]
    assert len(records.load([tmp_path]).records) == 1


def test_a_size_that_is_added_later_equals_that_of_one_run(bench, tmp_path):
    bench(SMALL, *CYCLES_ONLY)
    (resumed,), _ = bench(SMALL, "--nohashing")
    (at_once,), _ = bench(SMALL, "--nohashing", folder=tmp_path / "other")
    assert resumed["size"] == at_once["size"]


def test_a_damaged_record_is_named_and_measured_again(bench, tmp_path):
    bench(SMALL, *CYCLES_ONLY)
    (path,) = tmp_path.rglob("*.json")
    path.write_text(path.read_text()[:100])
    _, message = bench(SMALL, *CYCLES_ONLY)
    assert f"damaged record {path}" in message
    assert records.read(path).variant == SMALL


def test_shards_merge_by_copying(bench, tmp_path):
    for part in (1, 2):
        folder = tmp_path / str(part)
        found, _ = bench(SMALL, OTHER, *CYCLES_ONLY, "--shard", f"{part}/2", folder=folder)
        assert len(found) == 1
        shutil.copytree(folder, tmp_path / "all", dirs_exist_ok=True)
    _, message = bench(SMALL, OTHER, *CYCLES_ONLY, folder=tmp_path / "all")
    assert "2 already measured" in message


def test_a_key_that_runs_out_is_renewed_outside_the_timed_region(bench):
    (found,), _ = bench(OTHER, *CYCLES_ONLY, "-i", 6)
    assert found["sign"]["samples"] == 6 > parse(OTHER).capacity
    assert found["sign"]["cycles_max"] < 1.1 * found["sign"]["cycles_min"]


def test_fast_signing_is_measured_over_the_whole_life(bench):
    (found,), _ = bench("hss-sha256-w4-h4-d2", "--impl", "m4fastsign", *CYCLES_ONLY)
    assert (found["sign"]["samples"], found["sign"]["whole_life"]) == (16, True)


def test_a_stateless_scheme_and_its_encoding_are_measured(bench):
    (found,), _ = bench("sphincsa-sha2-128f", "--nohashing")
    verify, size = found["verify"], found["size"]
    assert "whole_life" not in found["sign"]
    assert found["sign"]["cycles"] > found["keygen"]["cycles"]
    assert verify["chain_steps"] == verify["chain_steps_expected"]
    assert 0 < verify["encoding_cycles"] * parse("sphincsa-sha2-128f").layers < verify["cycles"]
    assert 0 < size["encoding_flash"] < size["verify_flash"]


def test_a_tall_standard_set_is_only_verified_and_marked_so(bench):
    (found,), _ = bench("lms_sha256_h25_w4", *CYCLES_ONLY)
    assert (found["variant"], found["conditions"]["verify_only"]) == ("lms-sha256-w16-h25", True)
    assert found["keygen"] == found["sign"] == {"cycles": None}
    assert found["verify"]["signatures_from"] == "pc"


def test_without_the_plugin_there_is_a_stack_figure_and_a_reason(bench, monkeypatch):
    def refuse():
        raise model.PluginUnavailable("no plugin support")

    monkeypatch.setattr(model, "load", refuse)
    (found,), message = bench(SMALL, *CYCLES_ONLY)
    assert "no cycles: no plugin support" in message
    assert found["verify"]["cycles"] is None
    assert found["verify"]["stack"] > 0


def test_the_table_sets_our_figures_beside_the_papers(hbsm4, tmp_path):
    done = hbsm4("bench", "LMS_SHA256_H5_W4", *CYCLES_ONLY, "--results", "here", cwd=tmp_path)
    (record,) = records.load([tmp_path / "here"]).records
    row = next(line for line in done.stdout.splitlines() if "117,988,963" in line)
    assert f"{record.keygen.cycles:,}" in row
    assert f"{117_988_963 / record.keygen.cycles:.2f}x" in row
    assert "not silicon" in done.stdout


def test_a_terminal_shows_the_time_left_and_ctrl_c_keeps_what_is_finished(tmp_path):
    screen, terminal = pty.openpty()
    os.set_blocking(screen, False)
    command = ["bench", SMALL, "lms-sha256-w256-h10", "-j", "2", *CYCLES_ONLY, "--format", "json"]
    shown = b""
    with subprocess.Popen(
        [sys.executable, "-m", "hbsm4", *command, "--results", tmp_path],
        env={**os.environ, "PYTHONPATH": str(source_root() / "hostside"), "TERM": "xterm"},
        stdout=subprocess.PIPE,
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while b"left: 1/2" not in shown and process.poll() is None:
            time.sleep(0.05)
            with suppress(BlockingIOError):
                shown += os.read(screen, 1 << 16)
        process.send_signal(signal.SIGINT)
        printed = json.load(process.stdout)
    shown += os.read(screen, 1 << 16)
    os.close(screen)
    os.close(terminal)
    assert process.returncode == 130
    assert b"Traceback" not in shown
    assert b"the same command resumes the run" in shown
    assert b"error: interrupted" in shown
    assert [each["variant"] for each in printed] == [SMALL]
    assert [each.variant for each in records.load([tmp_path]).records] == [SMALL]
