"""The list of sources, the order of layers, and the switches."""

import itertools
import re
import subprocess

import pytest

import hbsm4
from hbsm4 import paths
from hbsm4.variants import parse
from tests.library import host
from tests.library.host import PLAIN, build, run, set_argument
from tools import include_order

ROOT = paths.source_root()
HASHES = re.findall(r"#define (HBS_HASH_[A-Z0-9]+) \d", (ROOT / "hbs/hash/registry.h").read_text())
RUNTIME = ["-DHBS_RUNTIME_PARAMS"]
SHA256_ONLY = [*RUNTIME, "-DHBS_HASHES=(1 << HBS_HASH_SHA256)"]
LMS = ["-Icrypto_sign/lms-sha256-w16-h5"]
VERIFIES = '#include "hbs/verify.h"\nint main(void) { return hbs_verify_begin(0, 0, 0); }'
MAKES_A_KEY = '#include "api.h"\nint main(void) { return crypto_sign_keypair(0, 0); }'


def cc(*arguments, source=None):
    text = ["-xc", "-", "-xnone"] if source else []
    command = ["cc", "-std=c11", "-I.", *text, *map(str, arguments)]
    return subprocess.run(command, input=source, cwd=ROOT, capture_output=True, text=True)


def test_the_list_holds_every_source():
    found = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("hbs/**/*.[cS]"))
    assert (ROOT / "hbs/sources.txt").read_text().split() == found


@pytest.mark.parametrize(
    ("name", "included", "complaint"),
    [
        ("ops/new.c", "hash/hash.h", None),
        ("ops/new.c", "trees/wots.h", "may not include"),
        ("backend/m4/new.S", "scheme/key.h", "may not include"),
        ("api/new.c", "backend/m4/backend.h", "may not include"),
        ("signing/new.c", "ops.h", "may not include"),
        ("new.c", "params.h", "is in no layer"),
    ],
)
def test_the_include_check(tmp_path, name, included, complaint):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text(f'#include "hbs/{included}"\n')
    assert [complaint in line for line in include_order.breaches(tmp_path)] == [True] * bool(
        complaint
    )


@pytest.mark.parametrize(
    ("file", "caller", "ours", "theirs"),
    [
        ("verify.c", VERIFIES, RUNTIME, SHA256_ONLY),
        ("verify.c", VERIFIES, LMS, SHA256_ONLY),
        ("verify.c", VERIFIES, LMS, ["-Icrypto_sign/lms-shake256-w16-h5"]),
        ("api_keypair.c", MAKES_A_KEY, LMS, [*LMS, "-DHBS_IMPL=HBS_IMPL_M4FASTSIGN"]),
        ("api_keypair.c", MAKES_A_KEY, LMS, [*LMS, "-DHBS_TREE_CACHE=1"]),
    ],
)
def test_mismatched_switches_do_not_link(tmp_path, file, caller, ours, theirs):
    library = tmp_path / "library.o"
    assert cc(*ours, "-c", f"hbs/api/{file}", "-o", library).returncode == 0
    called = re.search(r"return (\w+)", caller)[1]
    assert f" T {called}\n" in run("nm", library)  # for callers in other languages
    # The rest of the library is missing either way, so only this one symbol tells.
    for switches, is_missing in ((ours, False), (theirs, True)):
        errors = cc(*switches, library, "-o", tmp_path / "program", source=caller).stderr
        assert (f"undefined reference to `{called}." in errors) == is_missing


def test_verifiers_of_different_sizes_have_different_symbols():
    source = """#include "hbs/verify.h"
        const char switches[] = HBS_VERIFIER_SWITCHES;
        const int size = sizeof(hbs_verifier);"""
    sizes = {}
    for pair in itertools.combinations_with_replacement(HASHES, 2):
        mask = "|".join(f"1 << {name}" for name in pair)
        text = cc(*RUNTIME, f"-DHBS_HASHES=({mask})", "-S", "-o-", source=source).stdout
        switches, size = re.search(
            r'switches:\s+\S+\s+"(.*)"[\s\S]*size:\s+\S+\s+(\d+)', text
        ).groups()
        assert sizes.setdefault(switches, size) == size, pair


def test_a_file_can_hold_the_switches(tmp_path):
    config = tmp_path / "config.h"
    config.write_text("#define HBS_NAMESPACE boot_\n#define HBS_IMPL HBS_IMPL_M4FASTSIGN\n")
    source = '#include "api.h"\ncrypto_sign CRYPTO_SECRETKEYBYTES'
    words = cc(*LMS, f'-DHBS_CONFIG_FILE="{config}"', "-E", source=source).stdout.split()
    cached = parse("lms-sha256-w16-h5").secret_key_bytes("m4fastsign")
    assert words[-2:] == ["boot_crypto_sign", str(cached)]


def test_an_unknown_implementation_is_refused():
    errors = cc(*LMS, "-DHBS_IMPL=m4", "-E", "hbs/verify.h").stderr
    assert "HBS_IMPL must be one of" in errors


def test_the_version_is_the_packages():
    version = hbsm4.__version__
    parts = "HBS_VERSION HBS_VERSION_MAJOR HBS_VERSION_MINOR HBS_VERSION_PATCH"
    words = cc("-E", source=f'#include "hbs/options.h"\n{parts}').stdout.split()
    assert words[-4:] == [f'"{version}"', *version.split(".")]


@pytest.mark.parametrize(
    ("name", "sizes"),
    [  # RFC 8554 table 3 with its erratum, RFC 8391 table 3, and FIPS 205 table 2
        ("LMS_SHA256_H15_W8", "60 1616 124 48"),
        ("XMSSMT-SHA2_20/2_256", "68 4963 172 96"),
        ("SLH-DSA-SHAKE-192s", "48 16224 96 72"),
    ],
)
def test_a_sets_sizes(name, sizes):
    program = build("programs/sizes.c", PLAIN)
    assert run(program, set_argument(name)).splitlines() == [sizes, "0 0 0 0"]


def test_apples_linker_is_given_no_flag_that_it_lacks():
    def command(compiler):
        return host.run("make", "--dry-run", "native", f"HOST_CC={compiler}", cwd=ROOT)

    assert "-Bsymbolic" in command("clang --target=aarch64-linux-gnu")
    assert "-Bsymbolic" not in command("clang --target=arm64-apple-macos13")
