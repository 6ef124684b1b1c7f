"""The released Python names, and the keys and signatures that the released signer wrote."""

import hashlib
import inspect
import pkgutil
import shutil

import pytest

from hbsm4 import errors, model, signer
from hbsm4.build import Scheme, build
from hbsm4.platforms.qemu import run_program
from tests.compatibility.user import FIXTURES, PROGRAMS, RELEASED

MESSAGE = b"firmware"


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FIXTURES / "signer", tmp_path / "keys")


@pytest.mark.parametrize("name", RELEASED["python"])
def test_a_released_call_still_binds(name):
    positional, keywords, required = RELEASED["python"][name]
    signature = inspect.signature(pkgutil.resolve_name(name))
    assert list(signature.parameters)[: len(positional)] == positional
    signature.bind(*positional, **dict.fromkeys(keywords))
    signature.bind(*positional[:required])


def test_the_errors_keep_their_kinds():
    assert issubclass(signer.InvalidSignatureError, errors.RunError)
    assert issubclass(signer.KeyExhaustedError, errors.UsageError)
    for kind, exit_code in ((errors.RunError, 1), (errors.UsageError, 2)):
        assert issubclass(kind, errors.Hbsm4Error)
        assert kind.exit_code == exit_code


def test_the_manuals_firmware_example(plugin):
    image = build([PROGRAMS / "measured.c"], Scheme("lms-sha256-w4-h2", "m4"))
    output = run_program(image, MESSAGE, arguments=model.load().qemu_arguments())
    assert (output.messages, output.lines) == ([MESSAGE], ["measured"])
    assert output.status == hashlib.sha256(MESSAGE).digest()[0]


def test_the_manuals_signing_example(tmp_path):
    made = signer.keygen("xmss-robust-sha256-w16-h2", tmp_path / "app")
    assert (made.kind, made.capacity, made.used, made.left) == ("private", 4, 0, 4)
    key, public = str(tmp_path / "app.key"), tmp_path / "app.pub"
    for index in range(4):
        signed = signer.sign(key, MESSAGE, tmp_path / "app.sig")
        assert (signed.index, signed.left, signed.counter) == (index, 3 - index, b"")
        assert signer.verify(public, MESSAGE, signed.signature).name == made.variant
    assert signer.info(key)[0].used == 4
    with pytest.raises(signer.InvalidSignatureError):
        signer.verify(public, b"other", tmp_path / "app.sig")
    with pytest.raises(signer.KeyExhaustedError):
        signer.sign(key, MESSAGE)


@pytest.mark.parametrize("stem", RELEASED["signatures"])
def test_a_released_key_makes_the_signatures_that_the_release_made(stored, caplog, stem):
    (key,) = signer.info(stored / f"{stem}.key")
    params = key.variant
    if not key.stateless:  # the upgrade step
        signer.adopt_key(stored / f"{stem}.key", key.next_index, key.capacity - 1)
    for index, digest in RELEASED["signatures"][stem]:
        signed = signer.sign(stored / f"{stem}.key", MESSAGE, deterministic=True)
        assert (signed.index, hashlib.sha256(signed.signature).hexdigest()) == (index, digest)
        signer.verify(stored / f"{stem}.pub", MESSAGE, signed.signature, params=params)
    assert "rebuilding" not in caplog.text


@pytest.mark.parametrize("form", ["wire", "der", "pem", "hex", "c"])
def test_released_forms_of_a_public_key(stored, form):
    released = stored / f"test.pub.{'c-array' if form == 'c' else form}"
    assert signer.export_public_key(released, "wire") == (stored / "test.pub").read_bytes()
    if form != "c":
        assert signer.export_public_key(stored / "test.key", form) == released.read_bytes()
