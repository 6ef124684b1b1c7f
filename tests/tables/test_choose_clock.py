"""`hbsm4 choose` at a clock: its wait states, its ranking and its recommendation."""

import json

import pytest

from tests.tables.invented import BOARD, FULL, IN_RAM, record, verifier

H5, H10, H20 = (f"lms-sha256-w16-h{height}" for height in (5, 10, 20))


@pytest.fixture
def answer(run):
    return lambda line: json.loads(run("choose", *line.split(), "--format", "json").out)


@pytest.fixture
def settings(store):
    store(
        verifier(H10, verify=1_000_000),
        verifier("lms-gimli-w16-h10", verify=3_000_000),
        verifier(H10, verify=1_200_000, wait_states=2, chip="stm32f407"),
        verifier(H10, verify=1_500_000, **FULL),
        verifier(H10, verify=1_050_000, **IN_RAM),
        verifier(H10, verify=1_900_000, wait_states=5, chip="stm32l4r5"),
        folder="results",
    )


@pytest.mark.parametrize(
    ("line", "mean", "said"),
    [
        ("", 1_000_000, "Times assume no flash wait states"),
        ("--clock 24MHz", 1_000_000, "figures have no flash wait states"),
        ("--clock 48MHz", 1_200_000, "needs 1 flash wait state. The figures are of the next"),
        ("--clock 84MHz", 1_200_000, "figures have 2 flash wait states"),
        ("--clock 100MHz", 1_500_000, "next higher setting that was measured, 5 flash"),
        ("--clock 168000000", 1_500_000, "At 168 MHz the STM32F407 needs 5"),
        ("--clock 168MHz --wait-states 2", 1_200_000, "You asked for 2"),
        ("--clock 168MHz --kernels-in-ram", 1_050_000, "kernels in RAM"),
        ("--clock 120MHz --chip stm32l4r5", 1_900_000, "STM32L4R5 needs 5"),
    ],
)
def test_the_clock_selects_the_figures_and_the_answer_says_which(
    settings, answer, line, mean, said
):
    found = answer(line)
    (only,) = found["sets"]
    assert (only["verify_mean_cycles"], only["verify_cycles"]) == (mean, 2 * mean)
    assert said in " ".join(found["assumptions"])


def test_builds_without_a_record_at_the_clock_are_counted(settings, answer):
    assert "record at this setting: 1." in answer("--clock 168MHz")["assumptions"][-1]


def test_too_few_wait_states_are_never_passed_off(run, store):
    store(record(H10), folder="results")
    done = run("choose", "--clock", "168MHz")
    assert (done.code, done.out) == (2, "")
    assert f"`hbsm4 bench {H10} --impl m4compact --verify-only --clock 168MHz`" in done.err
    assert "does not reach 200 MHz" in run("choose", "--clock", "200MHz").err
    assert "too old to give the worst case" in run("choose").out
    for option in (["--wait-states", 1], ["--kernels-in-ram"], ["--chip", "z80"]):
        done = run("choose", *option)
        assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)


def test_another_chip_s_figures_are_never_used(run, store):
    store(verifier(H10), verifier(H10, **FULL), verifier(H5, **BOARD), folder="results")
    for line in ("--clock 120MHz", "-p stm32f4discovery --clock 20MHz"):
        done = run("choose", "--chip", "stm32l4r5", *line.split())
        assert (done.code, done.out) == (2, "")
    assert "--chip stm32l4r5`" in run("choose", "--chip", "stm32l4r5", "--clock", "120MHz").err


def test_a_device_signs_with_several_layers_only_where_each_root_is_signed_once(store, answer):
    name = "hss-sha256-w16-h10-d2"
    store(record(name, sign=1_000), record(name, "m4fastsign", sign=9_000), folder="results")
    (only,) = answer("--sign-on device")["sets"]
    assert (only["impl"], only["keygen_cycles"]) == ("m4fastsign", 50_000_000)


def test_ten_builds_are_listed_unless_all_are_asked_for(run, store):
    names = [f"lms-sha256-w16-h{height}" for height in range(3, 18)]
    store(*(verifier(each, "m4small") for each in names), folder="results")
    for options, count in (([], 10), (["--all"], 15)):
        assert run("choose", *options).out.count(" m4small ") - 1 == count


def test_a_board_answers_with_the_clock_that_it_ran_at(store, answer):
    fast = BOARD | {"frequency_hz": 120_000_000, "wait_states": 5}
    store(verifier(H10, **BOARD), verifier(H10, verify=1_400_000, **fast), folder="results")
    assert [answer(f"--clock {mhz}MHz")["wait_states"] for mhz in (24, 25, 120)] == [0, 5, 5]


def test_only_the_latest_model_answers(store, answer):
    old = [verifier(name, verify=10) for name in (H5, H10)]
    store(*old, verifier(H20, model_version="2"), folder="results")
    assert [each["variant"] for each in answer("")["sets"]] == [H20]


def test_the_limit_binds_the_worst_case(settings, answer):
    assert answer("--max-verify 3Mcycles --clock 168MHz")["sets"]
    assert not answer("--max-verify 2.99Mcycles --clock 168MHz")["sets"]


def test_luck_in_the_samples_does_not_put_a_taller_tree_first(store, answer):
    def small(name, mean, expected, per_byte):
        figures = {"cycles_expected": expected, "cycles_per_message_byte": per_byte}
        return verifier(name, "m4small", mean, of_verify=figures)

    lucky = small(H20, 1_780_000, 1_860_000, 47.3)
    store(small(H10, 1_830_000, 1_800_000, 47.8), lucky, folder="results")
    found = answer("--signatures 1000 --message-size 256KiB")
    assert [each["variant"] for each in found["sets"]] == [H10]
    assert [each["variant"] for each in answer("--message-size 256KiB")["sets"]] == [H10, H20]


def test_a_needlessly_tall_tree_is_left_out_even_if_it_measured_faster(store, answer):
    store(verifier(H10), verifier(H20, verify=995_000), folder="results")
    assert [each["variant"] for each in answer("--signatures 1000")["sets"]] == [H10]


def test_cnsa2_admits_only_approved_single_trees(store, answer):
    admitted = ["lms-sha256-n192-w16-h10", "xmss-robust-sha256-w16-h10"]
    others = ["hss-sha256-w16-h20-d2", "xmssmt-robust-sha256-w16-h20-d2", "slhdsa-sha2-128s"]
    others += ["xmss-robust-sha512-n512-w16-h10", "lms-gimli-w16-h10"]
    store(*map(verifier, admitted + others), folder="results")
    assert [each["variant"] for each in answer("--cnsa2")["sets"]] == admitted
    assert "--cnsa2" in str(answer("--cnsa2 --stateless --signatures 2^40")["nearest"]["breaks"])


def test_one_recommendation_ends_the_answer(run, store, answer):
    store(
        verifier("lms-gimli-w16-h10", verify=100_000),
        verifier(H5, verify=500_000),
        verifier(H10, flash=15_000),
        verifier(H10, "ref", 1_090_000, flash=3_000),
        verifier(H10, "m4small", 2_000_000, flash=2_000),
        folder="results",
    )
    found = answer("")["recommended"]
    assert (found["variant"], found["impl"]) == (H10, "ref")
    assert "within 10% of the fastest" in found["reason"]
    assert answer("--signatures 10")["recommended"]["variant"] == H5
    assert answer("--max-flash 1")["recommended"] is None
    last = run("choose").out.split("\n\n")[-1]
    assert last.startswith(f"Recommended: {H10} (LMS_SHA256_M32_H10")
    assert last.endswith(f"hbsm4 export {H10} hbs --impl ref --verify-only\n")
