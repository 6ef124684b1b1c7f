from hbsm4.results.tables import paper
from hbsm4.results.tables.dataset import Dataset
from hbsm4.support.markdown import TIMES
from tests.tables.invented import BOARD, LMS, record, row, rows, section
from tools.results import targets

KEYGEN = {"What": "Key generation, mean cycles", "Variant": LMS}


def test_a_figure_is_held_against_each_of_its_targets():
    page = targets.page(Dataset([record(keygen=63_500_000)]))
    assert row(page, **KEYGEN, Target="≤ 63,500,000")["Verdict"] == "met"
    assert row(page, **KEYGEN, Target="≤ 60,000,000")["Verdict"] == "missed"
    assert row(page, What="Speed-up over the paper", Variant=LMS)["Verdict"] == "met"


def test_only_the_model_decides():
    page = targets.page(Dataset([record(**BOARD)]))
    assert row(page, **KEYGEN, Target="≤ 60,000,000")["Verdict"] == "no record"


def test_a_claim_about_all_variants_needs_them_all():
    def verdicts(made):
        found = rows(section(targets.page(Dataset(made)), "All of the paper's"))
        return [(r["Variant"], r["Verdict"]) for r in found if r["What"] == "Signing, speed-up"]

    others = [record(name) for name in paper.figures() if name != LMS]
    assert verdicts(others) == [(LMS, "no record")]
    assert verdicts([*others, record(sign=120_000_000)]) == [(LMS, "met")]
    assert verdicts([*others, record(sign=126_516_806)]) == [(LMS, "missed")]


def test_both_wolfssl_builds_are_shown_and_the_one_in_c_decides():
    keygens = {"m4": 100, "wolfssl": 190, "wolfssl-asm": 230}
    page = targets.page(Dataset(record(impl=impl, keygen=each) for impl, each in keygens.items()))
    found = row(page, What="Key generation, speed-up over wolfssl", Variant=LMS)
    assert (found["Figure"], found["Over wolfssl-asm"]) == (f"1.900{TIMES}", f"2.300{TIMES}")
    assert found["Verdict"] == "missed"
