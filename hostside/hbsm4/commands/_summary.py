"""What a benchmark run prints."""

import json
from collections.abc import Callable, Mapping, Sequence

from hbsm4 import variants
from hbsm4.bench.measurement import Parts
from hbsm4.errors import UsageError
from hbsm4.records import PAPER_SETTING, Operation, Record
from hbsm4.results.tables import paper
from hbsm4.support import terminal
from hbsm4.support.markdown import Row
from hbsm4.variants import implementations

Cell = Callable[[Record, str, Operation], str]
MISSING = "-"


def print_json(records: Sequence[Record]) -> None:
    """An operation's cycles are null, not absent, when there are none."""
    objects = []
    for record in records:
        fields = record.model_dump(mode="json", exclude_none=True)
        for name in ("keygen", "sign", "verify") if record.verify else record.operations:
            fields[name] = {"cycles": None, **fields.get(name, {})}
        objects.append(fields)
    print(json.dumps(objects, indent=2))


def _number(value: float | None, decimals: int = 0) -> str:
    return MISSING if value is None else f"{value:,.{decimals}f}"


def _figure(name: str, decimals: int = 0) -> Cell:
    return lambda record, _, operation: _number(getattr(operation, name), decimals)


def _in_paper(record: Record, operation: str, figure: str) -> int | None:
    """The paper's figures hold at its own setting alone."""
    comparable = record.clock != "host" and record.conditions.setting == PAPER_SETTING
    row = paper.figures().get(record.variant) if comparable else None
    return getattr(row, figure)[operation] if row else None


def _speed_up(record: Record, name: str, operation: Operation) -> str:
    theirs = _in_paper(record, name, "cycles")
    return f"{theirs / operation.cycles:.2f}x" if theirs and operation.cycles else MISSING


def _chain_steps(record: Record, _: str, operation: Operation) -> str:
    if operation.chain_steps is None:
        return MISSING
    return f"{_number(operation.chain_steps)} ({_number(operation.chain_steps_expected)})"


def _title(record: Record) -> str:
    try:
        variant = variants.parse(record.variant)
    except UsageError:
        return f"{record.variant}\n  {record.impl}"
    return f"{record.variant}\n  {record.impl}, {variant.status}, {variant.security_bits} bits"


def _by_operation(records: Sequence[Record], columns: Mapping[str, Cell]) -> list[Row]:
    """Leaves out the columns that would be empty."""
    columns = {
        heading: cell
        for heading, cell in columns.items()
        if any(cell(r, *each) != MISSING for r in records for each in r.operations.items())
    }
    return [
        {"Scheme": _title(record), "": "\n".join(record.operations)}
        | {
            heading: "\n".join(cell(record, *each) for each in record.operations.items())
            for heading, cell in columns.items()
        }
        for record in records
    ]


def _sizes(records: Sequence[Record]) -> list[Row]:
    return [
        {
            "Bytes": f"{record.variant} ({record.impl})",
            "Code": _number(size.text),
            "Data": _number(size.data),
            "Zeroed": _number(size.bss),
            "Verifier\nflash": _number(size.verify_flash),
            "Verifier\nRAM": _number(size.verify_ram),
        }
        for record in records
        if (size := record.size)
    ]


def _source(record: Record) -> str:
    conditions = record.conditions
    if record.clock == "board":
        return (
            f"the board {record.platform}, at {(conditions.frequency_hz or 0) / 1e6:g} MHz "
            f"with {conditions.flash_wait_states} wait states"
            + ", kernels in RAM"
            * conditions.kernels_in_ram
        )
    if record.clock == "host":
        return f"this PC ({conditions.cpu})"
    if any(operation.cycles is not None for operation in record.operations.values()):
        model = f"the cycle model, version {conditions.model_version}"
        return f"{model}, under QEMU, with {conditions.setting}: not silicon"
    return f"{record.platform} under QEMU, without cycles"


def _promises_kernels(impl: str) -> bool:
    preset = implementations.find(impl)
    return preset is not None and preset.kernels in ("m4", "compact")


def _notes(records: Sequence[Record]) -> list[str]:
    notes = [f"Our figures are from {_source(record)}." for record in records]
    if any(_in_paper(record, "verify", "cycles") for record in records):
        notes.append("The paper's are from an STM32F4DISCOVERY (Campos et al., AFRICACRYPT 2020).")
    for record in records:
        if record.verify and record.verify.signatures_from == "pc":
            notes.append(
                f"Verification is the mean of {record.verify.samples} signatures made on the PC, "
                "each under a key of its own."
            )
        if record.verify and record.verify.cycles_worst:
            notes.append("The worst case is estimated, for the most chain steps of any signature.")
        if record.verify and record.conditions.inputs_in_flash:
            notes.append("Verification reads its key, signature and message from flash.")
    for record in records:
        if record.tuned is False and _promises_kernels(record.impl):
            notes.append(f"{record.variant} ({record.impl}): its chains ran in portable C.")
        if record.outside:
            notes.append(f"{record.variant} ({record.impl}): {record.outside.whose_hashes}.")
        if all(operation.hash_calls == 0 for operation in record.operations.values()):
            notes.append(f"{record.variant}: hashing with a scheme's own code is not counted.")
        if record.conditions.verify_only:
            name = f"{record.variant} ({record.impl})"
            notes.append(f"{name}: verification only; no key was made on the target.")
        if record.sign and record.sign.cycles_by_index:
            life = (
                "the key's whole life" if record.sign.whole_life else "the start of the key's life"
            )
            notes.append(f"{record.variant} ({record.impl}): signing is over {life}.")
    return list(dict.fromkeys(notes))


def print_table(records: Sequence[Record], parts: Parts) -> None:
    """The comparison with the paper comes last, where it stays on the screen."""
    details: dict[str, Cell] = {}
    headline: dict[str, Cell] = {}
    if parts.speed:
        details |= {
            "Samples": _figure("samples"),
            "Least\ncycles": _figure("cycles_min"),
            "Most\ncycles": _figure("cycles_max"),
            "Worst\ncase": _figure("cycles_worst"),
            "Chain steps\n(expected)": _chain_steps,
            "Cycles a\nmessage byte": _figure("cycles_per_message_byte", 1),
        }
        headline |= {
            "Mean\ncycles": _figure("cycles"),
            "Paper's\ncycles": lambda record, name, _: _number(_in_paper(record, name, "cycles")),
            "Speed-up": _speed_up,
        }
    if parts.hashing:
        details |= {
            "Hashing\n%": _figure("hashing_percent", 1),
            "Hash\ncalls": _figure("hash_calls"),
        }
    if parts.stack:
        headline |= {
            "Stack\nbytes": _figure("stack"),
            "Heap\nbytes": _figure("heap"),
            "Paper's\nstack": lambda record, name, _: _number(_in_paper(record, name, "stack")),
        }
    tables = [_sizes(records)] * parts.size
    tables += [_by_operation(records, columns) for columns in (details, headline) if columns]
    for rows in filter(None, tables):
        terminal.print_table(rows)
    print(*_notes(records), sep="\n")
