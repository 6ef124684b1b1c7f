"""The platforms. A module here adds its own by defining

PLATFORMS = {"name": function from PlatformOptions to Platform or DirectPlatform}
"""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Mapping

from hbsm4.errors import UsageError, unknown_name
from hbsm4.platforms.base import DirectPlatform, Platform, PlatformOptions

Factory = Callable[[PlatformOptions], Platform | DirectPlatform]

_ONLY_IN_PQM4 = ("nucleo-l476rg", "cw308t-stm32f3", "cw308t-stm32f415")


def unknown_platform(name: str, known: Iterable[str]) -> UsageError:
    if name.lower() not in _ONLY_IN_PQM4:
        return unknown_name("platform", name, known)
    return UsageError(
        f"pqm4's board {name} is not supported yet. It needs mk/{name.lower()}.mk, a linker "
        "script and the functions of common/board.h: see 'Adding a board' in docs/boards.md"
    )


def factories() -> dict[str, Factory]:
    found: dict[str, Factory] = {}
    for module in pkgutil.iter_modules(__path__):
        found |= getattr(importlib.import_module(f"{__name__}.{module.name}"), "PLATFORMS", {})
    return found


def create(
    name: str, options: PlatformOptions | None = None, more: Mapping[str, Factory] | None = None
) -> Platform | DirectPlatform:
    """`more` adds the platforms that higher layers define, such as the PC itself."""
    known = factories() | dict(more or {})
    if name not in known:
        raise unknown_platform(name, known)
    return known[name](options or PlatformOptions())
