import pytest

from tests.tables.invented import BOARD, LMS, record, row, rows

XMSS = "xmss-robust-sha256-w16-h10"
KEYGEN = {"Figure": "Key generation, cycles"}


def test_two_variants(run, store):
    store(record(keygen=100), record(XMSS, keygen=250), record(XMSS, "ref"))
    done = run("compare", LMS, "XMSS-SHA2_10_256")
    found = row(done.out, **KEYGEN)
    assert (done.code, found["A"], found["B"], found["Change"]) == (0, "100", "250", "+150.00%")
    assert row(done.out, Figure="Signature")["B"] == "2,500"


def test_two_implementations_over_the_variants_that_both_have(run, store):
    store(record(keygen=100), record(impl="ref", keygen=400), record(XMSS), folder="results")
    done = run("compare", "ref", "m4")
    assert row(done.out, **KEYGEN)["Change"] == "-75.00%"
    assert "a match in A: 1 of B's" in done.out
    assert row(run("compare", f"{LMS}:ref", f"{XMSS}:m4").out, **KEYGEN)["A"] == "400"


@pytest.mark.parametrize(
    ("changed", "percent", "code"),
    [
        ({}, 0, 0),
        ({"keygen": 49_000_000}, 0, 0),
        ({"keygen": 50_000_001}, 0, 1),
        ({"keygen": 51_000_000}, 2, 0),
        ({"keygen": 51_000_001}, 2, 1),
        ({"stack": 900}, 2, 1),
        ({"flash": 9_900}, 2, 1),
        ({"keygen": None}, 2, 1),
    ],
)
def test_the_gate(run, store, changed, percent, code):
    before = store(record(), record(XMSS), folder="before")
    after = store(record(image_sha256="bb", **changed), record(XMSS), folder="after")
    done = run("compare", before, after, "--fail-above", percent)
    assert done.code == code
    assert rows(done.out)
    assert (LMS in done.err) == bool(code)


def test_the_gate_fails_when_a_record_has_gone_missing(run, store):
    after = store(record(), folder="after")
    done = run("compare", store(record(), record(XMSS), folder="before"), after, "--fail-above", 5)
    assert (done.code, f"{XMSS} (m4; model): B has no record" in done.err) == (1, True)
    shipped = store(record(), record(XMSS), folder="results")
    assert run("compare", shipped, after, "--fail-above", 0).code == 0


def test_like_conditions_are_paired_and_others_are_stated(run, store):
    before = store(record(keygen=100), record(keygen=900, flags="-Os", day=2), folder="before")
    after = store(record(keygen=110, compiler="gcc 14"), record(**BOARD), folder="after")
    done = run("compare", before, after)
    assert row(done.out, **KEYGEN)["Change"] == "+10.00%"
    assert "gcc 12" in done.out
    assert "gcc 14" in done.out


def test_a_board_may_be_set_beside_the_model_but_not_gated(run, store):
    folders = store(record(), folder="model"), store(record(**BOARD), folder="board")
    assert "model → stm32f4discovery" in run("compare", *folders).out
    assert run("compare", *folders, "--fail-above", 5).code == 2


def test_a_gate_with_nothing_to_compare_does_not_pass(run, store):
    one = store(record(), folder="one")
    for other in (store(record(XMSS), folder="other"), store(folder="empty"), one / "none", "m5"):
        done = run("compare", one, other, "--fail-above", 0)
        assert (done.code, done.err.count("\n")) == (2, 1)
    assert run("compare", one, one, "--fail-above", "nan").code == 2


def test_a_gate_fails_on_a_damaged_record(run, store):
    before = store(record(), record(XMSS), folder="before")
    after = store(record(), record(XMSS, keygen=10**9), folder="after")
    (slower,) = after.rglob("xmss*.json")
    slower.write_text(slower.read_text()[:-20])
    assert run("compare", before, after).code == 0
    for sides in ((before, after), (after, before), (LMS, LMS, "--results", after)):
        done = run("compare", *sides, "--fail-above", 5)
        assert (done.code, done.err.count("\n")) == (2, 1)
        assert slower.name in done.err
