"""--schemes-dir, on small schemes in pqm4's and PQClean's shapes."""

import hashlib
import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from hbsm4.build import build
from hbsm4.build.outside import discover
from hbsm4.errors import UsageError
from hbsm4.platforms.link import FirmwareError
from hbsm4.platforms.qemu import Emulator

TOYS = Path(__file__).with_name("toys")
FIXED_HASHES = ("sha224", "sha256", "sha384", "sha512", "sha3_256", "sha3_384", "sha3_512")


def labels(folder):
    return [f"{scheme.name}/{scheme.impl}" for scheme in discover(folder)]


def make_scheme(directory, api="", **headers):
    directory.mkdir(parents=True)
    (directory / "sign.c").touch()
    for name, text in {"api": api, **headers}.items():
        (directory / f"{name}.h").write_bytes(text.encode())
    return directory


def test_any_level_of_a_checkout_may_be_named(monkeypatch):
    both = ["toy-mac/clean", "toy-mac/m4"]
    assert labels(TOYS) == ["toy-kem/ref", *both]
    assert labels(TOYS / "crypto_sign") == labels(TOYS / "crypto_sign/toy-mac") == both
    monkeypatch.chdir(TOYS / "crypto_sign/toy-mac/m4")
    assert labels(Path(".")) == ["toy-mac/m4"]
    assert labels(Path("..")) == both


def test_nested_collections_and_linked_directories(tmp_path):
    make_scheme(tmp_path / "mupq/pqclean/crypto_sign/a/clean")
    make_scheme(tmp_path / "mupq/pqclean/crypto_sign/a/avx2")
    (tmp_path / "crypto_sign/b").mkdir(parents=True)
    (tmp_path / "crypto_sign/b/m4").symlink_to(tmp_path / "mupq/pqclean/crypto_sign/a/clean")
    assert labels(tmp_path) == ["a/clean", "b/m4"]
    make_scheme(tmp_path / "mupq/crypto_sign/b/m4")
    with pytest.raises(UsageError, match="have the same name"):
        discover(tmp_path)


def test_a_folder_without_schemes_is_wrong_usage(tmp_path):
    for folder in (tmp_path, tmp_path / "absent"):
        with pytest.raises(UsageError):
            discover(folder)


WITH_CONTEXT = (
    "int crypto_sign(u8 *sm, size_t *smlen, u8 *m, size_t n,\r\n u8 *c, size_t cn, u8 *sk);"
)
PLAIN = "int crypto_sign(u8 *sm, size_t *smlen, u8 *m, size_t n, u8 *sk);"


@pytest.mark.parametrize(
    ("api", "has_context"),
    [
        (PLAIN, False),
        ("\ufeff" + WITH_CONTEXT, True),
        (f"/* {WITH_CONTEXT} */\n// {WITH_CONTEXT}\n{PLAIN}", False),
        ('#define crypto_sign NAMESPACE(sign)\n#include "sign.h"', True),
        (
            WITH_CONTEXT + "\n#define crypto_sign(a, b, c, d, e) \\\n crypto_sign(a,b,c,d,0,0,e)",
            False,
        ),
    ],
)
def test_the_context_argument_is_recognised(tmp_path, api, has_context):
    (scheme,) = discover(make_scheme(tmp_path / "a/ref", api, sign=WITH_CONTEXT))
    assert ("-DMUPQ_CONTEXT" in scheme.cflags) == has_context


def test_a_scheme_keeps_its_own_hashes_in_c_or_in_assembly(tmp_path):
    directory = make_scheme(tmp_path / "a/ref", hashing='#include "fips202.h"\n#include <sha2.h>')
    assert discover(directory)[0].our_hashes == ("SHA-3", "SHA-2")
    (directory / "fips202.c").touch()
    (directory / "keccakf1600.S").touch()
    (scheme,) = discover(directory)
    keccak = ("fips202", "keccakf1600", "sp800-185")
    assert [path.parent for path in scheme.sources if path.stem in keccak] == [directory] * 2
    assert scheme.our_hashes == ("SHA-2",)


@pytest.fixture(scope="module")
def image():
    (scheme,) = discover(TOYS / "crypto_kem")
    return build([Path(__file__).with_name("helpers_program.c")], scheme)


def test_aes_agrees_with_openssl(image):
    def openssl(cipher, data, *options):
        key = bytes(range(int(cipher[:3]) // 8)).hex()
        command = ["openssl", "enc", f"-aes-{cipher}", "-nopad", "-K", key, *options]
        return subprocess.run(command, input=data, capture_output=True, check=True).stdout

    block = bytes(range(0, 256, 0x11))
    expected = [openssl(f"{bits}-ecb", block) for bits in (128, 192, 256)]
    expected.append(openssl("256-ctr", bytes(1001), "-iv", (block[:12] + bytes(4)).hex()))
    with Emulator().run(image) as link:
        assert link.request(bytes(14), 30) == b"".join(expected)


def test_a_failed_assertion_is_reported(image):
    with pytest.raises(FirmwareError, match="FAIL_AN_ASSERTION"), Emulator().run(image) as link:
        link.request(bytes(13), 30)


def kmac(bits, custom):
    options = ["hexkey:00000000", "size:32", f"hexcustom:{custom.hex()}"][: 3 if custom else 2]
    command = ["openssl", "mac", "-binary", *(w for each in options for w in ("-macopt", each))]
    return subprocess.check_output([*command, f"KMAC{bits}"], input=b"")


def test_the_hashes_agree_with_hashlib_and_openssl(image):
    generator = random.Random(1)
    with Emulator().run(image) as link:
        for length in (0, 1, 55, 56, 64, 71, 72, 103, 111, 112, 125, 135, 136, 157, 167, 168, 512):
            data = generator.randbytes(length)
            expected = [hashlib.new(name, data).digest() * 2 for name in FIXED_HASHES]
            expected.append(hashlib.shake_128(data).digest(3 * 168) * 3)
            expected.append(hashlib.shake_256(data).digest(3 * 136) * 3)
            expected += [kmac(128, data), hashlib.shake_128(data).digest(32)]
            expected += [kmac(256, data), hashlib.shake_256(data).digest(32)]
            expected.append(hashlib.shake_128(data[:100]).digest(32))
            assert link.request(data, 30) == b"".join(expected), length
    # The first lane of Keccak-f[1600] of zeros is 0xF1258F7940E1DDE7.
    assert link.lines == ["zeros", str(0x40E1DDE7), "least", "0", "most", str(2**64 - 1)]


def test_the_three_commands(hbsm4, tmp_path):
    tested = hbsm4("test", "--schemes-dir", TOYS)
    assert (tested.returncode, tested.stdout.splitlines()[-1]) == (0, "3 passed, 0 failed")

    for command, figure in (("bench", "cycles"), ("stack", "stack")):
        options = ["--format", "json", "--results", tmp_path / command]
        result = hbsm4(command, "--schemes-dir", TOYS, "toy-kem", "toy-mac/clean", *options)
        kem, mac = sorted(json.loads(result.stdout), key=lambda record: record["variant"])
        assert all(kem[operation][figure] > 0 for operation in ("keygen", "encaps", "decaps"))
        assert all(mac[operation][figure] > 0 for operation in ("keygen", "sign", "verify"))
        assert mac["outside"] == {
            "public_key_bytes": 16,
            "secret_key_bytes": 16,
            "signature_bytes": 32,
            "our_hashes": ["SHA-3"],
        }
        assert kem["outside"].keys() & {"signature_bytes", "ciphertext_bytes"} == {
            "ciphertext_bytes"
        }


@pytest.mark.full
@pytest.mark.parametrize("core", ["cortex-m33", "cortex-m0plus"])
def test_a_portable_scheme_is_measured_on_other_cores(hbsm4, tmp_path, core):
    options = ["--core", core, "--format", "json", "--results", tmp_path]
    (record,) = json.loads(hbsm4("bench", "--schemes-dir", TOYS, "toy-kem", *options).stdout)
    assert record["conditions"]["core"] == core
    assert record["decaps"]["cycles"] > 0


def test_a_change_that_only_the_assembler_sees_is_built(hbsm4, tmp_path):
    copy = shutil.copytree(TOYS / "crypto_sign/toy-mac", tmp_path / "my schemes", symlinks=True)
    assert hbsm4("test", "--schemes-dir", copy / "clean").returncode == 0
    (copy / "m4/differ.i").write_text(".macro compare_byte\n.endm\n")
    result = hbsm4("test", "--schemes-dir", copy / "clean")
    assert result.returncode == 1
    assert "changed input" in result.stdout
