"""The released make targets and variables."""

import re
import shutil

import pytest

from tests.compatibility.user import CORE, FIXTURES, RELEASED, ROOT, hbsm4, run

SET = "VARIANT=lms-sha256-w16-h5"
XKCP = ["VARIANT=lms-shake256-w16-h5", "IMPL=xkcp"]


def test_every_target_exists():
    database = run("make", "--print-data-base", "--dry-run", "help")
    named = set(re.findall(r"(?<!# Not a target:\n)^([\w-]+):", database, re.MULTILINE))
    assert set(RELEASED["make targets"]) - named == {"lib"}  # a rule only when it is the goal


@pytest.mark.parametrize(
    ("arguments", "effects"),
    [
        (["wolfssl", "WOLFSSL_DIR=mine"], ["mine"]),
        (["lib", SET, "CROSS_PREFIX=my-", "HARDENED=1"], ["my-gcc", "HBS_HARDENED"]),
        (["lib", SET, "ARCH_FLAGS=-mcpu=cortex-m7"], ["cortex-m7"]),
        (["lib", *XKCP, "XKCP_DIR=mine"], ["mine/"]),
    ],
    ids=lambda words: " ".join(words),
)
def test_variables_take_effect(tmp_path, arguments, effects):
    commands = run("make", "--dry-run", f"BUILD={tmp_path}", *arguments)
    assert [effect for effect in effects if effect not in commands] == []


def test_a_verifier_from_make_lib_links_with_its_own_headers(tmp_path):
    settings = ["VARIANT=LMS_SHA256_H10_W4", "IMPL=m4small", "VERIFY_ONLY=1", "NAMESPACE=boot_"]
    run("make", "lib", *settings, f"OUT={tmp_path}")
    (tmp_path / "user.c").write_text("""
        #include "api.h"
        #include "hbs/verify.h"
        static uint8_t key[CRYPTO_PUBLICKEYBYTES], signature[CRYPTO_BYTES];
        int main(void) {
            const hbs_signed input = {key, sizeof key, signature, sizeof signature};
            return hbs_verify(NULL, &input, key, 1) ||
                   boot_crypto_sign_verify(signature, sizeof signature, key, 1, key);
        }""")
    flags = [*CORE, "-Wall", "-Werror", "--specs=nosys.specs", "-Iinclude"]
    run("arm-none-eabi-gcc", *flags, "user.c", "libhbs.a", cwd=tmp_path)


@pytest.fixture
def checkout(tmp_path):
    """A copy, for commands that write into the checkout."""
    idle = {"build", "dist", "third_party", "bench-results", "tests"}

    def left_out(folder, names):
        return [name for name in names if folder == str(ROOT) and (name in idle or name[0] == ".")]

    shutil.copytree(ROOT, tmp_path, ignore=left_out, dirs_exist_ok=True)
    (tmp_path / ".venv").symlink_to(ROOT / ".venv")
    return tmp_path


def test_released_study_records_give_their_figures(checkout):
    shutil.copytree(FIXTURES / "studies", checkout / "results/studies", dirs_exist_ok=True)
    run("make", "--assume-old=setup-bench", "studies-tables", root=checkout)
    pages = "".join(page.read_text() for page in checkout.glob("results/**/*.md"))
    assert "595,087 ± 8,065" in pages


def test_new_writes_an_api_header(checkout):
    hbsm4("new", "lms-gimli-w4-h3", root=checkout)
    assert "CRYPTO_BYTES" in (checkout / "crypto_sign/lms-gimli-w4-h3/api.h").read_text()
