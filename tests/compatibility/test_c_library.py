"""Firmware written against the released headers."""

import shutil
import subprocess

import pytest

from hbsm4.build import Scheme, build
from hbsm4.platforms.qemu import run_program
from tests.compatibility.user import (
    CORE,
    FIXTURES,
    PROGRAMS,
    RELEASED,
    ROOT,
    every_source,
    hbsm4,
    run,
)

LMS = FIXTURES / "api/lms-sha256-w16-h5"
XMSS = FIXTURES / "api/xmss-robust-sha256-w16-h5"
STRICT = ["-Wall", "-Wextra", "-Werror"]


def compile_on_core(text, *flags):
    run("arm-none-eabi-gcc", *CORE, *STRICT, *flags, "-fsyntax-only", "-xc", "-", typed=text)


def test_a_copy_of_hbs_builds_with_a_released_api_header(tmp_path):
    shutil.copytree(ROOT / "hbs", tmp_path / "hbs")
    sources = [*every_source(tmp_path / "hbs"), PROGRAMS / "one_set.c"]
    run("cc", "-std=c11", *STRICT, "-I.", f"-I{XMSS}", *sources, "-o", "user", cwd=tmp_path)
    run(tmp_path / "user")


@pytest.mark.parametrize(
    ("kind", "switches"),
    [
        ("1-cached", ["-DHBS_TREE_CACHE=1"]),
        ("2-plain", ["-DHBS_FLASH_WORD_BYTES=32"]),
        pytest.param("1-plain", ["-DHBS_IMPL=HBS_IMPL_REF"], marks=pytest.mark.full),
        pytest.param("1-plain", ["-DHBS_IMPL=HBS_IMPL_X86"], marks=pytest.mark.full),
    ],
)
def test_an_allowed_list_and_released_flash(tmp_path, kind, switches):
    sources = [*every_source(), PROGRAMS / "allowed_list.c"]
    run("cc", *STRICT, "-I.", "-DHBS_RUNTIME_PARAMS", *switches, *sources, "-o", tmp_path / "user")
    flash = bytes.fromhex((FIXTURES / f"journals/journal-format-{kind}-key.hex").read_text())
    assert subprocess.check_output(tmp_path / "user", input=flash) == b"ok\n"


@pytest.mark.parametrize(
    "impl",
    [
        "M4FASTSIGN",
        *(pytest.param(impl, marks=pytest.mark.full) for impl in ("M4SMALL", "M4", "REF")),
    ],
)
def test_every_file_builds_for_the_core_and_runs(impl):
    scheme = Scheme("own", "own", tuple(every_source()), (LMS,), (f"-DHBS_IMPL=HBS_IMPL_{impl}",))
    assert run_program(build([PROGRAMS / "one_set.c"], scheme)).status == 0


@pytest.mark.parametrize(
    ("impl", "key_bytes"),
    [("REF", 124), ("M4", 124), ("XKCP", 124), ("M4SMALL", 124), ("M4FASTSIGN", 1192)],
)
def test_each_implementation_switch_gives_its_key(impl, key_bytes):
    text = f'#include "api.h"\n_Static_assert(CRYPTO_SECRETKEYBYTES == {key_bytes}, "");\n'
    text += '#include "hbs/verify.h"\n'
    compile_on_core(text, "-I.", f"-I{LMS}", f"-DHBS_IMPL=HBS_IMPL_{impl}")


@pytest.mark.parametrize("api", sorted(FIXTURES.glob("api/*")), ids=lambda path: path.name)
def test_released_api_headers_suit_cplusplus(api):
    headers = ["verify", "sign", "status", "config", "slhdsa/slhdsa", "state/journal"]
    text = '#include "api.h"\n' + "".join(f'#include "hbs/{name}.h"\n' for name in headers)
    run("clang", *STRICT, "-I.", f"-I{api}", "-fsyntax-only", "-xc++", "-", typed=text)


@pytest.mark.parametrize("header", RELEASED["headers"])
def test_a_header_declares_what_it_did(header):
    released = RELEASED["headers"][header]
    text = f'#include "{header}"\n'
    text += "".join(f"typedef __typeof__({name}) has_{name};\n" for name in released["names"])
    text += "".join(f"#ifndef {name}\n#error {name}\n#endif\n" for name in released["macros"])
    includes = ["-I.", "-Icommon", f"-I{LMS}"]
    compile_on_core(text, *includes, "-DHBS_IMPL=HBS_IMPL_M4")


def test_the_numbers_never_change():
    text = '#include "hbs/slhdsa/slhdsa.h"\n#include "hbs/state/journal.h"\n'
    text += "".join(f'_Static_assert({k} == {v}, "{k}");\n' for k, v in RELEASED["numbers"].items())
    compile_on_core(text, "-I.", "-DHBS_RUNTIME_PARAMS")


def test_an_export_needs_no_switch_and_has_hbs_sign_h(tmp_path):
    hbsm4("export", "lms-sha256-w16-h5", tmp_path / "m4", "--impl", "m4")
    (tmp_path / "m4/user.c").write_text("""
        #include "api.h"
        #include "hbs_sign.h"
        int randombytes(uint8_t *out, size_t length) { return out[length]; }
        int main(void) {
            static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
            hbs_signer signer;
            return crypto_sign_keypair(pk, sk) ||
                   hbs_signer_open(&signer, NULL, sk, (hbs_storage){NULL, NULL});
        }""")
    sources = (tmp_path / "m4").glob("*.[cS]")
    run("arm-none-eabi-gcc", *CORE, *STRICT, "--specs=nosys.specs", *sources, cwd=tmp_path)
