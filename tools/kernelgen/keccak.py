"""Keccak-f[1600] and Keccak-p[800]: permutations and chains. See docs/kernels.md."""

from __future__ import annotations

from dataclasses import replace

from .builds import LOOPED, UNROLLED
from .emitter import Listing
from .keccak_chains import Shape, write_lms, write_robust, write_simple, write_slh
from .keccak_kernel import loop_code, write_loop
from .keccak_sponge import write_absorb, write_permute
from .keccak_tabled import write_tabled_permute

SHAKE128_N32 = Shape(halves=2, rate=168, n=32)
SHAKE256_N32 = Shape(halves=2, rate=136, n=32)
SHAKE256_N24 = Shape(halves=2, rate=136, n=24)
SHAKE256_N16 = Shape(halves=2, rate=136, n=16)
KECCAK800 = Shape(halves=1, rate=68, n=32)
KECCAK800_SIMPLE_PRE = Shape(halves=1, rate=64, n=32)

# By file name: the kernels of a pinned parameter set. config.h has a macro for each.
FAMILIES = {
    "absorb": (write_absorb, [SHAKE256_N32, KECCAK800]),
    "lms": (write_lms, [SHAKE256_N32, SHAKE256_N24, KECCAK800]),
    "robust": (write_robust, [SHAKE256_N32, SHAKE256_N24, SHAKE128_N32, KECCAK800]),
    "simple": (write_simple, [SHAKE256_N32, SHAKE256_N24, KECCAK800, KECCAK800_SIMPLE_PRE]),
    "slh": (write_slh, [SHAKE256_N32, SHAKE256_N24, SHAKE256_N16]),
}


def _listing(halves: int, guard: str) -> Listing:
    summary = f"""Keccak-p[{800 * halves}] kernels, which hbs/backend/m4/keccak/kernels.h declares.
They follow the procedure call standard and use no FPU register."""
    return Listing(__name__, summary, guard, ["hbs/backend/m4/keccak/config.h"])


def _write_family(listing: Listing, name: str, shapes: list[Shape], guard: str = "") -> None:
    for shape in shapes:
        same_n = "" if name == "absorb" else f" && HBS_N == {shape.n}"
        listing.directive(f"\n#if {guard}HBS_M4_KECCAK_RATE == {shape.rate}{same_n}")
        FAMILIES[name][0](listing, shape)
        listing.directive("#endif")


def generate() -> dict[str, Listing]:
    files = {}
    for halves in (1, 2):
        width = 800 * halves
        for build, name in ((UNROLLED, "permute"), (LOOPED, "looped")):
            listing = _listing(halves, f"{build.guard} && HBS_M4_KECCAK{width}")
            write_loop(listing, build, halves)
            if loop_code(build, halves)[0].is_fetch_bound:
                write_tabled_permute(listing)
            else:
                write_permute(listing, build, halves)
            files[f"keccak/{name}{width}.S"] = listing
        for name, (_, every_shape) in FAMILIES.items():
            shapes = [shape for shape in every_shape if shape.halves == halves]
            guard = f"HBS_M4_KECCAK_{name.upper()}"
            if shapes:
                listing = _listing(halves, f"{UNROLLED.guard} && {guard}")
                _write_family(listing, name, shapes)
                files[f"keccak/{name}{width}.S"] = listing
            if name != "absorb":  # m4compact absorbs with its permutation
                looped = [replace(shape, build=LOOPED) for shape in shapes]
                _write_family(files[f"keccak/looped{width}.S"], name, looped, f"{guard} && ")
    return files
