"""benchmarks.py on stand-in boards, with everything going wrong that can on a desk at night."""

import fcntl
import itertools
import json
import os
import re
import subprocess
from dataclasses import dataclass

import pytest

from hbsm4 import cli, records
from hbsm4.paths import source_root
from hbsm4.platforms import link
from hbsm4.platforms.boards import flashers
from hbsm4.platforms.boards.catalog import STM32F4DISCOVERY
from tests.boards.stand_in import Desk

TOYS = source_root() / "tests/schemes/toys"
ONE, TWO = ["toy-mac/m4"], ["toy-mac/m4", "toy-kem"]
FLASHES_PER_SCHEME = 2  # cycles, and then stack
# root may open any file, unless it gives up that power.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]


@dataclass
class Run:
    status: int
    errors: str
    figures: dict  # of the stored records, by scheme


def arguments_for(ports, schemes, folder, board="stm32f4discovery"):
    uarts = [word for port in ports for word in ("-u", str(port))]
    choices = ["--schemes-dir", str(TOYS), "--nohashing", "--nosize", "--results", str(folder)]
    return ["-p", board, *uarts, *schemes, *choices]


def stored(folder):
    loaded = records.load([folder])
    assert loaded.damaged == []
    assert all(record.clock == "board" for record in loaded.records)
    return {record.variant: record.operations for record in loaded.records}


def benchmarks(desk, arguments, folder, prefix=()):
    result = subprocess.run(
        [*prefix, source_root() / "benchmarks.py", *arguments],
        env=os.environ | {"PATH": desk.path},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert "Traceback" not in result.stderr
    return Run(result.returncode, result.stderr, stored(folder))


@pytest.fixture
def bench(desk, tmp_path):
    def run(*ports, schemes=ONE, options=(), prefix=()):
        arguments = arguments_for(ports, schemes, tmp_path / "results")
        return benchmarks(desk, [*arguments, *options], tmp_path / "results", prefix)

    return run


@pytest.fixture
def impatient_bench(tmp_path, monkeypatch, capsys):
    """The same command in this process, where the wait for a start can be cut short."""
    monkeypatch.setattr(link.Link.__init__, "__defaults__", (1.5,))

    def run(*ports, schemes=ONE):
        status = cli.run(["bench", *arguments_for(ports, schemes, tmp_path / "results")])
        return Run(status, capsys.readouterr().err, stored(tmp_path / "results"))

    return run


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """The right figures. The stand-in's timer gives the same readings in every run."""
    folder = tmp_path_factory.mktemp("undisturbed")
    desk = Desk(folder / "desk")
    arguments = arguments_for([desk.attach().port], TWO, folder / "results")
    run = benchmarks(desk, arguments, folder / "results")
    desk.clear()
    assert run.status == 0
    assert run.figures["toy-mac"]["sign"].cycles > 0
    assert run.figures["toy-mac"]["sign"].stack > 0
    return run.figures


def assert_right(run, undisturbed, names=("toy-mac",)):
    assert (run.status, run.figures) == (0, {name: undisturbed[name] for name in names})


def assert_one_error(run, *phrases):
    assert (run.status, run.figures) == (1, {})
    assert run.errors.count("error:") == 1
    assert all(phrase in run.errors.splitlines()[-1] for phrase in phrases), run.errors


def when(board, flashes, answers, action):
    """Calls the action in place of sending that answer, and all later ones, of that image."""

    def outgoing(data):
        due = board.flashes in flashes and board.answers >= answers
        return action(data) if due else data

    board.outgoing = outgoing


def holds_figures(data):
    """The answer to a call is longer than any before it."""
    return len(data) > 50


def garbled(data):
    return bytes((byte * 3) & 0xFF | 0x80 for byte in data)


@pytest.mark.parametrize(
    ("name", "flasher", "hz"),
    [("stm32f4discovery", "st-flash", 24_000_000), ("nucleo-l4r5zi", "openocd", 20_000_000)],
)
def test_a_variant_is_measured_and_marked_as_from_a_board(desk, tmp_path, hbsm4, name, flasher, hz):
    arguments = ["lms-sha256-n128-w16-h2", "-p", name, "-u", desk.attach(name).port, "--nostack"]
    result = hbsm4("bench", *arguments, "--nohashing", "--format", "json", "--results", tmp_path)
    (record,) = json.loads(result.stdout)
    assert (record["platform"], record["clock"]) == (name, "board")
    assert (record["conditions"]["frequency_hz"], record["conditions"]["wait_states"]) == (hz, 0)
    assert record["verify"]["samples"] == 32
    assert all(record[operation]["cycles"] > 0 for operation in ("keygen", "sign", "verify"))
    assert [call.split()[0] for call in desk.flasher_calls] == [flasher]


@pytest.mark.full
def test_a_later_run_adds_the_stack_the_verifier_s_ram_and_the_hash_calls(desk, tmp_path, hbsm4):
    """The stand-in's timer counts its own readings, so it leaves no cycles for a hashing share."""
    place = ["-p", "stm32f4discovery", "-u", desk.attach().port, "--results", tmp_path / "results"]

    def measured(*options):
        result = hbsm4("bench", "lms-sha256-n128-w16-h2", *place, "--format", "json", *options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)[0]

    assert "verify_ram" not in measured("--nostack", "--nohashing")["size"]
    record = measured()
    assert 0 < record["size"]["verify_ram"] <= record["verify"]["stack"]
    assert record["keygen"]["hash_calls"] > 0
    assert "hashing_percent" not in record["keygen"]


def test_tests_run_at_full_speed(desk, hbsm4):
    board = desk.attach()
    arguments = ["-p", "stm32f4discovery", "-u", board, "--flasher", "openocd"]
    assert hbsm4("test", "--schemes-dir", TOYS, *ONE, *arguments).returncode == 0
    assert board.chip.core_hz == 168e6
    assert f"adapter serial {board.probe}" in desk.flasher_calls[0]


def test_no_probe(desk, bench):
    run = bench(f"{'ABCD' * 6}={desk.attach().port}")
    assert_one_error(run, "finds no ST-LINK probe ABCD", "udev")


def test_with_several_probes_nothing_is_flashed_until_one_is_named(desk, bench, monkeypatch):
    first, second = desk.attach(), desk.attach()
    assert_one_error(bench(second.port), f"{first.probe}, {second.probe}", "-u PROBE=PORT")
    assert desk.flasher_calls == []
    monkeypatch.setenv("MUPQ_ST_FLASH_ARGS", f"--serial {second.probe}")
    assert bench(second.port).status == 0
    assert (first.flashes, second.flashes) == (0, FLASHES_PER_SCHEME)


def test_a_flasher_that_fails_once(desk, bench, undisturbed, monkeypatch):
    monkeypatch.setenv("MUPQ_ST_FLASH_ARGS", "--freq=1800 --hot-plug")
    desk.refuse("ERROR common.c: Flash loader run error", times=1)
    assert_right(bench(desk.attach().port), undisturbed)
    call = r"st-flash --freq=1800 --hot-plug --reset write /.*\.bin 0x8000000"
    assert len(desk.flasher_calls) == 1 + FLASHES_PER_SCHEME
    assert all(re.fullmatch(call, each) for each in desk.flasher_calls)


def test_a_flasher_that_always_fails(desk, bench):
    desk.refuse("ERROR common.c: Flash memory is [write protected]", times=100)
    assert_one_error(bench(desk.attach().port, schemes=TWO), "Flash memory is [write protected]")
    assert len(desk.flasher_calls) == 3


def test_a_flasher_that_hangs_or_is_missing(desk, impatient_bench, monkeypatch):
    port = desk.attach().port
    monkeypatch.setattr(flashers, "_TIMEOUT_SECONDS", 0.2)
    desk.replace_flasher("#!/bin/sh\necho page 3 erased\nexec sleep 60")
    assert_one_error(impatient_bench(port), "st-flash did not finish", "(page 3 erased)")
    monkeypatch.setenv("PATH", str(port.parent.parent))
    (port.parent.parent / "st-flash").unlink()
    with pytest.raises(flashers.FlashError, match="add --flasher openocd, or install stlink-tools"):
        flashers.flash(port, "st-flash", STM32F4DISCOVERY, None)
    (port.parent.parent / "openocd").unlink()
    with pytest.raises(flashers.FlashError, match="run 'make setup', or install stlink-tools"):
        flashers.flash(port, "st-flash", STM32F4DISCOVERY, None)


def test_a_missing_port(desk, bench, tmp_path):
    run = bench(tmp_path / "ttyUSB9")
    assert_one_error(run, "ttyUSB9 does not exist", "USB serial ports:")
    assert "resumes" not in run.errors
    assert desk.flasher_calls == []


def test_a_file_that_is_no_port(bench, tmp_path):
    (tmp_path / "notes").write_text("kept")
    assert_one_error(bench(tmp_path / "notes"), "is not a serial port")
    assert (tmp_path / "notes").read_text() == "kept"


def test_a_busy_port(desk, bench):
    board = desk.attach()
    with open(os.open(board.port, os.O_RDONLY | os.O_NOCTTY)) as other_program:
        fcntl.flock(other_program, fcntl.LOCK_EX)
        assert_one_error(bench(board.port), "is busy")
    assert board.flashes == 0


def test_a_forbidden_port(desk, bench):
    board = desk.attach()
    board.port.chmod(0)
    run = bench(board.port, prefix=AS_A_USER if os.geteuid() == 0 else ())
    assert_one_error(run, "may not be opened", "dialout")


def test_a_port_unplugged_in_mid_run_keeps_what_is_finished(desk, bench, undisturbed):
    board = desk.attach()
    when(board, [FLASHES_PER_SCHEME + 1], 5, lambda _: board.unplug())
    run = bench(board.port, schemes=TWO)
    assert run.status == 1
    assert "was unplugged" in run.errors.splitlines()[-1]
    assert "the same command resumes the run" in run.errors
    assert run.figures == {"toy-kem": undisturbed["toy-kem"]}

    replugged = desk.attach()
    assert_right(bench(replugged, schemes=TWO), undisturbed, undisturbed)
    assert replugged.flashes == FLASHES_PER_SCHEME


def test_garbage_as_from_a_wrong_baud_rate(desk, impatient_bench):
    board = desk.attach()
    board.outgoing = garbled
    assert_one_error(impatient_bench(board.port, schemes=TWO), "garbage", "baud rate", "doctor")


def test_silence_after_the_banner(desk, impatient_bench):
    board = desk.attach()
    board.incoming = lambda data: b""
    assert_one_error(impatient_bench(board), f"doctor -p stm32f4discovery -u {board} --flash")


def test_an_earlier_image_is_not_believed(desk, impatient_bench):
    """With the probe of one board and the port of another."""
    flashed, listened_to = desk.attach(), desk.attach()
    assert impatient_bench(listened_to, schemes=["toy-kem"]).status == 0
    run = impatient_bench(f"{flashed.probe}={listened_to.port}")
    assert (run.status, list(run.figures)) == (1, ["toy-kem"])
    assert "another image" in run.errors


def test_silence_in_an_operation(desk, bench):
    board = desk.attach()
    when(board, [1, 2], 2, lambda data: b"" if holds_figures(data) else data)
    run = bench(board.port, options=["--timeout", "0.5"])
    assert_one_error(run, "silent past its deadline", "its last output was message")


def test_garbage_in_mid_run(desk, bench, undisturbed):
    board = desk.attach()
    when(board, [1], 2, lambda data: garbled(data) if holds_figures(data) else data)
    run = bench(board.port, options=["--timeout", "2"])
    assert_right(run, undisturbed)
    assert "trying once more" in run.errors


def test_one_reset_in_mid_run(desk, bench, undisturbed):
    board = desk.attach()
    resets = iter([board.reset])
    when(board, [FLASHES_PER_SCHEME], 9, lambda data: next(resets, lambda: data)())
    run = bench(board.port)
    assert_right(run, undisturbed)
    assert "reset in mid-run" in run.errors
    assert board.flashes == FLASHES_PER_SCHEME + 1, "the finished cycles were measured again"


def test_a_board_that_keeps_resetting(desk, bench):
    board = desk.attach()

    def reset(_):
        board.answers = 0
        board.reset()

    when(board, range(100), 9, reset)
    assert_one_error(bench(board.port), "reset in mid-run")


DAMAGE = {
    "lost": lambda data, at: data[:at] + data[at + 1 :],
    "altered": lambda data, at: data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :],
    "made a flag": lambda data, at: data[:at] + b"\x7e" + data[at + 1 :],
}


@pytest.mark.parametrize("direction", ["outgoing", "incoming"])
def test_lost_and_altered_bytes_are_repaired_without_a_new_run(desk, bench, undisturbed, direction):
    board = desk.attach()
    frames, kinds = itertools.count(), itertools.cycle(DAMAGE.values())
    places = itertools.count(0, 5)

    def disturb(data):
        return data if next(frames) % 3 else next(kinds)(data, next(places) % len(data))

    setattr(board, direction, disturb)
    assert_right(bench(board.port), undisturbed)
    assert board.flashes == FLASHES_PER_SCHEME
    assert next(frames) > 40


def test_a_failing_generator_is_an_error(desk, bench):
    assert_one_error(bench(desk.attach(rng_status=1 << 2).port), "RNG reports")


def test_two_boards_share_the_queue(desk, bench, undisturbed):
    boards = desk.attach(), desk.attach()
    assert_right(bench(*boards, schemes=TWO), undisturbed, undisturbed)
    assert [board.flashes for board in boards] == [FLASHES_PER_SCHEME] * 2


def test_a_lost_board_leaves_its_job_to_the_other(desk, bench, undisturbed):
    good, bad = desk.attach(), desk.attach()
    when(bad, [1], 5, lambda _: bad.unplug())
    run = bench(good, bad, schemes=TWO)
    assert_right(run, undisturbed, undisturbed)
    assert "going on with the other" in run.errors


def test_a_scheme_that_does_not_fit(desk, bench, monkeypatch):
    monkeypatch.setenv("HBSM4_STACK_KIB", "128")
    assert_one_error(bench(desk.attach().port), "does not fit", "RAM")
    assert desk.flasher_calls == []
