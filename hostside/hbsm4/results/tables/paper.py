"""Other people's figures: the papers' in results/paper*.csv, pqm4's, and published.csv."""

from dataclasses import dataclass
from functools import cache

from hbsm4 import paths
from hbsm4.results.tables import figure_files

SIGNING_OPERATIONS = ("keygen", "sign", "verify")
_CYCLES = "keygen_cycles sign_cycles verify_cycles"
# The columns of each file. One that ends in "?" may have empty cells.
_COLUMNS = {
    "paper": f"variant signature_bytes {_CYCLES} keygen_stack sign_stack verify_stack note?",
    "paper-summaries": "table variant keygen sign verify keygen_ratio? sign_ratio? verify_ratio?",
    "paper-standard-sets": "table name variant signature_kib public_key_bytes secret_key_bytes? "
    "verify_megacycles?",
    "paper-chain-counts": "w bits chains cs_chains",
    "paper-constant-sum": f"table name variant cs_variant {_CYCLES} signature_bytes "
    "cs_keygen_cycles cs_sign_cycles cs_verify_cycles cs_signature_bytes code?",
    "paper-java": "name figure source",
    "pqm4": f"variant {_CYCLES}",
    "published": "name verify_cycles verify_stack signature_bytes public_key_bytes source",
}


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
    return figure_files.read(paths.shipped_results_dir() / f"{name}.csv", _COLUMNS[name].split())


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
