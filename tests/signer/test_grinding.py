"""Signatures that verify faster: --grind and --append."""

import hashlib
from ctypes import CDLL, c_size_t, c_uint64, c_void_p, create_string_buffer

import pytest

from hbsm4 import native, signer
from hbsm4.bench.signer_speed.grinding_samples import ground_sample
from hbsm4.errors import RunError, UsageError
from hbsm4.native.handles import ffi
from hbsm4.native.pieces import Key
from hbsm4.signer import grinding, message, parallel
from hbsm4.variants import parse
from tests.signer.support import MESSAGE, TestKey


def steps_of(digest):
    """RFC 8554 section 4.4 for W4: what the verifier walks."""
    checksum = sum(15 - int(digit, 16) for digit in digest.hex())
    return checksum + sum(15 - int(digit, 16) for digit in f"{checksum:03x}")


def test_the_first_try_with_the_fewest_steps_is_signed(key):
    unused, tries = key.private.read_bytes(), 3001
    start = key.public.read_bytes()[12:28] + bytes(4) + b"\x81\x81"
    derived = key.sign().signature[12:44]

    def varied(attempt):
        return (int.from_bytes(derived) ^ attempt).to_bytes(32)

    def best(rest):
        return min(range(tries), key=lambda t: steps_of(hashlib.sha256(start + rest(t)).digest()))

    key.rewind(unused)
    signed = signer.sign(key.private, MESSAGE, grind=tries)
    assert signed.signature[12:44] == varied(best(lambda t: varied(t) + MESSAGE))

    key.rewind(unused)
    signed = signer.sign(key.private, MESSAGE, grind=tries, append=key.folder / "out")
    assert signed.signature[12:44] == derived
    assert signed.counter == best(lambda t: derived + MESSAGE + t.to_bytes(8)).to_bytes(8)
    assert (key.folder / "out").read_bytes() == MESSAGE + signed.counter


@pytest.mark.parametrize(
    "name",
    [
        "hss-sha256-n192-w2-h4-d2",
        "lms-shake256-w256-h1",
        "xmss-wotsb-sha256-w4-h2",
        "xmss-robust-shake256-n192-w16-h2",
        "xmssmt-robust-sha512-n512-w4-h2-d2",
        "xmss-simple-gimli-w4-h2",
    ],
)
def test_the_choice_is_the_firmwares(name):
    variant = parse(name)
    key = Key(native.load(), variant, bytes(range(variant.seed_bytes)), b"r" * variant.n)
    randomizer, digest = (create_string_buffer(variant.n) for _ in range(2))
    inner = c_void_p(int(ffi.cast("uintptr_t", key.handle)))  # a handle starts with its hbs_key
    arguments = inner, c_uint64(1), c_uint64(500), randomizer, digest
    CDLL(key.library.built.path).hbs_digest_message(*arguments, MESSAGE, c_size_t(len(MESSAGE)))
    assert grinding.choose(key, 1, message.Message(MESSAGE), 500).randomizer == randomizer.raw


@pytest.mark.parametrize("name", ["hss-sha256-w16-h4-d2", "xmssmt-wotsbr-sha256-w16-h4-d2"])
def test_upper_layers_never_vary_and_nothing_depends_on_threads_or_back_end(
    tmp_path, monkeypatch, name
):
    key, library = TestKey(tmp_path, name), native.load()
    unused, size = key.private.read_bytes(), key.variant.layer_bytes(1)
    monkeypatch.setattr(grinding, "_TASK_SECONDS", 0)
    monkeypatch.setattr(parallel, "core_count", lambda: 8)
    uppers, wholes = set(), set()
    for backend in filter(library.can_run, library.backends()):
        for threads, tries, append in [
            *[(1, 1, None), (1, 700, None), (3, 700, None), (2, 99, None)],
            *[(1, 700, tmp_path / "out"), (5, 700, tmp_path / "out")],
        ]:
            key.rewind(unused)
            with library.using(backend):
                for _ in range(2):  # the second has reloaded the upper signature from the key
                    signed = signer.sign(
                        key.private,
                        MESSAGE,
                        grind=tries,
                        force=True,
                        append=append,
                        threads=threads,
                    )
                    whole = signed.signature
                    uppers.add(whole[4 : 4 + size] if key.variant.is_lms else whole[-size:])
            assert key.accepts(whole, MESSAGE + signed.counter)
            wholes.add((tries, append, whole))
    assert (len(uppers), len(wholes)) == (1, 4)


def test_a_mapped_file_gives_the_same_signature(key, monkeypatch):
    unused = key.private.read_bytes()
    expected = signer.sign(key.private, MESSAGE, grind=99).signature
    key.rewind(unused)
    monkeypatch.setattr(message, "_LEAST_MAPPED_BYTES", 1)
    assert signer.sign(key.private, key.message, grind=99).signature == expected


def test_the_command_estimates_first_and_signs_the_file_that_it_wrote(run, key):
    code, _, errors = run("sign fw.key image.bin -o image.sig --grind 2^10 --append out.bin")
    assert code == 0
    assert errors.startswith("note: 1,024 tries will take about 0:00:0")
    assert run("verify fw.pub out.bin image.sig")[0] == 0
    assert run("verify fw.pub image.bin image.sig")[0] == 1
    assert run("sign fw.key image.bin -o image.sig --grind 1k")[0] == 0
    assert run("verify fw.pub image.bin image.sig")[0] == 0


def test_no_room_for_the_appended_file_spends_nothing(key):
    with pytest.raises(RunError, match="No space left"):
        signer.sign(key.private, MESSAGE, key.output, grind=9, append="/dev/full")
    assert key.state.used == 0
    assert not key.output.exists()


@pytest.mark.parametrize("name", ["xmss-cs-sha256-w16-h1", "slhdsa-sha2-128f"])
def test_grinding_is_refused_where_it_cannot_help(tmp_path, name):
    with pytest.raises(UsageError, match="grind"):
        signer.sign(TestKey(tmp_path, name).private, MESSAGE, grind=9)


def test_ground_samples_need_fewer_steps_the_more_is_tried():
    variant = parse("lms-sha256-w16-h5")
    made = [ground_sample(variant, 0, tries, append=True) for tries in (1, 256, 65536)]
    assert made[0].chain_steps > made[1].chain_steps > made[2].chain_steps
    assert {len(sample.message) for sample in made} == {59}
