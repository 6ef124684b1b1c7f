"""Ground signatures from the fixed seed, for measuring what they cost to verify."""

from contextlib import closing

from hbsm4 import native
from hbsm4.bench import samples
from hbsm4.errors import RunError, UsageError
from hbsm4.native.grinding import COUNTER_BYTES
from hbsm4.native.pieces import Key, Tree
from hbsm4.native.stateful import TreeState, advance
from hbsm4.signer import grinding
from hbsm4.signer.message import Message
from hbsm4.signer.nodes import Nodes, kept_height
from hbsm4.variants import Variant


def ground_sample(variant: Variant, number: int, tries: int, *, append: bool) -> samples.Sample:
    """The best of `tries`, under a whole key of its own. With `append`, the counter is the last
    eight bytes of the sample's message, which has the usual length."""
    if variant.layers > 1:
        raise UsageError(f"ground samples are for single trees, not {variant}")
    tries = grinding.tries_for(variant, tries, append)
    library, seeds = native.load(), samples.random("ground", number)[: variant.seed_bytes]
    nodes = Nodes.build(Tree(Key(library, variant, seeds), 0, 0), None, None)
    key, index = Key(library, variant, seeds, nodes.root), number % variant.capacity
    text = samples.message(number, samples.MESSAGE_BYTES - COUNTER_BYTES * append)
    with closing(Message(text)) as message:
        choice = grinding.choose(key, index, message, tries, append=append)
    text += choice.counter
    digest = key.digest(index, choice.randomizer, [text])
    rows = nodes.rows, kept_height(variant.height)
    _, frame = advance(key, index, [TreeState(0, nodes.root)], lambda *_: rows)
    signature = key.sign_digest(index, choice.randomizer, digest, frame)
    if library.verify(variant, key.public_key(), text, signature) != native.Status.OK:
        raise RunError(f"a ground signature of {variant} does not verify")
    return samples.Sample(key.public_key(), text, signature, key.steps(digest))
