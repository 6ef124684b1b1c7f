"""Other tools' private keys: SLH-DSA in PKCS#8, and the stateful ones that are refused."""

import hashlib
import os
import shutil
import subprocess
from dataclasses import replace
from itertools import product

import pyhsslms
import pytest

from hbsm4 import native, signer
from hbsm4.errors import UsageError
from hbsm4.signer.containers import foreign, forms, pkcs8
from hbsm4.variants import parse, standard_sets
from tests.marks import full
from tests.signer.support import FIXTURES
from tests.signer.test_public_keys import der

OTHERS = FIXTURES / "other-tools"
PEM = (OTHERS / "openssl-sha2-128f.pem").read_bytes()
MESSAGE = (OTHERS / "msg.txt").read_bytes()
KEY = foreign.read(PEM, "k")
SHA2_128F = "608648016503040315"
# Of `openssl pkeyutl -sign -rawin -pkeyopt deterministic:1` 4.0.1, with that key and message.
SIGNATURE_SHA256 = "fa1249dbaec15dd70ebb91974f649f2155349f9226f2d6bb73d696c0cc4b8768"


def package(oid, secret, more=b""):
    version = der(2, b"\1" if more else b"\0")
    return der(0x30, version + der(0x30, der(6, bytes.fromhex(oid))) + der(4, secret) + more)


def sign(key):
    return native.load().sign(key.variant, bytearray(key.seeds + key.root), MESSAGE)


def test_openssls_key_signs_as_it_does_there_and_is_written_as_it_came():
    assert hashlib.sha256(sign(KEY)).hexdigest() == SIGNATURE_SHA256
    assert pkcs8.to_pem(KEY) == PEM
    public = (OTHERS / "openssl-sha2-128f.pub.pem").read_bytes()
    assert signer.export_public_key(PEM, "pem") == public
    assert signer.info(PEM) == [
        replace(signer.info(public)[0], kind="private", encrypted=False, shared=False)
    ]
    assert repr(KEY.seeds) not in repr(KEY)


def test_the_containers_of_one_key_agree():
    secret, public = KEY.seeds + KEY.root, der(0x81, b"\0" + KEY.public_key)
    for data in (
        package(SHA2_128F, secret),
        package(SHA2_128F, secret, public),
        PEM.decode().replace("\n", "\r\n").encode("utf-16"),
        b"Bag Attributes\n" + PEM + (OTHERS / "openssl-sha2-128f.pub.pem").read_bytes(),
    ):
        assert foreign.read(data, "k") == KEY


def test_a_key_for_hash_slh_dsa_keeps_its_identifier():
    data = package("608648016503040324", KEY.seeds + KEY.root)
    assert foreign.read(data, "k") == replace(KEY, prehash="sha256")
    assert pkcs8.to_der(foreign.read(data, "k")) == data
    assert signer.info(data)[0].prehash == "sha256"


def test_only_stateless_keys_are_exported():
    with pytest.raises(UsageError, match="stateful"):
        pkcs8.to_der(replace(KEY, variant=parse("lms-sha256-w16-h5")))
    for name in ("slhdsa-haraka-128f", "sphincsa-sha2-128f"):
        key = replace(KEY, variant=parse(name))
        assert foreign.read(pkcs8.to_der(key), "k") == key


XMSS_OID = bytes.fromhex("00000001")
TREE = bytes.fromhex("0000000500000004") + bytes(range(48)) + bytes(4)
STATEFUL = {
    "hash-sigs": (bytes(7) + b"\x09\x63\x54" + b"\xff" * 6 + bytes(range(32)), "hash-sigs"),
    "wolfSSL": (bytes(8) + b"\x64" + b"\xff" * 7 + bytes(range(48)), "wolfSSL"),
    "one tree of pyhsslms": (TREE, "pyhsslms"),
    "MCUboot": (forms.pem("MCUBOOT LMS PRIVATE KEY", TREE), "MCUboot"),
    "liboqs XMSS": (XMSS_OID + bytes(1373), "liboqs"),
    "liboqs XMSS^MT": (XMSS_OID + bytes(5998), "liboqs"),
    "reference key pair": (XMSS_OID + bytes(64) + XMSS_OID + bytes(132), "reference code"),
    "HSS in PKCS#8": (package("2a864886f70d0109100311", bytes(300)), "HSS/LMS in PKCS#8"),
    "Botan's HSS": (package("2b0601040181c52a010d", bytes(68)), "HSS in Botan"),
    "Botan's XMSS": (forms.pem("PRIVATE KEY", package("04007f000f01010d00", bytes(139))), "XMSS"),
    "Bouncy Castle's": (package("2b0601040181b01a0203", bytes(999)), "MT in Bouncy Castle"),
}


@pytest.mark.parametrize("case", STATEFUL)
def test_a_stateful_key_is_named_and_refused(case):
    data, maker = STATEFUL[case]
    for use in (lambda: foreign.read(data, "k"), lambda: signer.info(data)):
        with pytest.raises(UsageError, match=f"stateful private key .*{maker}.*twice") as refusal:
            use()
        assert "damaged" not in str(refusal.value)


def test_a_key_that_pyhsslms_made_is_recognised():
    theirs = pyhsslms.HssPrivateKey(levels=1, lmots_type=pyhsslms.lmots_sha256_n32_w1)
    assert foreign.is_private_key(theirs.serialize())
    assert foreign.is_private_key(theirs.prv[0].serialize())
    assert not foreign.is_private_key(theirs.publicKey().serialize())


REFUSED = {
    "Ed25519": (package("2b6570", der(4, bytes(32))), "1.3.101.112, is not SLH-DSA"),
    "OpenSSH": (forms.pem("OPENSSH PRIVATE KEY", bytes(99)), "not for SLH-DSA"),
    "encrypted": (forms.pem("ENCRYPTED PRIVATE KEY", bytes(99)), "openssl pkey"),
    "encrypted DER": (bytes.fromhex("3081c3305f06092a864886f70d01050d"), "openssl pkey"),
    "SPHINCS+": (package("2bce0f06040d", bytes(64)), "before FIPS 205"),
    "short": (package(SHA2_128F, bytes(63)), "63 bytes"),
    "cut DER": (package(SHA2_128F, bytes(64))[:-1], "damaged"),
    "cut PEM": (PEM[:90], "damaged"),
    "another public key": (package(SHA2_128F, bytes(64), der(0x81, b"\0" + b"x" * 32)), "not that"),
    "two keys": (PEM + forms.pem("PRIVATE KEY", package(SHA2_128F, bytes(64))), "several"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_other_private_keys_say_why_they_are_of_no_use(case):
    data, reason = REFUSED[case]
    with pytest.raises(UsageError, match=reason):
        foreign.read(data, "k")


def test_public_keys_and_signatures_are_not_taken_for_private_keys():
    for variant in standard_sets():
        made = native.load().sparse(variant, b"", b"", index=variant.identifiers[0][0])
        for data in (made.public_key, made.signature):
            assert not foreign.is_private_key(data)
            assert not foreign.is_private_key(data[4:])


@pytest.fixture(scope="module")
def openssl():
    program = shutil.which(os.environ.get("HBS_OPENSSL", "openssl"))

    def run(line, folder=None):
        command = [program, *line.split()]
        return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout

    if not program or b"SLH-DSA" not in run("list -signature-algorithms"):
        pytest.skip("needs OpenSSL 3.5 or later: set HBS_OPENSSL to the program")
    return run


SETS = [f"SLH-DSA-{a}-{b}{c}" for a, b, c in product(("SHA2", "SHAKE"), (128, 192, 256), "fs")]


@pytest.mark.parametrize("name", [SETS[0], *map(full, SETS[1:])])
def test_keys_go_both_ways_with_openssl(openssl, tmp_path, name):
    variant = parse(name)
    _, secret = native.load().keypair(variant, bytes(range(variant.seed_bytes)))
    ours = pkcs8.SecretKey(variant, bytes(secret[: -variant.n]), bytes(secret[-variant.n :]))
    theirs = openssl(f"genpkey -algorithm {name} -outform der")
    (tmp_path / "m").write_bytes(MESSAGE)
    for data, key in ((pkcs8.to_pem(ours), ours), (theirs, foreign.read(theirs, "k"))):
        (tmp_path / "k").write_bytes(data)
        signed = openssl("pkeyutl -sign -rawin -inkey k -in m -pkeyopt deterministic:1", tmp_path)
        assert signed == sign(key)
        assert openssl("pkey -in k -pubout", tmp_path) == signer.export_public_key(data, "pem")
