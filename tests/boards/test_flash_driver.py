"""The STM32F4 flash driver, as ARM code, against a simulated flash controller."""

import functools
import struct
from pathlib import Path

import pytest

from hbsm4.build import BuildOptions, build
from tests.boards.flash_controller import ACCESS, LOCK, SECTOR_STARTS, Stm32f407WithFlash
from tests.boards.test_start_up import F4, converse

INIT, PROGRAM, ERASE, CREATE, OPEN, SAVE = range(6)
STORAGE_ERROR, GEOMETRY_ERROR = -21, -34
DATA = bytes(range(1, 33))
SMALL = (INIT, 2, 2)
WORDS_PER_SAVE = (16 + 2032 + 16) // 4
SAVES_PER_SECTOR = 7


@functools.cache
def image():
    library = ["common/boards/stm32f4_flash.c", "hbs/state/journal.c", "hbs/base/crc32.c"]
    sources = [Path(__file__).with_name("flash_program.c"), *map(Path, library)]
    return build(sources, options=BuildOptions(F4), cflags=["-DHBS_RUNTIME_PARAMS"])


def call(chip, *calls):
    """Resets the chip, and returns the result of each call."""
    requests = [struct.pack("<3Ix", *(*words, 0, 0)[:3]) + DATA for words in calls]
    return [
        struct.unpack("<i", frame.payload)[0] for frame in converse(image(), chip, *requests)[2:]
    ]


@pytest.mark.parametrize("first", [2, 5, 10])
def test_programs_and_erases_the_right_cells(first):
    chip = Stm32f407WithFlash(bytearray(Stm32f407WithFlash.FLASH_BYTES))
    start, end = SECTOR_STARTS[first + 1 : first + 3]
    expected = bytearray(chip.cells)
    expected[start:end] = DATA.rjust(end - start, b"\xff")

    assert (
        call(chip, (INIT, first, 2), (ERASE, 1), (PROGRAM, 2 * (end - start) - 32, 32)) == [0] * 3
    )
    assert chip.cells == expected
    assert chip.control == LOCK
    assert chip[ACCESS] == 0x700


def test_only_equal_sectors_without_the_vector_table_are_taken():
    wrong = [(0, 2), (1, 1), (2, 3), (3, 2), (4, 2), (11, 2), (12, 2), (5, 8), (5, 0xFFFFFFFF)]
    results = call(Stm32f407WithFlash(), *((INIT, *each) for each in [(1, 3), (5, 7), *wrong]))
    assert results == [0, 0] + [GEOMETRY_ERROR] * len(wrong)


def test_nothing_outside_its_sectors_is_touched():
    chip = Stm32f407WithFlash()
    outside = [(PROGRAM, 32768 - 16, 32), (PROGRAM, 0xFFFFFFF0, 32), (PROGRAM, 2, 16), (ERASE, 2)]
    assert call(chip, SMALL, *outside) == [0] + [STORAGE_ERROR] * len(outside)
    assert set(chip.cells) == {0xFF}
    assert chip.erased == []


@pytest.mark.parametrize("defect", [{"protected": [2]}, {"worn": [SECTOR_STARTS[2] + 5]}])
def test_failures_are_errors_and_leave_the_controller_usable(defect):
    blank = Stm32f407WithFlash(**defect)
    used = Stm32f407WithFlash(bytearray(blank.FLASH_BYTES), **defect)
    assert call(blank, SMALL, (PROGRAM, 0, 32), (PROGRAM, 16384, 32)) == [0, STORAGE_ERROR, 0]
    assert call(used, SMALL, (ERASE, 0), (ERASE, 1)) == [0, STORAGE_ERROR, 0]
    assert blank.control == used.control == LOCK


def test_a_controller_that_stays_locked():
    assert call(Stm32f407WithFlash(jammed=True), SMALL, (ERASE, 0)) == [0, STORAGE_ERROR]


def test_the_journal_keeps_a_key_across_erases_and_a_reset():
    chip = Stm32f407WithFlash()
    saves = 2 * SAVES_PER_SECTOR + 1
    assert call(chip, SMALL, (CREATE,), (SAVE, saves)) == [0, 0, 0]
    assert chip.erased == [3, 2]
    assert call(Stm32f407WithFlash(chip.cells), SMALL, (OPEN,)) == [0, saves]


@pytest.mark.parametrize(
    ("operations", "survivor"), [(1, 6), (2, 6), (300, 6), (WORDS_PER_SAVE, 7)]
)
def test_a_power_cut_in_the_erase_the_record_or_the_mark(operations, survivor):
    full = Stm32f407WithFlash()
    call(full, SMALL, (CREATE,), (SAVE, SAVES_PER_SECTOR - 1))
    cut = Stm32f407WithFlash(full.cells, operations_left=operations)
    assert call(cut, SMALL, (OPEN,), (SAVE, 1)) == [0, 6]
    results = call(Stm32f407WithFlash(cut.cells), SMALL, (OPEN,), (SAVE, 1), (OPEN,))
    assert results == [0, survivor, 0, survivor + 1]
