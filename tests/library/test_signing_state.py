"""A one-time key is never used twice: the signer and the flash journal, under ASan and UBSan."""

import zlib
from pathlib import Path

import pytest

from hbsm4 import native
from hbsm4.variants import parse
from tests.library import host
from tests.marks import full

FIXTURES = Path(__file__).parents[1] / "compatibility/fixtures/journals"
BUILDS = {"plain": host.PLAIN, "cached": host.CACHED}
WIDE_WORDS = f"{host.PLAIN} -DHBS_FLASH_WORD_BYTES=32"
EACH_BUILD = pytest.mark.parametrize("kind", BUILDS)
TINY = "hss-sha256-n128-w4-h6-d2"


def whole_life(flags, name, skip):
    program = host.build("programs/whole_life.c", flags)
    lines = host.run(program, host.set_argument(name), skip).splitlines()
    return [tuple(map(int, line.split())) for line in lines]


def recomputed(name, skip):
    """What the signer without a cache gives at the same indices."""
    variant, library = parse(name), native.load()
    _, secret_key = library.keypair(variant, bytes(range(variant.seed_bytes)))
    for index in range(0, variant.capacity, skip + 1):
        signature = library.sign(variant, secret_key, b"message", index=index)
        yield index, zlib.crc32(signature[len(signature) % 4 :])


@pytest.mark.parametrize("name", [TINY, "xmssmt-simplepre-sha256-n128-w4-h4-d2"])
def test_a_key_signs_each_index_once_and_then_refuses(name):
    assert whole_life(host.PLAIN, name, 0) == list(recomputed(name, 0))


@pytest.mark.parametrize(
    ("name", "skip"),
    [
        ("lms-sha256-n128-w4-h3", 0),
        ("lms-sha256-n128-w4-h7", 0),
        ("lms-sha256-n128-w4-h10", 44),
        ("xmss-simple-sha256-n128-w4-h12", 999),
        ("xmssmt-robust-sha256-n128-w4-h6-d3", 0),
        ("lms-sha256-n128-w4-h2,lms-sha256-n128-w4-h6", 0),
        ("lms-sha256-n128-w4-h6,lms-sha256-n128-w2-h1,lms-sha256-n128-w4-h1", 0),
        ("hss-sha256-n128-w4-h12-d2", 90),
        ("hss-sha256-n128-w4-h18-d3", 30011),
        ("xmssmt-wotsc-sha256-n128-w4-h4-d2-s100-z1", 0),
        full("lms-sha256-w16-h10", 0),
        full("XMSS-SHA2_10_256", 0),
        full("hss-sha256-w16-h10-d2", 0),
        full("xmssmt-robust-sha256-w16-h10-d2", 0),
        full("hss-sha256-n128-w4-h14-d2", 0),
    ],
)
def test_cached_signing_equals_recomputing_also_after_lost_reservations(name, skip):
    assert whole_life(host.CACHED, name, skip) == list(recomputed(name, skip))


@EACH_BUILD
@pytest.mark.parametrize(
    "case",
    [
        "stores_first",
        "failing_storage",
        "reservations",
        "reserving_too_many",
        "damaged_keys",
        "two_signers",
        "copied_reservation",
    ],
)
def test_signer(kind, case):
    program = host.build("programs/signer.c", BUILDS[kind])
    assert host.run(program, host.set_argument(TINY), case) == "ok\n"


@pytest.mark.parametrize(
    "name",
    [
        "xmssmt-simple-sha256-n128-w4-h8-d2",
        "lms-sha256-n128-w4-h2,lms-sha256-n128-w4-h6",
    ],
)
def test_a_corrupted_child_node_never_gets_a_second_root_signed(name):
    program = host.build("programs/corrupt_nodes.c", host.CACHED)
    refusals, wrong_roots = map(int, host.run(program, host.set_argument(name)).split())
    assert refusals > 0
    assert wrong_roots > 0  # or the danger never arose


@pytest.mark.parametrize(
    ("kind", "name", "sectors"),
    [
        ("plain", "hss-sha256-n128-w4-h6-d6", 2),
        ("cached", "lms-sha256-n128-w4-h6", 3),
        full("cached", TINY, 2),
        full("plain", "xmssmt-simple-sha256-n128-w4-h6-d3", 3),
    ],
)
@pytest.mark.parametrize("case", ["cuts", "cuts_in_a_row", "damage", "wear"])
def test_no_index_is_released_twice_whatever_happens_to_the_flash(kind, name, sectors, case):
    program = host.build("programs/power_cuts.c", BUILDS[kind])
    assert int(host.run(program, host.set_argument(name), sectors, case)) > 20


@pytest.mark.parametrize(
    "case",
    [
        "sector_lost_after_a_missed_mark",
        "torn_record_reads_whole_later",
        "torn_record_has_the_highest_number",
        "two_journals",
    ],
)
def test_the_journal_never_goes_back_to_an_older_key(case):
    assert host.run(host.build("programs/journal.c", host.PLAIN), case) == "ok\n"


@pytest.mark.parametrize("flags", [host.PLAIN, WIDE_WORDS], ids=["16", "32"])
@pytest.mark.parametrize("case", ["torn_twice", "one_failing_read", "random_life", "huge_sizes"])
def test_the_journal_survives_torn_words_and_failing_reads(flags, case):
    assert host.run(host.build("programs/journal_ecc.c", flags), case) == "ok\n"


@pytest.mark.parametrize(
    ("flags", "fixture"),
    [(host.PLAIN, "1-plain"), (host.CACHED, "1-cached"), (WIDE_WORDS, "2-plain")],
    ids=["1-plain", "1-cached", "2-plain"],
)
def test_flash_and_keys_of_each_format_still_sign(flags, fixture):
    """Each fixture is a device's flash after nine signatures: one past a tree's border."""
    program = host.build("programs/stored_formats.c", flags)
    flash = (FIXTURES / f"journal-format-{fixture}-key.hex").read_text().replace("\n", "")
    for expected in range(9, 18):
        index, flash = host.run(program, host.set_argument(TINY), input=flash).split()
        assert int(index) == expected
