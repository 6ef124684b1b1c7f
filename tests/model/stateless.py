"""Verification of SLH-DSA (FIPS 205), of SPHINCS+ over Haraka, and of SPHINCS-alpha."""

import hashlib
import hmac

from tests.model import encodings, haraka
from tests.model.trees import climb, split, u32

WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF, FORS_PRF = range(7)


class Hashes:
    def __init__(self, variant, seed):
        self.family, self.n, self.seed = variant.hash, variant.n, seed
        self.wide = hashlib.sha256 if variant.n == 16 else hashlib.sha512
        if self.family == "haraka":
            self.constants = haraka.haraka_sponge(seed, 640, haraka.standard_constants())

    def tweaked(self, layer, tree, kind, words, *values):
        tail, message = b"".join(map(u32, words)), b"".join(values)
        if self.family == "sha256":
            state = hashlib.sha256() if len(values) == 1 else self.wide()
            state.update(self.seed.ljust(state.block_size, b"\0"))
            state.update(bytes([layer]) + tree.to_bytes(8) + bytes([kind]) + tail + message)
            return state.digest()[: self.n]
        data = u32(layer) + tree.to_bytes(12) + u32(kind) + tail + message
        if self.family == "shake256":
            return hashlib.shake_256(self.seed + data).digest(self.n)
        if len(values) == 1:
            return haraka.haraka512(data.ljust(64, b"\0"), self.constants)[: self.n]
        return haraka.haraka_sponge(data, self.n, self.constants)

    def digest(self, randomizer, root, message):
        if self.family == "haraka":
            return haraka.haraka_sponge(randomizer + root + message, 64, self.constants)
        data = randomizer + self.seed + root + message
        if self.family == "shake256":
            return hashlib.shake_256(data).digest(64)
        mask_seed = randomizer + self.seed + self.wide(data).digest()
        return b"".join(self.wide(mask_seed + u32(i)).digest() for i in range(2))

    def randomizer(self, secret, hedge, message):
        if self.family == "haraka":
            return haraka.haraka_sponge(secret + hedge + message, self.n, self.constants)
        if self.family == "shake256":
            return hashlib.shake_256(secret + hedge + message).digest(self.n)
        return hmac.digest(secret, hedge + message, self.wide)[: self.n]


def fors_key(variant, hashes, tree, leaf, indices, signature):
    def node(height, index, *values):
        return hashes.tweaked(0, tree, FORS_TREE, (leaf, height, index), *values)

    roots, n = [], variant.n
    for number, part in enumerate(split(signature, (1 + variant.fors_height) * n)):
        index = number * 2**variant.fors_height + indices[number]
        roots.append(climb(node(0, index, part[:n]), index, part[n:], node))
    return hashes.tweaked(0, tree, FORS_ROOTS, (leaf, 0, 0), *roots)


def digits_of(variant, signed):
    if variant.scheme == "sphincsa":
        return encodings.constant_sum(int.from_bytes(signed), variant.chains(), variant.w)
    return encodings.with_checksum(signed, variant.w)


def has_right_chain_values(variant, hashes, layer, tree, leaf, signed, signature, secret_seed):
    values = b""
    for chain, digit in enumerate(digits_of(variant, signed)):
        value = hashes.tweaked(layer, tree, WOTS_PRF, (leaf, chain, 0), secret_seed)
        for position in range(digit):
            value = hashes.tweaked(layer, tree, WOTS_HASH, (leaf, chain, position), value)
        values += value
    return signature.startswith(values)


def layer_root(variant, hashes, layer, tree, leaf, signed, signature):
    digits = digits_of(variant, signed)
    values, ends = split(signature, variant.n), []
    for chain, digit in enumerate(digits):
        ends.append(values[chain])
        for position in range(digit, variant.w - 1):
            ends[-1] = hashes.tweaked(layer, tree, WOTS_HASH, (leaf, chain, position), ends[-1])
    return climb(
        hashes.tweaked(layer, tree, WOTS_PK, (leaf, 0, 0), *ends),
        leaf,
        b"".join(values[len(digits) :]),
        lambda h, i, *pair: hashes.tweaked(layer, tree, TREE, (0, h, i), *pair),
    )


def verify(variant, public_key, message, signature, context=b"", *, seeds=None, hedge=None):
    """Given the signer's seeds and hedge, it also derives each secret that the signature shows."""
    n, k, a, height = variant.n, variant.fors_trees, variant.fors_height, variant.levels[0].height
    hashes, root = Hashes(variant, public_key[:n]), public_key[n:]
    framed = bytes([0, len(context)]) + context + message
    if seeds and signature[:n] != hashes.randomizer(seeds[n : 2 * n], hedge, framed):
        return False
    digest = hashes.digest(signature[:n], root, framed)
    fields = []
    for bits in (k * a, variant.height - height, height):
        size = -(-bits // 8)
        fields.append(int.from_bytes(digest[:size]))
        digest = digest[size:]
    indices = encodings.base_w(fields[0] >> -(k * a) % 8, 2**a, k)
    tree, leaf = fields[1] % 2 ** (variant.height - height), fields[2] % 2**height
    fors_end = (1 + k * (1 + a)) * n
    for number, part in enumerate(split(signature[n:fors_end], (1 + a) * n) if seeds else ()):
        words = (leaf, 0, number * 2**a + indices[number])
        if part[:n] != hashes.tweaked(0, tree, FORS_PRF, words, seeds[:n]):
            return False
    signed = fors_key(variant, hashes, tree, leaf, indices, signature[n:fors_end])
    for layer, part in enumerate(split(signature[fors_end:], (variant.chains() + height) * n)):
        place = (variant, hashes, layer, tree, leaf, signed, part)
        if seeds and not has_right_chain_values(*place, seeds[:n]):
            return False
        signed = layer_root(*place)
        tree, leaf = divmod(tree, 2**height)
    return signed == root
