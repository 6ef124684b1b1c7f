import json

import pytest

from tests.tables.invented import BOARD, HOST, record

FAST, SHORT = "lms-sha256-w16-h20", "lms-sha256-w256-h20"
WEAKER, RESEARCH = "lms-sha256-n192-w16-h20", "lms-gimli-w16-h20"
SMALL_KEY, BEATEN = "lms-sha256-w16-h10", "lms-shake256-w16-h20"


@pytest.fixture(autouse=True)
def shipped(store):
    def verifier(name, impl="m4", **figures):
        return record(name, impl, keygen=None, sign=None, **figures)

    store(
        verifier(FAST),
        verifier(FAST, "m4small", verify=2_000_000, flash=2_000),
        verifier(FAST, "wolfssl", verify=10),
        verifier(FAST, "x86", verify=10, **HOST),
        verifier(SHORT, verify=8_000_000),
        verifier(WEAKER, verify=700_000),
        verifier(RESEARCH, verify=500_000),
        verifier(BEATEN, verify=4_000_000),
        record(SMALL_KEY, verify=900_000, sign=2_000_000_000),
        record(
            SMALL_KEY, "m4fastsign", verify=900_000, sign=3_000_000, of_sign={"whole_life": True}
        ),
        folder="results",
    )


@pytest.fixture
def answer(run):
    return lambda line: json.loads(run("choose", *line.split(), "--format", "json").out)


def chosen(answer):
    return [each["variant"] + ":small" * (each["impl"] == "m4small") for each in answer["sets"]]


def test_only_sets_that_nothing_beats_are_listed(answer):
    assert chosen(answer("--signatures 100k")) == [WEAKER, FAST, f"{FAST}:small", SHORT, RESEARCH]


@pytest.mark.parametrize(
    ("limits", "wanted"),
    [
        ("--min-security 256 --max-signature 2KiB", [SHORT]),
        ("--max-flash 2KiB", [f"{FAST}:small"]),
        ("--approved --max-verify 1Mcycles", [WEAKER]),
        # The mean of FAST is 10 ms, but its maximum 11.
        ("--min-security 256 --max-verify 10.9ms --clock 100MHz --wait-states 0", []),
        ("--min-security 256 --max-verify 11ms --clock 100MHz --wait-states 0", [FAST]),
        (
            "--min-security 256 --max-verify 11ms --clock 100MHz --wait-states 0 --message-size 1K",
            [],
        ),
        ("--max-ram 799 --signature-in-flash", []),
        ("--max-ram 2KiB --min-security 256", []),
        ("--max-ram 2576 --min-security 256", [SHORT]),
        ("--stateless", []),
    ],
)
def test_each_limit_binds(answer, limits, wanted):
    assert chosen(answer(f"--signatures 2^20 {limits}")) == wanted


def test_time_is_the_maximum_plus_the_message(answer):
    (only,) = answer("--max-flash 2000 --message-size 100059 --clock 50MHz --wait-states 0")["sets"]
    assert only["verify_cycles"] == 2_200_000 + 25 * 100_000
    assert only["verify_seconds"] == pytest.approx(0.094)
    assert only["build"].startswith(f"make lib VARIANT={FAST} IMPL=m4small ")


def test_signing_on_the_device_counts_the_key_and_the_whole_code(answer):
    (only,) = answer("--max-sign 100ms --clock 64MHz --wait-states 0")["sets"]
    assert (only["impl"], only["flash_bytes"]) == ("m4fastsign", 13_000)
    assert only["ram_bytes"] > 1_000 + 2_000
    assert {each["variant"] for each in answer("--sign-on device")["sets"]} == {SMALL_KEY}


def test_if_none_fits_the_nearest_is_named_with_the_limit_it_breaks(run, answer):
    limits = "--signatures 100k --min-security 256 --max-signature 1700"
    done = run("choose", *limits.split())
    assert done.code == 1
    assert SHORT in done.out
    assert "It breaks --max-signature: its signature size is 1,776 bytes" in done.out
    assert [each["limit"] for each in answer(limits)["nearest"]["breaks"]] == ["--max-signature"]


def test_the_answer_states_its_assumptions_and_needs_no_toolchain(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = run("choose", "--max-signature", "3KiB")
    assert done.code == 0
    for stated in ("no flash wait states", "not silicon", "at most 3,072 bytes", "hbsm4 export"):
        assert stated in " ".join(done.out.split())


def test_a_boards_records_are_never_mixed_with_the_models(store, answer):
    folder = store(record(FAST), record(SHORT, verify=10, **BOARD), folder="mine")
    assert chosen(answer(f"--results {folder}")) == [FAST]
    assert chosen(answer(f"--results {folder} -p stm32f4discovery")) == [SHORT]


@pytest.mark.parametrize(
    "line",
    ["--max-verify 50ms", "--max-verify 50", "--clock 64", "--max-sign 1s --sign-on pc", "-p x"],
)
def test_a_question_that_needs_a_guess_is_refused(run, line):
    done = run("choose", *line.split())
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
