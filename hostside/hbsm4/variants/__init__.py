"""Parameter sets: their names, sizes and identifiers. Standard library only, for `make lib`."""

from hbsm4.variants.catalog import obstacle, shipped, standard_sets
from hbsm4.variants.encodings import Encoding
from hbsm4.variants.hashes import HASHES, Hash
from hbsm4.variants.header import api_header
from hbsm4.variants.names import find, parse, select
from hbsm4.variants.shape import Level
from hbsm4.variants.stateless import Stateless
from hbsm4.variants.variant import Variant

__all__ = [
    "HASHES",
    "Encoding",
    "Hash",
    "Level",
    "Stateless",
    "Variant",
    "api_header",
    "find",
    "obstacle",
    "parse",
    "select",
    "shipped",
    "standard_sets",
]
