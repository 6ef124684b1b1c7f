"""The host's side of programs/probe.c."""

import functools
import struct
from pathlib import Path
from typing import NamedTuple

from hbsm4.build import build

PROGRAMS = Path(__file__).parent / "programs"
FUNCTIONS = ["touch_stack", "ten_additions", "eighth_argument", "recurse", "write_to", "spin"]


class Answer(NamedTuple):
    cycles: int
    stack: int
    result: int
    requests: int


@functools.cache
def image():
    return build([PROGRAMS / "probe.c", PROGRAMS / "known_frames.S"])


def call(link, function, *arguments, timeout=10):
    words = [FUNCTIONS.index(function), *arguments] + [0] * (8 - len(arguments))
    return Answer(*struct.unpack("<QIiQ", link.request(struct.pack("<9I", *words), timeout)))
