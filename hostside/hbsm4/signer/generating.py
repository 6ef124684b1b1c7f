"""Makes a key."""

import os
from pathlib import Path

from hbsm4 import native, variants
from hbsm4.errors import RunError, UsageError
from hbsm4.native.pieces import Key, Tree
from hbsm4.native.stateful import TreeState
from hbsm4.signer import cache, files
from hbsm4.signer.custody import history, keyfile
from hbsm4.signer.custody.encryption import ENVIRONMENT_VARIABLE, Keyring, Passphrase
from hbsm4.signer.describing import KeyInfo, describe_private
from hbsm4.signer.nodes import Nodes, build_in_turn
from hbsm4.signer.parallel import Progress


def paths_of(stem: files.StrPath) -> tuple[Path, Path]:
    """STEM.key and STEM.pub."""
    text = os.fspath(stem)
    if os.path.basename(text) in ("", ".", ".."):
        raise UsageError(f"{text!r} names no file; give a stem such as {os.path.join(text, 'fw')}")
    return Path(f"{text}.key"), Path(f"{text}.pub")


def _check_place(private: Path, public: Path, layers: int) -> None:
    """Building may take hours, so whatever can be known to fail is found first."""
    for path in (private, public):
        if os.path.lexists(path):
            raise UsageError(f"{path} exists already, and keygen never overwrites a key")
    with files.explained("create", private):
        longest_name = cache.path_of(private, layers - 1)
        files.replace_under_lock(longest_name, files.OWNER_ONLY).close()


def _build_first_trees(key: Key, threads: int | None, progress: Progress | None) -> list[Nodes]:
    """A stateless key has only its top tree to keep."""
    layers = range(key.variant.layers)[-1 if key.variant.stateless else 0 :]
    built = list(build_in_turn([Tree(key, layer, 0) for layer in layers], threads, progress))
    if any(nodes.path(0, nodes.root) is None for nodes in built):
        raise RunError("a tree came out differently twice; this machine may be faulty")
    return built


def keygen(
    params: str,
    stem: files.StrPath,
    *,
    encrypt: bool = False,
    passphrase: Passphrase = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> KeyInfo:
    """Writes STEM.key, STEM.pub and the node cache, and enters the key in this machine's log.

    A passphrase, here or in the environment, encrypts the key. `threads` defaults to every core.
    """
    variant = variants.parse(params)
    private, public = paths_of(stem)
    _check_place(private, public, variant.layers)
    if not variant.stateless:
        history.writable_folder()
    is_given = passphrase is not None or ENVIRONMENT_VARIABLE in os.environ
    cipher = Keyring(passphrase).new_cipher() if encrypt or is_given else None

    seeds = os.urandom(variant.seed_bytes)
    built = _build_first_trees(Key(native.load(), variant, seeds), threads, progress)
    roots = [nodes.root for nodes in built]
    state = keyfile.KeyState(variant, seeds, 0, tuple(TreeState(0, root) for root in roots))
    state = state.under(cipher)
    described = describe_private(state)

    entry = history.event("generated", private, variant=variant.name, encrypted=state.encrypted)
    if variant.stateless:
        history.note(state, entry)
    else:
        with history.locked(state, begin=True) as log:
            log.record(entry, log.allotment.with_file(state, "vouched"))

    # The private key goes last, so that a failure never has to remove one that could be in use.
    with files.explained("create", public, RunError):
        files.create(public, described.public_key, files.ORDINARY)
    try:
        with files.explained("create", private, RunError):
            files.create(private, keyfile.encode(state), files.OWNER_ONLY)
    except BaseException:
        public.unlink()
        raise
    node_cache = cache.NodeCache(private, threads, progress)
    for nodes in [] if variant.stateless else built:
        node_cache.store(nodes)
    return described
