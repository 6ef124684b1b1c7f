"""The forms in which people save keys and signatures: binary, PEM, hex, base64 and a C array."""

import base64
import json
import re
import textwrap
from typing import NamedTuple

from hbsm4.errors import UsageError

_PEM_START = re.compile(r"--\s?BEGIN\s", re.IGNORECASE)
_PEM_BLOCK = re.compile(r"--\s?BEGIN\s(.{1,80}?)--+([^-]*)--+\s?END\s", re.IGNORECASE)
_AROUND_PEM_LINES = re.compile(r"\\[rn]|[\s>\"']")  # as in mail, JSON and source code
_BETWEEN_HEX = re.compile(r"0x|\\x|[\s,:-]", re.IGNORECASE)
_C_COMMENT = re.compile(r"/\*.*?(\*/|\Z)|//[^\r\n]*", re.DOTALL)
_SHORTEST_BASE64_LINE = 40  # shorter runs of letters are words


class Block(NamedTuple):
    label: str  # PEM's, in upper case; empty in every other form
    content: bytes


def text_of(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), errors="replace")


def pem(label: str, content: bytes, width: int = 64) -> bytes:
    body = textwrap.fill(base64.b64encode(content).decode(), width)
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----\n".encode()


def _from_base64(digits: str) -> bytes:
    """In either alphabet of RFC 4648, with or without padding."""
    digits = digits.rstrip("=")
    return base64.b64decode(digits + "=" * (-len(digits) % 4), b"-_", validate=True)


def _from_pem(text: str) -> list[Block]:
    """RFC 7468 section 2 allows other words around the blocks."""
    try:
        found = [
            Block(" ".join(label.upper().split()), _from_base64(_AROUND_PEM_LINES.sub("", body)))
            for label, body in _PEM_BLOCK.findall(text)
        ]
    except ValueError:
        raise UsageError("its PEM block is damaged: it is not base64") from None
    if not found:
        raise UsageError("its PEM block is damaged: it has headers, or no END line")
    return found


def _from_c_array(text: str) -> bytes:
    code = _C_COMMENT.sub("", text)
    if code.count("{") != 1 or "}" not in code:
        raise UsageError("it has braces, but is not one C array")
    items = code.partition("{")[2].partition("}")[0].strip().removesuffix(",").split(",")
    try:
        return bytes(int(item.strip().rstrip("uU"), 0) for item in items)
    except ValueError:
        raise UsageError("it has braces, but is not a C array of bytes") from None


def _from_digits(text: str) -> bytes:
    digits, lines = _BETWEEN_HEX.sub("", text), text.split()
    not_hex = re.findall("[^0-9a-fA-F]", digits)
    if len(not_hex) < len(digits) / 8:  # base64 has far more such characters
        if not_hex:
            raise UsageError(f"it has {not_hex[0]!r} among its hex digits; remove any other words")
        if len(digits) % 2:
            raise UsageError("it has an odd number of hex digits")
        return bytes.fromhex(digits)
    try:
        if min(map(len, lines[:-1] or lines)) >= _SHORTEST_BASE64_LINE:
            return _from_base64("".join(lines))
    except ValueError:
        pass
    raise UsageError("it is text, but not PEM, nor hex, base64 or a C array without other words")


def unpack(data: bytes) -> list[Block]:
    """One block or more. Binary data is its own content. UsageError says why text holds none."""
    text = text_of(data)
    if _PEM_START.search(text):
        return _from_pem(text)
    # Wire format and DER have control bytes, or else random ones that are seldom UTF-8.
    if not "".join(text.split()).isprintable() or text.count("\ufffd") >= len(text) / 8:
        return [Block("", data)]
    return [
        Block("", _from_c_array(text) if "{" in text else _from_digits(text.strip().strip('"')))
    ]
