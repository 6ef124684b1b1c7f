"""The standards, on symbolic words and written from their texts. Nothing here comes from hbs/."""

from collections.abc import Callable, Sequence
from math import isqrt

from .words import Word, both, constant, of_bits

Bytes = list[tuple[int, ...]]  # each byte's bits, the lowest first


def be(word: Word, length: int = 4) -> Bytes:
    """toByte(word, length)."""
    return [word.bits[8 * i : 8 * i + 8] if i < 4 else (0,) * 8 for i in reversed(range(length))]


def number(value: int, length: int) -> Bytes:
    return be(constant(value), length)


def word_of(data: Bytes) -> Word:
    return of_bits([bit for byte in reversed(data) for bit in byte])


def xor(a: Bytes, b: Bytes) -> Bytes:
    return [tuple(p ^ q for p, q in zip(x, y, strict=True)) for x, y in zip(a, b, strict=True)]


def _cube_root(value: int) -> int:
    root = 0
    for place in reversed(range(40)):
        root |= ((root | 1 << place) ** 3 <= value) << place
    return root


# FIPS 180-4, sections 4.2.2 and 5.3.3.
_PRIMES = [n for n in range(2, 312) if all(n % d for d in range(2, n))]
_K = [constant(_cube_root(prime << 96)) for prime in _PRIMES]
_INITIAL = [constant(isqrt(prime << 64)) for prime in _PRIMES[:8]]


def compress(state: Sequence[Word], block: Bytes) -> list[Word]:
    """FIPS 180-4, section 6.2.2."""
    w = [word_of(block[i : i + 4]) for i in range(0, 64, 4)]
    for t in range(16, 64):
        x, y = w[t - 15], w[t - 2]
        sigma0, sigma1 = (
            x.rotated(7) ^ x.rotated(18) ^ x >> 3,
            y.rotated(17) ^ y.rotated(19) ^ y >> 10,
        )
        w.append(sigma1 + w[t - 7] + sigma0 + w[t - 16])
    a, b, c, d, e, f, g, h = state
    for t in range(64):
        t1 = (e.rotated(6) ^ e.rotated(11) ^ e.rotated(25)) + (e & f ^ ~e & g) + _K[t] + w[t] + h
        t2 = (a.rotated(2) ^ a.rotated(13) ^ a.rotated(22)) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = t1 + t2, a, b, c, d + t1, e, f, g
    return [x + y for x, y in zip(state, (a, b, c, d, e, f, g, h), strict=True)]


def sha256(message: Bytes) -> Bytes:
    padded = message + number(0x80, 1) + number(8 * len(message), (55 - len(message)) % 64 + 8)
    state = _INITIAL
    for start in range(0, len(padded), 64):
        state = compress(state, padded[start : start + 64])
    return [byte for word in state for byte in be(word)]


def _rc(t: int) -> int:
    """FIPS 202, algorithm 5."""
    register = 1
    for _ in range(t % 255):
        register = register << 1 ^ (register >> 7) * 0x171
    return register & 1


def keccak(state: Bytes) -> Bytes:
    """Keccak-f[1600]: FIPS 202, sections 3.2 and 3.3."""
    flat = [bit for byte in state for bit in byte]
    places = [(x, y) for y in range(5) for x in range(5)]
    a = {place: flat[64 * i : 64 * i + 64] for i, place in enumerate(places)}
    for index in range(24):
        c = [
            [a[x, 0][z] ^ a[x, 1][z] ^ a[x, 2][z] ^ a[x, 3][z] ^ a[x, 4][z] for z in range(64)]
            for x in range(5)
        ]
        a = {
            (x, y): [a[x, y][z] ^ c[x - 1][z] ^ c[(x + 1) % 5][z - 1] for z in range(64)]
            for x, y in places
        }
        x, y = 1, 0
        for t in range(24):
            a[x, y] = [a[x, y][(z - (t + 1) * (t + 2) // 2) % 64] for z in range(64)]
            x, y = y, (2 * x + 3 * y) % 5
        b = {(x, y): a[(x + 3 * y) % 5, x] for x, y in places}
        a = {
            (x, y): [
                b[x, y][z] ^ both(b[(x + 1) % 5, y][z] ^ 1, b[(x + 2) % 5, y][z]) for z in range(64)
            ]
            for x, y in places
        }
        for j in range(7):
            a[0, 0][2**j - 1] ^= _rc(j + 7 * index)
    return [tuple(a[place][z : z + 8]) for place in places for z in range(0, 64, 8)]


def shake256(message: Bytes) -> Bytes:
    """For a message of under one block."""
    block = message + number(0x1F, 1) + number(0, 135 - len(message))
    return keccak(xor(block, number(0x80, 136)) + number(0, 64))


Hash = Callable[[Bytes], Bytes]


def lms_step(h: Hash, seed: Bytes, at: dict[str, Word], value: Bytes) -> Bytes:
    """RFC 8554, algorithm 4b."""
    return h(seed[:16] + be(at["leaf"]) + be(at["chain"], 2) + be(at["position"], 1) + value)


def xmss_step(h: Hash, seed: Bytes, at: dict[str, Word], value: Bytes) -> Bytes:
    """RFC 8391, algorithm 2 and sections 2.5 and 5.1; for n = 24, SP 800-208, section 5."""
    n = len(value)
    prefix = 4 if n == 24 else n
    words = (at["layer"], at["tree_high"], at["tree_low"], constant(0), at["leaf"], at["chain"])
    address = [byte for word in (*words, at["position"]) for byte in be(word)]
    key, mask = (h(number(3, prefix) + seed + address + number(i, 4))[:n] for i in range(2))
    return h(number(0, prefix) + key + xor(value, mask))


def slh_step(h: Hash, seed: Bytes, at: dict[str, Word], value: Bytes) -> Bytes:
    """FIPS 205, algorithm 5 and sections 4.2, 11.1 and 11.2."""
    tree = be(at["tree_high"]) + be(at["tree_low"])
    rest = be(at["leaf"]) + be(at["chain"]) + be(at["position"]) + value
    if h is sha256:
        padded = seed + number(0, 64 - len(seed))
        return h(padded + be(at["layer"], 1) + tree + number(0, 1) + rest)
    return h(seed + be(at["layer"]) + number(0, 4) + tree + number(0, 4) + rest)
