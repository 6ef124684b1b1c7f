"""Checks that a file of hbs/ includes only its own layer and those before it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A layer's files and folders, below hbs/. The longest match counts.
LAYERS = (
    ("options.h", "presets.h", "config.h", "namespace.h", "params.h", "status.h", "hash/registry"),
    ("identifiers.h", "source.h", "own_backend.h"),
    ("base/",),
    ("hash/",),
    ("ops/",),
    ("trees/",),
    ("backend/",),
    ("scheme/",),
    ("signing/",),
    ("verify.h", "sign.h", "sign_api.h", "sizes.h", "standard_sets.h", "slhdsa/slhdsa.h"),
    ("api/",),
    ("state/",),
)
_INCLUDE = re.compile(r'^\s*#\s*include "hbs/([^"]+)"', re.MULTILINE)


def _layer(name: str) -> int | None:
    matches = [
        (len(part), number)
        for number, parts in enumerate(LAYERS)
        for part in parts
        if name.startswith(part)
    ]
    return max(matches)[1] if matches else None


def _may_include(name: str, included: str) -> bool:
    if included.startswith("backend/"):  # back ends are reached through their contract alone
        return name == "base/backend.h" or name.startswith("backend/")
    own, other = _layer(name), _layer(included)
    return own is not None and other is not None and other <= own


def breaches(library: Path) -> Iterator[str]:
    for path in sorted(library.rglob("*.[chS]")):
        name, text = path.relative_to(library).as_posix(), path.read_text()
        if _layer(name) is None:
            yield f"hbs/{name} is in no layer"
            continue
        for included in _INCLUDE.findall(text):
            if not _may_include(name, included):
                yield f"hbs/{name} may not include hbs/{included}: see docs/architecture.md"


if __name__ == "__main__":
    sys.exit("\n".join(breaches(Path(__file__).parents[1] / "hbs")) or None)
