"""What others publish for ML-DSA and ECDSA on a Cortex-M4, beside our verifiers."""

from hbsm4.results.tables import paper
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset
from hbsm4.results.tables.sheet import Figure, Page, millions, number
from hbsm4.support.markdown import Row, escape, join
from hbsm4.variants import parse

SETS = (
    "lms-sha256-n192-w16-h10",
    "lms-sha256-w16-h10",
    "xmss-robust-sha256-w16-h10",
    "slhdsa-sha2-128-24",
    "slhdsa-sha2-128s",
)
INTRODUCTION = """\
The *published* rows are other people's measurements on boards, which we did not repeat. Ours are
the cycle model's, with no flash wait states, so a difference of a few percent means nothing.
ECDSA does not resist a quantum computer."""


def _published(printed: Row) -> Row:
    def figure(column: str) -> Figure:
        return Figure(int(printed[column]))

    return {
        "Scheme": escape(printed["name"]),
        "From": f"published: {escape(printed['source'])}",
        "Verification": millions(figure("verify_cycles")),
        "Stack": number(figure("verify_stack")),
        "Signature": number(figure("signature_bytes")),
        "Public key": number(figure("public_key_bytes")),
    }


def section(page: Page, dataset: Dataset) -> str:
    series, rows = dataset.modelled(DEFAULT_IMPL), list[Row]()
    for variant in (parse(name) for name in SETS if name in series.records):
        rows.append(
            {
                "Scheme": f"{variant.name} ({variant.status}, {variant.security_bits} bits)",
                "From": escape(series.title),
                "Verification": millions(page.get(series, variant.name, "verify.cycles")),
                "Stack": number(page.get(series, variant.name, "verify.stack")),
                "Signature": f"{variant.signature_bytes:,}",
                "Public key": f"{variant.public_key_bytes:,}",
            }
        )
    rows += map(_published, paper.printed("published"))
    table = page.table(rows, "millions of cycles, and bytes")
    return join("## ML-DSA and ECDSA, as published", INTRODUCTION, table)
