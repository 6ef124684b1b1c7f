"""The report, as a browser shows it."""

import json
import random
import shutil

import pytest
from playwright.sync_api import sync_playwright

from hbsm4.paths import source_root
from hbsm4.results.analysis import plots, report
from hbsm4.results.tables import paper
from hbsm4.results.tables.dataset import Dataset
from hbsm4.results.tables.sheet import Sheet
from tests.tables.invented import FULL, record, verifier

LMS, XMSS = "lms-sha256-w16-h10", "xmss-robust-sha256-w16-h10"
ODD_NAME = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def page():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser.new_context(offline=True).new_page()
        browser.close()


def opened(page, file):
    page.goto(file.as_uri())
    return drawn(page)


def drawn(page):
    page.wait_for_selector("body[data-drawn]", timeout=120_000)
    return page


def column(page, number):
    return page.locator(f"tbody td:nth-child({number})").all_text_contents()


def points(page):
    return page.locator("#size .role-mark.mark-symbol").first.locator("path")


@pytest.fixture
def small(run, store, page):
    life = {"samples": 32, "whole_life": True, "cycles_by_index": tuple(range(100, 132))}
    folder = store(
        verifier(LMS, verify=900_000),
        verifier(LMS, verify=1_680_000, **FULL),
        verifier("lms-sha256-w256-h10", verify=8_000_000, **FULL),
        verifier(XMSS, verify=5_000_000, **FULL),
        verifier("xmss-simple-gimli-w16-h5", verify=10_000_000),
        record(impl="m4fastsign", verify=2_000_000, of_sign=life),
        record(ODD_NAME, "clean", verify=3_000_000),
    )
    assert run("report").code == 0
    problems, requests = [], []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield opened(page, folder / "report.html")
    assert problems == []
    assert [each for each in requests if not each.startswith(("file:", "blob:"))] == []


def test_the_first_view_is_an_answer_in_milliseconds(small):
    assert small.locator("#device option:checked").text_content().endswith("STM32F407 at 168 MHz")
    assert f"Use {LMS} (LMS_SHA256_M32_H10" in small.text_content("#answer")
    assert "10.0 ms, 20.0 ms at worst" in small.text_content("#answer")
    ring = small.locator("#size .role-mark.mark-symbol").nth(1).locator("path").first
    ring.hover(force=True)
    assert "Security, bits" in small.text_content("#vg-tooltip-element")

    with small.expect_download() as saved:
        small.click("#size .save")
    image = saved.value.path().read_text()
    assert all(each in image for each in ("Signature size and", "168 MHz", "not silicon"))

    small.fill("#max-verify", "19")
    assert drawn(small).text_content("#answer") == "None of the measured builds fits."
    small.goto("about:blank")
    small.go_back()
    is_limited = drawn(small).input_value("#max-verify") == "19"
    assert small.text_content("#answer").startswith("None") == is_limited


def test_the_table(small):
    assert ODD_NAME in column(small, 1)
    small.select_option("#only-setting", "5 wait states of an STM32F407")
    assert len(column(small, 1)) == 3
    small.select_option("#only-family", "LMS, HSS")
    assert column(small, 1) == [LMS, "lms-sha256-w256-h10"]
    small.select_option("#only-standard_name", column(small, 2)[1])
    assert column(small, 1) == ["lms-sha256-w256-h10"]

    small.set_viewport_size({"width": 390, "height": 700})
    small.wait_for_function("document.documentElement.scrollWidth <= 390")
    left = small.locator("tbody td").first.bounding_box()["x"]
    small.evaluate("document.querySelector('.scroller').scrollLeft = 900")
    assert small.locator("tbody td").first.bounding_box()["x"] == pytest.approx(left, abs=2)
    small.reload()
    places = [each.bounding_box()["x"] for each in points(drawn(small)).all()]
    sizes = [each.get_attribute("aria-label") for each in points(small).all()]
    assert max(places) - min(places) > 100
    assert "w256" in sizes[places.index(min(places))]


def test_a_user_s_points_stand_beside_ours(run, store, page):
    store(verifier(LMS, **FULL), verifier(XMSS, **FULL), folder="results")
    folder = store(verifier(LMS, verify=500_000, compiler="gcc 9", **FULL))
    assert run("report", "--shipped").code == 0
    shapes = [
        each.get_attribute("d") for each in points(opened(page, folder / "report.html")).all()
    ]
    assert sorted(map(shapes.count, set(shapes))) == [1, 2]
    assert page.is_visible("#mixed")


@pytest.mark.full
def test_the_page_answers_as_the_command_does(hbsm4, page, tmp_path):
    assert hbsm4("report", "--results", source_root() / "results", "-o", tmp_path).returncode == 0
    opened(page, tmp_path / "report.html")
    draw = random.Random(0)
    devices = {
        "Cortex-M4, STM32F407 at 168 MHz": "--clock 168MHz",
        "Cortex-M4, STM32F407 at 24 MHz": "--clock 24MHz",
        "Cortex-M4, STM32L4R5 at 120 MHz": "--clock 120MHz --chip stm32l4r5",
        "Cortex-M0+ at 48 MHz, no wait states": "--clock 48MHz --core cortex-m0plus",
    }
    kinds = {"256": "--approved --min-security 256", "0": "--approved", "any": ""}
    for _ in range(16):
        device, kind = draw.choice(list(devices)), draw.choice(list(kinds))
        line = f"choose --format json {devices[device]} {kinds[kind]}"
        page.select_option("#device", device)
        page.select_option("#kind", kind)
        for name, amounts, unit in (
            ("signatures", ["", "10", "1000", "100000"], ""),
            ("max-verify", ["", "8", "30", "150"], "ms"),
            ("max-flash", ["", "2048", "4000"], ""),
        ):
            page.fill(f"#{name}", amount := draw.choice(amounts))
            line += f" --{name} {amount}{unit}" * bool(amount)
        pick = json.loads(hbsm4(*line.split()).stdout)["recommended"]
        assert drawn(page).text_content("#command") == (pick["export"] if pick else ""), line


def test_the_corrected_figure_of_the_paper_is_marked():
    (name,) = (name for name, each in paper.figures().items() if "was lost" in each.note)
    assert f"\\u00b6 {name}: " in report.page(Dataset([record(name)]))


def test_one_signature_gives_no_worst_case():
    made = [record(), record(impl="m4fastsign", of_sign={"samples": 32})]
    found = [report.rows(series, Sheet())[0] for series in Dataset(made).series]
    assert [each.get("sign_worst") for each in found] == [None, 51_000_000]


def test_without_own_records_the_shipped_ones_are_reported(run, store, tmp_path):
    assert run("report").code == 2
    store(record(), folder="results")
    for _ in range(2):
        assert run("report").code == 0
    assert "shipped model" in (tmp_path / "bench-results/report.html").read_text()


def test_the_plot_labels_the_pareto_front_alone():
    points = {"small": (1, 9), "beaten": (2, 10), "fast": (3, 2), "large": (4, 3)}
    rows = [
        {"variant": name, "signature_bytes": 1000 * size, "time": time}
        | {"family": "LMS, HSS", "fits": True}
        for name, (size, time) in points.items()
    ]
    image = plots.svg(plots.size_against_time("ms"), rows, "", [])
    assert [name for name in points if f">{name}</text>" in image] == ["small", "fast"]
