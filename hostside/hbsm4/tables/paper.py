"""The papers' figures, from results/paper*.csv, and pqm4's from results/pqm4.csv."""

import csv
from dataclasses import dataclass
from functools import cache

from hbsm4 import paths

SIGNING_OPERATIONS = ("keygen", "sign", "verify")


@dataclass(frozen=True)
class Row:
    """One variant of the main paper, measured on an STM32F4DISCOVERY."""

    signature_bytes: int
    cycles: dict[str, int]  # by operation
    stack: dict[str, int]
    note: str


@cache
def printed(name: str) -> list[dict[str, str]]:
    """The rows of results/<name>.csv. The figures stay text, with the digits that were printed."""
    with (paths.shipped_results_dir() / f"{name}.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def table(name: str, number: int) -> list[dict[str, str]]:
    return [row for row in printed(name) if row["table"] == str(number)]


@cache
def figures() -> dict[str, Row]:
    """The main paper's Tables 3 and 9 to 12 by variant, in the paper's order."""
    return {
        row["variant"]: Row(
            signature_bytes=int(row["signature_bytes"]),
            cycles={name: int(row[f"{name}_cycles"]) for name in SIGNING_OPERATIONS},
            stack={name: int(row[f"{name}_stack"]) for name in SIGNING_OPERATIONS},
            note=row["note"],
        )
        for row in printed("paper")
    }


def summary(number: int) -> dict[str, dict[str, str]]:
    """One of the main paper's Tables 4 to 7, by variant."""
    return {row["variant"]: row for row in table("paper-summaries", number)}


def hash_calls(name: str, operation: str) -> int:
    """Table 5 prints running totals; this is the operation's own share."""
    totals = [0, *(int(summary(5)[name][each]) for each in SIGNING_OPERATIONS)]
    place = SIGNING_OPERATIONS.index(operation)
    return totals[place + 1] - totals[place]
