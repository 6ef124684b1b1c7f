"""results/README.md: what to pick in a few situations, by the rules of `hbsm4 choose`."""

from dataclasses import replace

from hbsm4.results.analysis.choice import Needs, choose
from hbsm4.results.analysis.recommendation import recommend
from hbsm4.results.tables import paper
from hbsm4.results.tables.clocks import FROM_FLASH, FULL_CLOCK, HERTZ
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset
from hbsm4.support.markdown import TIMES, Row, grid, join

from .figures import Figures

PLOT = "size-and-time.svg"
_IMAGE_KIB = 256
_USUAL = {"signatures": 1000, "security_bits": 256}
# Each situation, with the limits of `choose` that stand for it.
_SITUATIONS = {
    "Most boot loaders": Needs(_USUAL, approved=True),
    "Under 2 KiB of flash": Needs(_USUAL | {"flash_bytes": 2048}, approved=True),
    "Signatures under 1.5 KB": Needs(_USUAL | {"signature_bytes": 1500}, approved=True),
    "CNSA 2.0, 192 bits, 30,000 signatures": Needs({"signatures": 30_000}, cnsa2=True),
    "No state to keep, 128 bits": Needs({}, approved=True, stateless=True),
}
_PAGES = """\
| To see | Read |
| --- | --- |
| Us beside the paper | [Its tables](paper-tables.md); [its conclusions, tested](../docs/findings.md) |
| Every build's cycles, stack and size | [Benchmarks](benchmarks.md); [full clock](full-clock.md); [the M33 and the M0+](cores.md); [all other settings](wait-states.md); [CSV](results.csv) |
| Us beside other libraries | [wolfSSL, liboqs, ML-DSA and ECDSA](peers.md); [standard sets on the PC](standard-sets.md); [the PC signer](pc-speed.md); [Java](java.md) |
| Other encodings | [Constant sum](constant-sum.md); [grinding and WOTS+C](grinding.md) |
| Signing on the device, and the kernels | [Flash wear and resets](signing-state.md); [kernels](kernels.md) |"""  # noqa: E501


def _row(dataset: Dataset, situation: str, needs: Needs) -> Row | None:
    at_full_clock = [each for each in dataset.at(FROM_FLASH).series if each.setup.model_version]
    setup = min((each.setup for each in at_full_clock), key=lambda s: s.seniority, default=None)
    columns = [each for each in at_full_clock if each.setup == setup]
    if (
        advice := recommend(choose(columns, replace(needs, holds_signature=False)).best, needs)
    ) is None:
        return None
    pick = advice.candidate
    name, counts = pick.variant.name, pick.counts
    per_byte = pick.series.value(name, "verify.cycles_per_message_byte") or 0
    mean, worst, image = (
        1000 * cycles / HERTZ
        for cycles in (pick.verify_mean, counts["verify_cycles"], per_byte * _IMAGE_KIB * 1024)
    )
    return {
        "Situation": situation,
        "Variant": f"`{name}`<br>{pick.variant.standard_name or ''}",
        "Build": f"`{pick.series.impl}`",
        "Signatures": f"2^{pick.variant.capacity.bit_length() - 1}",
        "Verification, ms (worst)": f"{mean:.1f} ({worst:.1f})",
        f"Plus a {_IMAGE_KIB} KiB image, ms": f"{image:.0f}",
        "Signature": f"{counts['signature_bytes']:,}",
        "Flash": f"{counts['flash_bytes']:,}",
        "RAM": f"{counts['ram_bytes']:,}",
    }


def _against_the_paper(figures: Figures) -> str:
    def gains(operation: str) -> list[float]:
        return [
            printed.cycles[operation] / ours.value
            for name, printed in paper.figures().items()
            if (ours := figures.named(DEFAULT_IMPL, name, f"{operation}.cycles"))
        ]

    keygen, verify = gains("keygen"), gains("verify")
    if not (keygen and verify):
        return ""
    return (
        f'**Against "LMS vs XMSS"**, on {len(verify)} of its variants and at its 24 MHz, our `m4` '
        f"makes keys {min(keygen):.1f}{TIMES} to {max(keygen):.1f}{TIMES} as fast, and verifies "
        f"{min(verify):.1f}{TIMES} to {max(verify):.1f}{TIMES} as fast. That sets a model against "
        "a board, and [the model may flatter us](../docs/cycle-model.md#calibration)."
    )


def text(dataset: Dataset) -> str:
    rows = list(filter(None, (_row(dataset, *each) for each in _SITUATIONS.items())))
    return join(
        "<!-- Written by `make tables` from records. Do not edit. -->\n"
        "# Which variant should I use?",
        f"These are the costs of a verifier on an STM32F407 at {FULL_CLOCK}, by our cycle model "
        "and not on silicon. Sizes are bytes, and RAM leaves out the signature. "
        "Every set is approved by NIST, and has 256-bit "
        "security unless its row says otherwise. For your own limits, run "
        "[`hbsm4 choose`](../docs/results.md#choosing-a-set).",
        grid(rows) if rows else "No record yet: run `make results`.",
        _against_the_paper(Figures(dataset)),
        f"![Signature size against verification time]({PLOT})",
        _PAGES + "\n",
    )
