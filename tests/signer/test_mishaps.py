"""Slips of the hand and hostile surroundings lose nothing, and end in no traceback."""

import itertools
import os
import random
import resource
import shutil
import subprocess
import sys
import threading

import pyhsslms
import pytest

from hbsm4 import paths, signer
from hbsm4.errors import UsageError
from hbsm4.signer import files, grinding, message, outputs, parallel
from hbsm4.signer.containers import publickey
from hbsm4.variants import catalog
from tests.signer.interrupting import snapshot
from tests.signer.support import FIXTURES, MESSAGE, TestKey, in_child

RECORDS = paths.source_root() / "tests/compatibility/fixtures/records"
SIGN = "sign fw.key image.bin -o"


def shell(key, script):
    return subprocess.run(
        ["sh", "-c", f'hbsm4() {{ "$0" -m hbsm4 "$@"; }}\n{script}', sys.executable],
        cwd=key.folder,
        env=os.environ | {"PYTHONPATH": str(paths.source_root() / "hostside")},
        capture_output=True,
        text=True,
    )


@pytest.fixture
def private_keys(key):
    """Of every kind, under the names ours, pkcs8 and theirs."""
    shutil.copy(key.private, key.folder / "ours")
    shutil.copy(FIXTURES / "other-tools/openssl-sha2-128f.pem", key.folder / "pkcs8")
    theirs = pyhsslms.LmsPrivateKey(lmots_type=pyhsslms.lmots_sha256_n32_w1)
    (key.folder / "theirs").write_bytes(theirs.serialize())
    return ["ours", "pkcs8", "theirs"]


@pytest.mark.parametrize(
    "line",
    [
        f"{SIGN} {{}}",
        f"{SIGN} image.sig --grind 2 --append {{}}",
        "pubkey fw.pub -o {}",
        "key export pkcs8 -o {}",
        "key split fw.key --take 1 -o {}",
        "test lms-sha256-w4-h2 --junit {}",
    ],
)
def test_no_output_replaces_a_private_key_or_a_log(run, key, private_keys, line):
    key.sign()
    before = snapshot(key.folder)
    for name in (*private_keys, key.log):
        assert run(line.format(name))[0] == 2
    assert snapshot(key.folder) == before


def test_no_page_replaces_a_private_key(run, key):
    shutil.copy(key.private, key.folder / "results.csv")
    before = snapshot(key.folder)
    for line in (f"report --results {RECORDS} -o fw.key", f"tables --results {RECORDS} --out ."):
        assert "it is a private key" in run(line)[2]
    assert snapshot(key.folder) == before


def test_no_node_cache_replaces_a_private_key(key):
    shutil.copy(key.private, key.cache)
    content = key.cache.read_bytes()
    key.sign()
    assert key.cache.read_bytes() == content


def test_another_tools_stateful_key_is_named_and_refused(run, private_keys):
    for line in (
        "sign theirs image.bin -o s",
        "key split theirs --take 1 -o s",
        "key encrypt theirs",
    ):
        code, _, errors = run(line)
        assert code == 2 and "pyhsslms" in errors and "damaged" not in errors


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("lms-sha256-w16-h5", ["wire", "der", "pem", "hex", "c", "mcuboot"]),
        ("slhdsa-sha2-128f", ["wire", "der", "pem", "hex", "c"]),
        ("xmss-wotsc-sha256-n128-w4-h2-s96-z0", ["wire", "hex", "c"]),
    ],
)
def test_no_signature_replaces_a_public_key(run, key, name, forms):
    other = TestKey(key.folder, name, "other")
    for form in forms:
        content = signer.export_public_key(other.private, form)
        (key.folder / "trusted").write_bytes(content)
        assert "it is a public key" in run(f"{SIGN} trusted")[2], form
        assert (key.folder / "trusted").read_bytes() == content
    assert key.state.used == 0


@pytest.mark.parametrize("start", [b"\xfc", b"\xff\xfe", b"\xff" * 4, b"\x30", b"\xe0", bytes(4)])
def test_an_old_output_is_replaced_however_it_starts(run, key, start):
    key.output.write_bytes(start + random.Random(1).randbytes(17088 - len(start)))
    assert run(f"{SIGN} image.sig")[0] == 0
    assert key.accepts(key.output.read_bytes())


def test_no_signature_passes_for_a_key(tmp_path):
    """An SLH-DSA signature starts with random bytes, and the others with a small number."""
    source, old = random.Random(2), tmp_path / "old.sig"
    sets = [*catalog.shipped(), *catalog.standard_sets()]
    starts = [start for first in range(256) for start in (bytes([first]), first.to_bytes(4))]
    sizes = sorted({each.signature_bytes for each in sets})
    for start, size in zip(starts, itertools.cycle(sizes)):
        old.write_bytes(start + source.randbytes(size - len(start)))
        outputs.refuse_public_key(old)
    with pytest.raises(UsageError, match="not a key"):
        publickey.load(b"\xfc" + source.randbytes(999))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("lms-sha256-w4-h3", "--scheme lms"),
        ("lms-sha256-w2-h2,lms-sha256-w4-h1", "--grind 99"),
        ("xmssmt-robust-sha256-n128-w4-h4-d2", "--grind 99"),
        ("slhdsa-sha2-128f", ""),
    ],
)
def test_swapped_arguments_are_noticed(run, tmp_path, name, options):
    key = TestKey(tmp_path, name)
    for _ in range(4):
        assert run(f"{SIGN} image.sig {options}")[0] == 0
    code, _, errors = run("sign fw.key image.sig -o image.bin")
    assert code == 2 and "swapped" in errors
    assert key.message.read_bytes() == MESSAGE
    for _ in range(2):
        assert run("sign fw.key image.sig -o countersignature")[0] == 0


def test_another_keys_signature_is_a_file_like_any_other(run, key):
    TestKey(key.folder, stem="other").sign_file()
    assert run("sign fw.key image.sig -o image.bin")[0] == 0


def test_an_open_descriptor_is_appended_to(key):
    bundle = key.folder / "bundle"
    bundle.write_bytes(b"head")
    with bundle.open("ab") as file:
        (key.folder / "link").symlink_to(f"/dev/fd/{file.fileno()}")
        names = [f"/dev/fd/{file.fileno()}", f"/proc/self/fd/{file.fileno()}", key.folder / "link"]
        made = [signer.sign(key.private, MESSAGE, name).signature for name in names]
    assert bundle.read_bytes() == b"".join([b"head", *made])


def test_redirected_and_closed_streams(key):
    done = shell(
        key,
        f"""printf head > bundle
        hbsm4 {SIGN} /dev/fd/1 >> bundle 2>&1; echo $? $(wc -c < bundle)
        hbsm4 {SIGN} image.sig <&- >&- 2>&-; echo $?
        hbsm4 verify fw.pub image.bin image.sig >&-; echo $?
        hbsm4 {SIGN} - >&-; echo $?
        hbsm4 sign fw.key - -o image.sig <&-; echo $?
        hbsm4 {SIGN} - --format json > bundle; echo $?""",
    )
    assert done.stdout.split() == ["0", "2356", "0", "0", "2", "2", "2"]
    assert [line[:6] for line in done.stderr.splitlines()] == ["error:"] * 3
    assert key.state.used == 2


def test_a_file_that_shrinks_during_grinding_does_not_end_the_process(key, monkeypatch):
    real = grinding._tries_per_second
    key.message.write_bytes(bytes(1 << 16))

    def shrink_first(*arguments):
        key.message.write_bytes(MESSAGE)
        return real(*arguments)

    monkeypatch.setattr(message, "_LEAST_MAPPED_BYTES", 1)
    monkeypatch.setattr(grinding, "_tries_per_second", shrink_first)
    assert key.accepts(in_child(lambda: signer.sign(key.private, key.message, grind=9)).signature)


def test_many_threads_under_a_memory_cap(key, hbsm4):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (300 << 20,) * 2)

    arguments = ("keygen", "lms-sha256-w2-h13", key.folder / "new", "--threads", 1024)
    done = hbsm4(*arguments, preexec_fn=cap)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


def test_work_is_done_even_if_no_thread_starts(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(parallel, "core_count", lambda: 8)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    done = []
    parallel.share_out(lambda *run: done.append(run), 10, 4, None, None)
    assert done == [(0, 4), (4, 4), (8, 2)]


@pytest.mark.parametrize("kind", [bytearray, memoryview])
def test_any_bytes_like_object_is_content(key, kind):
    signature = signer.sign(key.private, kind(MESSAGE), grind=2).signature
    assert signer.verify(kind(key.public.read_bytes()), kind(MESSAGE), kind(signature))


def test_a_dead_signers_temporary_file_goes_and_a_live_ones_stays(key):
    (key.folder / ".hbsm4-0123456789abcdef.tmp").write_bytes(b"")
    live = files.Output(key.folder / "slow.sig")
    key.sign_file()
    live.commit(b"done")
    live.close()
    assert list(key.folder.glob(".*")) == []


def test_a_key_that_others_can_read_is_warned_of(run, key):
    assert "warning" not in run(f"{SIGN} image.sig")[2]
    key.private.chmod(0o640)
    assert "warning: other users can read fw.key" in run(f"{SIGN} image.sig")[2]


def test_git_ignores_keys_but_not_fixtures(tmp_path):
    shutil.copy(paths.source_root() / ".gitignore", tmp_path)
    ignored = ["release.key", "docs/a.key.cache1", ".release.key.new", "tests/signer/a.key"]
    kept = ["release.pub", "tests/signer/fixtures/a.key", "tests/a/fixtures/b/c.key.cache"]
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    command = ["git", "check-ignore", *ignored, *kept]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == ignored
