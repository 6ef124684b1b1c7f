"""The steps of a stateful signature that do not depend on the message: hbs_pc_advance."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from hbsm4.errors import RunError
from hbsm4.native.handles import Handle, ffi
from hbsm4.native.pieces import Key, Tree
from hbsm4.native.status import Status

Source = Literal["kept", "lost", "trial", "new"]  # hbs_pc_source
# A tree's rows and the height of the lowest, or None if none are kept.
GetRows = Callable[[Tree, Source], tuple[bytes, int] | None]
_SOURCES: tuple[Source, ...] = ("kept", "lost", "trial", "new")
_FAULTS = {
    Status.FAULT: "a tree came out differently twice",
    Status.KEY_DAMAGED: "the key's seeds do not give the root stored with them",
}


@dataclass(frozen=True)
class TreeState:
    """The tree that a layer last used. Its root is trusted; cached nodes never are."""

    number: int  # among the trees of its layer
    root: bytes
    signature: bytes = b""  # by the layer above; empty at the top, and until it is first needed


def advance(
    key: Key, index: int, trees: Sequence[TreeState], get_rows: GetRows
) -> tuple[tuple[TreeState, ...], bytes]:
    """The trees of signature `index`, and the frame that `Key.sign_digest` fills in."""
    frame = bytearray(key.variant.signature_bytes)
    for layer, tree in enumerate(trees):
        if tree.signature:
            frame[key.span(layer + 1)] = tree.signature
    moved = ffi.new("hbs_pc_tree[]", [(t.number, t.root, bool(t.signature)) for t in trees])
    in_use: list[Handle] = []
    failures: list[BaseException] = []  # which cannot pass through C

    def get(_: Handle, layer: int, number: int, source: int, rows: Handle) -> None:
        try:
            if not failures and (found := get_rows(Tree(key, layer, number), _SOURCES[source])):
                in_use[:] = [ffi.from_buffer(found[0])]
                rows.nodes, rows.lowest = in_use[0], found[1]
        except BaseException as failure:
            failures.append(failure)

    callback, signature = ffi.callback("hbs_pc_get_rows", get), ffi.from_buffer(frame)
    status = key.library.c.hbs_pc_advance(key.handle, index, moved, callback, ffi.NULL, signature)
    if failures:
        raise failures[0]
    if status != Status.OK:
        raise RunError(f"{_FAULTS[status]}, so nothing was signed; this machine may be faulty")
    parts = [bytes(frame[key.span(layer)]) for layer in range(1, len(trees))]
    return tuple(
        TreeState(tree.number, bytes(tree.root)[: key.variant.n], part)
        for tree, part in zip(moved, [*parts, b""], strict=True)
    ), bytes(frame)
