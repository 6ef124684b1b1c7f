"""The keys, messages and PC-made signatures of all tests and benchmarks, from one fixed seed."""

import functools
import hashlib
from dataclasses import dataclass

from hbsm4 import native
from hbsm4.variants import Variant

SEED = "hbsm4-1"  # stored in every record: change it whenever the inputs change
MESSAGE_BYTES = 59  # as in pqm4
RANDOM_BYTES = 512  # the most that one operation may draw


def _expand(purpose: str, number: int, length: int) -> bytes:
    return hashlib.shake_256(f"{SEED}/{purpose}/{number}".encode()).digest(length)


def random(purpose: str, number: int) -> bytes:
    return _expand(purpose, number, RANDOM_BYTES)


def message(number: int, length: int = MESSAGE_BYTES) -> bytes:
    return _expand("message", number, length)


def sparse_seed(number: int) -> bytes:
    return _expand("sparse", number, 32)


@dataclass(frozen=True)
class Sample:
    public_key: bytes
    message: bytes
    signature: bytes
    chain_steps: int  # that verification walks


@functools.lru_cache(maxsize=512)
def signed(variant: Variant, number: int, length: int = MESSAGE_BYTES) -> Sample:
    """A signature under a key of its own, from one real leaf a tree and arbitrary siblings."""
    text = message(number, length)
    sparse = native.load().sparse(variant, sparse_seed(number), text)
    return Sample(sparse.public_key, text, sparse.signature, sparse.chain_steps)


class ReferenceKey:
    """The PC build's twin of the key that a target makes from random("key", number)."""

    def __init__(self, variant: Variant, number: int) -> None:
        self._variant = variant
        seeds = random("key", number)[: variant.seed_bytes]
        self.public_key, self._secret_key = native.load().keypair(variant, seeds)

    def sign(self, index: int, text: bytes) -> bytes:
        """A stateless key is hedged with random("sign", 0), whatever the index."""
        if self._variant.stateless:
            hedge = random("sign", 0)[: self._variant.n]
            return native.load().sign(self._variant, self._secret_key, text, hedge=hedge)
        return native.load().sign(self._variant, self._secret_key, text, index=index)
