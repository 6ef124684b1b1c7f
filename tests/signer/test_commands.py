"""keygen, sign, verify, info and pubkey, as a user runs them."""

import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest
from rich.console import Console

from hbsm4 import paths
from hbsm4.commands import _signer
from tests.signer.support import MESSAGE, TestKey


def test_the_manuals_commands_run_as_written(tmp_path):
    manual = (paths.source_root() / "docs/signer.md").read_text()
    (tmp_path / "firmware.bin").write_bytes(MESSAGE)
    script = "".join(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL))
    script = f'hbsm4() {{ "$0" -m hbsm4 "$@"; }}\n{script}\n"$0" -c "$1"'
    example = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0]
    done = subprocess.run(
        ["sh", "-e", "-c", script, sys.executable, example],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(paths.source_root() / "hostside")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("valid signature") == 3


def test_keygen_makes_a_private_file_whatever_the_umask_and_keeps_dots(run, tmp_path):
    before = os.umask(0)
    try:
        assert run("keygen lms_sha256_h5_w8 v1.2")[0] == 0
    finally:
        os.umask(before)
    assert (tmp_path / "v1.2.key").stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir(tmp_path)) == ["v1.2.key", "v1.2.key.cache", "v1.2.pub"]


@pytest.mark.parametrize("taken", ["fw.key", "fw.pub"])
def test_keygen_overwrites_nothing_not_even_a_dangling_link(run, tmp_path, taken):
    (tmp_path / taken).symlink_to("elsewhere")
    code, _, errors = run("keygen lms-sha256-w256-h25 fw")
    assert (code, os.listdir(tmp_path)) == (2, [taken])
    assert "never overwrites" in errors


@pytest.mark.parametrize(
    "line",
    [
        "keygen lms-sha256-w16-h5 fw",
        "keygen lms-sha256-w17-h5 new",
        "keygen lms-sha256-w256-h25 missing/new",
        "keygen lms-sha256-w256-h25 ./",
        "keygen lms-sha256-w256-h25 " + "n" * 250,
        "keygen lms-sha256-w16-h5 new --threads 0",
        "sign fw.key image.bin",
        "sign fw.key missing -o image.sig",
        "sign fw.key . -o image.sig",
        "sign fw.pub image.bin -o image.sig",
        "sign missing.key image.bin -o image.sig",
        "sign /dev/zero image.bin -o image.sig",
        "sign fw.key image.bin -o missing/image.sig",
        "sign fw.key image.bin -o " + "n" * 300,
        "sign fw.key image.bin -o .",
        *(f"sign fw.key image.bin -o {name}" for name in ("fw.key", "./image.bin", "fw.pub")),
        *(f"sign fw.key image.bin -o {name}" for name in ("to-key", "to-image", "image-twin")),
        *(f"sign fw.key image.bin -o {name}" for name in ("other.key", "fw.key.cache", "loop")),
        "sign fw.key image.bin -o image.sig --params lms-sha256-w16-h10",
        *(f"sign fw.key image.bin -o image.sig --grind {n}" for n in ("0", "-1", "x", "2^49")),
        *(f"sign fw.key image.bin -o s --grind 9 --append {out}" for out in ("s", "image.bin")),
        "sign fw.key image.bin -o image.sig --grind 9 --append fw.key",
        "sign fw.key image.bin -o image.sig --append out",
        "sign fw.key image.bin -o image.sig --context boot",
        "sign fw.key image.bin -o image.sig --prehash sha256",
        "verify --context boot fw.pub image.bin image.bin",
        "verify missing image.bin image.bin",
        "verify image.bin image.bin image.bin",
        "verify /dev/zero image.bin image.bin",
        "verify fw.pub missing image.bin",
        "verify fw.pub image.bin missing",
        "verify --scheme rsa fw.pub image.bin image.bin",
        "verify --params lms-sha256-w16-h10 fw.pub image.bin image.bin",
        "info image.bin",
        "pubkey fw.pub -o fw.key",
        "pubkey fw.pub -o fw.pub",
    ],
    ids=lambda line: line[:60],
)
def test_unusable_input_exits_2_and_changes_nothing(run, key, line):
    TestKey(key.folder, stem="other")
    for name, target in {"to-key": "fw.key", "to-image": "image.bin", "loop": "loop"}.items():
        (key.folder / name).symlink_to(target)
    os.link(key.message, key.folder / "image-twin")

    def contents():
        return {path: path.exists() and path.read_bytes() for path in key.folder.iterdir()}

    before = contents()
    assert run(line)[0] == 2
    assert contents() == before


def test_wrong_and_malformed_signatures_exit_1(run, tmp_path):
    key = TestKey(tmp_path, "hss-sha256-w16-h10-d2")
    good = key.sign().signature
    flipped = [good[:i] + bytes([good[i] ^ 0x80]) + good[i + 1 :] for i in (0, 4, 8, 99, 2352)]
    other_message = key.sign(b"").signature
    for bad in (b"", good[:-1], good[:7], good + b"\0", other_message, *flipped):
        key.output.write_bytes(bad)
        assert run("verify fw.pub image.bin image.sig")[0] == 1
    assert run("verify fw.pub image.bin /dev/zero")[0] == 1
    for form in (good, good.hex(" ").encode("utf-8-sig") + b"\r\n"):
        key.output.write_bytes(form)
        assert run("verify fw.pub image.bin image.sig")[0] == 0


def test_params_pin_the_lower_levels_of_hss(run, tmp_path):
    TestKey(tmp_path, "LMS_SHA256_H5_W4_H5_W2").sign_file()
    assert run("verify --params LMS_SHA256_H5_W4_H5_W2 fw.pub image.bin image.sig")[0] == 0
    assert run("verify --params LMS_SHA256_H5_W4_H5_W4 fw.pub image.bin image.sig")[0] == 1


def test_info_counts_and_sign_warns_near_the_end(run, key):
    said = [run("sign fw.key image.bin -o image.sig")[2] for _ in range(32)]
    assert said[:23] == [f"signed with index {i}; {31 - i} left\n" for i in range(23)]
    assert said[23].startswith("warning: fw.key has only 8 of 32 signatures left\n")
    assert "used up" in said[31]
    assert run("sign fw.key image.bin -o image.sig")[0] == 2

    code, text, _ = run("info fw.key")
    assert code == 0
    for part in ("LMS_SHA256_M32_H5/", "approved", "used: 32", "left: 0 (the key is used up)"):
        assert part in text
    (private,), (public,) = (
        json.loads(run(f"info --format json fw.{x}")[1]) for x in ("key", "pub")
    )
    counts = {"used": 32, "left": 0, "next_index": 32}
    assert private == public | {"kind": "private", "encrypted": False, "shared": False} | counts
    assert public["public_key"] == key.public.read_bytes().hex()
    assert key.state.seeds[:32].hex() not in text + json.dumps(private)


def test_pipes_in_and_out(key, hbsm4):
    text = MESSAGE * 50_000
    signed = hbsm4("sign", key.private, "-", "-o", "-", input=text, text=False)
    assert key.accepts(signed.stdout, text)
    key.output.write_bytes(signed.stdout)
    assert hbsm4("verify", key.public, "-", key.output, input=text, text=False).returncode == 0


def test_a_back_end_can_be_forced(key, hbsm4):
    arguments = ("sign", key.private, key.message, "-o", key.output)
    assert hbsm4(*arguments, env={"HBSM4_BACKEND": "neon"}).returncode == 2
    assert hbsm4(*arguments, env={"HBSM4_BACKEND": "portable"}).returncode == 0
    assert key.accepts(key.output.read_bytes())


def show_a_quarter_done_after_ten_seconds(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("hbsm4.support.progress.monotonic", lambda: now[0])
    with _signer.reporting() as progress:
        progress(0, 400)
        now[0] = 10.0
        progress(100, 400)


def test_progress_in_a_log_gives_the_time_left(monkeypatch, capsys):
    show_a_quarter_done_after_ten_seconds(monkeypatch)
    assert capsys.readouterr().err == "about 0:00:30 left: 25% done\n"


def test_progress_on_a_terminal_gives_the_time_left(monkeypatch):
    screen, terminal = pty.openpty()
    monkeypatch.setenv("TERM", "xterm")
    with open(terminal, "w") as stream:
        monkeypatch.setattr("hbsm4.support.terminal.console", Console(file=stream))
        monkeypatch.setattr(sys, "stderr", stream)
        show_a_quarter_done_after_ten_seconds(monkeypatch)
    output = b""
    # One read may give only the first frame. A closed terminal ends with an error.
    with open(screen, "rb", buffering=0) as shown, suppress(OSError):
        while piece := shown.read(4096):
            output += piece
    assert re.search(rb"about 0:00:30 left: 25%", output)
    assert set(re.findall(rb"(\d+)%", output)) == {b"25"}
