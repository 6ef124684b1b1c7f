"""Every file and passage that follows from the shipped records."""

import re
from pathlib import Path

from hbsm4 import records
from hbsm4.errors import RunError
from hbsm4.results.analysis import report
from hbsm4.results.tables import pages
from hbsm4.results.tables.dataset import Dataset

from . import claims, findings, front_page, headline, targets
from .figures import Figures

DOCUMENTS = ("README.md", "docs/findings.md")
PASSAGES = {"lead": headline.lead, "headline": headline.passage, **findings.PASSAGES}
_NOTICE = "<!-- Written by `make tables` from records. Do not edit. -->"
_START = re.compile(r"<!-- generated:([\w-]+) -->")
_END = "<!-- /generated -->"


def fill(text: str, dataset: Dataset) -> str:
    """The text, with what stands between each pair of markers written anew."""
    filled, *rest = _START.split(text)
    for name, tail in zip(rest[::2], rest[1::2], strict=True):
        if name not in PASSAGES or _END not in tail:
            raise RunError(f"the marker generated:{name} is unknown, or lacks its {_END}")
        passage = PASSAGES[name](Figures(dataset))
        filled += f"<!-- generated:{name} -->\n{passage}\n\n{tail[tail.index(_END) :]}"
    return filled


def _dataset(root: Path) -> Dataset:
    loaded = records.load([root / "results"])
    if loaded.damaged:
        raise RunError(f"damaged record {loaded.damaged[0]}")
    return Dataset(loaded.records)


def _files(root: Path, dataset: Dataset) -> dict[Path, str]:
    files = {root / "results" / name: text for name, text in pages.render(dataset).items()}
    files[root / "results" / front_page.PLOT] = report.overview_image(dataset) + "\n"
    files[root / "results" / "targets.md"] = f"{_NOTICE}\n{targets.page(dataset)}\n"
    files[root / "results" / "README.md"] = front_page.text(dataset)
    for path in filter(Path.exists, (root / name for name in DOCUMENTS)):
        files[path] = fill(path.read_text(encoding="utf-8"), dataset)
    return files


def _check_prose(dataset: Dataset) -> None:
    if wrong := list(claims.contradicted(Figures(dataset))):
        raise RunError(f"docs/findings.md disagrees with the records: {'; '.join(wrong)}")


def write(root: Path) -> None:
    dataset = _dataset(root)
    pages.write(_files(root, dataset))
    _check_prose(dataset)


def check(root: Path) -> None:
    dataset = _dataset(root)
    pages.check(_files(root, dataset))
    _check_prose(dataset)
