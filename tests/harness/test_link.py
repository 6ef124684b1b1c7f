"""The link between the real firmware and the host, over a line that damages bytes."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hbsm4.platforms import link as link_module
from hbsm4.platforms.frames import Decoder, Frame, Kind
from hbsm4.platforms.link import GarbageError, Link, LinkError, SilenceError, Stream
from hbsm4.platforms.qemu import Emulator
from tests.harness import probe


class Line(Stream):
    """Passes the bytes of each direction through a function."""

    def __init__(self, stream):
        self.stream = stream
        self.up = self.down = lambda data: data

    def read(self, timeout):
        return self.up(self.stream.read(timeout))

    def write(self, data):
        self.stream.write(self.down(data))

    def seconds(self):
        return self.stream.seconds()


def damage_once(position, change):
    seen = 0

    def damage(data):
        nonlocal seen
        index, seen = position - seen, seen + len(data)
        if 0 <= index < len(data):
            return data[:index] + change(data[index]) + data[index + 1 :]
        return data

    return damage


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setattr(link_module, "POLL_SECONDS", 0.02)
    with Emulator().open(probe.image()) as stream:
        yield Line(stream)


@given(st.binary(), st.integers(0, 0xFFFF), st.integers(1, 9))
def test_frames_survive_any_cutting(payload, number, piece):
    frame = Frame(b"\x7e\x7d\x5e\x5d", Kind.DATA, number, payload)
    wire, decoder = frame.encode(), Decoder()
    pieces = [wire[start : start + piece] for start in range(0, len(wire), piece)]
    assert [each for data in pieces for each in decoder.feed(data)] == [frame]


CHANGES = {
    "lost": lambda byte: b"",
    "altered": lambda byte: bytes([byte ^ 1]),
    "made a flag": lambda byte: b"\x7e",
}


@pytest.mark.parametrize("direction", ["up", "down"])
@pytest.mark.parametrize("change", CHANGES)
def test_any_one_bad_byte_is_repaired_without_repeating_the_work(line, direction, change):
    link = Link(line, probe.image())
    for position in range(56):
        setattr(line, direction, damage_once(position, CHANGES[change]))
        answer = probe.call(link, "ten_additions", 0x7D7E00 + position)
        assert (answer.result, answer.requests) == (0x7D7E00 + position + 10, position + 1)


def test_another_image_is_not_believed(line):
    with pytest.raises(LinkError, match="another image"):
        Link(line, replace(probe.image(), identity=b"else"), timeout=0.3)


@pytest.mark.parametrize(
    ("noise", "error"), [(lambda data: b"", SilenceError), (lambda data: data[::-1], GarbageError)]
)
@pytest.mark.parametrize("started", [False, True])
def test_silence_and_garbage_are_told_apart(line, noise, error, started):
    link = Link(line, probe.image()) if started else None
    line.up = noise
    with pytest.raises(error):
        probe.call(link, "ten_additions", timeout=0.1) if link else Link(line, probe.image(), 0.3)


def test_a_reset_in_mid_run_is_noticed(line):
    link = Link(line, probe.image())
    with Emulator().open(probe.image()) as line.stream, pytest.raises(LinkError, match="reset"):
        probe.call(link, "ten_additions")
