"""Makes the next signature of an LMS or XMSS key, in memory. hbsm4.signer.signing releases it."""

import hmac
from collections.abc import Iterable
from dataclasses import replace

from hbsm4 import native
from hbsm4.errors import RunError
from hbsm4.native.pieces import Key, Tree
from hbsm4.signer import cache
from hbsm4.signer.custody.keyfile import KeyState, TreeState
from hbsm4.variants import Variant

HSS_HEADER_BYTES = 4
_GROUND_BYTES = 8  # at the end of a randomizer (hbs_vary_randomizer)


def _counters(state: KeyState) -> list[int]:
    """The leaf that each layer uses next, counted across its trees; then 0, for the top tree."""
    counters = [state.used]
    for level in state.variant.levels:
        counters.append(counters[-1] >> level.height)
    return counters


def _path(key: Key, nodes: cache.NodeCache, layer: int, counter: int, tree: TreeState) -> bytes:
    leaf = counter % (1 << key.variant.levels[layer].height)
    return nodes.path(Tree(key, layer, tree.number), leaf, tree.root)


def _new_tree(key: Key, nodes: cache.NodeCache, layer: int, number: int) -> TreeState:
    """After a split or a recovery, some other file may sign this tree's root too.

    Both then sign the same bytes, unless a fault changes the root. So the tree is built twice.
    """
    tree = Tree(key, layer, number)
    root, built = nodes.build(tree).root, nodes.build(tree)
    if built.root != root:
        raise RunError("a tree came out differently twice; this machine may be faulty")
    nodes.store(built)
    return TreeState(number, root)


def _current_trees(key: Key, nodes: cache.NodeCache, state: KeyState) -> tuple[TreeState, ...]:
    """Moves each layer on to the tree that the next signature needs.

    A root that gets signed comes from the key file or straight from the seeds, never from the
    cache. Its signature is then stored with the state, and so this file never makes it again.
    """
    trees, counters = list(state.trees), _counters(state)
    for layer in reversed(range(len(trees) - 1)):
        number = counters[layer + 1]
        if trees[layer].number != number:
            trees[layer] = _new_tree(key, nodes, layer, number)
        if not trees[layer].signature:
            path = _path(key, nodes, layer + 1, number, trees[layer + 1])
            signature = key.sign_root(layer + 1, number, trees[layer].root, path)
            trees[layer] = replace(trees[layer], signature=signature)
    return tuple(trees)


def _index_and_randomizer(variant: Variant, signature: bytes) -> tuple[int, bytes]:
    if not variant.is_lms:
        start = variant.index_bytes
        return int.from_bytes(signature[:start]), signature[start : start + variant.n]
    index, end = 0, HSS_HEADER_BYTES
    for layer in reversed(range(variant.layers)):
        start, end = end, end + variant.layer_bytes(layer)
        index = (index << variant.levels[layer].height) + int.from_bytes(
            signature[start : start + 4]
        )
    return index, signature[start + 8 : start + 8 + variant.n]  # after q and the typecode


def is_signature_of(state: KeyState, data: bytes) -> bool:
    """Whether the key made it, over whatever message: its randomizer follows from the seeds."""
    variant = state.variant
    if variant.is_lms and len(data) == variant.signature_bytes - HSS_HEADER_BYTES:
        data = bytes(HSS_HEADER_BYTES) + data
    if len(data) != variant.signature_bytes:
        return False
    index, randomizer = _index_and_randomizer(variant, data)
    if index >= variant.capacity:
        return False
    derived = Key(native.load(), variant, state.seeds, state.trees[-1].root).randomizer(index)
    return hmac.compare_digest(derived[:-_GROUND_BYTES], randomizer[:-_GROUND_BYTES])


class NextSignature:
    """All of the signature that does not depend on the message, and the state that follows it."""

    def __init__(self, state: KeyState, nodes: cache.NodeCache) -> None:
        self.key = Key(native.load(), state.variant, state.seeds, state.trees[-1].root)
        self.index = state.used
        trees = _current_trees(self.key, nodes, state)
        self._path = _path(self.key, nodes, 0, self.index, trees[0])
        self.state_after = replace(state, used=self.index + 1, trees=trees)

    def sign(self, randomizer: bytes, message: Iterable[bytes]) -> bytes:
        digest = self.key.digest(self.index, randomizer, message)
        upper = [tree.signature for tree in self.state_after.trees[:-1]]
        return self.key.sign_digest(self.index, randomizer, digest, self._path, upper)
