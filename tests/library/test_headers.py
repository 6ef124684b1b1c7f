"""The public headers mean the same to every compiler, in C and in C++."""

import re
import subprocess

import pytest

from hbsm4 import paths

ROOT = paths.source_root()
HEADERS = "verify sign sizes status standard_sets config slhdsa/slhdsa state/journal"
CORE = ["-mcpu=cortex-m4", "-mthumb"]
COMPILERS = {
    "gcc": ["arm-none-eabi-gcc", *CORE],
    "gcc-wide-enums": ["arm-none-eabi-gcc", *CORE, "-fno-short-enums"],
    "clang": ["clang", "--target=arm-none-eabi", *CORE],
    "clang-short-enums": ["clang", "--target=arm-none-eabi", *CORE, "-fshort-enums"],
    "pc": ["cc"],
}
RELEASED_STATUSES = """OK ERR_BAD_SIGNATURE ERR_PUBLIC_KEY_LENGTH ERR_SET_NOT_ALLOWED
    ERR_SIGNATURE_LENGTH ERR_SIGNATURE_TYPE ERR_INDEX_RANGE ERR_NOT_BEGUN ERR_UNSUPPORTED_SET
    ERR_MODE ERR_KEY_EXHAUSTED ERR_KEY_MISMATCH ERR_KEY_DAMAGED ERR_CACHE_DAMAGED ERR_RANDOM
    ERR_STORAGE ERR_JOURNAL_EMPTY ERR_JOURNAL_DAMAGED ERR_JOURNAL_GEOMETRY ERR_JOURNAL_IN_USE"""
RELEASED_STATUSES += " ERR_HASH ERR_FAULT"  # the changelog's upgrade step
RELEASED_PREHASHES = """NONE SHA256 SHA384 SHA512 SHA224 SHA512_224 SHA512_256 SHA3_224 SHA3_256
    SHA3_384 SHA3_512 SHAKE128 SHAKE256 INTERNAL"""


def switch_over(kind, prefix, names):
    """A new value in a default build would break this, as it would a user's program."""
    cases = "".join(f"case {prefix}{name}: return {i};" for i, name in enumerate(names.split()))
    return f"int place_of_{kind}({kind} value) {{ switch (value) {{ {cases} }} return -1; }}\n"


USER = (
    "".join(f'#include "hbs/{name}.h"\n' for name in HEADERS.split())
    + switch_over("hbs_status", "HBS_", RELEASED_STATUSES)
    + switch_over("hbs_prehash", "HBS_PREHASH_", RELEASED_PREHASHES)
    + """
    typedef char both_are_wide[sizeof(hbs_status) == 4 && sizeof(hbs_prehash) == 4 ? 1 : -1];
    hbs_params allowed[] = {
        HBS_LMS_SET(HBS_HASH_SHA256, 32, 10, 4),
        HBS_XMSS_SET(HBS_HASH_SHA256, 32, 20, 2),
        HBS_SLHDSA_128S(HBS_HASH_SHAKE256),
    };\n"""
)


def complaints(*command, source=USER):
    checks = ["-Wall", "-Wextra", "-pedantic", "-fsyntax-only", "-I.", "-"]
    done = subprocess.run(
        [*command, *checks], input=source, cwd=ROOT, capture_output=True, text=True
    )
    return done.returncode, done.stderr


@pytest.mark.parametrize("language", ["c11", "c++11"])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_strict_user_gets_no_warning_and_the_same_sizes(compiler, language):
    command = [*COMPILERS[compiler], f"-std={language}", "-x", re.sub(r"\d", "", language)]
    for switches in (
        ["-DHBS_RUNTIME_PARAMS"],
        ["-Icrypto_sign/lms-sha256-w16-h5", "-DHBS_IMPL=HBS_IMPL_M4SMALL"],
        ["-Icrypto_sign/xmss-robust-sha256-w16-h5", f"-DHBS_IMPL={1 + (compiler != 'pc')}"],
    ):
        assert complaints(*command, *switches) == (0, "")


def test_a_compiler_without_attributes_gets_the_same_sizes():
    source = '#include "hbs/status.h"\ntypedef char is_wide[sizeof(hbs_status) == 4 ? 1 : -1];\n'
    assert complaints(*COMPILERS["gcc"], "-U__GNUC__", "-xc", source=source) == (0, "")
