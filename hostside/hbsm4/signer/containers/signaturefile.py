"""A signature as it arrives: in wire format, or as text."""

from collections.abc import Callable

from hbsm4.errors import UsageError
from hbsm4.signer.containers import forms, identify, unread
from hbsm4.signer.message import Source, read_whole

MAX_BYTES = 4 << 20  # the longest signature of any variant, in spaced hex, fits
_OTHER_SYSTEMS = ("PGP SIGNATURE", "SSH SIGNATURE")


def unpack(data: bytes, fits: Callable[[bytes], object]) -> bytes:
    """What does not fit is passed on to be judged only if it is plainly meant as a signature."""
    if fits(data):
        return data
    blocks = forms.unpack(data[:MAX_BYTES])
    if len(data) > MAX_BYTES and blocks[0].content != data[:MAX_BYTES]:
        raise UsageError("it is larger than 4 MiB")
    fitting = {each.content for each in blocks if fits(each.content)}
    if len(fitting) > 1:
        raise UsageError("it holds several different signatures; keep only the one that you mean")
    if fitting:
        return fitting.pop()
    label, content = next((each for each in blocks if each.label.endswith("SIGNATURE")), blocks[0])
    if kind := unread.kind_of(content) or (identify.readings(content) and "a public key"):
        raise UsageError(f"it is {kind}, which is not read as a signature")
    if label in _OTHER_SYSTEMS or (label and not label.endswith("SIGNATURE")):
        raise UsageError(f"its PEM block is labelled {label}, which is not read")
    return content


def read(source: Source, fits: Callable[[bytes], object]) -> bytes:
    """The signature in wire format. `fits` tells whether bytes have the form that the key needs.

    What cannot be read raises UsageError, since nobody knows whether what it held was valid.
    """
    data, name = read_whole(source, "the signature", MAX_BYTES)
    try:
        return unpack(data, fits)
    except UsageError as error:
        raise UsageError(f"cannot read {name} as a signature: {error}") from None
