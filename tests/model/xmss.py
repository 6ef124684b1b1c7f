"""XMSS and XMSS^MT signing: RFC 8391 with SP 800-208, SIMPLE, and the encodings."""

from functools import cache
from itertools import count

from tests.model import encodings
from tests.model.hashes import hash_of, xor
from tests.model.trees import root_and_path, root_over, split, u32

OTS, LTREE, TREE = range(3)
WOTSBR_TRIES = 256


def keyed(variant, function, *parts):
    return hash_of(variant)(function.to_bytes(4 if variant.n == 24 else variant.n), *parts)


class Tree:
    def __init__(self, variant, seeds, layer, number, sparse=None):
        self.variant, self.place = variant, u32(layer) + number.to_bytes(8)
        self.secret_seed, _, self.public_seed = split(seeds, variant.n)
        self.sparse = sparse  # the one real leaf's index, and its siblings
        self.leaves = [] if sparse else list(map(self.leaf, range(2 ** variant.levels[0].height)))
        self.root, _ = self.root_and_path(0)

    def root_and_path(self, leaf):
        if self.sparse:
            return root_over(self.leaf(self.sparse[0]), *self.sparse, self.node)
        return root_and_path(self.leaves, self.node, leaf)

    def address(self, *words):
        return self.place + b"".join(map(u32, words))

    def tweaked(self, words, *values):
        variant, seed = self.variant, self.public_seed
        if variant.construction != "robust":
            return hash_of(variant)(seed, self.address(*words, 0), *values)
        key, *masks = (
            keyed(variant, 3, seed, self.address(*words, i)) for i in range(len(values) + 1)
        )
        return keyed(variant, len(values) - 1, key, *map(xor, values, masks))

    def chain(self, leaf, i, steps):
        start = self.address(OTS, leaf, i, 0, 0)
        value = keyed(self.variant, 4, self.secret_seed, self.public_seed, start)
        for position in range(steps):
            value = self.tweaked((OTS, leaf, i, position), value)
        return value

    def leaf(self, leaf):
        ends = [self.chain(leaf, i, self.variant.w - 1) for i in range(self.variant.chains())]
        if self.variant.construction != "robust":
            return self.tweaked((LTREE, leaf, 0, 0), *ends)
        return root_and_path(
            ends, lambda h, i, *pair: self.tweaked((LTREE, leaf, h - 1, i), *pair)
        )[0]

    def node(self, height, index, left, right):
        return self.tweaked((TREE, 0, height - 1, index), left, right)

    def ground(self, leaf, digest, counter):
        """What WOTS+C takes its digits from."""
        return keyed(self.variant, 5, self.public_seed, self.place, u32(leaf), digest, u32(counter))

    def encode(self, leaf, digest):
        """The digits, and the bytes that follow the chain values."""
        encoding, w = self.variant.encoding, self.variant.w
        if encoding.name == "cs":
            return encodings.constant_sum(int.from_bytes(digest), self.variant.chains(), w), b""
        if encoding.name != "wotsc":
            return encodings.with_checksum(digest, w, padded=bool(encoding.name)), b""
        for counter in count():
            ground = self.ground(leaf, digest, counter)
            if digits := encodings.without_checksum(ground, w, encoding.sum, encoding.zeros):
                return digits, u32(counter)
        raise AssertionError

    def sign_digits(self, leaf, digits, counter):
        values = b"".join(self.chain(leaf, i, digit) for i, digit in enumerate(digits))
        return values + counter + self.root_and_path(leaf)[1]


tree_of = cache(Tree)


def randomizer_and_digest(variant, seeds, root, index, message):
    first = keyed(variant, 3, split(seeds, variant.n)[1], index.to_bytes(32))
    tries = WOTSBR_TRIES if variant.encoding.name == "wotsbr" else 1
    randomizers = [xor(first, attempt.to_bytes(variant.n)) for attempt in range(tries)]
    pairs = [
        (r, keyed(variant, 2, r, root, index.to_bytes(variant.n), message)) for r in randomizers
    ]
    if tries == 1:
        return pairs[0]
    return max(pairs, key=lambda pair: sum(encodings.with_checksum(pair[1], variant.w)))


def sign(variant, seeds, index, message, filler=None):
    """The public key and the signature. A filler gives the siblings, as in lms.sign."""
    height, whole_index = variant.levels[0].height, index
    index_bytes = 4 if variant.layers == 1 else -(-variant.height // 8)

    @cache
    def tree_at(layer):
        number, leaf = divmod(whole_index >> height * layer, 2**height)
        if filler is None:
            return tree_of(variant, seeds, layer, number)
        layers = filler[index_bytes + variant.n :]
        part = split(layers, len(layers) // variant.layers)[layer]
        return Tree(variant, seeds, layer, number, (leaf, part[-height * variant.n :]))

    top = tree_at(variant.layers - 1)
    randomizer, signed = randomizer_and_digest(variant, seeds, top.root, index, message)
    signature = index.to_bytes(index_bytes) + randomizer
    for layer in range(variant.layers):
        index, leaf = divmod(index, 2**height)
        tree = tree_at(layer)
        signature += tree.sign_digits(leaf, *tree.encode(leaf, signed))
        signed = tree.root
    return u32(variant.identifiers[0][0]) + top.root + top.public_seed, signature
