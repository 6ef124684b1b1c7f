"""The frames of the link, the same in both directions (the other end is common/link.c).

    7E 7E | identity (4) | kind (1) | number (2) | payload | CRC-32 (4) | 7E 7E

Numbers are little-endian. Between the flags, 7E and 7D are sent as 7D and the byte XOR 20. The
flags are doubled so that no single bad byte can join two frames or leave one open. The identity is
the start of the image's build ID.
"""

import struct
import zlib
from dataclasses import dataclass
from enum import IntEnum

FLAG = b"\x7e"
MAX_FRAME_BYTES = 1 << 23
_HEADER = struct.Struct("<4sBH")
_CHECKSUM_BYTES = 4


class Kind(IntEnum):
    BANNER = ord("B")  # the firmware has been reset, and waits for START
    START = ord("S")
    READY = ord("R")  # frequency, wait states and whether the board is emulated
    DATA = ord("D")
    TEXT = ord("T")
    AGAIN = ord("A")  # the firmware received a damaged frame
    EXIT = ord("X")  # main's result
    FAULT = ord("F")
    FAILURE = ord("E")  # the reason given to hal_fail


@dataclass(frozen=True)
class Frame:
    identity: bytes
    kind: int
    number: int = 0
    payload: bytes = b""

    def encode(self) -> bytes:
        body = _HEADER.pack(self.identity, self.kind, self.number & 0xFFFF) + self.payload
        body += zlib.crc32(body).to_bytes(_CHECKSUM_BYTES, "little")
        return FLAG * 2 + body.replace(b"\x7d", b"\x7d\x5d").replace(FLAG, b"\x7d\x5e") + FLAG * 2


def _decode(escaped: bytes) -> Frame | None:
    raw = escaped.replace(b"\x7d\x5e", FLAG).replace(b"\x7d\x5d", b"\x7d")
    body, checksum = raw[:-_CHECKSUM_BYTES], raw[-_CHECKSUM_BYTES:]
    if len(body) < _HEADER.size or zlib.crc32(body) != int.from_bytes(checksum, "little"):
        return None
    identity, kind, number = _HEADER.unpack_from(body)
    return Frame(identity, kind, number, body[_HEADER.size :])


class Decoder:
    """Cuts a byte stream into frames."""

    def __init__(self) -> None:
        self.pending = b""

    def feed(self, data: bytes) -> list[Frame | None]:
        """The frames that these bytes complete, with None for each damaged one."""
        *pieces, self.pending = (self.pending + data).split(FLAG)
        if len(self.pending) > MAX_FRAME_BYTES:
            pieces.append(self.pending)
            self.pending = b""
        return [_decode(piece) for piece in pieces if piece]
