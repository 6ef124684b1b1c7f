"""Names the sound files that are not what a command wants, so that none is called damaged."""

import re

from hbsm4.support import outputs

_PKCS7 = rb"\x06.\x2a\x86\x48\x86\xf7\x0d\x01(?:\x07|\x09\x10\x01)"
_STARTS = {
    outputs.SEQUENCE + _PKCS7: "CMS (PKCS#7)",
    rb"(?:\xd2|\xd8\x62)\x84[\x40-\x59]": "COSE",
}


def _is_whole_der(data: bytes) -> bool:
    """A SEQUENCE, BIT STRING or OCTET STRING that ends where the data does (X.690 section 8.1)."""
    if len(data) < 8 or data[0] not in b"\x30\x03\x04":
        return False
    more = data[1] - 0x80
    length = more + int.from_bytes(data[2 : 2 + more]) if more > 0 else data[1]
    return length == len(data) - 2


def kind_of(data: bytes) -> str | None:
    found = (kind for start, kind in _STARTS.items() if re.match(start, data, re.DOTALL))
    in_der = "some other structure in DER" if _is_whole_der(data) else None
    return outputs.private_key_form(data) or next(found, in_der)
