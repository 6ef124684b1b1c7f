import csv
import io

import pytest
from markdown_it import MarkdownIt

from hbsm4 import variants
from hbsm4.results.tables import (
    constant_sum,
    main_paper,
    paper,
    peers,
    pqm4,
    spreadsheet,
    standard_sets,
)
from hbsm4.results.tables.dataset import Dataset
from hbsm4.support.markdown import MISSING, TIMES
from tests.tables.invented import BOARD, HOST, LMS, record, row, rows, section

LMS_ROW = {"Variant": LMS}


def table(number, *made, page=main_paper.page):
    return section(page(Dataset(made)), f"Table {number}:")


def as_in_the_paper(name):
    return record(name, **paper.figures()[name].cycles)


def test_the_papers_rows_are_variants_of_the_same_size():
    assert len(paper.figures()) == 72
    for name, printed in paper.figures().items():
        assert variants.parse(name).signature_bytes == printed.signature_bytes


def test_without_records_every_row_is_there_and_marked():
    page = main_paper.page(Dataset())
    counts = {n: len(rows(section(page, f"Table {n}:"))) for n in range(2, 13)}
    assert counts == {2: 6, 3: 9, 4: 15, 5: 6, 6: 7, 7: 2, 8: 5, 9: 24, 10: 24, 11: 24, 12: 72}
    assert row(section(page, "Table 9:"), **LMS_ROW)["Signing m4, model"] == MISSING
    assert "No record." in page


def test_a_figure_stands_beside_the_papers_with_its_conditions():
    text = main_paper.page(Dataset([record(keygen=59_000_000)]))
    found = row(section(text, "Table 9:"), **LMS_ROW)
    assert found["Key generation paper"] == "117,988,963"
    assert found["Key generation m4, model"] == "59,000,000"
    assert found["Key generation speed-up m4, model"] == f"2.00{TIMES}"
    assert found["Verification m4, model"] == "1,000,000†"
    assert (found["Status"], found["Bits"]) == ("approved", "256")
    for stated in ("mps2-an386", "not silicon", "gcc 12", "-O3", "rev1", "Unit", "verification 32"):
        assert stated in text
    assert text.count("† On signatures made on the PC") == text.count("gcc 12") == 1


def test_the_papers_own_cycles_give_its_ratios():
    made = list(map(as_in_the_paper, paper.figures()))
    speed_ups = [each for each in rows(table(4, *made)) if each["Variant"].startswith("speed-up")]
    assert len(speed_ups) == 6
    for each in speed_ups:
        for title in ("Key generation", "Signing", "Verification"):
            sides = (each[f"{title} {side}"].rstrip(f"{TIMES}†") for side in ("m4, model", "paper"))
            ours, theirs = map(float, sides)
            assert ours == pytest.approx(theirs, abs=0.015)
    assert rows(table(6, *made))[2]["Key generation m4, model"] == f"6.26{TIMES}"


def test_hash_calls_are_shown_as_running_totals():
    calls = {
        f"of_{name}": {"hash_calls": n}
        for name, n in (("keygen", 7), ("sign", 20), ("verify", 300))
    }
    text = table(5, record("lms-sha256-w16-h10", **calls))
    titles = ("Key generation", "plus signing", "plus verification")
    assert [rows(text)[0][f"{title} m4, model"] for title in titles] == ["7", "27", "327†"]
    assert rows(text)[0]["plus verification paper"] == "2,217,208"


def test_each_set_of_conditions_has_a_column_and_none_is_averaged():
    made = [
        record(keygen=10, day=3),
        record(keygen=20, **BOARD),
        record(keygen=30, flags="-Os", day=2),
        record(keygen=40, compiler="gcc 9"),
        record(keygen=50, **HOST),
    ]
    text = main_paper.page(Dataset(made))
    found = row(section(text, "Table 9:"), **LMS_ROW)
    columns = ("model -O3", "stm32f4discovery", "model -Os", "model #2")
    assert [found[f"Key generation m4, {each}"] for each in columns] == ["10", "20", "30", "40"]
    assert "50" not in found.values()
    assert "board at 24 MHz, no wait states" in text


def test_only_the_newest_code_is_shown():
    old = record(keygen=10, verify=100)
    verifier = record(keygen=None, sign=None, verify=200, verify_only=True, day=2)
    same_image = row(table(9, old, verifier), **LMS_ROW)
    assert (same_image["Key generation m4, model"], same_image["Verification m4, model"]) == (
        "10",
        "200†",
    )
    changed = record(keygen=None, sign=None, image_sha256="bb", day=2)
    assert row(table(9, old, changed), **LMS_ROW)["Key generation m4, model"] == MISSING


def test_signing_over_a_part_of_a_life_is_marked():
    part = record(impl="m4fastsign", of_sign={"samples": 8, "whole_life": False})
    speed = section(pqm4.pages(Dataset([part]))["benchmarks.md"], "Speed")
    assert any(cell.startswith("51,000,000‡") for cell in rows(speed)[0].values())


def test_pqm4s_tables_take_outside_schemes_and_keep_their_text_as_text():
    name = "=odd|<b>*x*_y_\n[a](b)"
    dataset = Dataset([record(name, "cl|ean", compiler="<i>cc</i>"), record()])
    page = pqm4.pages(dataset)["benchmarks.md"]
    for title in ("Speed", "Memory", "Size"):
        found = rows(section(page, title))
        assert [each["Scheme"] for each in found] == [LMS, name.replace("\n", " ")]
        assert found[1]["Status"] == "outside"
    html = MarkdownIt("commonmark").enable("table").render(page)
    assert not any(tag in html for tag in ("<b>", "<i>", 'href="b"', "<em>x", "<em>y"))
    assert list(csv.DictReader(io.StringIO(spreadsheet.text(dataset))))[1]["variant"] == f"'{name}"


def test_the_csv_has_one_row_for_each_variant_and_impl():
    made = [record(keygen=10), record(keygen=20, **BOARD), record(impl="ref", keygen=30)]
    m4, ref = csv.DictReader(io.StringIO(spreadsheet.text(Dataset(made))))
    assert (m4["variant"], m4["impl"], ref["impl"]) == (LMS, "m4", "ref")
    assert (m4["model_keygen_cycles"], m4["stm32f4discovery_keygen_cycles"]) == ("10", "20")
    assert (ref["model_keygen_cycles"], ref["stm32f4discovery_keygen_cycles"]) == ("30", "")
    assert (m4["paper_verify_stack"], m4["model_verify_signatures_from"]) == ("1044", "pc")


def test_the_seventy_standard_sets_have_the_papers_sizes():
    page = standard_sets.page(Dataset())
    found = rows(section(page, "Table 2:")) + rows(section(page, "Table 3:"))
    assert len(found) == 70
    for each in found + rows(section(page, "Table 5:")):
        theirs, ours = (float(each[f"Signature (KiB) {side}"]) for side in ("paper", "ours"))
        assert ours == pytest.approx(theirs, abs=0.021)
        assert each["Public key (B) ours"] == each["Public key (B) paper"]


def test_the_pc_and_the_target_have_columns_of_their_own():
    mixed = variants.parse("LMS_SHA256_H10_W4_H5_W8").name
    made = [record(mixed, verify=2_000_000), record(mixed, "x86", verify=100_000, **HOST)]
    found = row(table(3, *made, page=standard_sets.page), Set="LMS_SHA256_H10_W4_H5_W8")
    assert (found["Verification x86, host"], found["Verification m4, model"]) == (
        "0.100†",
        "2.000†",
    )


def test_extremes_need_every_set():
    made = [record(name, verify=10**6 * (1 + n)) for n, name in enumerate(standard_sets.names(3))]
    found = row(table(1, *made, page=standard_sets.page), From="m4, model")
    assert (found["LMS least"], found["LMS most"], found["XMSS most"]) == (
        "1.00†",
        "33.00†",
        MISSING,
    )
    assert (
        row(table(1, *made[1:], page=standard_sets.page), From="m4, model")["LMS most"] == MISSING
    )


def test_constant_sum_has_the_papers_chains_and_sizes():
    name = "xmssmt-robust-sha256-w16-h20-d4"
    made = [record(name, keygen=1000), record(name.replace("robust", "cs"), keygen=985)]
    page = constant_sum.page(Dataset(made))
    counts = [cell for each in rows(section(page, "Table 1:")) for cell in list(each.values())[1:]]
    assert len(counts) == 36
    assert all(cell == "{0} ({0})".format(cell.split()[0]) for cell in counts)
    changes = [each for each in rows(page) if "Signature ours" in each]
    assert len(changes) == 59
    assert all(each["Signature ours"] == each["Signature paper"] for each in changes)
    found = row(page, Set="XMSSMT-SHA2-20/4-256")
    assert (found["Key generation paper"], found["Key generation m4, model"]) == (
        "-7.47%",
        "-1.50%",
    )


RATIO = "Their fast builds over m4"


def test_the_rows_that_we_lose_to_wolfssl_are_shown():
    theirs = record(impl="wolfssl", keygen=100_000_000, sign=25_500_000)
    page = peers.page(Dataset([record(), theirs]))
    assert row(page, Figure="Key generation")[RATIO] == f"2.00{TIMES}"
    assert row(page, Figure="Signing, mean")[RATIO] == f"0.50{TIMES} we lose"
    other_compiler = peers.page(Dataset([record(compiler="gcc 9"), theirs]))
    assert RATIO not in row(other_compiler, Figure="Key generation")


def test_each_build_has_a_column_and_a_ratio_of_its_own():
    keygens = {"m4": 40, "m4fastsign": 50, "wolfssl": 100}
    page = peers.page(Dataset(record(impl=impl, keygen=each) for impl, each in keygens.items()))
    found = row(page, Figure="Key generation")
    assert (found["m4"], found["m4fastsign"], found[RATIO]) == ("40", "50", f"2.50{TIMES}")
    assert found["Their fast builds over m4fastsign"] == f"2.00{TIMES}"


def test_liboqs_is_set_against_ours_of_the_same_conditions():
    theirs = record(impl="liboqs", keygen=150_000_000)
    found = row(peers.page(Dataset([record(), theirs])), Set=LMS)
    assert found["Key generation speed-up"] == f"3.00{TIMES}"
    assert found["Key generation paper"] == "117.99"
    unlike = row(peers.page(Dataset([record(compiler="gcc 9"), theirs])), Set=LMS)
    assert unlike["Key generation speed-up"] == MISSING


def test_the_encodings_own_cost_is_counted_for_each_layer():
    two_layers, other = "xmssmt-cs-sha256-w16-h20-d2", "xmss-wotsb-sha256-w16-h5"
    made = [record(name, of_verify={"encoding_cycles": 50_000}) for name in (two_layers, other)]
    page = section(constant_sum.page(Dataset(made)), "What each encoding itself costs")
    share = "Encoding's share of verification"
    assert [row(page, Variant=name)[share] for name in (two_layers, other)] == ["10.0%†", "5.0%†"]


def test_ecdsa_shows_whoever_measured_it():
    made = [
        record("ecdsa-p256", "wolfssl", verify=5_000_000, of_verify={"signatures_from": "target"}),
        record("ecdsa-p256", "openssl", verify=200_000, **HOST),
    ]
    (found,) = rows(table(4, *made, page=standard_sets.page))
    assert (found["Status"], found["Verification wolfssl, model"]) == ("classical", "5.000")
    overview = table(1, *made, page=standard_sets.page)
    assert row(overview, From="openssl, host")["ECDSA P-256"] == "0.20†"
