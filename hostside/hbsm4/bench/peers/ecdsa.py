"""Picks the classical baseline out of the names that a user gives."""

from collections.abc import Sequence

from hbsm4 import variants
from hbsm4.variants import Variant, peers

NAME = peers.ECDSA
ON_THE_PC = "openssl"  # its implementation there


def is_name(name: str) -> bool:
    return name.strip().lower() in (NAME, "ecdsa*", "ecdsa-*")


def split(
    names: Sequence[str], exclude: bool, default: Sequence[str]
) -> tuple[list[Variant], bool]:
    """The variants that the names choose or leave of the default ones, and whether ECDSA is."""
    others = [name for name in names if not is_name(name)]
    named, has_ecdsa = variants.select(others) if others else [], len(others) < len(names)
    if names and not exclude:
        return named, has_ecdsa
    usual, usually_ecdsa = split(default, False, ())
    return [each for each in usual if each not in named], usually_ecdsa and not has_ecdsa
