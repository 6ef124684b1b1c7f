"""The report, as a browser shows it."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from hbsm4.results.analysis import plots, report
from hbsm4.results.tables.dataset import Dataset
from hbsm4.results.tables.sheet import Sheet
from tests.tables.invented import LMS, record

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


def test_the_page_works_offline(run, store, page):
    life = {"samples": 32, "whole_life": True, "cycles_by_index": tuple(range(100, 132))}
    folder = store(
        record(verify=900_000),
        record("lms-gimli-w16-h5", verify=10_000_000),
        record(impl="m4fastsign", verify=2_000_000, of_sign=life),
        record(ODD_NAME, "clean", verify=3_000_000),
    )
    assert run("report").code == 0
    problems, requests = [], []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto((folder / "report.html").as_uri())
    page.wait_for_selector("body[data-drawn]", timeout=120_000)

    def column(number):
        return page.locator(f"tbody td:nth-child({number})").all_text_contents()

    front = 2  # its line, and the ring of its one point
    marks = {"size": 2 + front, "hash-keygen": 2, "hash-verify": 2, "life": 1}
    assert {plot: page.locator(f"#{plot} .role-mark path").count() for plot in marks} == marks
    assert ODD_NAME in column(1)

    page.get_by_role("button", name="Verification", exact=True).click()
    papers = ["2,576,515", "4,601,931"]
    ascending = ["900,000†", "2,000,000†", papers[0], "3,000,000†", papers[1], "10,000,000†"]
    assert column(11) == ascending
    page.locator("th[aria-sort] button").click()
    assert column(11) == ascending[::-1]

    page.fill("#filter", "LMS fast")
    assert column(2) == ["m4fastsign"]
    page.fill("#filter", "")
    page.check("#approved")
    assert column(1) == [LMS] * 3
    page.select_option("#series", "m4fastsign, model")
    page.wait_for_function("document.querySelectorAll('#size .role-mark path').length === 1 + 2")

    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.documentElement.scrollWidth <= 375")
    assert problems == []
    assert requests == [page.url]


def test_a_new_hash_is_plotted_beside_the_shipped_ones_of_its_conditions(run, store, page):
    unlike = record("lms-shake256-w16-h5", compiler="gcc 9")
    store(record(), record("lms-gimli-w16-h5"), unlike, folder="results")
    folder = store(record("lms-gimli-w16-h5", keygen=1_000_000))
    assert run("report", "--shipped").code == 0
    page.goto((folder / "report.html").as_uri())
    page.wait_for_selector("body[data-drawn]", timeout=120_000)
    labels = page.locator("#hash-keygen .role-axis-label tspan").all_text_contents()
    assert labels == ["Gimli-Hash", "128 bits", "SHA-256", "256 bits"]
    around_one_point = page.locator("#size .role-axis-label text").all_text_contents()
    assert around_one_point == ["2k", "3k", "500k", "1M", "2M"]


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
        {"variant": name, "signature": 1000 * size, "verify": 10**6 * time}
        | {"family": "LMS", "status": "approved"}
        for name, (size, time) in points.items()
    ]
    image = plots.svg(plots.size_against_time(rows), rows, "", [])
    assert [name for name in points if f">{name}</text>" in image] == ["small", "fast"]
