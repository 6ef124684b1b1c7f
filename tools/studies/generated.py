"""The pages and plots that follow from the studies' records."""

from pathlib import Path

from hbsm4.results.tables import pages

from . import grinding_page, grinding_plots, kernels_page, record, state_page, zero_digits
from .kernels import KernelCost
from .record import CatchUp, Ground, Wear

NOTICE = "<!-- Written by `make tables` from the records in studies/. Do not edit. -->"


def _files(results: Path) -> dict[Path, str]:
    ground = record.load(results, "grinding", Ground)
    catching_up = record.load(results, "catching-up", CatchUp)
    wear = record.load(results, "wear", Wear)
    kernels = record.load(results, "kernels", KernelCost)
    files = {
        "grinding.md": f"{NOTICE}\n{grinding_page.page(ground)}",
        "signing-state.md": f"{NOTICE}\n{state_page.page(catching_up, wear)}",
        "kernels.md": f"{NOTICE}\n{kernels_page.page(kernels)}",
        **grinding_plots.images(ground),
        **zero_digits.images(),
    }
    return {results / name: f"{text}\n" for name, text in files.items()}


def write(results: Path) -> None:
    pages.write(_files(results))


def check(results: Path) -> None:
    pages.check(_files(results))
