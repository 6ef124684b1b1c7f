"""Writes the version, the implementations, the identifiers and the sources for C and Make."""

import argparse
import sys
from collections.abc import Iterable
from typing import get_args

from hbsm4 import __version__, paths
from hbsm4.variants.encodings import ENCODING_NUMBERS
from hbsm4.variants.implementations import PRESETS, Implementation, Kernels

from .sets import c_macros

_NOTICE = "Generated from the Python package by `make presets`."


def _is_one_of(presets: Iterable[Implementation]) -> str:
    return f"({' || '.join(f'HBS_IMPL == {each.macro}' for each in presets) or 0})"


def header() -> str:
    lines = [f"/* {_NOTICE} */", "#ifndef HBS_PRESETS_H", "#define HBS_PRESETS_H", ""]
    lines.append(f'#define HBS_VERSION "{__version__}"')
    parts = zip(("MAJOR", "MINOR", "PATCH"), __version__.split("."), strict=True)
    lines += [*(f"#define HBS_VERSION_{name} {number}" for name, number in parts), ""]
    lines += [f"#define {each.macro} {each.number} /* {each.summary} */" for each in PRESETS]
    lines += ["", "/* What HBS_IMPL chooses. */"]
    for kernels in get_args(Kernels):
        chosen = _is_one_of(each for each in PRESETS if each.kernels == kernels)
        lines.append(f"#define HBS_{kernels.upper()}_KERNELS {chosen}")
    caching = _is_one_of(each for each in PRESETS if each.tree_cache)
    last = max(each.number for each in PRESETS)
    lines.append(f"#define HBS_IMPL_CACHES_TREES {caching}")
    lines.append(f"#define HBS_IMPL_IS_KNOWN (HBS_IMPL >= 1 && HBS_IMPL <= {last})")
    return "\n".join([*lines, "", "#endif", ""])


def identifiers() -> str:
    lines = [f"/* {_NOTICE} */", "#ifndef HBS_IDENTIFIERS_H", "#define HBS_IDENTIFIERS_H", ""]
    macros = [*c_macros(), f"HBS_LAST_ENCODING {max(ENCODING_NUMBERS.values())}"]
    return "\n".join([*lines, *(f"#define {each}" for each in macros), "", "#endif", ""])


def fragment() -> str:
    lines = [f"# {_NOTICE}", "# A row is the macro, the kernels and the optimisation.", ""]
    lines.append(f"HBS_VERSION := {__version__}")
    lines += [
        f"PRESET_{each.name} := {each.macro} {each.kernels} {each.optimisation}" for each in PRESETS
    ]
    lines += [
        f"BACK_END_{each} := {' '.join(paths.back_end_prefixes(each))}"
        for each in get_args(Kernels)
    ]
    lines.append(f"DEVICE_PRESETS := {' '.join(each.name for each in PRESETS if not each.on_pc)}")
    lines.append(f"CMAKE_PRESETS := {' '.join(p.name for p in PRESETS if p.self_contained)}")
    return "\n".join([*lines, ""])


def sources() -> str:
    root = paths.source_root()
    found = (path for path in (root / "hbs").rglob("*") if path.suffix in (".c", ".S"))
    return "".join(sorted(f"{path.relative_to(root).as_posix()}\n" for path in found))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.presets", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if stale")
    check = parser.parse_args().check
    files = {"hbs/presets.h": header(), "mk/presets.mk": fragment(), "hbs/sources.txt": sources()}
    files["hbs/identifiers.h"] = identifiers()
    for name, text in files.items():
        path = paths.source_root() / name
        if not path.is_file() or path.read_text() != text:
            if check:
                print(f"{name} is stale: run `make presets`", file=sys.stderr)
                return 1
            path.write_text(text)
    return 0


if __name__ == "__main__":
    sys.exit(main())
