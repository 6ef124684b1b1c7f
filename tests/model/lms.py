"""HSS key generation and signing, RFC 8554."""

from functools import cache

from tests.model.encodings import with_checksum
from tests.model.hashes import hash_of
from tests.model.trees import root_and_path, root_over, u32


class Tree:
    def __init__(self, variant, layer, seed, identifier, sparse=None):
        self.hash, self.seed, self.identifier = hash_of(variant), seed, identifier
        self.height, self.w = variant.levels[layer].height, variant.levels[layer].w
        self.tree_type, self.ots_type = map(u32, variant.identifiers[layer])
        self.chains = len(with_checksum(bytes(variant.n), self.w))
        self.sparse = sparse  # the one real leaf's index, and its siblings
        self.leaves = [] if sparse else [self.leaf(q) for q in range(2**self.height)]
        self.public_key = self.tree_type + self.ots_type + identifier + self.root_and_path(0)[0]

    def root_and_path(self, q):
        if self.sparse:
            return root_over(self.leaf(self.sparse[0]), *self.sparse, self.node)
        return root_and_path(self.leaves, self.node, q)

    def h(self, number, domain, *parts):
        return self.hash(self.identifier, u32(number), domain.to_bytes(2), *parts)

    def chain(self, q, i, steps=0):
        value = self.h(q, i, b"\xff", self.seed)
        for j in range(steps):
            value = self.h(q, i, bytes([j]), value)
        return value

    def leaf(self, q):
        ends = [self.chain(q, i, self.w - 1) for i in range(self.chains)]
        return self.h(2**self.height + q, 0x8282, self.h(q, 0x8080, *ends))

    def node(self, height, index, left, right):
        return self.h(2 ** (self.height - height) + index, 0x8383, left, right)

    def sign(self, q, message):
        randomizer = self.chain(q, 0xFFFD)
        digits = with_checksum(self.h(q, 0x8181, randomizer, message), self.w)
        values = b"".join(self.chain(q, i, digit) for i, digit in enumerate(digits))
        _, path = self.root_and_path(q)
        return u32(q) + self.ots_type + randomizer + values + self.tree_type + path


tree_of = cache(Tree)


def sign(variant, seeds, index, message, filler=None):
    """The public key and the signature. Given a filler, as long as a signature, each tree has one
    real leaf, whose siblings are the filler's bytes at the place of their path."""
    whole_index, start = index, 4

    def tree_at(layer, seed, identifier):
        nonlocal start
        if filler is None:
            return tree_of(variant, layer, seed, identifier)
        n, level = variant.n, variant.levels[layer]
        q = (whole_index >> sum(each.height for each in variant.levels[:layer])) % 2**level.height
        path = start + 12 + n * (1 + len(with_checksum(bytes(n), level.w)))
        end = path + n * level.height
        start = end + 24 + n
        return Tree(variant, layer, seed, identifier, (q, filler[path:end]))

    tree = tree_at(variant.layers - 1, seeds[: variant.n], seeds[variant.n :])
    public_key, signature = u32(variant.layers) + tree.public_key, u32(variant.layers - 1)
    bits = variant.height
    for layer in reversed(range(variant.layers - 1)):
        bits -= tree.height
        q, index = divmod(index, 2**bits)
        child = tree_at(layer, tree.chain(q, 0xFFFE), tree.chain(q, 0xFFFF)[:16])
        signature += tree.sign(q, child.public_key) + child.public_key
        tree = child
    return public_key, signature + tree.sign(index, message)
