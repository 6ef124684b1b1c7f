"""Counts the signer's saves and the journal's erases, in the PC build of the library."""

import hashlib
import subprocess
import tempfile
from pathlib import Path

from hbsm4 import native, paths
from hbsm4.bench import samples
from hbsm4.errors import RunError
from hbsm4.native.library import Library
from hbsm4.records import Conditions
from hbsm4.variants import Variant, implementations, parse

from .record import Wear

# Without the tree cache, a key's size and its saves do not depend on its height.
KEYS = (
    ("lms-sha256-w16-h5", "m4"),
    ("xmss-robust-sha256-w16-h5", "m4"),
    ("lms-sha256-w16-h10", "m4fastsign"),
    ("xmss-robust-sha256-w16-h10", "m4fastsign"),
    ("hss-sha256-w16-h10-d2", "m4fastsign"),
)
RESERVED = (1, 8, 32, 256)
SECTOR_BYTES = (16 << 10, 128 << 10)


def _count(library: Library, variant: Variant, key: bytes, what: str, number: int) -> int:
    """Runs wear.c, linked with this build of the library."""
    flags = ["-std=gnu11", "-Wall", "-Wextra", "-Werror", "-I.", "-DHBS_RUNTIME_PARAMS"]
    flags += library.built.flags.split()
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "wear"), Path(__file__).with_suffix(".c")
        command: list[str | Path] = ["cc", *flags, source, library.built.path, "-o", program]
        subprocess.run(command, cwd=paths.source_root(), check=True)
        given = library.params_bytes(variant) + key
        done = subprocess.run([program, what, str(number)], input=given, capture_output=True)
    if done.returncode != 0:
        raise RunError(f"cannot count the saves of {variant}: {done.stderr.decode().strip()}")
    return int(done.stdout)


def saves_per_erase(library: Library, variant: Variant, key: bytes, sector_bytes: int) -> int:
    """The saves from the journal's second erase to its third, when both sectors are in use."""
    return _count(library, variant, key, "per-erase", sector_bytes)


def saves_in_life(library: Library, variant: Variant, key: bytes, reserved: int) -> int:
    """Signs with a copy of a new key until it is used up."""
    return _count(library, variant, key, "in-life", reserved)


def measure_key(name: str, impl: str) -> list[Wear]:
    variant = parse(name)
    library = (
        native.load("ref", "-O2 -DHBS_TREE_CACHE=1")
        if implementations.keeps_trees(impl)
        else native.load()
    )
    key = bytes(library.keypair(variant, samples.random("key", 0)[: variant.seed_bytes])[1])
    conditions = Conditions(
        compiler=library.built.compiler,
        flags=library.built.flags,
        image_sha256=hashlib.sha256(library.built.path.read_bytes()).hexdigest(),
        seed=samples.SEED,
        iterations=1,
    )
    per_erase = {size: saves_per_erase(library, variant, key, size) for size in SECTOR_BYTES}
    return [
        Wear(
            variant=name,
            impl=impl,
            platform="host",
            clock="host",
            conditions=conditions,
            key_bytes=len(key),
            reserved=reserved,
            signatures=variant.capacity,
            saves=saves_in_life(library, variant, key, reserved),
            saves_per_erase=per_erase,
        )
        for reserved in RESERVED
        if reserved <= variant.capacity
    ]


def measure() -> list[Wear]:
    return [line for name, impl in KEYS for line in measure_key(name, impl)]
