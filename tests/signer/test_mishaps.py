"""Slips of the hand and hostile surroundings lose nothing, and end in no traceback."""

import os
import resource
import shutil
import subprocess
import sys
import threading

import pytest

from hbsm4 import paths, signer
from hbsm4.signer import files, grinding, message, parallel
from tests.signer.interrupting import snapshot
from tests.signer.support import MESSAGE, in_child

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


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"report --results {RECORDS} -o notes", "notes"),
        (f"tables --results {RECORDS} --out .", "results.csv"),
        (f"tables --results {RECORDS} --out .", "peers.md"),
        ("speed --results . --tables-only", "pc-speed.md"),
        ("test lms-sha256-w4-h2 --impl m4 --junit notes", "notes"),
    ],
    ids=lambda text: text.split()[0],
)
def test_a_page_replaces_only_its_own_kind_unless_forced(run, tmp_path, line, name):
    shutil.copy(RECORDS.parent / "speed/pc-speed.jsonl", tmp_path)
    (tmp_path / name).write_text("# My notes\n")
    assert "--force" in run(line)[2]
    assert (tmp_path / name).read_text() == "# My notes\n"
    assert (run(f"{line} --force")[0], run(line)[0]) == (0, 0)
