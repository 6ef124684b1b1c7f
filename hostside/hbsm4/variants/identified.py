"""Finds the variants that the identifiers in a key or a signature stand for."""

from hbsm4.errors import UsageError
from hbsm4.variants import research
from hbsm4.variants.catalog import shipped, standard_sets
from hbsm4.variants.encodings import ENCODING_NUMBERS, Encoding
from hbsm4.variants.hashes import HASHES
from hbsm4.variants.shape import CONSTRUCTION_NUMBERS, Level
from hbsm4.variants.variant import Variant

_HASH_NAMES = {each.number: name for name, each in HASHES.items()}
_CONSTRUCTION_NAMES = {number: name for name, number in CONSTRUCTION_NUMBERS.items()}
_ENCODING_NAMES = {number: name for name, number in ENCODING_NUMBERS.items()}


def _variant(fields: research.Fields) -> Variant | None:
    try:
        return Variant(
            _CONSTRUCTION_NAMES[fields.construction],
            _HASH_NAMES[fields.hash],
            fields.n,
            (Level(fields.height, fields.w),) * fields.layers,
            Encoding(_ENCODING_NAMES[fields.encoding]),
        )
    except (KeyError, UsageError):
        return None


def lms_tree(tree_type: int, ots_type: int) -> Variant | None:
    """One tree. In a research HSS set, even a standard tree has research typecodes."""
    if fields := research.read_lms_typecodes(tree_type, ots_type):
        return _variant(fields)
    trees = (each for each in standard_sets() if each.is_lms)
    return next((each for each in trees if each.identifiers[0] == (tree_type, ots_type)), None)


def bears_oid(variant: Variant, oid: int) -> bool:
    return not variant.is_lms and not variant.stateless and variant.identifiers[0][0] == oid


def xmss_sets(oid: int) -> list[Variant]:
    """XMSS and XMSS^MT share the registered OIDs. WOTS+C is found only if it has a directory."""
    if fields := research.read_xmss_oid(oid):
        candidates = list(filter(None, [_variant(fields)]))
    else:
        candidates = shipped() if research.is_hashed_oid(oid) else list(standard_sets())
    return [each for each in candidates if bears_oid(each, oid)]
