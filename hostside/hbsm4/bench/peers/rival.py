"""What the rival libraries have in common."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from hbsm4.build import Scheme
from hbsm4.variants import Variant

GLUE = Path("peers")


@dataclass(frozen=True)
class Sources:
    root: Path
    version: str


class Rival(Protocol):
    """A module that describes one."""

    NAME: str

    def sources(self) -> Sources: ...

    def obstacle(self, variant: Variant) -> str | None: ...

    def scheme(self, found: Sources, variant: Variant | None, impl: str) -> Scheme: ...


def size_macros(variant: Variant) -> list[str]:
    return [
        f"PEER_PUBLIC_KEY_BYTES={variant.public_key_bytes}",
        f"PEER_SIGNATURE_BYTES={variant.signature_bytes}",
    ]


def verifier(whole: Scheme) -> Scheme:
    """The same without signing code, which also takes less stack."""
    return replace(whole, cflags=(*whole.cflags, "-DPEER_VERIFY_ONLY"))
