"""The files that `hbsm4 tables` writes."""

from collections.abc import Mapping
from pathlib import Path

from hbsm4.errors import RunError, UsageError
from hbsm4.results.tables import (
    constant_sum,
    cores,
    full_clock,
    latex,
    main_paper,
    peers,
    pqm4,
    spreadsheet,
    standard_sets,
    wait_states,
)
from hbsm4.results.tables.dataset import Dataset
from hbsm4.support import outputs

NOTICE = "<!-- Written by `hbsm4 tables` from records. Do not edit. -->"
KIND = outputs.starting_with(
    "a table of hbsm4's",
    b"<!-- Written by `hbsm4 tables`",
    b"% Written by `hbsm4 tables`",
    b"variant,impl,status,security_bits,",
)
PAGES = {
    "paper-tables.md": main_paper.page,
    "full-clock.md": full_clock.page,
    "cores.md": cores.page,
    "wait-states.md": wait_states.page,
    "standard-sets.md": standard_sets.page,
    "constant-sum.md": constant_sum.page,
    "peers.md": peers.page,
}


def _markdown(dataset: Dataset) -> dict[str, str]:
    return {name: page(dataset) for name, page in PAGES.items()} | pqm4.pages(dataset)


def render(dataset: Dataset) -> dict[str, str]:
    """The text of each file, by name."""
    files = {name: f"{NOTICE}\n{text}\n" for name, text in _markdown(dataset).items()}
    return files | {"results.csv": spreadsheet.text(dataset)}


def render_latex(dataset: Dataset) -> dict[str, str]:
    """The same pages as a LaTeX document each, and each of their tables by itself."""
    files = {}
    for name, text in _markdown(dataset).items():
        page = name.removesuffix(".md")
        files[f"{page}.tex"] = latex.document(text)
        files |= {f"tables/{label}.tex": each for label, each in latex.tables(text, page).items()}
    return files


def write(files: Mapping[Path, str], kind: outputs.Kind | None = None, force: bool = True) -> None:
    """Writes nothing unless every file may be replaced. The project's own files need no kind."""
    for path in files:
        outputs.check(path, kind, force=force)
    for path, text in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        except OSError as error:
            raise UsageError(f"cannot write {path}: {error.strerror}") from error


def check(files: Mapping[Path, str]) -> None:
    """Fails unless `write` would change nothing."""
    stale = [
        path.name
        for path, text in files.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    ]
    if stale:
        raise RunError(f"not what the records give: {', '.join(stale)}; run `make tables`")
