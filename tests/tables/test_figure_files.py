"""The papers' CSV files, after a spreadsheet or an editor has saved them."""

import pytest

from hbsm4.errors import UsageError
from hbsm4.results.tables import figure_files

COLUMNS = ["variant", "sign_cycles", "sign_ratio", "note?"]
TEXT = "variant,sign_cycles,sign_ratio,note\nlms-sha256-w16-h5,1044,3.10,\n"
ROW = {"variant": "lms-sha256-w16-h5", "sign_cycles": "1044", "sign_ratio": "3.10", "note": ""}


@pytest.fixture
def read(tmp_path):
    def call(text, encoding="utf-8"):
        (tmp_path / "paper.csv").write_bytes(text.encode(encoding))
        return figure_files.read(tmp_path / "paper.csv", COLUMNS)

    return call


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("1044", "1044.0"),
        TEXT.replace("\n", "\n,,,\n\n"),
        TEXT.replace("1044", '"1,044"').removesuffix(",\n"),
    ],
)
def test_ordinary_forms_give_the_same_figures(read, text):
    assert read(text) == [ROW]


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        (TEXT, "utf-16", "save it as CSV in UTF-8"),
        ("", "utf-8", "no figures"),
        (TEXT.replace(",", ";"), "utf-8", "lacks the heading variant, between commas"),
        (TEXT.split()[0], "utf-8", "no figures"),
        ("Figures,,,\n" + TEXT, "utf-8", "lacks the heading variant"),
        (TEXT.replace("1044", "1.044"), "utf-8", "line 2: sign_cycles is '1.044'"),
        (TEXT.replace("1044", "1.04E+03"), "utf-8", "all its digits"),
        (TEXT.replace("1044", ""), "utf-8", "sign_cycles is empty"),
        (TEXT.replace("3.10", '"3,100"'), "utf-8", "sign_ratio is '3,100'"),
        (TEXT.replace("3.10,", "3,10,x"), "utf-8", "more cells"),
        (TEXT.replace("w16", "w17"), "utf-8", "line 2: .*w must be"),
    ],
)
def test_the_rest_is_refused_with_its_cause(read, text, encoding, cause):
    with pytest.raises(UsageError, match=f"paper.csv.*{cause}"):
        read(text, encoding)
