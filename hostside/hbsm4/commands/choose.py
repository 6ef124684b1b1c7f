"""`hbsm4 choose`."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from hbsm4 import hardware
from hbsm4.commands._options import Format, OutputFormat
from hbsm4.errors import RunError, UsageError
from hbsm4.hardware import CHIPS, DEFAULT_CHIP
from hbsm4.results.analysis.advice import Advice
from hbsm4.results.analysis.choice import COUNTS, Needs, choose
from hbsm4.results.analysis.situation import Situation
from hbsm4.results.tables import dataset
from hbsm4.results.tables.dataset import Dataset, Series
from hbsm4.support import quantities
from hbsm4.support.quantities import BITS, BYTES, COUNT, HERTZ
from hbsm4.variants.implementations import ON_DEVICE


class Signer(StrEnum):
    PC = "pc"
    DEVICE = "device"


def _amount(metavar: str, meaning: str) -> Any:
    return Option(metavar=metavar, help=meaning, rich_help_panel="Limits")


def _advise(data: Dataset, platform: str | None, situation: Situation, needs: Needs) -> Advice:
    """From the most suitable setup that has the figures which the question needs."""
    timed = [
        series
        for series in data.on_target()
        if platform in (None, series.setup.platform)
        and series.has(series.records, ["verify.cycles"])
    ]
    if not timed:
        raise UsageError(f"no record from {platform or 'a Cortex-M4'} has cycles; see --results")
    timed = [each for each in timed if each.setup.platform == timed[0].setup.platform]

    def builds(columns: Iterable[Series]) -> set[tuple[str, str]]:
        return {(name, s.impl) for s in columns if s.impl in ON_DEVICE for name in s.records}

    for setup in situation.suitable(list(dict.fromkeys(each.setup for each in timed))):
        columns = [each for each in timed if each.setup == setup]
        if (choice := choose(columns, needs)).judged:
            return Advice(choice, needs, setup, situation, len(builds(timed) - builds(columns)))
    raise UsageError("no record has all the cycles, stack and sizes that this question needs")


def command(
    signatures: Annotated[str | None, _amount("COUNT", "From one key: 100k, 2^20.")] = None,
    max_signature: Annotated[str | None, _amount("SIZE", "Such as 2500 or 3KiB.")] = None,
    max_verify: Annotated[str | None, _amount("TIME", "The worst case: 50ms, 2Mcycles.")] = None,
    max_sign: Annotated[str | None, _amount("TIME", "The worst signature on the device.")] = None,
    max_flash: Annotated[str | None, _amount("SIZE", "Code and constants.")] = None,
    max_ram: Annotated[str | None, _amount("SIZE", "Stack and static data.")] = None,
    min_security: Annotated[str | None, _amount("BITS", "Against classical attacks.")] = None,
    approved: Annotated[bool, Option("--approved", help="Only sets that NIST approves.")] = False,
    stateless: Annotated[bool, Option("--stateless", help="Only sets without state.")] = False,
    cnsa2: Annotated[
        bool, Option("--cnsa2", help="Only sets that CNSA 2.0 admits: single-tree LMS and XMSS.")
    ] = False,
    clock: Annotated[
        str | None,
        Option(metavar="HZ", help="The core's, such as 168MHz. It sets the wait states."),
    ] = None,
    chip: Annotated[str, Option(metavar="NAME", help=f"{' or '.join(CHIPS)}.")] = DEFAULT_CHIP.name,
    wait_states: Annotated[
        int | None, Option(min=0, metavar="N", help="Of flash, in place of those of --clock.")
    ] = None,
    kernels_in_ram: Annotated[
        bool, Option("--kernels-in-ram", help="Use the figures of kernels that run from RAM.")
    ] = False,
    message_size: Annotated[
        str | None, Option(metavar="SIZE", help="Of what is signed, such as 256KiB.")
    ] = None,
    sign_on: Annotated[
        Signer | None, Option(help="Where signatures are made; pc, unless --max-sign is given.")
    ] = None,
    results: Annotated[
        list[Path] | None,
        Option("--results", help="Use these records instead of the shipped ones."),
    ] = None,
    platform: Annotated[
        str | None, Option("-p", "--platform", help="Use this board's records, not the model's.")
    ] = None,
    output_format: Format = OutputFormat.TABLE,
) -> None:
    """List the best sets that fit your limits, and recommend one."""
    if max_sign is not None and sign_on == Signer.PC:
        raise UsageError("--max-sign limits signing on the device, but --sign-on says pc")
    clock_hz = None if clock is None else HERTZ.parse("--clock", clock)
    amounts = {
        "signatures": (signatures, COUNT),
        "security_bits": (min_security, BITS),
        "signature_bytes": (max_signature, BYTES),
        "verify_cycles": (max_verify, None),
        "sign_cycles": (max_sign, None),
        "flash_bytes": (max_flash, BYTES),
        "ram_bytes": (max_ram, BYTES),
    }
    limits = {}
    for key, (text, kind) in amounts.items():
        option = COUNTS[key].option
        if text is not None:
            limits[key] = (
                kind.parse(option, text) if kind else quantities.cycles(option, text, clock_hz)
            )
    needs = Needs(
        limits,
        message_bytes=None
        if message_size is None
        else BYTES.parse("--message-size", message_size, 0),
        signs_on_device=sign_on == Signer.DEVICE or max_sign is not None,
        approved=approved,
        stateless=stateless,
        cnsa2=cnsa2,
    )

    situation = Situation(hardware.named(chip), clock_hz, wait_states, kernels_in_ram)
    advice = _advise(dataset.load(results or [], shipped=not results), platform, situation, needs)
    if warning := situation.warning(advice.setup):
        print(f"warning: {warning}", file=sys.stderr)
    if output_format == OutputFormat.JSON:
        advice.print_json()
    else:
        advice.print_text()
    if not advice.choice.best:
        raise Exit(RunError.exit_code)
