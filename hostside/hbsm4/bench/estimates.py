"""Rough costs of operations, for deadlines, job order and the time left. Never for figures."""

import re

from hbsm4.platforms.remote import Function
from hbsm4.variants import Stateless, Variant, implementations

# Cycles for one of LMS's hash calls in portable C.
_CYCLES_PER_CALL = {
    "sha256": 3500,
    "sha512": 16000,
    "shake128": 18000,
    "shake256": 18000,
    "keccak800r22": 7000,
    "keccak800r12": 4200,
    "gimli": 9000,
    "haraka": 12000,
}
_CYCLES_PER_CALL_OF_OTHER_HASHES = 12000
_RELATIVE_COST_OF_OTHER_CODE = 1.5
_RELATIVE_COST_OF_SMALL_KECCAK = 6.0  # its loops stay rolled up
_UNLUCKY_SEARCH = 10  # times as long as the mean
MOST_HASH_CALLS_ON_TARGET = 1 << 24


def _cycles_per_call(variant: Variant, impl: str) -> float:
    # XMSS hashes about twice as many bytes as LMS, which only a long block takes at once.
    one_block = variant.is_lms or (variant.hash.startswith("shake") and variant.n <= 32)
    cycles: float = _CYCLES_PER_CALL.get(variant.hash, _CYCLES_PER_CALL_OF_OTHER_HASHES)
    preset = implementations.find(impl)
    if preset and preset.kernels == "small" and variant.uses_keccak:
        cycles *= _RELATIVE_COST_OF_SMALL_KECCAK
    else:
        cycles *= preset.relative_cost if preset else _RELATIVE_COST_OF_OTHER_CODE
    return cycles * (1 if one_block else 2)


def _calls_for_all_trees(variant: Variant) -> int:
    fors = variant.fors_hash_calls if isinstance(variant, Stateless) else 0
    return fors + sum(map(variant.tree_hash_calls, range(variant.layers)))


def cycles_for_all_trees(variant: Variant, impl: str) -> float:
    """One tree of each layer."""
    return _calls_for_all_trees(variant) * _cycles_per_call(variant, impl)


def most_signing_cycles(variant: Variant, impl: str) -> float:
    """Even a signer with a cache builds every tree after a jump in its index."""
    tries: float = variant.encoding.default_tries
    if variant.encoding.has_counter:
        tries = variant.encoding.expected_counter_tries(variant.n, variant.w) * variant.layers
    searching = _UNLUCKY_SEARCH * tries * _cycles_per_call(variant, impl)
    return cycles_for_all_trees(variant, impl) + searching


def is_too_large_for_target(variant: Variant) -> bool:
    """Whether making its keys or signatures would keep a board busy for hours."""
    return _calls_for_all_trees(variant) > MOST_HASH_CALLS_ON_TARGET


def cycles(variant: Variant, impl: str, function: Function) -> float:
    per_call = _cycles_per_call(variant, impl)
    leaves = sum(map(variant.leaf_hash_calls, range(variant.layers))) * per_call
    keeps_trees = implementations.keeps_trees(impl)
    if function == Function.KEYPAIR and not keeps_trees:
        return variant.keygen_hash_calls * per_call
    if function in (Function.SIGN, Function.SIGNATURE) and keeps_trees:
        return 2 * leaves
    if function in (Function.KEYPAIR, Function.SIGN, Function.SIGNATURE):
        return cycles_for_all_trees(variant, impl)
    return leaves


def outside_cycles(name: str) -> float:
    """A generous guess for any operation of a scheme that we know only by name."""
    return 4e10 if re.search("sphincs|slh", name, re.IGNORECASE) else 2e9
