"""The variants that have a name of their own: those in crypto_sign/, and the standard sets."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import product

from hbsm4 import paths
from hbsm4.errors import UsageError
from hbsm4.variants import grammar, implementations, registered
from hbsm4.variants.hashes import HASHES
from hbsm4.variants.shape import CONSTRUCTION_NUMBERS, Level
from hbsm4.variants.variant import Variant


def _directory_names() -> list[str]:
    return sorted(api.parent.name for api in (paths.source_root() / "crypto_sign").glob("*/api.h"))


def order(variant: Variant) -> tuple[int, ...]:
    """A sort key: by shape, then hash, scheme and chain length."""
    hash_number = HASHES[variant.hash].number
    construction = CONSTRUCTION_NUMBERS[variant.construction]
    kind = (variant.stateless, variant.encoding.number)
    return *kind, variant.layers, variant.height, hash_number, -variant.n, construction, variant.w


def _of_directory(name: str) -> Variant:
    try:
        return grammar.read(name)
    except UsageError as error:
        raise UsageError(f"rename or remove crypto_sign/{name}: {error}") from None


def shipped() -> list[Variant]:
    """The variants with a directory in crypto_sign/."""
    return sorted(map(_of_directory, _directory_names()), key=order)


@cache
def standard_sets() -> tuple[Variant, ...]:
    """Every registered single-tree LMS set, and every registered XMSS and XMSS^MT set."""
    lms = product(registered.LMS_FAMILIES, registered.LMS_HEIGHTS, registered.LMS_CHAIN_LENGTHS)
    xmss = product(registered.XMSS_FAMILIES, registered.XMSS_SHAPES + registered.XMSSMT_SHAPES)
    return (
        *(Variant("", name, n, (Level(height, w),)) for (name, n), height, w in lms),
        *(
            Variant("robust", name, n, (Level(h // d, registered.XMSS_CHAIN_LENGTH),) * d)
            for (name, n), (h, d) in xmss
        ),
    )


def _standard_names(variant: Variant) -> list[str]:
    names = [variant.standard_name] if variant.standard_name else []
    if names and (variant.scheme, variant.hash, variant.n) == ("lms", "sha256", 32):
        names.append(f"LMS_SHA256_H{variant.height}_W{variant.w.bit_length() - 1}")
    return names


def matching_standard_sets(globs: Sequence[str]) -> list[Variant]:
    """The standard sets of which any name, ours or a standard's, matches a glob."""
    wanted = [glob.strip().lower() for glob in globs]

    def matches(variant: Variant) -> bool:
        names = (variant.name, *_standard_names(variant))
        return any(fnmatchcase(name.lower(), glob) for name in names for glob in wanted)

    return list(filter(matches, standard_sets()))


def obstacle(variant: Variant, impl: str) -> str | None:
    """Why an implementation does not exist for a variant, if it does not."""
    preset = implementations.find(impl)
    if preset and preset.kernels == "xkcp" and not variant.uses_keccak:
        return f"{impl} exists only for the SHAKE and Keccak hashes"
    if (
        preset
        and preset.kernels == "compact"
        and not (variant.uses_keccak or variant.hash in ("sha256", "sha512", "gimli", "ascon"))
    ):
        return f"{impl} exists only for SHA-2, SHAKE, Keccak, Gimli and Ascon"
    if preset and preset.tree_cache and variant.stateless:
        return f"{impl} exists only for the stateful schemes"
    return None
