"""A signature as it arrives: in wire format, or as text."""

from collections.abc import Callable

from hbsm4.errors import UsageError
from hbsm4.signer.containers import pasted, publickey
from hbsm4.signer.message import Source

MAX_BYTES = 4 << 20  # the longest signature of any variant, in spaced hex, fits
_OTHER_SYSTEMS = ("PGP SIGNATURE", "SSH SIGNATURE")


def _misfit_in_pem(blocks: list[tuple[str, bytes | None]]) -> bytes:
    for label, content in blocks:
        if label.endswith("SIGNATURE") and label not in _OTHER_SYSTEMS:
            if content is None:
                raise UsageError("its PEM block is damaged")
            return content
    raise UsageError(f"its PEM block is labelled {blocks[0][0]}, and holds no such signature")


def _from_text(text: str, fits: Callable[[bytes], bool]) -> bytes:
    """Text that holds no signature of the key's length is judged only if nothing is in doubt."""
    blocks = pasted.pem_blocks(text)
    readings = [content for _, content in blocks if content]
    if not blocks:
        readings = pasted.byte_strings(text) + pasted.base64_runs(text)
    fitting = set(filter(fits, readings))
    if len(fitting) > 1:
        raise UsageError("it holds several different signatures; keep only the one that you mean")
    if fitting:
        return fitting.pop()
    misfit = _misfit_in_pem(blocks) if blocks else pasted.whole(text)
    if misfit is None:
        raise UsageError("it is text, but holds no whole signature in hex, base64 or PEM")
    return misfit


def read(source: Source, fits: Callable[[bytes], bool]) -> bytes:
    """The signature in wire format. `fits` tells whether bytes have the length that the key needs.

    Text that cannot be read raises UsageError, since nobody knows whether what it held was valid.
    """
    data, name = publickey.read(source, "the signature", MAX_BYTES)
    text = None if fits(data) else pasted.as_text(data)
    # A few random bytes, as of a signature cut short, may have no control byte among them.
    if not text or text.count("\N{REPLACEMENT CHARACTER}") > len(text) // 8:
        return data
    try:
        if len(data) > MAX_BYTES:
            raise UsageError("it is larger than 4 MiB")
        return _from_text(text, fits)
    except UsageError as error:
        raise UsageError(f"cannot read {name} as a signature: {error}") from None
