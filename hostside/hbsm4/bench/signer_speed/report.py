"""The tables of a speed record."""

from collections.abc import Iterator

from hbsm4.bench.signer_speed.record import RECORD_NAME, SpeedRecord, Timing
from hbsm4.records import Envelope
from hbsm4.support.markdown import MISSING, Row, bullets, escape, grid, join
from hbsm4.variants import Variant, parse

_STEPS = {
    "portable": "portable: the streaming hash",
    "scalar": "scalar: fixed padding",
    "avx2": "avx2: 8 lanes",
    "sha-ni-single": "sha-ni-single: SHA extensions, one stream",
    "sha-ni": "sha-ni: four interleaved streams",
    "avx512": "avx512: 16 lanes",
}


def compressions(variant: Variant) -> int:
    """The SHA-256 blocks in one LMS tree (RFC 8554 sections 4.3 and 5.3, and appendix A)."""

    def blocks(after_header: int) -> int:
        return -(-(22 + after_header + 9) // 64)

    n, leaves = variant.n, 1 << variant.height
    leaf = variant.chains() * variant.w * blocks(1 + n) + blocks(variant.chains() * n) + blocks(n)
    return leaves * leaf + (leaves - 1) * blocks(2 * n)


def _milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.1f}"


def _range(values: list[float]) -> str:
    return f"{min(values):.2f} to {max(values):.2f}"


def _ratios(above: Timing, below: Timing, scale: float = 1) -> Row:
    rounds = [scale * a / b for a, b in zip(above.seconds, below.seconds, strict=False)]
    return {"Ratio": f"{scale * above.least / below.least:.2f}", "By round": _range(rounds)}


def _yardstick(timings: list[Timing]) -> Iterator[Row]:
    openssl, *ours = timings
    rate = "Million compressions a second"
    yield {"Code": "OpenSSL, 16 KiB messages", rate: f"{1e-6 / openssl.least:.1f}"}
    for each in ours:
        count = compressions(parse(each.variant))
        yield {
            "Code": escape(f"{each.variant}, {each.runner}"),
            rate: f"{1e-6 * count / each.least:.1f}",
            **_ratios(openssl, each, count),
        }


def _gains(timings: list[Timing]) -> Iterator[Row]:
    first: dict[str, Timing] = {}
    for each in timings:
        step = _STEPS.get(each.runner, each.runner)
        if each.runner == "scalar" and each.prf_caching and not parse(each.variant).is_lms:
            step += " and PRF caching"
        gain = _ratios(first.setdefault(each.variant, each), each)
        yield {
            "Set": escape(each.variant),
            "Back end": escape(step),
            "Milliseconds": _milliseconds(each.least),
            "Gain over portable": gain["Ratio"],
            "By round": gain["By round"],
        }


def _threads(timings: list[Timing]) -> Iterator[Row]:
    for each in timings:
        yield {
            "Set": escape(f"{each.variant}, {each.runner}"),
            "Threads": str(each.threads),
            "Milliseconds": _milliseconds(each.least),
            **_ratios(timings[0], each),
        }


def _heights(timings: list[Timing]) -> Iterator[Row]:
    for each in timings:
        leaves = 1 << parse(each.variant).height
        yield {
            "Set": escape(f"{each.variant}, {each.runner}"),
            "Leaves": f"{leaves:,}",
            "Threads": str(each.threads),
            "Seconds": f"{each.least:.2f}",
            "Microseconds a leaf": f"{1e6 * each.least / leaves:,.1f}",
            "Peak memory, MB": f"{each.peak_bytes / 1e6:.0f}" if each.peak_bytes else MISSING,
        }


def _signing(timings: list[Timing]) -> Iterator[Row]:
    for each in timings:
        yield {
            "Set": escape(each.variant),
            "Milliseconds": _milliseconds(each.least),
            "Ratio": f"{each.least / timings[0].least:.2f}",
        }


def _rival(timings: list[Timing]) -> Iterator[Row]:
    for theirs, ours in zip(timings[::2], timings[1::2], strict=False):
        yield {
            "Set": escape(ours.variant),
            "Bouncy Castle, ms": f"{1000 * theirs.least:,.3f}",
            "hbsm4, ms": f"{1000 * ours.least:,.3f}",
            "Back end": escape(ours.runner),
            "Ratio": f"{theirs.least / ours.least:.1f}",
        }


def _conditions(envelope: Envelope) -> str:
    c = envelope.conditions
    missing = ", ".join(c.backends_missing)
    lines = [
        f"Clock: host. {c.cpu}, {c.cores} logical cores.",
        missing and f"Back ends with no figure, since this processor cannot run them: {missing}.",
        ". ".join(filter(None, (f"{c.compiler}, {c.flags}", c.openssl, c.rival))) + ".",
        f"Revision {envelope.revision}, {envelope.measured_at.date()}.",
    ]
    return bullets([escape(line) for line in lines if line])


def render(record: SpeedRecord) -> str:
    blocks = [
        "# Speed of the PC signer",
        f"Written by `hbsm4 speed` from `{RECORD_NAME}`. The method is in docs/measuring.md.",
        _conditions(record.envelope),
    ]
    for title, timings, rows in (
        ("Key generation on one core, against OpenSSL", record.about("yardstick"), _yardstick),
        ("What each optimisation gains: key generation on one core", record.about("gain"), _gains),
        ("Threads", record.about("threads"), _threads),
        ("The whole `keygen` command, start-up included", record.about("height"), _heights),
        ("The whole `sign` command", record.about("sign"), _signing),
        ("Bouncy Castle: key generation on one thread", record.about("rival-keygen"), _rival),
        ("Bouncy Castle: verification", record.about("rival-verify"), _rival),
    ):
        if timings:
            runs = len(timings[0].seconds)
            note = f"Each time is the least of {runs} rounds." if runs > 1 else ""
            blocks += [f"## {title}", note, grid(list(rows(timings)))]
    return join(*blocks) + "\n"
