import re
import shutil
import subprocess

import pytest

from hbsm4.results.tables import latex
from tests.tables.invented import LMS, record

XMSS = "xmss-robust-sha256-w16-h10"
AWKWARD = r"a_b&c%d$e#f{g}~h^i\input|<x>[y]*z é 漢"


@pytest.fixture
def folder(store):
    return store(record(), record(XMSS), record(XMSS, compiler=AWKWARD, impl="ref"))


@pytest.mark.parametrize("name", ["xmss-*", "XMSS-SHA2_10_256", XMSS.upper()])
def test_names_and_globs_select(run, folder, name):
    assert run("tables", name).code == run("report", name, "-o", folder / "page.html").code == 0
    for file in ("results.csv", "benchmarks.md", "page.html"):
        text = (folder / file).read_text()
        assert XMSS in text
        assert LMS not in text


@pytest.mark.parametrize("command", ["tables", "report"])
def test_a_name_without_a_record_is_one_error(run, folder, command):
    outcome = run(command, "hss-*")
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert not list(folder.glob("*.md"))


def test_text_stays_text():
    assert (
        latex.escape(r"50% of a_b & \x{$} --y") == r"50\% of a\_b \& \textbackslash{}x\{\$\} -{}-y"
    )


def test_each_page_becomes_a_document_of_booktabs_tables(run, folder):
    assert run("tables", "--format", "latex").code == 0
    text = (folder / "benchmarks.tex").read_text()
    assert text.isascii()
    assert text.count(r"\toprule") == text.count(r"\bottomrule") > 0
    assert not any(r"\input" in page.read_text() for page in folder.glob("*.tex"))


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_documents_compile(run, folder):
    assert run("tables", "--format", "latex").code == 0
    inputs = [rf"\input{{tables/{each.name}}}\clearpage" for each in (folder / "tables").iterdir()]
    paper = r"\documentclass{article}\usepackage{booktabs,adjustbox}\begin{document}"
    (folder / "paper.tex").write_text("\n".join([paper, *inputs, r"\end{document}"]))
    for name in ("benchmarks", "paper-tables", "paper"):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", f"{name}.tex"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout[-1000:]
    assert not re.findall("Overfull|Float too large|multiply defined", done.stdout)


def test_each_table_is_a_float_with_a_caption_and_a_label(run, folder):
    assert run("tables", "--format", "latex").code == 0
    text = (folder / "tables/paper-tables-table-10.tex").read_text()
    assert r"\caption{Table 10: Speed, h = 10. Unit: mean cycles" in text
    assert r"\label{tab:paper-tables-table-10}" in text
    assert r"\documentclass" not in text
