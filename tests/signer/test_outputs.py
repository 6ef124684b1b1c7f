"""An output replaces an empty file or its own kind; with --force, all but a private key."""

import random
import shutil

import pyhsslms
import pytest

from hbsm4 import native, signer
from hbsm4.variants import parse
from tests.signer.interrupting import snapshot
from tests.signer.support import FIXTURES, MESSAGE, TestKey

OTHERS = FIXTURES / "other-tools"
PKCS8 = (OTHERS / "openssl-sha2-128f.pem").read_bytes()
SIGN = "sign fw.key image.bin -o"
WRITERS = [
    f"{SIGN} out",
    f"{SIGN} image.sig --grind 2 --append out",
    "pubkey fw.pub -o out",
    "key export pkcs8 -o out",
]
OTHER_FILES = [
    b"correct horse\n",
    random.Random(1).randbytes(32),  # a passphrase, or an SLH-DSA public key
    random.Random(1).randbytes(32).hex().encode(),
    random.Random(1).randbytes(2352),  # as long as this key's signatures
    bytes(7856),  # as long as an SLH-DSA signature
    (OTHERS / "sha2-128s.crt").read_bytes(),
]


@pytest.fixture
def out(key):
    (key.folder / "pkcs8").write_bytes(PKCS8)
    return key.folder / "out"


def their_stateful_key():
    return pyhsslms.LmsPrivateKey(lmots_type=pyhsslms.lmots_sha256_n32_w1).serialize()


@pytest.mark.parametrize("line", WRITERS)
def test_a_file_of_another_kind_needs_force(run, key, out, line):
    for content in OTHER_FILES:
        out.write_bytes(content)
        before = snapshot(key.folder)
        code, _, errors = run(line)
        assert (code, "--force" in errors, snapshot(key.folder)) == (2, True, before)
    assert run(f"{line} --force")[0] == 0
    assert out.read_bytes() != OTHER_FILES[-1]
    out.write_bytes(b"")
    assert run(line)[0] == 0


@pytest.mark.parametrize("line", WRITERS)
def test_not_even_force_replaces_a_private_key(run, key, out, line):
    for content in (
        key.private.read_bytes(),
        PKCS8,
        PKCS8.decode().encode("utf-16"),
        signer.export_private_key(key.folder / "pkcs8", "der"),
        (OTHERS / "slh-sha2-128f.p12").read_bytes(),
        b"HBSM4JVM" + bytes(99),
        their_stateful_key(),
    ):
        out.write_bytes(content)
        before = snapshot(key.folder)
        assert "it is a private key" in run(f"{line} --force")[2]
        assert snapshot(key.folder) == before


def test_another_tools_stateful_key_is_named_and_refused(run, out):
    out.write_bytes(their_stateful_key())
    for line in ("sign out image.bin -o s", "key split out --take 1 -o s", "key encrypt out"):
        code, _, errors = run(line)
        assert code == 2 and "pyhsslms" in errors and "damaged" not in errors


def test_a_signature_replaces_that_of_any_scheme(run, out):
    names = ("XMSSMT-SHA2_20/2_256", "hss-gimli-w4-h6-d2")
    made = [native.load().sparse(parse(name), b"", MESSAGE).signature for name in names]
    for old in (*made, *(path.read_bytes() for path in OTHERS.glob("b*[!4].sig"))):
        out.write_bytes(old)
        assert run(f"{SIGN} out")[0] == 0


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("lms-sha256-w4-h3", "--scheme lms"),
        ("lms-sha256-w2-h2,lms-sha256-w4-h1", "--grind 99"),
        ("xmssmt-robust-sha256-n128-w4-h4-d2", "--grind 99"),
        ("xmss-wotsc-sha256-n128-w4-h2-s96-z0", ""),
        ("slhdsa-sha2-128f", ""),
    ],
)
def test_a_key_replaces_its_signatures_but_not_with_swapped_arguments(run, tmp_path, name, options):
    key = TestKey(tmp_path, name)
    for _ in range(3):
        assert run(f"{SIGN} image.sig {options}")[0] == 0
    for output in ("image.bin", "fw.pub"):
        assert "is not a signature" in run(f"sign fw.key image.sig -o {output}")[2]
    assert "to be signed" in run(f"{SIGN} image.bin --force")[2]
    assert key.message.read_bytes() == MESSAGE


def test_a_public_key_replaces_another_in_any_form(run, key, out):
    for form in ("wire", "der", "pem", "hex", "c", "mcuboot"):
        out.write_bytes(signer.export_public_key(OTHERS / "bare-lms.pub", form))
        assert run("pubkey fw.key --format wire -o out")[0] == 0
        assert out.read_bytes() == key.public.read_bytes()
    for _ in range(2):
        assert run("pubkey pkcs8 --format wire -o stateless.pub")[0] == 0
    shutil.copy(OTHERS / "bare-lms.sig", out)
    assert run("pubkey fw.key -o out")[0] == 2
