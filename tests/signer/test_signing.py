"""Keys through their whole life, the key file, and the node cache."""

import hashlib
import tracemalloc
from dataclasses import replace

import pytest

from hbsm4 import native, signer, variants
from hbsm4.errors import RunError, UsageError
from hbsm4.native.pieces import Key, Tree
from hbsm4.signer import nodes, parallel
from hbsm4.signer.custody import keyfile
from hbsm4.signer.message import Message
from tests.signer.support import MESSAGE, TestKey

WHOLE_LIVES = (
    "lms-sha256-w16-h1",
    "lms-sha256-n192-w2-h6",
    "hss-shake256-w4-h4-d2",
    "lms-sha256-w16-h1,lms-sha256-w2-h2,lms-sha256-w4-h1",
    "xmss-robust-sha512-n512-w4-h2",
    "xmssmt-robust-sha256-w16-h6-d3",
    "xmssmt-simplepre-keccak800r12-w4-h4-d2",
    "xmss-simple-gimli-w4-h2",
    "xmssmt-cs-sha256-w5-h2-d2",
    "xmssmt-wotsbr-sha256-w4-h2-d2",
    "xmssmt-wotsc-sha256-w16-h2-d2-s470-z1",
)


@pytest.mark.parametrize("name", WHOLE_LIVES)
def test_every_signature_is_the_firmware_signers_and_then_the_key_is_used_up(tmp_path, name):
    key, library = TestKey(tmp_path, name), native.load()
    public_key, secret_key = library.keypair(key.variant, key.state.seeds)
    assert key.public.read_bytes() == public_key
    for index in range(key.variant.capacity):
        signed = key.sign()
        assert (signed.index, signed.left) == (index, key.variant.capacity - index - 1)
        assert signed.signature == library.sign(key.variant, secret_key, MESSAGE)
    assert signer.verify(key.public, key.message, signed.signature, params=name) == key.variant

    used_up = key.private.read_bytes()
    for _ in range(2):
        with pytest.raises(signer.KeyExhaustedError, match="used up"):
            key.sign_file()
    assert key.private.read_bytes() == used_up
    assert not key.output.exists()
    assert signer.info(key.private)[0].left == 0


def test_verify_finds_the_set_of_every_shipped_and_standard_variant():
    for variant in (
        *variants.shipped(),
        *variants.standard_sets()[::5],
        variants.parse("xmssmt-cs-shake256-n128-w73-h24-d12"),
    ):
        if variant.stateless:
            continue
        sparse = native.load().sparse(variant, b"seed", MESSAGE)
        scheme = "hss" if variant.is_lms else variant.scheme
        assert signer.verify(sparse.public_key, MESSAGE, sparse.signature, scheme=scheme) == variant


@pytest.mark.parametrize("threads", [1, 3, 64])
def test_threads_do_not_change_a_tree_and_progress_reaches_the_end(threads, monkeypatch):
    monkeypatch.setattr(parallel, "core_count", lambda: 64)
    variant, seen = variants.parse("lms-sha256-w2-h9"), []
    seeds = bytes(range(variant.seed_bytes))
    tree = Tree(Key(native.load(), variant, seeds), 0, 0)
    built = nodes.Nodes.build(tree, threads, lambda *step: seen.append(step))
    assert built.root == native.load().keypair(variant, seeds)[0][-32:]
    assert seen == sorted(seen)
    assert seen[-1] == (512, 512)


def test_a_tall_tree_keeps_fewer_rows_and_signs_at_both_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(nodes, "_MOST_KEPT_LEVELS", 2)
    key = TestKey(tmp_path, "lms-sha256-w2-h9")
    assert key.cache.stat().st_size == 12 + 7 * 32 + 32
    for index in (0, 127, 128, 511):
        key.skip_to(index)
        assert key.sign().index == index


def test_a_signature_builds_no_tree(tmp_path, monkeypatch):
    key = TestKey(tmp_path, "lms-sha256-w2-h12")
    monkeypatch.setattr(nodes.Nodes, "build", None)
    assert key.sign().index == 0


def test_a_large_file_is_signed_and_verified_in_fixed_memory(key):
    with key.message.open("wb") as file:
        file.truncate(40 << 20)
    tracemalloc.start()
    signer.verify(key.public, key.message, key.sign_file().signature)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 << 20
    assert key.accepts(key.output.read_bytes(), bytes(40 << 20))


def test_any_altered_byte_or_length_of_a_key_is_refused(tmp_path):
    key = TestKey(tmp_path, "hss-sha256-n128-w16-h2-d2")
    key.sign()
    good = key.private.read_bytes()
    altered = [good[:i] + bytes([good[i] ^ 1]) + good[i + 1 :] for i in range(len(good))]
    for bad in (*altered, *(good[:i] for i in range(len(good))), good + b"\n"):
        with pytest.raises(UsageError):
            keyfile.decode(bad, "fw.key")
    key.private.write_bytes(altered[60])
    with pytest.raises(UsageError, match="checksum"):
        key.sign()
    assert key.private.read_bytes() == altered[60]


def resealed(data, offset, new):
    body = data[:offset] + new + data[offset + len(new) : -32]
    return body + hashlib.sha256(body).digest()


def test_a_later_version_or_an_impossible_state_is_refused(key):
    with pytest.raises(UsageError, match="format version 4"):
        keyfile.decode(resealed(key.private.read_bytes(), 8, (4).to_bytes(4)), "fw.key")
    key.skip_to(33)
    with pytest.raises(UsageError, match="does not fit"):
        key.sign()


DAMAGE = {
    "empty": lambda data: b"",
    "cut": lambda data: data[:-40],
    "longer": lambda data: data + b"\0",
    "version": lambda data: resealed(data, 11, b"\2"),
    "node off the path": lambda data: data[:110] + bytes([data[110] ^ 1]) + data[111:],
    "node under a good checksum": lambda data: resealed(data, 12 + 32, bytes(32)),
}


@pytest.mark.parametrize("damage", [*DAMAGE, "lost", "another key's"])
def test_a_bad_cache_is_reported_and_rebuilt(tmp_path, caplog, damage):
    key = TestKey(tmp_path, "lms-sha256-w2-h7")
    good = key.cache.read_bytes()
    if damage == "lost":
        key.cache.unlink()
    elif damage == "another key's":
        TestKey(tmp_path, "lms-sha256-w2-h7", "other").cache.replace(key.cache)
    else:
        key.cache.write_bytes(DAMAGE[damage](good))
    key.sign()
    key.sign()
    (warning,) = caplog.messages
    assert "rebuilding" in warning
    assert key.cache.read_bytes() == good


def test_a_cache_that_cannot_be_written_does_not_stop_signing(key, caplog):
    key.cache.unlink()
    key.cache.mkdir()
    key.sign()
    assert "cannot write the node cache" in caplog.text


@pytest.mark.parametrize("name", ["hss-sha256-w4-h6-d3", "xmssmt-robust-sha256-w4-h6-d3"])
def test_an_upper_leaf_signs_one_root_whatever_happens_to_the_cache(tmp_path, name):
    key, library = TestKey(tmp_path, name), native.load()
    _, whole = library.keypair(key.variant, key.state.seeds)
    for index in range(64):
        for cache in tmp_path.glob("*.cache*"):
            if index % 3:
                cache.write_bytes(resealed(cache.read_bytes(), 12, bytes([index]) * 32))
            else:
                cache.unlink()
        assert key.sign().signature == library.sign(key.variant, whole, MESSAGE)


def test_a_stored_root_that_the_seeds_do_not_give_stops_signing(tmp_path):
    key = TestKey(tmp_path, "hss-sha256-w4-h4-d2")
    key.sign()
    wrong = replace(key.state.trees[0], root=bytes(32))
    before = keyfile.encode(replace(key.state, trees=(wrong, key.state.trees[1])))
    key.private.write_bytes(before)
    with pytest.raises(RunError, match="do not give the root"):
        key.sign_file()
    assert key.private.read_bytes() == before
    assert not key.output.exists()


@pytest.mark.parametrize("layer", [0, 1])
def test_a_faulty_signature_is_neither_released_nor_stored(tmp_path, monkeypatch, layer):
    key, real = TestKey(tmp_path, "xmssmt-robust-sha256-w4-h4-d2"), Key.sign_digest

    def faulty(self, *arguments):
        signature = bytearray(real(self, *arguments))
        signature[self.span(layer).start + 99] ^= 1
        return bytes(signature)

    with monkeypatch.context() as patch, pytest.raises(RunError, match="does not verify"):
        patch.setattr(Key, "sign_digest", faulty)
        key.sign_file()
    assert not key.output.exists()
    assert key.sign().index == 0


def test_a_file_that_changes_while_it_is_signed_gives_no_signature(key, monkeypatch):
    real = Message.pieces

    def growing(message):
        yield from real(message)
        key.message.write_bytes(MESSAGE + b", and more")

    monkeypatch.setattr(Message, "pieces", growing)
    with pytest.raises(RunError, match="did the file change"):
        key.sign_file()
    assert key.state.used == 0
