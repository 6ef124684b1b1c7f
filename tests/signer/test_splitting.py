"""`key split` and `key recover`."""

import shutil

import pytest

from hbsm4 import native, signer
from hbsm4.errors import RunError
from hbsm4.native.pieces import Tree
from tests.signer.interrupting import at_every_step, fill_disk, kill, snapshot
from tests.signer.support import MESSAGE, RELEASED, TestKey, adopt, owned, split_off
from tests.signer.test_histories import SCHEMES


@pytest.mark.parametrize("name", [*SCHEMES, "xmssmt-wotsc-sha256-w16-h4-d2-s470-z1"])
def test_the_files_together_make_the_signatures_of_the_whole_key(tmp_path, caplog, name):
    """So an upper layer signs the same bytes, whichever file holds the tree below it."""
    key, library = TestKey(tmp_path, name), native.load()
    _, whole = library.keypair(key.variant, key.state.seeds)
    expected = [library.sign(key.variant, whole, MESSAGE) for _ in range(key.variant.capacity)]

    second, third, fourth = (tmp_path / f"{stem}.key" for stem in "bcd")
    split_off(key.private, 9, second)
    made = {0: key.sign().signature}
    split_off(second, 2, third)
    split_off(key.private, key.state.left - 1, fourth)
    for path in (third, fourth, key.private, second):
        for index in owned(path):
            assert index not in made
            made[index] = signer.sign(path, MESSAGE).signature
        with pytest.raises(signer.KeyExhaustedError):
            signer.sign(path, MESSAGE)
    assert made == dict(enumerate(expected))
    assert "rebuilding" not in caplog.text


@pytest.mark.parametrize(("take", "half"), [(10, "fw.key"), (10, "new.key"), (1, "fw.key")])
def test_a_faulty_root_is_never_signed(tmp_path, monkeypatch, take, half):
    """Even where no other file shares the tree yet: a restored copy would sign the true root."""
    key, real = TestKey(tmp_path, "hss-sha256-w4-h4-d2"), Tree.row
    split_off(key.private, take, tmp_path / "new.key")
    for _ in range(4):
        key.sign()

    def faulty_once(*arguments):
        monkeypatch.setattr(Tree, "row", real)
        return real(*arguments)[::-1]

    monkeypatch.setattr(Tree, "row", faulty_once)
    with pytest.raises(RunError, match="differently twice"):
        signer.sign(tmp_path / half, MESSAGE)


def test_the_last_index_of_the_largest_key(tmp_path):
    key = TestKey(tmp_path, "hss-sha256-n128-w2-h64-d8")
    split_off(key.private, 1, tmp_path / "last.key")
    signed = signer.sign(tmp_path / "last.key", MESSAGE)
    assert (signed.index, signed.left, key.accepts(signed.signature)) == (2**63 - 1, 0, True)
    assert key.sign().left == 2**63 - 2


def test_the_command_and_what_info_says_afterwards(run, key):
    key.sign()
    said = run("key split fw.key --take 2^3 -o safe.key")[1]
    assert said.startswith("fw.key has indices 1 to 23: 23 left\nsafe.key has indices 24 to 31: 8")
    (safe,) = signer.info(key.folder / "safe.key")
    assert (safe.used, safe.left, safe.public_key) == (0, 8, key.public.read_bytes())
    assert (key.folder / "safe.key").stat().st_mode & 0o777 == 0o600
    adopt(key.folder / "safe.key")
    assert "only" not in run("sign safe.key image.bin -o image.sig")[2]


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"fw.key --take {count} -o new.key" for count in ("0", "-1", "32", "1.5", "x")),
        *(f"fw.key --take 1 -o {name}" for name in ("fw.key", "fw.pub", "image.bin", "dangling")),
        *(f"fw.key --take 1 -o {name}" for name in ("-", ".", "missing/new.key", ".fw.key.new")),
        "fw.key --take 1 -o " + "n" * 255,
        "fw.pub --take 1 -o new.key",
        "root.key --take 1 -o new.key",
    ],
    ids=lambda line: line[:40],
)
def test_a_wrong_split_changes_nothing(run, key, arguments):
    shutil.copy(RELEASED / "stateless.key", key.folder / "root.key")
    key.sign()
    before = snapshot(key.folder)
    (key.folder / "dangling").symlink_to("nowhere")
    assert run(f"key split {arguments}")[0] == 2
    (key.folder / "dangling").unlink()
    assert snapshot(key.folder) == before


@pytest.mark.parametrize("interruption", [kill, fill_disk])
def test_a_split_interrupted_at_every_step(tmp_path, interruption):
    key, new = TestKey(tmp_path, "lms-sha256-w4-h3"), tmp_path / "new.key"
    key.sign()
    backup, seen = key.private.read_bytes(), set()
    for outcome in at_every_step(
        tmp_path, lambda: signer.split_key(key.private, 3, new), interruption
    ):
        kept = owned(key.private)
        seen.add((len(kept), new.exists()))
        assert not any(each.stat().st_size for each in tmp_path.glob(".new.key.new"))
        if isinstance(outcome, Exception) and len(kept) < 7 and not new.exists():
            assert "lost indices 5 to 7" in str(outcome) or "cannot store" in str(outcome)
        assert key.sign().index == 1
        if new.exists():
            key.private.write_bytes(backup)
            assert signer.recover_key(key.private).left == 3
            assert signer.sign(adopt(new), MESSAGE).index == 5
    assert seen == {(7, False), (4, False), (4, True)}


@pytest.mark.parametrize("interruption", [kill, fill_disk])
def test_a_recovery_interrupted_at_every_step(tmp_path, interruption):
    key = TestKey(tmp_path, "lms-sha256-w4-h3")
    backup, seen = key.private.read_bytes(), set()
    key.sign()
    signer.split_key(key.private, 2, tmp_path / "new.key")
    key.private.write_bytes(backup)
    for _ in at_every_step(tmp_path, lambda: signer.recover_key(key.private), interruption):
        try:
            seen.add(key.sign().index)
        except signer.RolledBackError:
            assert key.private.read_bytes() == backup
            seen.add(signer.recover_key(key.private).next_index)
        assert key.state.end == 6
    assert seen == {1}
