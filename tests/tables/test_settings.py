"""Figures of different wait states, chips and models never mix."""

import csv
import io

import pytest

from hbsm4 import records
from hbsm4.results.analysis import report
from hbsm4.results.tables import full_clock, pages, peers, pqm4, spreadsheet, wait_states
from hbsm4.results.tables.dataset import Dataset
from hbsm4.support.markdown import MISSING, TIMES
from tests.tables.invented import BOARD, FULL, IN_RAM, LMS, record, row, rows, section, verifier
from tools.results import findings, headline, targets, upkeep
from tools.results.figures import PAPER_HASHES, Figures

H10 = "lms-sha256-w16-h10"
RIVALS = [
    verifier(H10, verify=900_000),
    verifier(H10, verify=1_344_000, **FULL),
    verifier(H10, verify=950_000, **IN_RAM),
    verifier(H10, "m4compact", 1_200_000, flash=3_584, **FULL),
    verifier(H10, "wolfssl", 1_800_000, **FULL),
    verifier(H10, "wolfssl-asm", 1_740_000, **FULL),
    verifier(H10, "wolfssl", 1_520_000, **IN_RAM),
]


def test_the_papers_pages_stay_at_the_papers_conditions():
    def made(**conditions):
        names = (LMS, H10, "xmssmt-cs-sha256-w16-h20-d4")
        return [record(name, day=2 if conditions else 1, **conditions) for name in names]

    others = [*made(**FULL), *made(**IN_RAM), *made(**BOARD | {"wait_states": 5})]
    plain, mixed = Dataset(made()), Dataset(made() + others)
    before, after = pages.render(plain), pages.render(mixed)
    for name in ("paper-tables.md", "benchmarks.md", "standard-sets.md", "constant-sum.md"):
        assert before[name] == after[name]
    assert not Dataset(others).modelled("m4").records
    assert after["wait-states.md"].count("\n## ") == 3 + 1  # and the conditions


def test_each_setting_has_its_own_table_and_csv_columns():
    data = Dataset(RIVALS[:3])
    found = [(each["Verification"], each["Worst case"]) for each in rows(wait_states.page(data))]
    assert found == [("1,344,000†", "2,688,000†"), ("950,000†", "1,900,000†")]
    (only,) = csv.DictReader(io.StringIO(spreadsheet.text(data)))
    means = [value for name, value in only.items() if name.endswith("_verify_cycles")]
    assert means == [only["paper_verify_cycles"], "900000", "1344000", "950000"]
    assert only["model_verify_cycles"] == "900000"


def test_the_full_clock_page_sets_each_build_beside_wolfssls_fastest():
    page = full_clock.page(Dataset(RIVALS))
    found = row(page, Build="m4")
    assert (found["Mean no wait states"], found["Mean"]) == ("0.90†", "1.34†")
    assert (found["Mean, ms"], found["Worst case, ms"]) == ("8.0†", "16.0†")
    assert row(page, Build="m4compact")["Speed over wolfSSL from flash"] == f"1.45{TIMES}†"
    assert row(page, Build="m4 from RAM")["Speed over wolfSSL from RAM"] == f"1.60{TIMES}†"


def test_the_two_clocks_of_a_row_come_from_one_model():
    made = [verifier(H10), verifier(H10, model_version="2", **FULL)]
    assert row(full_clock.page(Dataset(made)), Build="m4")["Mean no wait states"] == MISSING


def test_the_targets_at_full_clock():
    found = rows(section(targets.page(Dataset(RIVALS)), "At full clock"))
    verdicts = {
        (each["Implementation"], each["Target"]): each["Verdict"]
        for each in found
        if each["Variant"] == H10
    }
    assert verdicts["m4compact", "≤ 1,160,000"] == "missed"
    assert verdicts["m4compact", "≤ 3,584"] == verdicts["m4compact", f"≥ 1.45{TIMES}"] == "met"
    assert verdicts["m4 from RAM", f"≥ 1.85{TIMES}"] == "missed"


def test_wolfssl_is_compared_within_a_setting():
    found = [each for each in rows(peers.page(Dataset(RIVALS))) if each.get("wolfssl")]
    means = [(r["wolfssl"], r["m4"]) for r in found if r["Figure"] == "Verification, mean"]
    assert means == [("1,800,000†", "1,344,000†"), ("1,520,000†", "950,000†")]


def test_the_headline_gives_both_clocks():
    found = row(headline.passage(Figures(Dataset(RIVALS))), Build="m4")
    assert (found["24 MHz"], found["168 MHz"], found["Worst case"]) == (
        "0.90 M",
        "1.34 M",
        "2.69 M",
    )


def test_the_findings_say_whether_the_ranking_of_hashes_changes():
    def verdict(sha256_at_full_clock):
        cycles = {name: 10**6 * place for place, name in enumerate(PAPER_HASHES, 1)}
        made = [verifier(f"lms-{name}-w16-h5", verify=each) for name, each in cycles.items()]
        cycles["sha256"] = sha256_at_full_clock
        made += [verifier(f"lms-{h}-w16-h5", verify=each, **FULL) for h, each in cycles.items()]
        return findings.PASSAGES["hashes-at-full-clock"](Figures(Dataset(made)))

    assert "is the same as ours" in verdict(1_500_000)
    assert "168 MHz: SHAKE256; SHA-256;" in verdict(2_500_000)
    assert "**not** the same as ours" in verdict(2_500_000)


def test_portable_chains_under_a_tuned_name_are_marked(run, store):
    narrow = "lms-sha256-n128-w16-h6"
    made = [verifier(narrow, tuned=False), verifier(narrow, "ref", 2_000_000, tuned=False)]
    page = pqm4.pages(Dataset([*made, verifier(LMS, tuned=True)]))["benchmarks.md"]
    speed = section(page, "Speed")
    marked = [(r["Scheme"], r["Implementation"]) for r in rows(speed) if "§" in str(r)]
    assert marked == [(narrow, "m4")]
    assert "§ The chains ran in portable C" in page
    assert "m4§" in run("choose", "--results", store(*made)).out


def test_a_life_is_plotted_with_those_of_its_setting_alone():
    life = {"samples": 32, "cycles_by_index": (5,) * 32}
    made = [record(of_sign=life), record(of_sign=life, **FULL)]
    assert [len(each) for each in report._lives(Dataset(made)).values()] == [1, 1]


def test_pruning_keeps_every_setting(store, tmp_path):
    folder = store(*RIVALS, folder="results")
    upkeep.prune(tmp_path)
    assert set(records.load([folder]).records) == set(RIVALS)


def test_compare_pairs_each_setting_with_itself(run, store):
    before = store(*RIVALS[:2], folder="before")
    after = store(verifier(H10, verify=900_000), verifier(H10, verify=672_000, **FULL), folder="b")
    done = run("compare", before, after, "--fail-above", 0)
    changes = [r["Change"] for r in rows(done.out) if r["Figure"] == "Verification, cycles"]
    assert (done.code, sorted(changes)) == (0, ["+0.00%†", "-50.00%†"])


@pytest.mark.parametrize("other", [FULL, {"kernels_in_ram": True}, {"model_version": "2"}])
def test_unlike_conditions_are_shown_as_such_and_never_gated(run, store, other):
    folders = store(record(), folder="a"), store(record(**other), folder="b")
    assert "The conditions differ" in run("compare", *folders).out
    assert run("compare", *folders, "--fail-above", 50).code == 2
