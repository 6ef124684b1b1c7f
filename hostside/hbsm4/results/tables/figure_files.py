"""Reads a CSV file of printed figures, which a spreadsheet or an editor may have saved again."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

from hbsm4 import variants
from hbsm4.errors import UsageError
from hbsm4.variants import peers as rivals

_TEXT = ("name", "note", "code", "source")
_MAY_HAVE_DECIMALS = re.compile(r"figure|keygen|sign|verify|.*_(ratio|kib|megacycles)")
_WHOLE = re.compile(r"(\d+|[1-9]\d{0,2}(,\d{3})+)(\.0)?", re.ASCII)
_DECIMAL = re.compile(r"\d+(\.\d+)?|[1-9]\d{0,2}(,\d{3})+\.\d+", re.ASCII)


def _checked(column: str, text: str) -> str:
    if column in _TEXT or text == rivals.ECDSA:
        return text
    if column.endswith("variant"):
        return variants.parse(text).name
    if _MAY_HAVE_DECIMALS.fullmatch(column):
        if not _DECIMAL.fullmatch(text):
            raise UsageError(f"{column} is {text[:40]!r}; write a number such as 1234.5")
        return text.replace(",", "")
    if not _WHOLE.fullmatch(text):
        raise UsageError(f"{column} is {text[:40]!r}; write a whole number with all its digits")
    return text.replace(",", "").removesuffix(".0")


def _row(headings: Sequence[str], cells: Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    if any(cells[len(headings) :]):
        raise UsageError("it has more cells than the first line has headings")
    given, row = dict(zip(headings, cells, strict=False)), {}
    for wanted in columns:
        column = wanted.removesuffix("?")
        text = given.get(column, "")
        if column not in headings:
            raise UsageError(f"the first line lacks the heading {column}")
        if not text and column == wanted:
            raise UsageError(f"{column} is empty")
        row[column] = text and _checked(column, text)
    return row


def read(path: Path, columns: Sequence[str]) -> list[dict[str, str]]:
    """The rows, with these columns. One whose name ends in "?" may have empty cells."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines(keepends=True)
        dialect = csv.Sniffer().sniff(next(filter(str.strip, lines), ""), ",;\t")
        reader = csv.reader(lines, delimiter=dialect.delimiter, skipinitialspace=True)
        found = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except (UnicodeDecodeError, csv.Error) as error:
        raise UsageError(f"{path}: save it as CSV in UTF-8, with its headings first") from error
    filled = [(number, cells) for number, cells in found if any(cells)]
    if len(filled) < 2:
        raise UsageError(f"{path}: it has no figures")
    headings = [cell.lower().replace(" ", "_") for cell in filled[0][1]]
    rows = []
    for number, cells in filled[1:]:
        try:
            rows.append(_row(headings, cells, columns))
        except UsageError as error:
            raise UsageError(f"{path}, line {number}: {error}") from None
    return rows
