"""Merkle trees, given a function from (height, index, left, right) to the node at that place."""


def u32(number):
    return number.to_bytes(4)


def split(data, size):
    return [data[i : i + size] for i in range(0, len(data), size)]


def root_and_path(leaves, node, leaf=0):
    """An odd node out rises unchanged, as in an L-tree."""
    row, path, height = leaves, b"", 0
    while len(row) > 1:
        path += row[min(leaf >> height ^ 1, len(row) - 1)]
        height += 1
        parents = [node(height, i // 2, row[i], row[i + 1]) for i in range(0, len(row) - 1, 2)]
        row = parents + row[2 * len(parents) :]
    return row[0], path


def root_over(leaf, index, siblings, node):
    """Like root_and_path, where only one leaf is real and its siblings are given."""
    return climb(leaf, index, siblings, node), siblings


def climb(value, index, path, node):
    for height, sibling in enumerate(split(path, len(value)), start=1):
        pair = (sibling, value) if index % 2 else (value, sibling)
        index //= 2
        value = node(height, index, *pair)
    return value
