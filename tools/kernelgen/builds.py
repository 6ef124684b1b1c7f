"""The two builds for which sponge kernels are written: m4 unrolls them, m4compact loops them."""

from __future__ import annotations

from typing import NamedTuple


class Build(NamedTuple):
    looped: bool
    guard: str

    def symbol(self, name: str) -> str:
        """As hbs/backend/m4/builds.h names a kernel."""
        return f"HBS_M4_KERNEL({name})" if self.looped else f"hbs_m4_{name}"


UNROLLED = Build(looped=False, guard="HBS_M4_KERNELS")
LOOPED = Build(looped=True, guard="HBS_M4_LOOPED")
HEADER = "hbs/backend/m4/builds.h"
