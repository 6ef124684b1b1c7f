from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from hbsm4 import hardware
from hbsm4.commands import _files
from hbsm4.commands import _options as options
from hbsm4.errors import RunError, UsageError
from hbsm4.results.analysis.advice import Advice
from hbsm4.results.analysis.choice import COUNTS, Needs, choose
from hbsm4.results.analysis.situation import Situation
from hbsm4.results.tables import dataset
from hbsm4.results.tables.dataset import Dataset, Series
from hbsm4.support import quantities
from hbsm4.support.quantities import BITS, BYTES, COUNT, HERTZ
from hbsm4.variants.implementations import ON_DEVICE


def _worth_measuring(needs: Needs) -> str:
    """A start: the user may well add other sets."""
    if needs.stateless:
        name = "slhdsa-sha2-128f"
    else:
        is_many = needs.limits.get("signatures", 0) > 1 << 10
        name = f"lms-sha256-w16-h{20 if is_many else 10}"
        name = "hss-sha256-w16-h20-d2" if is_many and needs.signs_on_device else name
    return f"{name} --impl " + (
        "m4compactsign" if needs.signs_on_device else "m4compact --verify-only"
    )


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
    raise situation.refusal(_worth_measuring(needs) + f" -p {platform}" * bool(platform))


@click.command()
@click.option("--signatures", metavar="COUNT", help="From one key: 100k, 2^20.")
@click.option("--max-signature", metavar="SIZE", help="Such as 2500 or 3KiB.")
@click.option("--max-verify", metavar="TIME", help="The worst case: 50ms, 2Mcycles.")
@click.option("--max-sign", metavar="TIME", help="The worst signature on the device.")
@click.option("--max-flash", metavar="SIZE", help="Code and constants.")
@click.option("--max-ram", metavar="SIZE", help="Stack, static data and the signature.")
@click.option("--signature-in-flash", is_flag=True, help="Do not count the signature as RAM.")
@click.option("--min-security", metavar="BITS", help="Against classical attacks.")
@click.option("--approved", is_flag=True, help="Only sets that NIST approves.")
@click.option("--stateless", is_flag=True, help="Only sets without state.")
@click.option("--cnsa2", is_flag=True, help="Only CNSA 2.0's sets: single-tree LMS and XMSS.")
@options.core
@options.clock
@options.chip
@options.wait_states
@options.kernels_in_ram
@click.option("--message-size", metavar="SIZE", help="Of what is signed, such as 256KiB.")
@click.option(
    "--sign-on",
    type=click.Choice(["pc", "device"]),
    help="Where signatures are made; pc, unless --max-sign is given.",
)
@click.option(
    "--results", type=_files.PATH, multiple=True, help="Use these records, not the shipped ones."
)
@click.option("-p", "--platform", help="Use this board's records, not the model's.")
@click.option("--all", "lists_all", is_flag=True, help="List every best build, not the first ten.")
@options.output_format
def command(
    signatures: str | None,
    max_signature: str | None,
    max_verify: str | None,
    max_sign: str | None,
    max_flash: str | None,
    max_ram: str | None,
    signature_in_flash: bool,
    min_security: str | None,
    approved: bool,
    stateless: bool,
    cnsa2: bool,
    core: str,
    clock: str | None,
    chip: str | None,
    wait_states: int | None,
    kernels_in_ram: bool,
    message_size: str | None,
    sign_on: str | None,
    results: Sequence[Path],
    platform: str | None,
    lists_all: bool,
    output_format: str,
) -> None:
    """List the best sets that fit your limits, and recommend one."""
    if max_sign is not None and sign_on == "pc":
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
        signs_on_device=sign_on == "device" or max_sign is not None,
        approved=approved,
        stateless=stateless,
        cnsa2=cnsa2,
        holds_signature=not signature_in_flash,
    )

    situation = Situation(
        hardware.named(chip) if chip else None, clock_hz, wait_states, kernels_in_ram, core
    )
    advice = _advise(dataset.load(results, shipped=not results), platform, situation, needs)
    if output_format == "json":
        advice.print_json()
    else:
        advice.print_text(lists_all)
    if not advice.choice.best:
        raise click.exceptions.Exit(RunError.exit_code)
