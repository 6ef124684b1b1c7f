"""`hbsm4 export`."""

import subprocess

import pytest

from hbsm4 import cli
from tests.library.test_manual import EXAMPLES

USER = """
#include "api.h"
int OTHER_randombytes(uint8_t *out, size_t length) { return out[length]; }
int main(void) { static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
                 return crypto_sign_keypair(pk, sk); }
"""


@pytest.mark.parametrize(
    ("variant", "impl"),
    [
        ("LMS_SHA256_H5_W4", "m4"),
        *(
            pytest.param(*case, marks=pytest.mark.full)
            for case in [
                ("xmss-robust-shake256-w16-h5", "m4fastsign"),
                ("xmss-simple-gimli-w16-h5", "ref"),
                ("lms-sha256-w16-h5", "m4small"),
                ("slhdsa-sha2-128f", "m4"),
            ]
        ),
    ],
)
def test_an_export_passes_the_tests_of_an_outside_scheme(hbsm4, tmp_path, variant, impl):
    assert hbsm4("export", variant, tmp_path / "scheme" / impl, "--impl", impl).returncode == 0
    result = hbsm4("test", "--schemes-dir", tmp_path)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "1 passed, 0 failed")


def test_an_export_links_alone_with_a_renamed_randombytes(tmp_path):
    folder = tmp_path / "scheme"
    assert cli.run(["export", "lms-sha256-w16-h5", str(folder)]) == 0
    assert "MIT" in (folder / "LICENSE").read_text()
    assert "stateful" in (folder / "README.md").read_text()
    assert {path.name.split("_")[3] for path in folder.glob("*.S")} == {"sha256"}

    (folder / "user.c").write_text(USER)
    (folder / "randombytes.h").write_text("#define randombytes OTHER_randombytes\n")
    flags = "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -std=gnu99 -O1 -Wall -Wextra -Wshadow -Werror"
    command = ["arm-none-eabi-gcc", *flags.split(), "--specs=nosys.specs", *folder.glob("*.[cS]")]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert b"hbs_m4_sha256" in (tmp_path / "a.out").read_bytes()


def test_a_stateless_export_is_not_called_stateful(tmp_path):
    assert cli.run(["export", "slhdsa-sha2-128f", str(tmp_path)]) == 0
    assert "stateful" not in (tmp_path / "README.md").read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        ["lms-sha256-w16-h5", "."],
        ["lms-sha256-w16-h5", "mine"],
        ["lms-sha256-w16-h5", "mine/below"],
        ["lms-sha256-w17-h5", "new"],
        ["lms-sha256-w16-h5", "new", "--impl", "m5"],
        ["lms-shake256-w16-h5", "new", "--impl", "xkcp"],
        ["slhdsa-sha2-128f", "new", "--impl", "m4fastsign"],
    ],
)
def test_wrong_usage_changes_nothing(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").write_text("kept")
    assert cli.run(["export", *arguments]) == 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("mine", "kept")]


@pytest.mark.parametrize(
    ("options", "flags"),
    [([], ["-DHBS_HARDENED"]), (["--verify-only", "--hardened", "--impl", "m4compact"], [])],
)
def test_the_manual_s_examples_link_against_an_export(tmp_path, options, flags):
    folder = tmp_path / "hbs"
    assert cli.run(["export", "LMS_SHA256_H10_W4", str(folder), *options]) == 0
    signs = "--verify-only" not in options
    assert bool(list(folder.glob("*sign*.c"))) == signs
    # An allowed list needs all of hbs/, as the manual says.
    examples = [e for e in EXAMPLES if "standard_sets" not in e and (signs or "journal" not in e)]
    for number, example in enumerate(examples):
        (tmp_path / f"example{number}.c").write_text(example)
    command = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-Os", "-Wall", "-Wextra", "-Werror", *flags]
    command += ["-I", folder, "-r", *tmp_path.glob("*.c"), *folder.glob("*.[cS]")]
    subprocess.run(command, cwd=tmp_path, check=True)
    missing = subprocess.check_output(["arm-none-eabi-nm", "-u", tmp_path / "a.out"], text=True)
    assert "read_image" in missing
    assert not [name for name in missing.split() if name.startswith(("hbs_", "crypto_"))]
