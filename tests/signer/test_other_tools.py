"""Other tools' public keys and signatures, in the forms in which they arrive."""

import base64
import json
import shutil
import textwrap
from itertools import combinations

import pytest

from hbsm4 import native, signer
from hbsm4.errors import UsageError
from hbsm4.signer.containers import forms, x509
from hbsm4.variants import oids, parse, standard_sets
from tests.signer.support import FIXTURES, MESSAGE, TestKey
from tests.signer.test_public_keys import der

OTHERS = FIXTURES / "other-tools"
BARE_KEY = (OTHERS / "bare-lms.pub").read_bytes()
BARE_SIGNATURE = (OTHERS / "bare-lms.sig").read_bytes()
SIGNED = (OTHERS / "msg.txt").read_bytes()


@pytest.fixture
def cases(tmp_path):
    shutil.copytree(OTHERS, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.mark.parametrize(
    ("key", "signature", "name"),
    [
        ("bc180-xmss.der", "bc180-xmss.sig", "XMSS-SHA2_10_256"),
        ("bc-hashslh.der", "bc-hashslh.sig", "SLH-DSA-SHA2-128s"),
        ("--prehash SHA-256 bc-hashslh.der", "bc-hashslh.sig", "SLH-DSA-SHA2-128s"),
        ("bare-lms-in-spki.der", "bare-lms.sig", "LMS_SHA256_H5_W8"),
        ("--scheme lms bare-lms-in-spki.der", "bare-lms.sig", "LMS_SHA256_H5_W8"),
        ("raw-label.pub.pem", "sha2-128s.sig", "SLH-DSA-SHA2-128s"),
        ("sha2-128s.csr", "sha2-128s.sig", "SLH-DSA-SHA2-128s"),
        ("sha2-128s.crt", "sha2-128s.sig", "SLH-DSA-SHA2-128s"),
        ("bare-m24.der", "bare-m24.sig", "lms-sha256-n192-w16-h5"),
        ("bare-lms.pub", "bare-lms.sig", "LMS_SHA256_H5_W8"),
        ("--params SLH-DSA-SHAKE-128s shake128s.pub", "shake128s.sig", "SLH-DSA-SHAKE-128s"),
    ],
)
def test_their_signatures_verify(run, cases, key, signature, name):
    code, said, _ = run(f"verify {key} msg.txt {signature}")
    assert code == 0 and said.startswith(f"valid signature: {parse(name)} (approved)")
    assert run(f"verify {key} README.md {signature}")[0] == 1


def test_hss_whose_levels_differ_in_n_verifies(run, cases):
    line = "verify bc-hss-mixed-n.der {} bc-hss-mixed-n.sig"
    assert "lms-sha256-w256-h5,lms-sha256-n192-w256-h5 (rfc)" in run(line.format("msg.txt"))[1]
    assert run(line.format("README.md"))[0] == 1


@pytest.mark.parametrize(
    ("key", "signature", "cause"),
    [
        ("sha2-128s.crt", "sha2-128s.p7s", "CMS (PKCS#7), which is not read"),
        ("sha2-128s.p7s", "sha2-128s.sig", "CMS"),
        ("sha2-128s.crt", "bare-lms.pub", "a public key"),
        ("sha2-128s.crt", "bc-hashslh.der", "DER"),
        ("sha2-128s.crt", "java-128-24.p8", "private key"),
        ("slh-sha2-128f.p12", "sha2-128s.sig", "PKCS#12"),
        ("bc-m32-n24.der", "bc-m32-n24.sig", "m = 32 over sha256 and its one-time keys n = 24"),
    ],
)
def test_a_sound_file_that_is_not_read_is_named(run, cases, key, signature, cause):
    code, _, errors = run(f"verify {key} msg.txt {signature}")
    assert code == 2 and cause in errors and "damaged" not in errors


def test_a_digest_stands_for_its_file(run, cases):
    digest = (cases / "msg.sha256").read_bytes()
    (cases / "sum").write_text(f"{digest.hex().upper()}  msg.txt\r\n", encoding="utf-8-sig")
    line = "verify sha2-128s.crt {} sha2-128s-prehash.sig --digest"
    for file, code in {"msg.sha256": 0, "sum": 0, "msg.txt": 2}.items():
        assert run(f"{line.format(file)} --prehash sha256")[0] == code
    assert run(line.format("msg.sha256"))[0] == 2
    assert run("sign openssl-sha2-128f.pem sum -o s --prehash sha256 --digest")[0] == 0
    assert run("verify openssl-sha2-128f.pub.pem msg.txt s --prehash sha256")[0] == 0


def test_javas_private_key_of_a_draft_set_gives_its_public_key(cases):
    (key,) = signer.info(signer.export_public_key(cases / "java-128-24.p8", "pem"))
    assert key.variant == "slhdsa-sha2-128-24"
    assert key.public_key == (cases / "java-128-24.p8").read_bytes()[-32:]


def test_a_key_for_hash_slh_dsa_keeps_its_pre_hash(run, cases):
    assert run("verify --prehash sha512 bc-hashslh.der msg.txt bc-hashslh.sig")[0] == 2
    assert json.loads(run("info --format json bc-hashslh.der")[1])[0]["prehash"] == "sha256"
    theirs = (cases / "bc-hashslh.der").read_bytes()
    assert signer.export_public_key(theirs, "der") == theirs
    options = {"params": "slhdsa-sha2-128s", "prehash": "sha256"}
    assert signer.export_public_key(theirs[-32:], "der", **options) == theirs
    assert run("pubkey shake128s.pub --params slhdsa-shake-128s --prehash sha256")[0] == 2


@pytest.mark.parametrize(
    ("oid", "algorithm"),
    {
        "2.16.840.1.101.3.4.3.31": ("slhdsa-shake-256f",),
        "2.16.840.1.101.3.4.3.37": ("slhdsa-sha2-192s", "sha512"),
        "2.16.840.1.101.3.4.3.42": ("slhdsa-shake-128f", "shake_128"),
        "2.16.840.1.101.3.4.3.46": ("slhdsa-shake-256f", "shake_256"),
        "1.3.9999.6.4.16": ("slhdsa-sha2-128s", None, True),
        "1.3.9999.6.8.10": ("slhdsa-shake-192f", None, True),
        "1.3.6.1.4.1.25258.1.12.1.3": ("slhdsa-shake-192s", None, True),
        "1.3.6.1.4.1.25258.1.12.2.6": ("slhdsa-sha2-256f", None, True),
    }.items(),
)
def test_identifiers_are_those_of_the_registries(oid, algorithm):
    assert oids.ALGORITHMS[oid] == oids.Algorithm(*algorithm)


def test_a_drafts_xmssmt_key_is_written_under_the_rfcs_identifier():
    wire = bytes.fromhex("00000002") + bytes(range(64))
    draft = der(0x30, der(6, bytes.fromhex("04007f000f01010e00")))
    for bits in (wire, der(4, wire)):
        ours = signer.export_public_key(der(0x30, draft + der(3, b"\0" + bits)), "der")
        assert ours == signer.export_public_key(wire, "der", scheme="xmssmt")


def test_a_key_from_before_fips_205_is_read_but_calls_no_signature_invalid(run, cases):
    old = oids.Algorithm("slhdsa-shake-128s", before_fips_205=True)
    (cases / "old.der").write_bytes(x509.encode(old, (cases / "shake128s.pub").read_bytes()))
    assert signer.info(cases / "old.der")[0].status == "research"
    assert run("verify old.der msg.txt shake128s.sig")[0] == 0
    code, _, errors = run("verify old.der README.md shake128s.sig")
    assert code == 2
    assert "SPHINCS+" in errors


def test_one_lms_tree_is_written_with_or_without_hsss_header(run, cases):
    hss = b"\0\0\0\1" + BARE_KEY
    assert run("pubkey bare-lms.pub")[1].encode() == signer.export_public_key(hss, "pem")
    assert signer.export_public_key(BARE_KEY, "wire", scheme="hss") == hss
    assert signer.export_public_key(hss, "wire", scheme="lms") == BARE_KEY
    assert b"[56]" in signer.export_public_key(hss, "c", scheme="LMS")
    assert "--format wire" in run("pubkey bare-lms.pub --scheme lms")[2]


def test_mcuboots_pem_is_written_and_read():
    lines = ["-----BEGIN {}-----", base64.b64encode(BARE_KEY).decode(), "-----END {}-----\n"]
    theirs = "\n".join(line.format("MCUBOOT LMS PUBLIC KEY") for line in lines).encode()
    assert signer.export_public_key(b"\0\0\0\1" + BARE_KEY, "mcuboot") == theirs
    assert signer.verify(theirs, SIGNED, BARE_SIGNATURE) == parse("LMS_SHA256_H5_W8")
    with pytest.raises(UsageError, match="one LMS tree"):
        signer.export_public_key(b"\0\0\0\2" + BARE_KEY, "mcuboot")


def test_a_signature_in_the_other_lms_form_needs_the_scheme(run, key):
    signature = key.sign_file().signature
    (key.folder / "bare.sig").write_bytes(signature[4:])
    assert run("pubkey fw.key --format mcuboot -o bare.pem")[0] == 0
    for files, scheme in (("fw.pub {} bare.sig", "lms"), ("bare.pem {} image.sig", "hss")):
        code, _, errors = run(f"verify {files.format('image.bin')}")
        assert code == 2
        assert f"--scheme {scheme}" in errors
        assert run(f"verify --scheme {scheme} {files.format('image.bin')}")[0] == 0


def test_the_signatures_length_tells_xmss_from_xmssmt():
    sets = [each for each in standard_sets() if not each.is_lms]
    for one, other in combinations(sets, 2):
        if one.identifiers[0] == other.identifiers[0]:
            assert one.signature_bytes != other.signature_bytes
    for variant in map(parse, ("XMSS-SHA2_10_256", "XMSSMT-SHA2_20/2_256")):
        made = native.load().sparse(variant, b"", MESSAGE)
        assert signer.verify(made.public_key, MESSAGE, made.signature.hex().encode()) == variant
        with pytest.raises(signer.InvalidSignatureError, match="length"):
            signer.verify(made.public_key, MESSAGE, made.signature[:-1])


def base64_of(data):
    return base64.b64encode(data).decode()


def pem_of(data, label="SIGNATURE"):
    return forms.pem(label, data).decode()


ENCODINGS = {
    "hex": bytes.hex,
    "base64": base64_of,
    "base64 in lines": lambda data: base64.encodebytes(data).decode(),
    "unpadded": lambda data: base64_of(data).rstrip("="),
    "base64url": lambda data: base64.urlsafe_b64encode(data).decode(),
    "unpadded base64url": lambda data: base64.urlsafe_b64encode(data).decode().rstrip("="),
    "PEM": pem_of,
    "PEM of LMS": lambda data: pem_of(data, "LMS SIGNATURE"),
    "PEM after the key's": lambda data: pem_of(BARE_KEY, "PUBLIC KEY") + pem_of(data),
    "C array": lambda data: f"uint8_t sig[] = {{\n{', '.join(map(hex, data))}\n}};\n",
    "PEM quoted": lambda data: textwrap.indent(pem_of(data), "> "),
}


@pytest.mark.parametrize("form", ENCODINGS)
def test_a_signature_is_read_from_text(form):
    text = ENCODINGS[form](BARE_SIGNATURE)
    for data in (text.encode(), f"\n{text}\n".replace("\n", "\r\n").encode("utf-16")):
        assert signer.verify(BARE_KEY, SIGNED, data)


@pytest.mark.parametrize("form", ENCODINGS)
def test_a_wrong_signature_in_readable_text_is_invalid(form):
    for wrong in (BARE_SIGNATURE[:-1], BARE_SIGNATURE + b"\0", BARE_SIGNATURE[:-1] + b"?"):
        with pytest.raises(signer.InvalidSignatureError):
            signer.verify(BARE_KEY, SIGNED, ENCODINGS[form](wrong).encode())


UNREADABLE = {
    "a word": "text",
    "JSON": json.dumps({"file": "a.bin", "signature": base64_of(BARE_SIGNATURE)}),
    "labelled hex": f"SIG(a.bin)= {BARE_SIGNATURE.hex()}\n",
    "blank": " \n",
    "words": "no such file was found on this server " * 9,
    "a web page": "<html><body>404 Not Found</body></html>",
    "odd hex": BARE_SIGNATURE.hex()[:-1],
    "hex with a letter O": BARE_SIGNATURE.hex()[:999] + "O" + BARE_SIGNATURE.hex()[1000:],
    "base64 with a gap": base64_of(BARE_SIGNATURE)[:900] + "..." + base64_of(BARE_SIGNATURE)[903:],
    "damaged PEM": pem_of(BARE_SIGNATURE).replace("AAAA", "A!AA", 1),
    "PEM without its end": pem_of(BARE_SIGNATURE)[:900],
    "a key": pem_of(BARE_KEY, "PUBLIC KEY"),
    "CMS": pem_of(der(0x30, BARE_SIGNATURE), "CMS"),
    "two": pem_of(BARE_SIGNATURE) + pem_of(BARE_SIGNATURE[:-1] + b"?"),
    "huge": "A" * (5 << 20),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_text_that_cannot_be_read_is_not_called_invalid(case):
    with pytest.raises(UsageError, match="cannot read the signature"):
        signer.verify(BARE_KEY, SIGNED, UNREADABLE[case].encode())


def test_any_one_file_may_be_standard_input(tmp_path, hbsm4):
    key = TestKey(tmp_path)
    key.sign_file()
    for arguments, piped in (
        (("verify", "-", key.message, key.output), key.public),
        (("verify", key.public, key.message, "-"), key.output),
        (("info", "-"), key.public),
    ):
        assert hbsm4(*arguments, input=piped.read_bytes(), text=False).returncode == 0
    assert hbsm4("verify", "-", key.message, "-", input="").returncode == 2
