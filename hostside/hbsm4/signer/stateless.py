"""SLH-DSA and its relatives: contexts, pre-hashing, and signing, which leaves the key alone."""

import hashlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from hbsm4 import native
from hbsm4.errors import RunError, UsageError
from hbsm4.native import stateless
from hbsm4.native.pieces import Key
from hbsm4.native.stepwise import Unfinished
from hbsm4.signer.containers import forms
from hbsm4.signer.custody.keyfile import KeyState
from hbsm4.signer.message import Message
from hbsm4.signer.nodes import build_in_turn
from hbsm4.signer.parallel import Progress
from hbsm4.variants import Variant

MAX_CONTEXT_BYTES = 255
_TALLEST_IN_ONE_CALL = 14  # FIPS 205's. Taller trees take every core, and show their progress
_WRONG_ROOT = "the key's seeds do not give its root; this machine may be faulty"
_SHAKE_BYTES = {"shake_128": 32, "shake_256": 64}  # FIPS 205 section 10.2.2


def _plain(name: str) -> str:
    """Makes SHA2-256, SHA-256 and sha256 the same."""
    return re.sub(r"[-_/ ]", "", re.sub(r"^sha2[-_]", "sha", name.strip().lower()))


def _digest_in(message: Message, size: int) -> bytes:
    """In binary, or in hex before an optional file name, as sha256sum prints it."""
    data = b"".join(islice(message.pieces(), 2))
    if len(data) == size:
        return data
    if found := re.fullmatch(rf"\s*([0-9a-fA-F]{{{2 * size}}})( .*)?\s*", forms.text_of(data)):
        return bytes.fromhex(found[1])
    raise UsageError(f"with --digest, the file must hold {size} bytes, in binary or in hex")


@dataclass(frozen=True)
class Form:
    """How a message is put to a key. The stateful schemes know only the default."""

    context: bytes = b""
    prehash: str | None = None  # hashlib's name
    is_digest: bool = False  # the message is the pre-hash's digest already

    @classmethod
    def of(cls, variant: Variant, context: bytes, prehash: str | None, digest: bool) -> "Form":
        if digest and prehash is None:
            raise UsageError("--digest needs --prehash, to say which hash made it")
        if (context or prehash is not None) and not variant.stateless:
            raise UsageError(f"--context and --prehash are for SLH-DSA, not {variant}")
        if len(context) > MAX_CONTEXT_BYTES:
            raise UsageError(f"a context has at most {MAX_CONTEXT_BYTES} bytes")
        known = {_plain(name): name for name in stateless.PREHASH_NUMBERS}
        if prehash is not None and _plain(prehash) not in known:
            raise UsageError(
                f"unknown pre-hash {prehash!r}; choose from {', '.join(known.values())}"
            )
        return cls(context, None if prehash is None else known[_plain(prehash)], digest)

    @property
    def mode(self) -> stateless.Mode:
        return stateless.Mode(self.context, stateless.PREHASH_NUMBERS.get(self.prehash or "", 0))

    def pieces(self, message: Message) -> Iterator[bytes]:
        """What the library gets: the message, or its digest."""
        if self.prehash is None:
            yield from message.pieces()
            return
        state = hashlib.new(self.prehash)
        if self.is_digest:
            yield _digest_in(message, _SHAKE_BYTES.get(self.prehash, state.digest_size))
            return
        for piece in message.pieces():
            state.update(piece)
        length = [_SHAKE_BYTES[self.prehash]] if self.prehash in _SHAKE_BYTES else []
        yield state.digest(*length)


def _sign_in_steps(
    state: KeyState,
    message: Message,
    form: Form,
    hedge: bytes | None,
    threads: int | None,
    progress: Progress | None,
) -> bytes:
    key = Key(native.load(), state.variant, state.seeds, state.trees[-1].root)
    signature, paths = Unfinished(key, lambda: form.pieces(message), hedge, form.mode), []
    built = build_in_turn([pick.tree for pick in signature.picks], threads, progress)
    for pick, nodes in zip(signature.picks, built, strict=True):
        is_top = pick is signature.picks[-1]
        if (path := nodes.path(pick.leaf, state.trees[-1].root if is_top else nodes.root)) is None:
            raise RunError(_WRONG_ROOT)
        paths.append(path)
    return signature.finish(paths)


def sign_in_memory(
    state: KeyState,
    message: Message,
    form: Form,
    deterministic: bool,
    threads: int | None = None,
    progress: Progress | None = None,
) -> bytes:
    variant = state.variant
    hedge = None if deterministic else os.urandom(variant.n)
    if variant.tallest_tree > _TALLEST_IN_ONE_CALL:
        return _sign_in_steps(state, message, form, hedge, threads, progress)
    secret_key = state.seeds + state.trees[-1].root
    status, signature = stateless.sign_stream(
        native.load().c, variant, secret_key, lambda: form.pieces(message), hedge, form.mode
    )
    if status != native.Status.OK:
        raise RunError(_WRONG_ROOT)
    return signature
