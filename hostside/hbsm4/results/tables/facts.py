"""What a table says of a scheme beside its figures."""

from functools import cache

from hbsm4 import variants
from hbsm4.variants import Variant, catalog
from hbsm4.variants import peers as rivals

variant_of = cache(variants.find)  # None for an outside scheme


def standing(name: str) -> dict[str, str]:
    """The columns for approval status and security."""
    if name == rivals.ECDSA:
        return {"Status": "classical", "Bits": "128"}
    if variant := variant_of(name):
        return {"Status": variant.status, "Bits": str(variant.security_bits)}
    return {"Status": "outside", "Bits": "unknown"}


def both_names(variant: Variant) -> str:
    """Ours counts a chain's length and the standard's its bits, so that w16 is W4."""
    return variant.name + f" ({variant.standard_name})" * bool(variant.standard_name)


def both(old: str, new: str) -> str:
    """For a row that compares two schemes."""
    return old if old == new else f"{old} → {new}"


def order(name: str) -> tuple[bool, tuple[int, ...], str]:
    """A sort key that puts outside schemes last."""
    variant = variant_of(name)
    return variant is None, catalog.order(variant) if variant else (), name


def capacity(variant: Variant) -> str:
    return f"2^{variant.capacity.bit_length() - 1}"


def family(variant: Variant) -> str:
    """For the colours of plots."""
    if variant.stateless:
        return "Stateless"
    return "LMS, HSS" if variant.is_lms else "XMSS, XMSS^MT"


def design(variant: Variant) -> str:
    """The main paper's name."""
    scheme = variant.scheme.upper().replace("MT", "^MT")
    return f"{scheme} {variant.construction.upper().replace('PRE', '+PRE')}".strip()
