import json

from hbsm4 import cli, records
from hbsm4.bench.peers import openssl

# RFC 6979, A.2.5: P-256 and SHA-256, on the message "sample".
PUBLIC_KEY = bytes.fromhex(
    "04"
    "60FED4BA255A9D31C961EB74C6356D68C049B8923B61FA6CE669622E60F29FB6"
    "7903FE1008B8BC99A41AE9E95628BC64F2F1B20C2D7E9F5177A3C294D4462299"
)
SIGNATURE = bytes.fromhex(
    "EFD48B2AACB6A8FD1140DD9CD45E81D69D2C877B56AAF991C34D0EA84EAF3716"
    "F7CB1C942D657C41D436C7A1B6E29F65F3E900DBB9AFF4064DC4AB2F843ACDA8"
)


def test_the_wire_format_is_a_point_and_r_then_s():
    assert openssl.accepts(PUBLIC_KEY, b"sample", SIGNATURE)
    assert not openssl.accepts(PUBLIC_KEY, b"simple", SIGNATURE)
    assert not openssl.accepts(PUBLIC_KEY[:-1] + b"\0", b"sample", SIGNATURE)


def test_samples_are_valid_and_the_same_in_every_run():
    sample = openssl.signed(3)
    assert sample == openssl.signed(3) != openssl.signed(4)
    assert len(sample.public_key) == 65
    assert len(sample.signature) == 64
    assert openssl.accepts(sample.public_key, sample.message, sample.signature)


def test_the_host_platform_measures_it_beside_ours(capsys, tmp_path):
    arguments = ["-p", "host", "ecdsa-p256", "lms-sha256-w16-h5", "--results", str(tmp_path)]
    assert cli.run(["bench", *arguments, "--format", "json"]) == 0
    ours, theirs = json.loads(capsys.readouterr().out)
    assert (ours["impl"], theirs["impl"], theirs["clock"]) == ("x86", "openssl", "host")
    assert theirs["conditions"]["compiler"].startswith("OpenSSL ")
    assert all(theirs[name]["cycles"] > 0 for name in ("keygen", "sign", "verify"))
    assert len(records.load([tmp_path]).records) == 2
