"""examples/secure-boot, by the commands of its README."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from hbsm4 import paths

EXAMPLE = paths.source_root() / "examples" / "secure-boot"
LENGTH_WORD = slice(28, 32)


class Shell:
    """A user's shell in a copy of the example."""

    def __init__(self, folder, root=None):
        root = root or paths.source_root()
        self.folder = folder / "secure-boot"
        made_by_users = [name.strip("/") for name in (EXAMPLE / ".gitignore").read_text().split()]
        shutil.copytree(
            root / "examples/secure-boot",
            self.folder,
            ignore=shutil.ignore_patterns(*made_by_users),
        )
        command = folder / "hbsm4"
        command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m hbsm4 "$@"\n')
        command.chmod(0o755)
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("MAKE")} | {
            "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(paths.source_root() / "hostside"),
            "HBSM4_DIR": str(root),
        }

    def run(self, command):
        return subprocess.run(
            command,
            shell=True,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def follow(self, page):
        """Runs each command of the page, and compares whatever output the page shows."""
        session = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL))
        steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE)
        for command, shown in steps:
            result = self.run(command)
            assert result.returncode == ("refused" in shown), f"{command}: {result.stderr}"
            assert not shown or result.stdout == shown
        assert any("app: hello" in shown for _, shown in steps)

    def refusal(self, image, signature):
        (self.folder / "other.bin").write_bytes(image)
        (self.folder / "other.sig").write_bytes(signature)
        result = self.run("./boot.sh other.bin other.sig")
        assert result.returncode == 1
        return result.stdout.removeprefix("boot: refused: ").strip()


def flipped(data, position):
    return data[:position] + bytes([data[position] ^ 1]) + data[position + 1 :]


def with_length(image, length):
    changed = bytearray(image)
    changed[LENGTH_WORD] = length.to_bytes(4, "little")
    return changed


def test_only_the_signed_image_boots(tmp_path):
    shell = Shell(tmp_path)
    shell.follow((EXAMPLE / "README.md").read_text())
    image = (shell.folder / "build" / "app.bin").read_bytes()
    signature = (shell.folder / "app.sig").read_bytes()
    assert int.from_bytes(image[LENGTH_WORD], "little") == len(image)

    listing = shell.run("arm-none-eabi-nm build/boot.elf").stdout
    assert re.search(r"(?m)^2100.... T hbs_m4_\w*blocks", listing), "the kernels are not in RAM"

    mismatch = "the signature does not match"
    assert shell.refusal(flipped(image, 0), signature) == mismatch
    assert shell.refusal(flipped(image, len(image) - 1), signature) == mismatch
    assert shell.refusal(image, flipped(signature, len(signature) - 1)) == mismatch
    assert shell.refusal(with_length(image, len(image) - 4), signature) == mismatch
    assert shell.refusal(with_length(image, 0), signature) == "no application"
    assert shell.refusal(with_length(image, 2**32 - 1), signature) == "no application"
    assert shell.refusal(image, b"\xff" * len(signature)) == "the signature is malformed"

    assert shell.run("./boot.sh build/app.bin app.sig --retire").returncode == 2
    assert shell.run("./boot.sh missing.bin app.sig").returncode == 2

    assert shell.run("hbsm4 keygen lms-sha256-w16-h10 stranger").returncode == 0
    assert shell.run("hbsm4 sign stranger.key build/app.bin -o stranger.sig").returncode == 0
    assert shell.refusal(image, (shell.folder / "stranger.sig").read_bytes()) == mismatch


@pytest.mark.full
def test_another_variant_on_the_fast_kernels(tmp_path):
    page = (
        (EXAMPLE / "README.md")
        .read_text()
        .replace("$ make VARIANT", "$ make IMPL=m4compact VARIANT")
        .replace("$ make\n", "$ make VARIANT=lms-sha256-w16-h10\n")
    )
    page = page.replace("$ make IMPL=m4 ", "$ make VARIANT=lms-sha256-w16-h10 IMPL=m4 ")
    Shell(tmp_path).follow(page.replace("lms-sha256-w16-h10", "XMSS-SHA2_10_256"))


def test_the_mpu_stops_a_jump_into_the_unverified_image(tmp_path):
    shell = Shell(tmp_path)
    boot, lock = shell.folder / "boot.c", "    board_lock_slots();\n"
    source = boot.read_text()
    (shell.folder / "boot_key.h").write_text("static const unsigned char boot_public_key[60];")
    for locking, printed in ((lock, ""), ("", "app: hello\n")):
        boot.write_text(source.replace(lock, f"{locking}APPLICATION->reset();\n"))
        assert shell.run("make -s && ./boot.sh build/app.bin build/app.bin").stdout.endswith(
            "include/\n" + printed
        )


def test_a_missing_key_is_explained(tmp_path):
    result = Shell(tmp_path).run("make")
    assert result.returncode != 0
    assert "hbsm4 pubkey" in result.stderr
