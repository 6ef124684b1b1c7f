"""Where the C sources, the builds and the records are: in a checkout, or after installation."""

import hashlib
import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_PACKAGED_SOURCES = _PACKAGE / "_source"


def is_checkout() -> bool:
    return not _PACKAGED_SOURCES.is_dir()


def source_root() -> Path:
    """The folder that holds the Makefile, hbs/, common/ and the rest."""
    return _PACKAGE.parents[1] if is_checkout() else _PACKAGED_SOURCES


def back_end_prefixes(kernels: str) -> list[str]:
    """How the paths of a back end's sources start, below hbs/backend/."""
    sponges = ["m4/ascon/", "m4/gimli/", "m4/keccak/", "m4/sponge/"]
    return [f"{kernels}/", *(sponges if kernels == "compact" else ())]


def library_sources(kernels: str) -> list[str]:
    """The library's portable sources and those of one back end, from the source root."""
    listed = (source_root() / "hbs" / "sources.txt").read_text().split()
    wanted = tuple(f"hbs/backend/{prefix}" for prefix in back_end_prefixes(kernels))
    return [name for name in listed if name.startswith(wanted) or "/backend/" not in name]


def _writable_root() -> Path:
    if is_checkout():
        return source_root()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    # Two installations must not take each other's objects for their own.
    return cache / "hbsm4" / hashlib.sha256(bytes(_PACKAGE)).hexdigest()[:12]


def build_dir() -> Path:
    """The build cache, which HBSM4_BUILD_DIR overrides. It may not exist yet."""
    return Path(os.environ.get("HBSM4_BUILD_DIR") or _writable_root() / "build").resolve()


def third_party_dir() -> Path:
    """Where fetched packages are unpacked."""
    return _writable_root() / "third_party"


def default_results_dir() -> Path:
    """Where benchmarks go when --results is not given."""
    return _writable_root() / "bench-results"


def shipped_results_dir() -> Path:
    """The paper's figures and the project's own records."""
    return source_root() / "results"
