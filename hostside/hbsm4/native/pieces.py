"""Trees in pieces, and signing with LMS and XMSS from them.

Nothing here knows which one-time keys are spent: sign through hbsm4.signer. Layer 0 signs messages.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from hbsm4.native.handles import Handle, ffi, output, owned, set_of, to_bytes
from hbsm4.native.library import Library
from hbsm4.variants import Variant

verify_stream = Library.verify_stream


class Key:
    """The part of a private key that never changes. Threads may share it."""

    def __init__(self, library: Library, variant: Variant, seeds: bytes, root: bytes = b"") -> None:
        root = root or bytes(variant.n)  # building trees does not read it
        if (len(seeds), len(root)) != (variant.seed_bytes, variant.n):
            raise ValueError(f"the seeds or the root do not fit {variant}")
        self.library, self.variant = library, variant
        self._c = c = library.c
        self.handle = owned(c.hbs_pc_key_new(set_of(c, variant), seeds, root), c.hbs_pc_key_free)

    def span(self, layer: int) -> slice:
        """Where a layer's part lies in a signature."""
        found = self._c.hbs_pc_layer_span(self.handle, layer)
        return slice(found.offset, found.offset + found.bytes)

    def public_key(self) -> bytes:
        out = output(self.variant.public_key_bytes)
        self._c.hbs_pc_key_public(self.handle, out)
        return to_bytes(out)

    def randomizer(self, index: int, attempt: int = 0) -> bytes:
        out = output(self.variant.n)
        self._c.hbs_pc_randomizer(self.handle, index, attempt, out)
        return to_bytes(out)

    def absorb(self, index: int, randomizer: bytes, message: Iterable[bytes]) -> Handle:
        """The hash context of signature `index`, after the message."""
        c = self._c
        state = owned(c.hbs_pc_hash_new(self.handle, index, randomizer), c.hbs_pc_hash_free)
        for piece in message:
            c.hbs_pc_hash_update(state, piece, len(piece))
        return state

    def digest(self, index: int, randomizer: bytes, message: Iterable[bytes]) -> bytes:
        out = output(self.variant.n)
        self._c.hbs_pc_hash_digest(self.absorb(index, randomizer, message), out)
        return to_bytes(out)

    def steps(self, digest: bytes) -> int:
        """The chain steps that verifying the bottom layer's signature of this digest takes."""
        return int(self._c.hbs_pc_digest_steps(self.handle, digest))

    def sign_digest(self, index: int, randomizer: bytes, digest: bytes, frame: bytes) -> bytes:
        """A whole signature. `frame` has its length, and all that the message does not affect."""
        out = output(self.variant.signature_bytes)
        out[0 : len(out)] = frame
        self._c.hbs_pc_sign_digest(self.handle, index, randomizer, digest, out)
        return to_bytes(out)


@dataclass(frozen=True)
class Tree:
    """One tree of a key. A row is a run of nodes at one height, as joined bytes."""

    key: Key
    layer: int
    number: int  # among the trees of its layer

    @property
    def height(self) -> int:
        return self.key.variant.levels[self.layer].height

    def _described(self, height: int, first: int, count: int) -> tuple[int, ...]:
        """An hbs_pc_row."""
        return self.layer, self.number, height, first, count

    def row(self, height: int, first: int, count: int) -> bytes:
        """Computes nodes from their leaves."""
        row, out = self._described(height, first, count), output(count * self.key.variant.n)
        self.key.library.c.hbs_pc_row_from_leaves(self.key.handle, [row], out)
        return to_bytes(out)

    def path(self, leaf: int, rows: bytes, lowest: int, trusted_root: bytes) -> bytes | None:
        """The leaf's authentication path, or None if it does not lead to the trusted root."""
        out, kept = output(self.height * self.key.variant.n), ffi.from_buffer(rows)
        place = self._described(0, leaf, 1)
        leads = self.key.library.c.hbs_pc_path(
            self.key.handle, [place], [(kept, lowest)], trusted_root, out
        )
        return to_bytes(out) if leads else None

    def parents(self, height: int, first: int, children: bytes) -> bytes:
        """Computes the nodes at `height`, from number `first` on, above an even row."""
        out = output(len(children) // 2)
        row = self._described(height, first, len(out) // self.key.variant.n)
        self.key.library.c.hbs_pc_row_from_children(self.key.handle, [row], out, children)
        return to_bytes(out)


@dataclass(frozen=True)
class ForsTree(Tree):
    """One of the FORS trees under a leaf of a stateless key's bottom tree."""

    leaf: int
    place: int  # among those trees
    fors_height: int

    @property
    def height(self) -> int:
        return self.fors_height

    def _described(self, height: int, first: int, count: int) -> tuple[int, ...]:
        first += self.place << self.height - height
        return self.layer, self.number, height, first, count, True, self.leaf
