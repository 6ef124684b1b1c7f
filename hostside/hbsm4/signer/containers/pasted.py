"""Bytes in text as people paste it: PEM, hex, base64, base64url or a C array."""

import base64
import codecs
import itertools
import re
import textwrap

_PEM_BLOCK = re.compile(r"- ?BEGIN ([A-Z0-9 ]{1,40})-{1,9}([^-]*)-{1,9} ?END ", re.IGNORECASE)
_SEPARATORS = re.compile(r"0x|\\x|[\s,:;\"'`>-]", re.IGNORECASE)
_HEX = re.compile(r"[0-9a-f]+", re.IGNORECASE)
_LABEL = re.compile(r"^[^:=]{0,80}[g-wyz][^:=]{0,40}[:=]", re.IGNORECASE)  # a letter that hex lacks
_AROUND_BASE64 = re.compile(r"\\[rn]|[\s>\"'`]")
_BASE64_RUN = re.compile(r"[\w+/-]{40,}+(?:[\s>]++[\w+/-]{40,}+)*+", re.ASCII)
_BASE64_TAIL = re.compile(r"[\s>]++([\w+/-]{1,39})", re.ASCII)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))


def as_text(data: bytes) -> str | None:
    """None for binary data. Every key and signature in wire format or DER has control bytes."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8", errors="replace").translate(_INVISIBLE)
    text = _COLOUR_CODE.sub("", text).replace("\N{NO-BREAK SPACE}", " ")
    return None if re.search(r"[\x00-\x08]", text) else text


def _from_base64(text: str) -> bytes | None:
    """In either alphabet of RFC 4648, with or without padding."""
    digits = _AROUND_BASE64.sub("", text).rstrip("=")
    try:
        return base64.b64decode(digits + "=" * (-len(digits) % 4), b"-_", validate=True)
    except ValueError:
        return None


def pem(label: str, content: bytes, width: int = 64) -> bytes:
    body = textwrap.fill(base64.b64encode(content).decode(), width)
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----\n".encode()


def pem_blocks(text: str) -> list[tuple[str, bytes | None]]:
    """Each block's label and content, which is None where it is damaged."""
    return [(label.upper().strip(), _from_base64(body)) for label, body in _PEM_BLOCK.findall(text)]


def _hex_digits(line: str) -> str:
    digits = _SEPARATORS.sub("", line)
    return digits if _HEX.fullmatch(digits) else ""


def byte_strings(text: str) -> list[bytes]:
    """Every reading of text without PEM: runs of hex lines, also after a label, or base64."""
    lines = [line for line in re.sub(r"[{}]", "\n", text).splitlines() if line.strip()]
    unlabelled = [_LABEL.sub("", line) for line in lines]
    runs = [
        "".join(run)
        for reading in (lines, unlabelled)
        for is_hex, run in itertools.groupby(map(_hex_digits, reading), key=bool)
        if is_hex
    ]
    runs += re.findall(r"[0-9a-fA-F]{64,}", text)
    found = [bytes.fromhex(run) for run in runs if len(run) % 2 == 0]
    as_base64 = None if _hex_digits(text) else _from_base64(text)
    return list(dict.fromkeys(filter(None, [*found, as_base64])))


def base64_runs(text: str) -> list[bytes]:
    """Base64 among other words. A short word after a run may or may not be its last line."""
    readings = []
    for run in _BASE64_RUN.finditer(text):
        readings.append(run[0])
        if tail := _BASE64_TAIL.match(text, run.end()):
            readings.append(run[0] + tail[1])
    return list(filter(None, map(_from_base64, readings)))


def whole(text: str) -> bytes | None:
    """The bytes, if the text is hex or base64 and nothing else: not words, nor hex with a slip."""
    if digits := _hex_digits(text):
        return None if len(digits) % 2 else bytes.fromhex(digits)
    words = _AROUND_BASE64.sub(" ", text).split()
    if not words or min(map(len, words[:-1] or words)) < 40:
        return None
    is_mostly_hex = len(_HEX.sub("", "".join(words))) < sum(map(len, words)) // 8
    return None if is_mostly_hex else _from_base64(text)
