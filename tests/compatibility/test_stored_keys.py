"""Split and encrypted keys, and their logs, as release 51f10a8 wrote them.

site.key signed, gave indices 10 to 15 to spare.key, and signed again; before-split.key is its
first backup. locked.key gave 11 to 15 to locked-spare.key, which signed, and then skipped two.
"""

import hashlib
import json
import shutil

import pytest

from hbsm4 import signer
from hbsm4.errors import UsageError
from tests.compatibility.user import FIXTURES, hbsm4

MESSAGE = b"firmware"
PASSPHRASE = "fixture"
# The index that the release used next, and the SHA-256 of its signature.
NEXT = {
    "site": (2, "5ca2f1381cb90bacb316de3663c5b6b374fc9153bcf908a946638aa76350e2a3"),
    "spare": (10, "1bc417030d680f87b18d44ae6deab46dbb29fcb4c4176cd37c0494e250bda19e"),
    "locked": (2, "ab29745331c4de5ca7012b4e5d67bd1f577e3461107023c43cf372298daebe8c"),
    "locked-spare": (12, "c6f4e084cbee856e15b83af420433634c038488babb7e1cceb13f949b14e47e6"),
    "root": (None, "f7ef9fce498c3e9d8c2281e3863dcd66f2ecaa273583b54cf9c31e08c600e625"),
}


@pytest.fixture
def stored(tmp_path, state_home):
    folder = shutil.copytree(FIXTURES / "signer-51f10a8", tmp_path / "keys")
    shutil.move(folder / "logs", state_home / "hbsm4")
    return folder


def next_signature(key):
    signed = signer.sign(key, MESSAGE, deterministic=True, passphrase=PASSPHRASE)
    return signed.index, hashlib.sha256(signed.signature).hexdigest()


@pytest.mark.parametrize("stem", NEXT)
def test_a_key_goes_on_where_the_release_stopped(stored, caplog, stem):
    # The upgrade step, for the files that their logs have not seen signing.
    if indices := {"spare": "10-15", "locked": "2-10"}.get(stem):
        with pytest.raises(UsageError, match="key adopt"):
            next_signature(stored / f"{stem}.key")
        adoption = ("key", "adopt", stored / f"{stem}.key", "--indices", indices)
        hbsm4(*adoption, env={"HBSM4_PASSPHRASE": PASSPHRASE})
    assert next_signature(stored / f"{stem}.key") == NEXT[stem]
    assert "rebuilding" not in caplog.text


def test_an_old_copy_is_refused_and_then_recovered(stored):
    old = stored / "before-split.key"
    with pytest.raises(UsageError, match="old copy"):
        next_signature(old)
    assert "indices 2 to 9" in hbsm4("key", "recover", old)
    assert next_signature(old) == NEXT["site"]


def test_a_log_keeps_its_entries_when_it_grows(stored):
    def entries():
        return json.loads(hbsm4("key", "log", stored / "site.pub", "--format", "json"))

    released = entries()
    assert [(each["event"], each.get("index")) for each in released] == [
        ("signed", 0),
        ("split", None),
        ("signed", 1),
    ]
    assert released[0]["sha256"] == hashlib.sha256(MESSAGE).hexdigest()
    next_signature(stored / "site.key")
    assert entries()[:-1] == released
