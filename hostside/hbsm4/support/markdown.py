"""Writes Markdown."""

import re
from collections.abc import Mapping, Sequence

MISSING = "\N{EN DASH}"
TIMES = "\N{MULTIPLICATION SIGN}"
Row = Mapping[str, str]

_NUMBER = re.compile(rf"[-+]?\d|{MISSING}|-$|$", re.MULTILINE)
# An underscore inside a word starts no emphasis.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$!]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")


def escape(text: str) -> str:
    """Text from a record or from the user, as it must be written to stay text."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return _MARKUP.sub(r"\\\g<0>", printable)


def is_numeric(rows: Sequence[Row], heading: str) -> bool:
    return all(_NUMBER.match(row.get(heading, "")) for row in rows)


def grid(rows: Sequence[Row]) -> str:
    """A table of rows by heading. Columns of numbers align right."""
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    cells = [[row.get(heading, "") for heading in headings] for row in rows]
    rules = ["---:" if is_numeric(rows, heading) else "---" for heading in headings]
    return "\n".join(f"| {' | '.join(line)} |" for line in (headings, rules, *cells))


def bullets(lines: Sequence[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def join(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))
