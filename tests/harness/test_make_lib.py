"""make lib, as a firmware engineer uses it."""

import subprocess

import pytest

from hbsm4.build import BuildOptions, build
from hbsm4.paths import source_root
from hbsm4.platforms.qemu import run_program
from tests.harness.probe import PROGRAMS

MEMORY_FUNCTIONS = {"memcpy", "memmove", "memset", "memcmp"}


def make_lib(out, *settings):
    command = ["make", "lib", f"OUT={out}", *settings]
    return subprocess.run(command, cwd=source_root(), capture_output=True, text=True)


def symbols(out):
    """What the archive defines, and what it needs from outside."""
    command = ["arm-none-eabi-nm", "--extern-only", "--portability", out / "libhbs.a"]
    rows = [line.split() for line in subprocess.check_output(command, text=True).splitlines()]
    rows = [row for row in rows if not row[-1].endswith(":")]
    defined = {row[0] for row in rows if row[1] != "U"}
    return defined, {row[0] for row in rows} - defined


@pytest.mark.parametrize(
    ("variant", "impl"),
    [
        ("lms-sha256-w4-h3", "m4"),
        ("hss-sha256-w4-h4-d2", "m4fastsign"),
        ("xmss-simple-keccak800r12-w4-h2", "xkcp"),
    ],
)
def test_a_program_needs_only_the_archive_and_its_headers(tmp_path, variant, impl):
    assert make_lib(tmp_path, f"VARIANT={variant}", f"IMPL={impl}").returncode == 0
    assert symbols(tmp_path)[1] - MEMORY_FUNCTIONS == {"randombytes"}
    for header in ("verify.h", "sign.h"):
        alone = ["-fsyntax-only", "-I", tmp_path / "include", tmp_path / "include/hbs" / header]
        subprocess.run(["arm-none-eabi-gcc", *alone], check=True)
    options = BuildOptions(variables={"PROGRAM_LDFLAGS": str(tmp_path / "libhbs.a")})
    image = build([PROGRAMS / "library_user.c"], None, options, cflags=[f"-I{tmp_path}/include"])
    assert run_program(image).status == 0


def test_a_verifier_with_a_prefix_replaces_an_earlier_build(tmp_path):
    out = tmp_path / "it's a folder"
    assert make_lib(out, "VARIANT=lms-sha256-w4-h3").returncode == 0
    settings = ("VARIANT=XMSSMT-SHA2_20/2_256", "IMPL=m4small", "VERIFY_ONLY=1", "NAMESPACE=boot_")
    assert make_lib(out, *settings).returncode == 0
    defined, needed = symbols(out)
    assert needed <= MEMORY_FUNCTIONS
    api = {name for name in defined if "crypto_sign" in name}
    assert api == {"boot_crypto_sign_open", "boot_crypto_sign_verify"}
    header = (out / "include/api.h").read_text()
    for line in ("HBS_NAMESPACE boot_", "HBS_VERIFY_ONLY 1", "HBS_IMPL HBS_IMPL_M4SMALL"):
        assert f"#define {line}\n" in header


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ((), "needs VARIANT"),
        (("VARIANT=lms-sha256-w17-h5",), "w must be"),
        (("VARIANT=lms-sha256-w16-h5", "IMPL=m5"), "IMPL must be"),
    ],
)
def test_a_wrong_request_writes_nothing(tmp_path, settings, message):
    done = make_lib(tmp_path / "out", *settings)
    assert done.returncode != 0
    assert message in done.stderr
    assert not (tmp_path / "out").exists()
