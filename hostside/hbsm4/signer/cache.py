"""The node cache beside a key (docs/formats.md). It holds no secret and no state."""

import contextlib
import hashlib
import logging
from pathlib import Path

from hbsm4.errors import UsageError
from hbsm4.native.pieces import Tree
from hbsm4.native.stateful import Source
from hbsm4.signer import files
from hbsm4.signer.nodes import Nodes, kept_bytes, kept_height
from hbsm4.signer.parallel import Progress
from hbsm4.support import outputs

HEADER = b"HBSM4NOD" + (1).to_bytes(4)
_CHECKSUM_BYTES = 32
_log = logging.getLogger(__package__)


def path_of(key: Path, layer: int) -> Path:
    return key.with_name(f"{key.name}.cache{layer or ''}")


def _write(key: Path, layer: int, data: bytes) -> None:
    """Failing here only costs time later, so it is not an error."""
    path = path_of(key, layer)
    try:
        outputs.check(path, None, force=True)  # a damaged cache is of no kind
        with contextlib.closing(files.replace_under_lock(path, files.OWNER_ONLY)) as new:
            files.copy_access(key.stat(), new.descriptor)
            new.commit(data)
    except OSError as error:
        _log.warning("cannot write the node cache %s: %s", path, error.strerror)
    except UsageError as error:
        _log.warning("%s", error)


def copy(key: Path, other: Path, layers: int) -> None:
    """Spares a split key the building of its top tree."""
    for layer in range(layers):
        with contextlib.suppress(OSError):
            if (data := path_of(key, layer).read_bytes()).startswith(HEADER):
                _write(other, layer, data)


class NodeCache:
    """One file for each layer. Only the signer whose turn it is may use it."""

    def __init__(self, key: Path, threads: int | None, progress: Progress | None) -> None:
        self._key, self._threads, self._progress = key, threads, progress
        self._built: dict[int, bytes] = {}

    def store(self, nodes: Nodes) -> None:
        body = HEADER + nodes.rows
        _write(self._key, nodes.tree.layer, body + hashlib.sha256(body).digest())

    def _read(self, tree: Tree) -> bytes | None:
        path = path_of(self._key, tree.layer)
        size = len(HEADER) + kept_bytes(tree)
        try:
            if path.stat().st_size != size + _CHECKSUM_BYTES:
                return None
            with path.open("rb") as file:
                header, rows = file.read(len(HEADER)), file.read(kept_bytes(tree))
                checksum = hashlib.sha256(header)
                checksum.update(rows)
                intact = header == HEADER and checksum.digest() == file.read(_CHECKSUM_BYTES)
        except OSError:
            return None
        return rows if intact else None

    def rows(self, tree: Tree, source: Source) -> tuple[bytes, int] | None:
        if source == "lost":
            file = path_of(self._key, tree.layer)
            problem = "damaged or out of date" if file.exists() else "missing"
            _log.warning("the node cache %s is %s; rebuilding it", file, problem)
        if source != "kept":
            nodes = Nodes.build(tree, self._threads, self._progress)
            self._built[tree.layer] = nodes.rows
            if source != "trial":
                self.store(nodes)
        rows = self._built.get(tree.layer) or self._read(tree)
        return (rows, kept_height(tree.height)) if rows else None
