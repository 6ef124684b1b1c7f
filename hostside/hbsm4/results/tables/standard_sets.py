"""Tables 1 to 5 of "Stateful Hash-Based Signature Benchmark Data", on the PC and the Cortex-M4."""

from collections.abc import Callable, Sequence

from hbsm4.records import PAPER_SETTING
from hbsm4.results.tables import facts, paper
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset, Series
from hbsm4.results.tables.sheet import Figure, Page, heading, millions, number
from hbsm4.support.markdown import MISSING, Row, escape
from hbsm4.variants import peers as rivals

KEY, WORST = "verify.cycles", "verify.cycles_worst"
UNIT = "sizes in bytes or KiB as headed; verification in millions of cycles, the mean unless headed"
INTRODUCTION = """\
The tables of Romansky, Mazzuchi and Sarkani, "Stateful Hash-Based Signature (SHBS) Benchmark Data
for XMSS and LMS", 2025. Columns headed *paper* are its figures, from liboqs and OpenSSL on an x86
machine that it does not name; they are not comparable with a Cortex-M4's cycles. Columns headed
*host* are ticks of a PC's time-stamp counter, and *model* is the cycle model of the Cortex-M4,
with no flash wait states.

`liboqs` on the host is a later release of the paper's library, timed by the paper's method: the
mean process time of 1,000 verifications, times the frequency that the system reports. `x86` is
ours, as the least of 15 timings of each signature, which leaves interruptions out and so favours
us a little."""
# Table 1 as printed: ECDSA, then the least and the most of XMSS and of LMS.
PRINTED_OVERVIEW = {
    "Signatures": ("no limit", "2^10", "2^60", "2^5", "2^40"),
    "Signature (KiB)": ("0.06", "1.46", "27.04", "1.27", "9.11"),
    "Public key (B)": ("65", "68", "132", "60", "60"),
    "Verification": ("0.23", "2.14", "54.67", "0.35", "28.17"),
}


def names(table: int) -> list[str]:
    return [row["variant"] for row in paper.table("paper-standard-sets", table)]


def _columns(dataset: Dataset, variants: Sequence[str]) -> list[Series]:
    """Ours on the PC and on the target; for ECDSA, whoever has records."""
    wanted = dataset.on_host() + dataset.on_target(
        None if rivals.ECDSA in variants else DEFAULT_IMPL
    )
    return [series for series in wanted if series.has(variants, [KEY])] or [Series(DEFAULT_IMPL)]


def _sizes(name: str) -> tuple[Figure | None, Figure | None, Figure | None]:
    """Of the signature, the public key and the secret key."""
    if name == rivals.ECDSA:
        return Figure(rivals.ECDSA_SIGNATURE_BYTES), Figure(rivals.ECDSA_PUBLIC_KEY_BYTES), None
    if (variant := facts.variant_of(name)) is None:
        return None, None, None
    sizes = variant.signature_bytes, variant.public_key_bytes, variant.secret_key_bytes()
    return Figure(sizes[0]), Figure(sizes[1]), Figure(sizes[2])


def _kibibytes(figure: Figure | None) -> str:
    return number(figure, 2, per=1024)


def _listing(sheet: Page, dataset: Dataset, table: int, *notes: str) -> str:
    rows = []
    columns = _columns(dataset, names(table))
    with_worst = [series for series in columns if series.has(names(table), [WORST])]
    for printed in paper.table("paper-standard-sets", table):
        if not dataset.shows(name := printed["variant"]):
            continue
        signature, public_key, secret_key = _sizes(name)
        row = {"Set": printed["name"], **facts.standing(name)}
        if printed["secret_key_bytes"] and (variant := facts.variant_of(name)):
            row["Signatures"] = facts.capacity(variant)
        row["Signature (KiB)<br>paper"] = printed["signature_kib"]
        row["Signature (KiB)<br>ours"] = _kibibytes(signature)
        row["Signature (B)<br>ours"] = number(signature)
        row["Public key (B)<br>paper"] = printed["public_key_bytes"]
        row["Public key (B)<br>ours"] = number(public_key)
        if printed["secret_key_bytes"]:
            row["Secret key (B)<br>paper"] = f"{int(printed['secret_key_bytes']):,}"
            row["Secret key (B)<br>ours"] = number(secret_key)
        row["Verification<br>paper"] = printed["verify_megacycles"] or "none"
        for series in columns:
            title = heading("Verification", series)
            row[title] = millions(sheet.get(series, name, KEY), 3)
            if series in with_worst:
                title = heading("Worst case", series)
                row[title] = millions(sheet.get(series, name, WORST), 3)
        rows.append(row)
    return sheet.table(rows, UNIT, *notes)


def _overview(sheet: Page, dataset: Dataset) -> str:
    groups = {"ECDSA": names(4), "XMSS": names(2), "LMS": names(3)}
    titles = ["ECDSA P-256", "XMSS least", "XMSS most", "LMS least", "LMS most"]

    def row(
        title: str,
        source: str,
        figure_of: Callable[[str], Figure | None],
        show: Callable[[Figure | None], str],
    ) -> dict[str, str]:
        cells = []
        for members in groups.values():
            found = sorted(filter(None, map(figure_of, members)), key=lambda each: each.value)
            # The extremes of a part of the sets would mislead.
            ends = (
                [show(found[0]), show(found[-1])] if len(found) == len(members) else [MISSING] * 2
            )
            cells += ends[: len(members)]
        return {"": title, "From": source, **dict(zip(titles, cells, strict=True))}

    def printed(title: str) -> Row:
        return {
            "": title,
            "From": "paper",
            **dict(zip(titles, PRINTED_OVERVIEW[title], strict=True)),
        }

    def height(name: str) -> Figure | None:
        variant = facts.variant_of(name)
        return Figure(variant.height) if variant else None

    def timing(series: Series) -> Row:
        source = escape(series.title)
        return row("Verification", source, lambda name: sheet.get(series, name, KEY), millions)

    def standing(column: str) -> Row:
        cells = []
        for members in groups.values():
            cells += [" or ".join(sorted({facts.standing(each)[column] for each in members}))] * 2
        return {"": column, **dict(zip(titles, cells[1:], strict=True))}

    stateful = _columns(dataset, groups["XMSS"] + groups["LMS"])
    classical = [series for series in _columns(dataset, groups["ECDSA"]) if series.records]
    rows = [
        printed("Signatures"),
        row("Signatures", "ours", height, lambda h: f"2^{number(h)}") | {titles[0]: "no limit"},
        printed("Signature (KiB)"),
        row("Signature (KiB)", "ours", lambda name: _sizes(name)[0], _kibibytes),
        printed("Public key (B)"),
        row("Public key (B)", "ours", lambda name: _sizes(name)[1], number),
        printed("Verification"),
        *map(timing, dict.fromkeys(stateful + classical)),
        standing("Status"),
        standing("Bits"),
    ]
    note = (
        "Over the sets of Tables 2 and 3; a cell stays empty until all of them have a record. "
        "The paper's least XMSS public key leaves out the 52 bytes of its n = 192 sets."
    )
    return sheet.table(rows, UNIT, note)


def page(dataset: Dataset) -> str:
    dataset = dataset.at(PAPER_SETTING)
    secret_keys = "Secret keys have no standard format. Ours hold seeds and no tree nodes."
    sheet = Page()
    return sheet.text(
        "# The standard sets: sizes and verification",
        INTRODUCTION,
        "## Table 1: ECDSA, XMSS and LMS",
        _overview(sheet, dataset),
        "## Table 2: XMSS and XMSS^MT",
        _listing(sheet, dataset, 2, secret_keys),
        "## Table 3: LMS and HSS",
        _listing(
            sheet, dataset, 3, secret_keys, "The paper could not measure the sets that read *none*."
        ),
        "## Table 4: ECDSA",
        _listing(
            sheet, dataset, 4, "Our public key is an uncompressed point, as in the paper's Table 1."
        ),
        "## Table 5: SPHINCS+",
        _listing(
            sheet, dataset, 5, "Ours are the SLH-DSA sets of FIPS 205, which have the same sizes."
        ),
    )
