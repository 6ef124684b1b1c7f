"""The studies measure what they say, and their pages follow from their records."""

import ctypes
import shutil
from statistics import mean

import pytest

from hbsm4 import native
from hbsm4.errors import RunError, UsageError
from hbsm4.variants import parse, winternitz
from tests.compatibility.user import FIXTURES
from tests.tables.invented import row
from tools.java import record as java_record
from tools.studies import catching_up, emulated, formulas, generated, grinding, record, wear
from tools.studies.record import Ground


@pytest.fixture
def results(tmp_path):
    return shutil.copytree(FIXTURES / "studies", tmp_path / "results/studies").parent


@pytest.fixture
def modelled(plugin):
    return lambda study, name, *plan: emulated.each(
        [name], lambda platform, _: study.measure_variant(platform, name, *plan)
    )


def written(results, page):
    generated.write(results)
    return (results / page).read_text()


def test_records_of_format_1_give_their_figures(results):
    ground = written(results, "grinding.md")
    assert "| 595,087 ± 8,065 | 750,000: met |" in ground
    assert "| 3,512 ± 532 (expected 3,978) |" in ground
    assert "not silicon" in (results / "grinding-w16-cycles.svg").read_text()
    state = written(results, "signing-state.md")
    assert row(state, **{"Lost indices": "32"})["In ordinary signatures"] == "18.6"
    assert "| 256 | 1,024 | 32 | 64 | 704 |" in state


def test_a_changed_record_is_stale_and_may_miss_its_target(results):
    generated.write(results)
    generated.check(results)
    lines = record.load(results, "grinding", Ground)
    slow = [line.model_copy(update={"cycles": [750_001] * len(line.cycles)}) for line in lines]
    record.save(results, "grinding", slow)
    with pytest.raises(RunError, match="make tables"):
        generated.check(results)
    assert "750,000: **missed**" in written(results, "grinding.md")


def test_without_records_the_pages_say_so(tmp_path):
    assert "No record" in written(tmp_path, "signing-state.md")
    generated.check(tmp_path)


def test_line_ends_and_a_byte_order_mark_change_nothing(results):
    before, path = record.load(results, "grinding", Ground), results / "studies/grinding.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert record.load(results, "grinding", Ground) == before


@pytest.mark.parametrize("start", ['{"format":2,', "{", '{"format":1'])
def test_a_record_of_another_format_is_refused(results, start):
    path = results / "studies/wear.jsonl"
    path.write_text(path.read_text().replace('{"format":1,', start))
    with pytest.raises(UsageError, match=r"wear\.jsonl is not a record of format 1"):
        generated.write(results)


@pytest.mark.parametrize(("w", "saved_by_padding"), [(4, 2), (16, 12)])
@pytest.mark.parametrize("tries", [1, 256, 65536])
def test_the_thesis_formulas_are_near_the_exact_mean(w, saved_by_padding, tries):
    plain, padded = (parse(f"xmss-{name}-sha256-w{w}-h5") for name in ("robust", "wotsbr"))
    steps = formulas.expected_checksum(plain, tries)
    assert steps == pytest.approx(winternitz.expected_verify_steps(32, w, tries=tries), rel=0.005)
    assert steps - formulas.expected_checksum(padded, tries) == pytest.approx(saved_by_padding)
    assert steps < formulas.random_and_worst_checksum(plain, tries)[1]


def test_wotsc_tries_are_read_from_the_counter():
    variant = parse("xmss-wotsc-sha256-w16-h2-s480-z0")
    tries = [grinding.sign(variant, number, 1)[1] for number in range(64)]
    assert mean(tries) == pytest.approx(variant.encoding.expected_counter_tries(32, 16), rel=0.4)


def test_grinding_saves_cycles_in_step_with_chain_steps(modelled):
    plain, ground = modelled(grinding, "lms-sha256-w16-h5", [(1, 4), (4096, 4)])
    steps = mean(plain.chain_steps) - mean(ground.chain_steps)
    assert steps > 60
    assert 1000 < (mean(plain.cycles) - mean(ground.cycles)) / steps < 2500


def test_catching_up_costs_a_leaf_for_each_lost_index(modelled):
    lines = modelled(catching_up, "hss-sha256-w16-h10-d2", (1, 5, 9), (3,))
    one, five, nine = (line.cycles[0] for line in lines)
    assert five > 2 * one
    assert nine - five == pytest.approx(five - one, rel=0.1)


@pytest.mark.parametrize("key_bytes", [124, 3400])
def test_counted_saves_per_erase_are_what_the_journal_promises(key_bytes):
    library = native.load()
    promised = ctypes.CDLL(library.built.path).hbs_journal_saves_per_erase(16384, key_bytes)
    counted = wear.saves_per_erase(library, parse("lms-sha256-w16-h5"), bytes(key_bytes), 16384)
    assert counted == promised > 0


def test_a_reservation_is_one_save():
    lines = wear.measure_key("lms-sha256-w16-h5", "m4")
    assert {line.reserved: line.saves for line in lines} == {1: 32, 8: 4, 32: 1}


@pytest.mark.full
def test_hss_with_the_tree_cache_saves_at_each_new_bottom_tree():
    variant = parse("hss-sha256-w16-h10-d2")
    last = wear.measure_key(variant.name, "m4fastsign")[-1]
    assert (last.reserved, last.saves) == (256, 32)
    assert last.key_bytes == variant.secret_key_bytes("m4fastsign")


def test_a_released_java_record_opens():
    stored = java_record.read(FIXTURES / "java-51f10a8/java.jsonl")
    assert (stored.envelope.conditions.jmh, len(stored.timings)) == ("1.37", 2)
