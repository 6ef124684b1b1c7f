"""What each variant of crypto_sign/ must compute, by a model that shares no code with hbs/.

The other cases compare the target with the PC, which builds the same source: only these answers
show a fault that both have. `make known-answers` writes them.
"""

import functools
import hashlib
from pathlib import Path

from hbsm4.bench import samples
from hbsm4.variants import Variant

FILE = Path(__file__).with_suffix(".txt")


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:32]


@functools.cache
def stored() -> dict[str, str]:
    """By the variant's name."""
    return dict(line.split() for line in FILE.read_text().splitlines())


def of_the_library(variant: Variant) -> str:
    """A stateless sample shows no secret of FORS, so a real key signs there as well."""
    sample = samples.signed(variant, 0)
    parts = [sample.public_key, sample.signature]
    if variant.stateless:
        key = samples.ReferenceKey(variant, 0)
        parts += [key.public_key, key.sign(0, sample.message)]
    return digest(*parts)
