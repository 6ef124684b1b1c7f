"""Reads a CSV file of printed figures, which a spreadsheet or an editor may have saved again."""

import csv
import re
from collections.abc import Mapping, Sequence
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


def _cell(given: Mapping[str, str | None], wanted: str) -> str:
    column = wanted.removesuffix("?")
    if column not in given:
        raise UsageError(f"the first line lacks the heading {column}, between commas")
    text = (given[column] or "").strip()
    if not text and column == wanted:
        raise UsageError(f"{column} is empty")
    return text and _checked(column, text)


def read(path: Path, columns: Sequence[str]) -> list[dict[str, str]]:
    """The rows, with these columns. One whose name ends in "?" may have empty cells."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file)
        try:
            rows = []
            for given in reader:
                if None in given:
                    raise UsageError("it has more cells than the first line has headings")
                if any(given.values()):
                    rows.append({name.removesuffix("?"): _cell(given, name) for name in columns})
        except UnicodeDecodeError:
            raise UsageError(f"{path}: save it as CSV in UTF-8") from None
        except (UsageError, csv.Error) as error:
            raise UsageError(f"{path}, line {reader.line_num}: {error}") from None
    if not rows:
        raise UsageError(f"{path}: it has no figures")
    return rows
