"""A study's table, which always states the conditions of its lines."""

from collections.abc import Sequence

from hbsm4.records import Envelope
from hbsm4.results.tables import facts
from hbsm4.support.markdown import Row, bullets, escape, grid, join


def label(line: Envelope) -> Row:
    return {"Variant": line.variant, **facts.standing(line.variant)}


def clock(line: Envelope) -> str:
    version = line.conditions.model_version
    return f"cycle model {version}, not silicon" if line.clock == "model" else "counts on the PC"


def _conditions(line: Envelope) -> str:
    given = line.conditions
    stated = (
        f"platform {line.platform}; {clock(line)}; {given.compiler}; flags {given.flags}; "
        f"revision {line.revision}; {given.message_bytes}-byte messages; seed {given.seed}"
    )
    return f"**{escape(line.impl)}**: {escape(stated)}."


def table(lines: Sequence[Envelope], rows: Sequence[Row], *notes: str) -> str:
    if not lines:
        return "No record: run `make results-studies tables`."
    return join(grid(rows), bullets([*notes, *dict.fromkeys(map(_conditions, lines))]))
