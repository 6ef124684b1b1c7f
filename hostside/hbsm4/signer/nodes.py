"""The upper nodes of one tree: built on every core, and turned into authentication paths."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hbsm4.native.pieces import ForsTree, Tree
from hbsm4.signer.parallel import Progress, share_out

_LOWEST_KEPT_HEIGHT = 4  # sixteen leaves fill the widest vector unit once
_MOST_KEPT_LEVELS = 17  # so that a tree's nodes take at most 8 MiB with n = 32
_TASK_HEIGHT, _FORS_TASK_HEIGHT = 6, 14


def kept_height(height: int) -> int:
    """The lowest row that is kept. A signature computes one node of it again, from the leaves."""
    return min(height, max(_LOWEST_KEPT_HEIGHT, height - _MOST_KEPT_LEVELS))


def kept_bytes(tree: Tree) -> int:
    return ((2 << tree.height - kept_height(tree.height)) - 1) * tree.key.variant.n


def _lowest_row(tree: Tree, threads: int | None, progress: Progress | None) -> bytes:
    n, height = tree.key.variant.n, kept_height(tree.height)
    row = bytearray(n << tree.height - height)

    def build(first: int, leaves: int) -> None:
        nodes, start = tree.row(height, first >> height, leaves >> height), n * (first >> height)
        row[start : start + len(nodes)] = nodes

    task_height = _FORS_TASK_HEIGHT if isinstance(tree, ForsTree) else _TASK_HEIGHT
    share_out(build, 1 << tree.height, 1 << max(height, task_height), threads, progress)
    return bytes(row)


@dataclass(frozen=True)
class Nodes:
    tree: Tree
    rows: bytes  # from the lowest kept row up to the root

    @classmethod
    def build(cls, tree: Tree, threads: int | None, progress: Progress | None) -> "Nodes":
        rows = [_lowest_row(tree, threads, progress)]
        for height in range(kept_height(tree.height), tree.height):
            rows.append(tree.parents(height + 1, 0, rows[-1]))
        return cls(tree, b"".join(rows))

    @property
    def root(self) -> bytes:
        return self.rows[-self.tree.key.variant.n :]

    def path(self, leaf: int, trusted_root: bytes) -> bytes | None:
        return self.tree.path(leaf, self.rows, kept_height(self.tree.height), trusted_root)


def _leaf_cost(tree: Tree) -> int:
    """In rough units of time. FORS's three hashes a leaf use no vector lanes."""
    return 16 if isinstance(tree, ForsTree) else tree.key.variant.leaf_hash_calls(tree.layer)


def build_in_turn(
    trees: Sequence[Tree], threads: int | None, progress: Progress | None
) -> Iterator[Nodes]:
    """With one report of progress for them all."""
    total, before = sum(_leaf_cost(tree) << tree.height for tree in trees), 0
    for tree in trees:
        cost = _leaf_cost(tree)

        def report(done: int, _: int, before: int = before, cost: int = cost) -> None:
            if progress:
                progress(before + done * cost, total)

        yield Nodes.build(tree, threads, report)
        before += cost << tree.height
