"""Every kernel assembles with GCC and with clang, and keeps no constant among its code."""

import re
import subprocess

import pytest

from hbsm4 import paths, variants
from hbsm4.variants import implementations

ROOT = paths.source_root()
CORE = ["-mcpu=cortex-m4", "-mthumb", "-munaligned-access"]
COMPILERS = {"gcc": ["arm-none-eabi-gcc"], "clang": ["clang", "--target=arm-none-eabi"]}
HASHES = ["sha256", "sha256-n192", "shake256", "keccak800r22", "gimli", "ascon"]
SETS = [f"{kind}-{h}-w16-h5" for kind in ("lms", "xmss-robust", "xmss-simple") for h in HASHES]
SETS += [f"slhdsa-{each}" for each in ("sha2-128f", "sha2-192f", "sha2-256f", "shake-128f")]


def with_code(folder, impl, sources):
    """For the set in the folder's api.h, the preprocessor empties most files."""
    command = ["arm-none-eabi-gcc", *CORE, "-E", "-I.", f"-I{folder}", *sources]
    command += [f"-DHBS_IMPL=HBS_IMPL_{impl.upper()}"]
    pieces = re.split(
        r'(?m)^# \d+ "(.*)".*$', subprocess.check_output(command, cwd=ROOT, text=True)
    )
    return {name for name, text in zip(pieces[1::2], pieces[2::2], strict=True) if text.strip()}


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("impl", ["m4", "m4compact", "m4small"])
def test_every_kernel(tmp_path, impl, compiler):
    kernels = implementations.named(impl).kernels
    waiting = {name for name in paths.library_sources(kernels) if name.endswith(".S")}
    waiting -= {f"hbs/backend/{kernels}/thumb1.S"}  # test_tuned_cores.py builds it with both
    # m4 and m4compact share the sponges' folders.
    others = {name for name in waiting if ("/looped" in name) != (impl == "m4compact")}
    waiting -= {name for name in others if "/m4/" in name}
    command = [
        *COMPILERS[compiler],
        *CORE,
        f"-I{ROOT}",
        "-I.",
        f"-DHBS_IMPL=HBS_IMPL_{impl.upper()}",
    ]
    for name in SETS:
        if not waiting:
            break
        (tmp_path / "api.h").write_text(variants.api_header(variants.parse(name)))
        for source in sorted(waiting & with_code(tmp_path, impl, waiting)):
            subprocess.run([*command, "-c", ROOT / source, "-o", "k.o"], cwd=tmp_path, check=True)
            code = subprocess.check_output(
                ["arm-none-eabi-objdump", "-d", tmp_path / "k.o"], text=True
            )
            assert not re.findall(
                r".*(?:\[pc|\t\.(?:word|short|byte)\t(?!0x0+$)|\ttb[bh]).*", code, re.M
            )
            if "Disassembly" in code:
                waiting.remove(source)
    assert waiting == set()
