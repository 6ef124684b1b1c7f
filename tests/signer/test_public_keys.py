"""Public keys in every container, and as people save them."""

import base64
import ctypes
import shutil
import subprocess
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hbsm4 import signer
from hbsm4.errors import UsageError
from hbsm4.signer import publickeys
from tests.signer.support import TestKey

HSS = bytes.fromhex("000000020000000600000003") + bytes(range(100, 148))
XMSS = bytes.fromhex("00000001") + bytes(range(64))
# Written out from RFC 9708 section 4 and RFC 9802 section 4.
HSS_DER = bytes.fromhex("304e300d060b2a864886f70d0109100311033d00") + HSS
XMSS_DER = bytes.fromhex("3053300a06082b06010505070622034500") + XMSS
XMSSMT_DER = bytes.fromhex("3053300a06082b06010505070623034500") + XMSS


def pem(der, label="PUBLIC KEY"):
    body = textwrap.fill(base64.b64encode(der).decode(), 64)
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----\n"


@pytest.mark.parametrize(
    ("scheme", "wire", "der"),
    [("hss", HSS, HSS_DER), ("xmss", XMSS, XMSS_DER), ("xmssmt", XMSS, XMSSMT_DER)],
)
def test_der_and_pem_are_the_rfcs_and_name_the_scheme(scheme, wire, der):
    assert signer.export_public_key(wire, "der", scheme=scheme) == der
    assert signer.export_public_key(der, "pem") == pem(der).encode()
    assert signer.export_public_key(pem(der).encode(), "wire") == wire
    assert publickeys.load(der).scheme == scheme


@pytest.mark.parametrize("bits", [128, 192, 256])
@pytest.mark.parametrize("name", ["lms-{}-h2", "hss-{}-h2-d2", "xmss-robust-{}-h2"])
def test_every_size_of_key_is_read_back_from_every_container(tmp_path, name, bits):
    key = TestKey(tmp_path, name.format(f"sha256-n{bits}-w4"))
    for form in ("wire", "der", "pem", "hex", "c"):
        exported = signer.export_public_key(key.private, form)
        assert publickeys.load(exported).wire == key.public.read_bytes(), form


def test_the_older_wrapping_of_rfc_8708_is_read():
    wrapped = bytes.fromhex("3050300d060b2a864886f70d0109100311033f00043c") + HSS
    assert publickeys.load(wrapped).wire == HSS


PASTED = {
    "hex": HSS.hex(),
    "upper case with 0x": "0x" + HSS.hex().upper(),
    "spaced and wrapped": textwrap.fill(HSS.hex(" "), 47),
    "with colons": textwrap.indent(textwrap.fill(HSS.hex(":"), 45), "    "),
    "from xxd -i": ", ".join(f"0x{byte:02x}" for byte in HSS),
    "decimal C array": f"char k[] = {{ // caf\u00e9\n{str(list(HSS))[1:-1]}\n}};",
    "blank lines": "\n\n" + textwrap.fill(HSS.hex(), 40).replace("\n", "\n\n") + "\n\n",
    "hex of DER": HSS_DER.hex(),
    "base64": base64.b64encode(HSS_DER).decode(),
    "C array": signer.export_public_key(HSS, "c").decode(),
    "PEM": pem(HSS_DER),
    "PEM in a letter": f"Caf\u00e9 release key, 2026-01:\n\n{pem(HSS_DER)}\n-- \nAda",
    "PEM indented": textwrap.indent(pem(HSS_DER), " \t").replace("\n", "  \n"),
    "PEM quoted": textwrap.indent(pem(HSS_DER), "> "),
    "PEM on one line": pem(HSS_DER).replace("\n", " "),
    "PEM twice": pem(HSS_DER) * 2,
    "PEM after another block": pem(b"x" * 99, "EC PARAMETERS") + pem(HSS_DER),
}


@pytest.mark.parametrize("form", PASTED)
def test_pasted_keys(form):
    for line_end in ("\n", "\r\n", "\r"):
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "latin-1"):
            data = PASTED[form].replace("\n", line_end).encode(encoding)
            assert publickeys.load(data).wire == HSS, (line_end, encoding)


def test_a_key_copied_from_a_web_page():
    assert publickeys.load(pem(HSS_DER).replace(" ", "\N{NO-BREAK SPACE}").encode()).wire == HSS


ED25519_DER = bytes.fromhex("302a300506032b6570032100") + bytes(32)
REFUSED = {
    "empty": (b"", "is empty"),
    "short": (HSS[:-1], "not a key"),
    "long": (HSS + b"\0", "not a key"),
    "nine levels": (b"\0\0\0\x09" + HSS[4:], "not a key"),
    "odd hex": (HSS.hex()[:-1].encode(), "odd number of hex digits"),
    "labelled hex": (f"Our key: {HSS.hex()}".encode(), "remove any other words"),
    "words": (b"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9ok", "text, but"),
    "two arrays": (signer.export_public_key(HSS, "c") * 2, "not one C array"),
    "another label": (pem(HSS, "X509 CRL").encode(), "labelled X509 CRL"),
    "cut DER": (HSS_DER[:-1], "damaged"),
    "DER and more": (HSS_DER + b"\0", "damaged"),
    "other algorithm": (pem(ED25519_DER).encode(), "1.3.101.112"),
    "damaged PEM": (pem(HSS_DER).replace("ME4", "M!4").encode(), "PEM block is damaged"),
    "two keys": ((pem(HSS_DER) + pem(XMSS_DER)).encode(), "several different keys"),
    "two schemes": (XMSS, "--scheme xmss or --scheme xmssmt"),
    "huge": (b"0" * (2 << 20), "larger than"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_unusable_keys_say_why(case):
    data, reason = REFUSED[case]
    with pytest.raises(UsageError, match=reason):
        publickeys.load(data)


def test_scheme_and_params_choose_but_never_override():
    assert publickeys.load(XMSS, params="xmssmt-sha2_20/2_256").scheme == "xmssmt"
    assert [each.variant[:6] for each in signer.info(XMSS)] == ["xmss-r", "xmssmt"]
    for data, choice in [
        (XMSS_DER, {"scheme": "xmssmt"}),
        (HSS, {"scheme": "lms"}),
        (HSS, {"params": "hss-sha256-w16-h10-d2"}),
    ]:
        with pytest.raises(UsageError, match=", not "):
            publickeys.load(data, **choice)


@given(st.sampled_from([HSS, XMSS_DER, HSS_DER, pem(HSS_DER).encode()]), st.data())
def test_a_changed_key_is_read_or_refused_but_never_crashes(good, data):
    start = data.draw(st.integers(0, 30))
    changed = good[:start] + data.draw(st.binary(max_size=6)) + good[start + 1 :]
    try:
        assert publickeys.load(changed).scheme in ("lms", "hss", "xmss", "xmssmt")
    except UsageError as error:
        assert "\n" not in str(error)


def test_the_c_array_compiles_to_the_key(tmp_path):
    source = signer.export_public_key(HSS, "c", name="boot_key") + b"const void *key = boot_key;\n"
    command = ["cc", "-Wall", "-Werror", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "key.so"]
    subprocess.run(command, input=source, check=True)
    address = ctypes.c_void_p.in_dll(ctypes.CDLL(tmp_path / "key.so"), "key")
    assert ctypes.string_at(address, len(HSS)) == HSS
    with pytest.raises(UsageError, match="not a C identifier"):
        signer.export_public_key(HSS, "c", name="a; int b")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_openssl_parses_our_pem():
    ours = signer.export_public_key(XMSS, "pem", scheme="xmss")
    parsed = subprocess.run(["openssl", "asn1parse"], input=ours, capture_output=True, check=True)
    assert b"l=  69 prim: BIT STRING" in parsed.stdout


def der(tag, content):
    size = len(content)
    return bytes([tag]) + (bytes([size]) if size < 128 else b"\x82" + size.to_bytes(2)) + content


ALGORITHMS = {"hss": HSS_DER[2:17], "xmss": XMSS_DER[2:14], "xmssmt": XMSSMT_DER[2:14]}


@pytest.mark.parametrize("scheme", ALGORITHMS)
def test_the_rfc_9802_certificates_verify_under_their_own_keys(vectors, scheme):
    cases = vectors("lms-sigver.json") + vectors("xmss-sigver.json")
    (case,) = [each for each in cases if each["id"] == f"rfc9802-{scheme}"]
    signed, signature = bytes.fromhex(case["message"]), bytes.fromhex(case["signature"])
    certificate = der(0x30, signed + ALGORITHMS[scheme] + der(3, b"\0" + signature))
    for container in (certificate, pem(certificate, "CERTIFICATE").encode()):
        assert publickeys.load(container).wire.hex() == case["public_key"]
        assert signer.verify(container, signed, signature).standard_name == case["params"]


def test_a_certificate_made_here_gives_its_key():
    name = der(0x30, der(0x31, der(0x30, bytes.fromhex("0603550403") + der(12, b"test"))))
    validity = der(0x30, der(0x17, b"260101000000Z") * 2)
    signed = der(0x30, der(2, b"\1") + ALGORITHMS["hss"] + name + validity + name + XMSSMT_DER)
    key = publickeys.load(der(0x30, signed + ALGORITHMS["hss"] + der(3, bytes(9))))
    assert (key.scheme, key.wire) == ("xmssmt", XMSS)
