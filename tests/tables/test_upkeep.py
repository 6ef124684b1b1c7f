"""The checks that keep results/ and the docs true to the records."""

import shlex
import subprocess
from pathlib import Path

import pytest

from hbsm4 import paths, records, variants
from hbsm4.errors import RunError
from hbsm4.results.tables import full_clock, paper, standard_sets
from hbsm4.results.tables.dataset import Dataset
from tests.tables.invented import BOARD, HOST, record, row, rows
from tools.results import claims, findings, generated, upkeep
from tools.results.figures import PAPER_HASHES, Figures

MARKED = "Before\n<!-- generated:headline -->\nstale\n<!-- /generated -->\nAfter\n"


def test_written_files_pass_the_check_until_a_record_changes(store, tmp_path):
    store(record(keygen=59_000_000), folder="results")
    readme = tmp_path / "README.md"
    readme.write_text(MARKED)
    generated.write(tmp_path)
    text = readme.read_text()
    assert text.startswith("Before\n")
    assert text.endswith("<!-- /generated -->\nAfter\n")
    assert "59.00 M (2.00" in text
    assert "stale" not in text
    generated.check(tmp_path)
    store(record(keygen=58_000_000), folder="results")
    with pytest.raises(RunError, match=r"paper-tables\.md.*README\.md"):
        generated.check(tmp_path)


@pytest.mark.parametrize("text", [MARKED.replace("headline", "other"), MARKED.replace("/gen", "")])
def test_a_broken_marker_is_an_error(text):
    with pytest.raises(RunError):
        generated.fill(text, Dataset())


def test_pruning_removes_only_what_was_replaced(store, tmp_path):
    kept = [record(day=3), record(day=2, verify_only=True), record(**BOARD), record(impl="ref")]
    folder = store(*kept, record(image_sha256="old"), record(model_version="0"), folder="results")
    upkeep.prune(tmp_path)
    assert set(records.load([folder]).records) == set(kept)


def test_each_set_keeps_its_fastest_pass_on_the_pc(tmp_path, monkeypatch):
    names = ("lms-sha256-w16-h5", "lms-sha256-w16-h10")
    passes = iter([(170, 200), (100, 340), (110, 210)])

    def bench(arguments):
        for name, ticks in zip(names, next(passes), strict=True):
            records.save(record(name, "x86", verify=ticks, **HOST), Path(arguments[-1]))
        return 0

    monkeypatch.setattr(upkeep, "_run", bench)
    upkeep.measure_on_host(tmp_path, names)
    kept = records.load([tmp_path / "results"]).records
    assert {each.variant: each.verify.cycles for each in kept} == {names[0]: 100, names[1]: 200}


@pytest.fixture
def remeasure(run, store, tmp_path, monkeypatch, capsys):
    """Runs the check with a benchmark that gives this record, and returns what it prints."""

    def attempt(now):
        def command(arguments):
            if arguments[0] != "bench":
                return run(*arguments).code
            records.save(now, Path(arguments[-1]))
            return 0

        monkeypatch.setattr(upkeep, "_run", command)
        store(record(), folder="results")
        upkeep.remeasure(tmp_path)
        return capsys.readouterr().out

    return attempt


def test_measuring_again_must_give_the_recorded_figures(remeasure):
    assert "as recorded" in remeasure(record(day=2))
    for keygen in (49_999_999, 50_000_001):
        with pytest.raises(RunError, match="make results"):
            remeasure(record(keygen=keygen))


def test_another_compiler_is_a_visible_skip(remeasure):
    assert remeasure(record(keygen=1, compiler="gcc 14")).startswith("SKIPPED")


def test_two_chain_lengths_separate_bitmasks_from_l_trees():
    def key(design, w, fixed, step):
        variant = variants.parse(f"xmss-{design}-sha256-w{w}-h5")
        return record(variant.name, keygen=32 * variant.chains() * (fixed + (w - 1) * step))

    made = [key("simple", w, 5_000, 3_000) for w in (4, 16)]
    made += [key("robust", w, 15_000, 5_666) for w in (4, 16)]
    parts = [each["m4"] for each in rows(findings.PASSAGES["robust-parts"](Figures(Dataset(made))))]
    assert parts == ["107.2 M (50%)", "85.7 M (40%)", "21.4 M (10%)"]
    made[2:] = [key("robust", w, 50_000, 3_100) for w in (4, 16)]
    assert "not the bitmasks" in "".join(claims.contradicted(Figures(Dataset(made))))


def test_a_winner_is_named_only_if_every_hash_was_measured():
    made = [record(f"lms-{name}-w16-h5", keygen=9 - len(name) // 4) for name in PAPER_HASHES]
    question = {"": "Fastest hash for LMS"}
    found = row(findings.PASSAGES["summary"](Figures(Dataset(made[:-1]))), **question)
    assert (found["paper"], found["m4"]) == ("Keccak-p[800, 12]", "\N{EN DASH}")
    made[-1] = record("lms-gimli-w16-h5", keygen=1)
    assert (
        row(findings.PASSAGES["summary"](Figures(Dataset(made))), **question)["m4"] == "Gimli-Hash"
    )


def test_records_that_belie_the_findings_are_noticed():
    def contradicted(simple):
        made = [record(keygen=100), record("xmss-simple-sha256-w16-h5", keygen=simple)]
        return list(claims.contradicted(Figures(Dataset(made))))

    assert contradicted(190) == []
    assert "near two" in contradicted(105)[0]


def test_the_claims_that_are_checked_stand_in_the_findings():
    text = " ".join((paths.source_root() / "docs/findings.md").read_text(encoding="utf-8").split())
    assert [words for words, *_ in claims.RATIOS if words not in text] == []


def planned(*groups):
    """The words of each benchmark that these groups of mk/results.mk run."""
    command = ["make", "-n", "-o", "setup-bench", *(f"results-{group}" for group in groups)]
    plan = subprocess.run(
        command, cwd=paths.source_root(), capture_output=True, text=True, check=True
    )
    lines = plan.stdout.replace("\\\n", "").splitlines()
    return [shlex.split(line) for line in lines if " bench " in line]


def named(*runs):
    words = {word for run in runs for word in run}
    names = [word for word in words if word.startswith(("lms", "hss", "xmss", "slh", "sphincs"))]
    return {variant.name for variant in variants.select(names)}


def test_a_full_run_names_valid_variants_and_all_of_the_papers():
    runs = planned("paper", "fastsign", "standard", "stateless", "encodings")
    measured = named(*(run for run in runs if "--impl" not in run))
    assert {*paper.figures(), *standard_sets.names(2), *standard_sets.names(3)} <= measured
    runs = planned("portable", "portable-w16", "portable-w256")
    assert set(paper.figures()) <= named(*(run for run in runs if "ref" in run))


def test_a_full_run_gives_choose_and_the_full_clock_page_their_sets():
    sha256 = [each for each in variants.standard_sets() if each.hash == "sha256"]
    approved = {each.name for each in sha256 if each.status == "approved"}
    runs = planned("sets-0", "sets-2", "sets-5")
    assert [run[run.index("--wait-states") + 1] for run in runs] == ["0", "2", "5"]
    assert all(approved <= named(run) for run in runs)
    hashed = {full_clock.hash_set(d, name) for d in full_clock.DESIGNS for name in PAPER_HASHES}
    at_full_clock = (run for run in planned("full-clock", "hashes", "draft") if "168MHz" in run)
    assert {*full_clock.SETS, *hashed} <= named(*at_full_clock)
