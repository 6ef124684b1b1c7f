"""Deliberately broken schemes must fail the tests and the benchmark, each in one clear line."""

import re
from xml.etree import ElementTree

import pytest

SMALL = "lms-sha256-w4-h3"

DEFECTS = {
    "ignores_message": "changed input: a changed message is accepted",
    "never_advances": "sign and verify: signing did not advance the secret key",
    "wraps_around": "exhaustion: a used-up key signs",
    "overruns": "sign and verify: sign wrote past the end of sm",
    "needs_alignment": "overlapping buffers: HardFault at 0x",
    "faults": "HardFault at 0x[0-9a-f]{8} in __wrap_crypto_sign",
    "overflows_stack": "stack overflow",
    "hangs": "silent past its deadline",
}


def spoiled_by(defect):
    function = "crypto_sign_open" if defect == "ignores_message" else "crypto_sign"
    return {
        "IMPL_SRCS_m4": f"tests/harness/broken/{defect}.c",
        "IMPL_LDFLAGS_m4": f"-Wl,--wrap={function}",
    }


def test_the_sound_scheme_passes(hbsm4, tmp_path):
    report = tmp_path / "new folder" / "junit.xml"
    done = hbsm4("test", SMALL, "--impl", "m4", "--junit", report)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("1 passed, 0 failed\n")
    cases = ElementTree.parse(report).findall("testsuite/testcase")
    assert {"exhaustion", "whole life"} <= {case.get("name") for case in cases}
    assert [case.get("name") for case in cases if list(case)] == ["known answers"]
    assert "the variant has none" in done.stdout


@pytest.mark.parametrize("defect", DEFECTS)
def test_a_broken_scheme_fails_the_tests(hbsm4, tmp_path, defect):
    report = tmp_path / "junit.xml"
    options = ("--impl", "m4", "--timeout", 1, "--junit", report)
    done = hbsm4("test", SMALL, *options, env=spoiled_by(defect))
    assert (done.returncode, done.stderr) == (1, "")
    assert re.match(f"FAILED .*{DEFECTS[defect]}.*\n(Left.*\n)?0 passed, 1 failed\n$", done.stdout)
    assert len(ElementTree.parse(report).findall("testsuite/testcase/failure")) == 1


@pytest.mark.parametrize("defect", ["faults", "overflows_stack"])
def test_a_broken_scheme_gets_no_record(hbsm4, tmp_path, defect):
    done = hbsm4("bench", SMALL, "--results", tmp_path, env=spoiled_by(defect))
    assert (done.returncode, done.stdout) == (1, "")
    assert re.match(f"error: .*{DEFECTS[defect]}.*\n$", done.stderr)
    assert not list(tmp_path.iterdir())


def test_a_scheme_that_does_not_compile_fails_even_after_a_good_build(hbsm4, tmp_path):
    source = tmp_path / "extra.c"
    for text, exit_code in (("int extra;\n", 0), ("nonsense\n", 1)):
        source.write_text(text)
        done = hbsm4("test", SMALL, "--impl", "m4", env={"IMPL_SRCS_m4": str(source)})
        assert done.returncode == exit_code
    assert re.match(r"FAILED .*build failed: .*extra.c:1:\d+: error", done.stdout)
