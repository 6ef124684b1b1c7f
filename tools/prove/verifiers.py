"""Proves with Frama-C's Eva that the portable verifier has no undefined behaviour on any input."""

import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from hbsm4 import build, paths, variants
from hbsm4.variants import Variant

from .words import ProofError

INTERFACES = ("one call", "pieces", "read functions")
_OPTIONS = ["-machdep", "gcc_x86_32", "-c11", "-eva", "-eva-no-print", "-eva-no-show-progress"]
_OPTIONS += ["-eva-slevel", "12", "-eva-auto-loop-unroll", "300", "-eva-split-return", "full"]
_OPTIONS += ["-eva-msg-key=-initial-state", "-eva-plevel", "2000"]
# These loops are followed pass by pass, since two of their counters move together.
_OPTIONS += ["-eva-slevel-function", "hbs_checksum_encode:1200,hbs_fors_leaf:100"]
# Symbol aliases, enum widths and alignments: Frama-C parses none, and none changes a result.
_PLAIN_C = "-U__ELF__ -D__mode__(x)=unused -D_Alignas(x)="


@dataclass(frozen=True)
class Claim:
    variant: str
    interface: str

    def __str__(self) -> str:
        return f"verifier of {self.variant}, by {self.interface}"


def _index_past_the_end(variant: Variant) -> list[str]:
    """Where the signature's first index lies, and the bytes of one that is just too large."""
    at, size, bits = (4, 4, variant.levels[-1].height) if variant.is_lms else (0, 0, variant.height)
    size = size or (0 if variant.stateless else variant.index_bytes)
    if bits >= 8 * size:
        return []
    return [f"INDEX_AT {at}", f"INDEX_BYTES {', '.join(map(str, (1 << bits).to_bytes(size)))}"]


def prove(claim: Claim) -> None:
    """Raises ProofError unless Eva gives no alarm, and acceptance is among the outcomes."""
    root, variant = paths.source_root(), variants.parse(claim.variant)
    analyser = build.require_tool("frama-c", "frama-c-base")
    # Every path is absolute, since Frama-C takes $PWD for its working directory.
    layers = ("hbs/api/", "hbs/ops/", "hbs/scheme/", "hbs/trees/")
    sources = [root / name for name in paths.library_sources("portable") if name.startswith(layers)]
    macros = [f"INTERFACE {INTERFACES.index(claim.interface)}", *_index_past_the_end(variant)]
    with tempfile.TemporaryDirectory() as folder:
        settings = "".join(f"#define {each}\n" for each in macros)
        Path(folder, "api.h").write_text(settings + variants.api_header(variant))
        flags = (
            f"-I{shlex.quote(str(root))} -I{folder} -DHBS_VERIFY_ONLY '"
            + "' '".join(_PLAIN_C.split())
            + "'"
        )
        command: list[str | Path] = [
            analyser,
            *_OPTIONS,
            f"-cpp-extra-args={flags}",
            root / "tools/prove/harness.c",
            *sources,
        ]
        done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    output = done.stdout + done.stderr
    if alarm := re.search(r"\[eva:alarm\] (.*?)\n(?=\[)", output, re.DOTALL):
        raise ProofError(" ".join(alarm[1].split()))
    if (
        done.returncode
        or not re.search(r"\b0 alarms generated", output)
        or "Neither code" in output
    ):
        raise ProofError(f"Frama-C did not finish: {' '.join(output.split())[-900:]}")
    if "Frama_C_show_each_accepted" not in output:
        raise ProofError("no input is accepted, so the proof is empty")
