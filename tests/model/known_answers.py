"""Writes the known answers of ./test.py: `make known-answers`.

A stateful variant's comes from the model alone. The model is too slow to make a stateless key, so
there it verifies what the library made, and derives each of its secrets and its randomizer again.
"""

import hashlib
from concurrent.futures import ProcessPoolExecutor

from hbsm4 import variants
from hbsm4.bench import samples
from hbsm4.bench.target_tests import known_answers
from tests.model import lms, stateless, xmss


def answer(variant):
    message = samples.message(0)
    if variant.stateless:
        sample, key = samples.signed(variant, 0), samples.ReferenceKey(variant, 0)
        secrets = {
            "seeds": samples.random("key", 0),
            "hedge": samples.random("sign", 0)[: variant.n],
        }
        assert key.public_key[: variant.n] == secrets["seeds"][2 * variant.n : 3 * variant.n]
        assert stateless.verify(variant, sample.public_key, message, sample.signature), variant
        assert stateless.verify(variant, key.public_key, message, key.sign(0, message), **secrets)
        return known_answers.of_the_library(variant)
    stream = hashlib.shake_256(samples.sparse_seed(0))
    data = stream.digest(8 + variant.seed_bytes + variant.signature_bytes)
    index, seeds = int.from_bytes(data[:8]) % variant.capacity, data[8 : 8 + variant.seed_bytes]
    model = lms if variant.is_lms else xmss
    return known_answers.digest(*model.sign(variant, seeds, index, message, data[8 + len(seeds) :]))


if __name__ == "__main__":
    shipped = variants.shipped()
    with ProcessPoolExecutor() as pool:
        answers = zip(shipped, pool.map(answer, shipped), strict=True)
        known_answers.FILE.write_text("".join(f"{v.name} {each}\n" for v, each in answers))
