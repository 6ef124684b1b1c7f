"""No stale image runs, whatever changed, and builds do not disturb each other."""

import sys
import venv
from concurrent.futures import ThreadPoolExecutor

import pytest

from hbsm4.build import BuildError, BuildOptions, DoesNotFitError, Scheme, build, footprint
from hbsm4.errors import RunError
from hbsm4.platforms.qemu import run_program


@pytest.fixture
def program(tmp_path):
    folder = tmp_path / "a folder, with $igns"
    folder.mkdir()
    (folder / "value.h").write_text("#define VALUE 1\n")
    (folder / "main.c").write_text('#include "value.h"\nint main(void) { return VALUE + MORE; }\n')
    return folder / "main.c"


def status(program, more=0):
    return run_program(build([program], cflags=[f"-DMORE={more}"])).status


def test_a_change_of_header_or_flags_is_built(program):
    assert status(program) == 1
    program.with_name("value.h").write_text("#define VALUE 2\n")
    assert [status(program), status(program, more=10), status(program)] == [2, 12, 2]


def test_a_compile_error_does_not_fall_back_on_the_last_image(program):
    assert status(program) == 1
    program.write_text("int main(void) { return nonsense; }\n")
    for _ in range(2):
        with pytest.raises(BuildError, match=r"^build failed: \S*main.c:1:\d+: error: 'nonsense'"):
            status(program)


def test_the_same_image_can_be_built_several_times_at_once(program):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(status, [program] * 3)) == [1, 1, 1]


def test_an_image_that_is_too_large_is_reported_as_such(program):
    options = BuildOptions(variables={"STACK_BYTES": str(1 << 23)})
    with pytest.raises(DoesNotFitError, match=r"does not fit: \d+ bytes too many for RAM"):
        build([program], None, options, cflags=["-DMORE=0"])


def test_a_missing_compiler_is_named(program, monkeypatch):
    monkeypatch.setenv("CROSS_PREFIX", "no-such-")
    with pytest.raises(RunError, match="no-such-gcc is not installed"):
        status(program)


def test_a_footprint_counts_what_is_reached_and_nothing_else(program):
    program.write_text(
        "#include <string.h>\n"
        "char zeroed[400], set[40] = {1}, unused[4000];\n"
        "char *plain(int which) { return which ? zeroed : set; }\n"
        "void copy(size_t length) { memcpy(zeroed, set, length); }\n"
    )
    scheme = Scheme("sizes", "ref", sources=(program,))
    plain, with_libc = footprint(scheme, ["plain"]), footprint(scheme, ["copy"])
    assert (plain.data, plain.bss) == (40, 400)
    assert 0 < plain.text < 32 < 100 < with_libc.text


@pytest.mark.full
def test_make_can_start_a_python_whose_path_is_not_ascii(tmp_path, monkeypatch):
    """Python reads an editable install's path in the locale's encoding."""
    environment = tmp_path / "prüfung"
    venv.create(environment)
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "editable.pth").write_text(str(environment), encoding="utf-8")
    monkeypatch.setattr(sys, "executable", str(environment / "bin/python"))
    assert footprint(Scheme("lms-sha256-w2-h15", "m4small"), ["crypto_sign_verify"]).text > 0
