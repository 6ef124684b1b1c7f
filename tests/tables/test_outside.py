"""Schemes from --schemes-dir, whose sizes only their records know."""

import csv
import io

from hbsm4.records import Outside
from hbsm4.results.analysis import picture, report
from hbsm4.results.tables import spreadsheet
from hbsm4.results.tables.dataset import Dataset
from hbsm4.results.tables.sheet import Sheet
from tests.tables.invented import LMS, record, row, rows


def outside(name="ml-dsa-44", impl="m4f", **more):
    sizes = {"public_key_bytes": 1312, "secret_key_bytes": 2560, "signature_bytes": 2420}
    known = Outside(**sizes, our_hashes=("SHA-3",))
    return record(name, impl, **more).model_copy(update={"outside": known})


def test_the_csv_and_the_plot_have_their_sizes():
    data = Dataset([outside()])
    (line,) = csv.DictReader(io.StringIO(spreadsheet.text(data)))
    assert (line["public_key_bytes"], line["signature_bytes"]) == ("1312", "2420")
    assert "hbsm4's SHA-3" in line["model_hashes"]
    (point,) = report.rows(data.series[0], Sheet())
    assert (point["family"], point["signature"]) == ("Outside", 2420)


def test_they_are_plotted_among_our_default_of_the_same_conditions():
    view, *_ = picture.views(Dataset([outside()], [record()]))
    assert [(each["impl"], each["mine"]) for each in view["points"]] == [
        ("m4", False),
        ("m4f", True),
    ]


def test_compare_needs_no_implementations(run, store):
    store(outside(verify=500_000), record(), record(impl="ref", verify=9_000_000))
    done = run("compare", "ml-dsa-44", LMS)
    assert row(done.out, Figure="Verification, cycles")["B"].startswith("1,000,000")
    assert row(done.out, Figure="Public key")["A"] == "1,312"
    assert "hbsm4's SHA-3" in done.out


def test_two_of_them_meet_in_like_implementations_if_they_have_any(run, store):
    store(outside(), outside(impl="clean"), outside("ml-dsa-65"), outside("falcon-512", "ct"))
    for other, pairs in (("ml-dsa-65", 1), ("falcon-512", 2)):
        found = rows(run("compare", "ml-dsa-44", other).out)
        assert [each["Figure"] for each in found].count("Signature") == pairs
