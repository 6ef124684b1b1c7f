"""Checks a variant's back end on the emulated core.

The program in programs/ compares the streaming hash and each operation of hbs/ops/ops.h with its
portable twin, while every call from C into assembly is checked against the calling convention.
"""

import hashlib
import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile

from hbsm4 import paths
from hbsm4.build import BuildOptions, Scheme, build
from hbsm4.platforms.qemu import run_program

PROGRAMS = Path(__file__).parent / "programs"
UNUSED = {"UNUSED_SOURCES": "state/ api/"}  # to save their compiling
SOURCES = [PROGRAMS / name for name in ("twin.c", "hash.c", "operations.c", "wiping.c", "abi.c")]


@dataclass(frozen=True)
class Findings:
    calls: dict[str, int]  # by kernel
    comparisons: int
    residue: list[str]  # places that still depend on the secret seed after a secret chain


def _kernels_called_from_c(link_map, elf):
    """Functions that assembly outside the runtime defines, and that C refers to."""
    with elf.open("rb") as file:
        symbols = ELFFile(file).get_section_by_name(".symtab").iter_symbols()
        linked = {symbol.name for symbol in symbols if symbol["st_info"]["type"] == "STT_FUNC"}
    table = link_map.read_text().partition("Cross Reference Table")[2]
    kernels = []
    for name, files in re.findall(r"^(\w+)((?:\s+\S+/\S+$)+)", table, re.MULTILINE):
        definer, *users = files.split()
        is_kernel = definer.endswith(".S.o") and not re.search(r"/(common|hostside)/", definer)
        if is_kernel and name in linked and any(user.endswith(".c.o") for user in users):
            kernels.append(name)
    return kernels


def _generated_source(text, suffix):
    """A file named after its content, so that make compiles it once."""
    path = paths.build_dir() / "kernel-tests" / f"{_digest(text)}{suffix}"
    if not path.is_file():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_text(text)
        partial.replace(path)
    return path


def _digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _portable_hash():
    """All of hbs/hash/ once more, as `ref` builds it, with twin_ before each symbol."""
    portable = '#undef HBS_IMPL\n#define HBS_NAMESPACE twin_\n#include "%s"\n'
    sources = sorted((paths.source_root() / "hbs" / "hash").glob("*.c"))
    names = [*(f"hbs/hash/{source.name}" for source in sources), "portable_hash.h"]
    return [_generated_source(portable % name, ".c") for name in names]


def _build(scheme, extra, variables):
    sources = [*SOURCES, *extra, *_portable_hash()]

    def link(kernels, flags):
        definition = f"#define KERNELS {', '.join(kernels)}\n" if kernels else ""
        wrappers = _generated_source(
            f'.arch armv7e-m\n.fpu fpv4-sp-d16\n{definition}#include "abi.S"\n', ".S"
        )
        options = BuildOptions(variables={**UNUSED, **variables, "PROGRAM_LDFLAGS": flags})
        return build([*sources, wrappers], scheme, options, cflags=["-Itests/kernels/programs"])

    link_map = sources[-1].with_name(f"{_digest(repr((scheme, sources, variables)))}.map")
    unwrapped = link([], shlex.quote(f"-Wl,--cref,-Map={link_map}"))
    kernels = _kernels_called_from_c(link_map, unwrapped.elf)
    return link(kernels, " ".join(f"-Wl,--wrap={name}" for name in kernels))


def examine(variant, impl="m4", *, extra=(), cflags=(), variables=None):
    """Runs the rig. A difference from a twin or a changed register raises FirmwareError.

    `extra` are further sources, which may define extra_cases(); `variables` go to make.
    """
    scheme = Scheme(variant, impl, cflags=tuple(cflags))
    output = run_program(_build(scheme, list(extra), variables or {}))
    assert output.status == 0
    facts = [line.split() for line in output.lines]
    return Findings(
        calls={fact[1]: int(fact[2]) for fact in facts if fact[0] == "calls"},
        comparisons=sum(int(fact[1]) for fact in facts if fact[0] == "comparisons"),
        residue=[fact[1] for fact in facts if fact[0] == "residue"],
    )


def check_back_end(variant, impl="m4", *, kernels=(), wipes=True, **options):
    """Asserts that all is well, and that `kernels` and all other linked kernels were checked."""
    findings = examine(variant, impl, **options)
    assert findings.comparisons > 0
    called = {name for name, calls in findings.calls.items() if calls}
    unchecked = {*findings.calls, *kernels} - called
    assert not unchecked, f"never called: {sorted(unchecked)}"
    if wipes:
        assert not findings.residue, f"secrets are left at {', '.join(findings.residue)}"
