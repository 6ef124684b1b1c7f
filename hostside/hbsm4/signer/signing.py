"""Signs with a stored key: take a turn, sign in memory, check, spend the index, and release."""

import hashlib
import logging
import os
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from hbsm4 import native, variants
from hbsm4.errors import Hbsm4Error, RunError, UsageError
from hbsm4.native.pieces import verify_stream
from hbsm4.native.stateful import advance
from hbsm4.signer import cache, files, grinding, publickeys, stateless
from hbsm4.signer.containers.layouts import HSS_HEADER_BYTES
from hbsm4.signer.custody import history, privatekey, turns
from hbsm4.signer.custody.encryption import Keyring, Passphrase
from hbsm4.signer.custody.keyfile import KeyState
from hbsm4.signer.custody.ledger import Ledger, lost_index, refuse_if_used_up
from hbsm4.signer.message import Message, Source
from hbsm4.signer.outputs import Outputs
from hbsm4.signer.parallel import Progress

_log = logging.getLogger(__package__)


@dataclass(frozen=True)
class Signed:
    signature: bytes
    index: int | None = None  # None for a stateless key
    left: int | None = None
    counter: bytes = b""  # with `append`: what follows the message in the bytes that were signed
    sha256: str = ""  # of the message, in hex, as the log has it


def _bytes_to_drop(path: Path, variant: variants.Variant, scheme: str | None) -> int:
    """A bare LMS signature is one of HSS with one level, without the count of upper levels."""
    own = "hss" if variant.is_lms else variant.scheme
    if scheme is None or scheme.lower() == own:
        return 0
    if scheme.lower() == "lms" and variant.is_lms and variant.layers == 1:
        return HSS_HEADER_BYTES
    raise UsageError(f"{path} is a key of {variant}, which makes no {scheme!r} signatures")


def _warn_if_few(path: Path, state: KeyState) -> None:
    owned = state.end - state.owner.origin
    if state.left == 0:
        _log.warning("that was the last signature of %s: the key is used up", path)
    elif state.left <= max(owned // 10, min(8, owned // 4)):
        _log.warning("%s has only %d of %d signatures left", path, state.left, owned)


def _logged_name(path: Path | None) -> str | None:
    if path is None:
        return None
    return "-" if path == files.STANDARD_INPUT else os.path.abspath(path)


@dataclass(frozen=True)
class _Request:
    key: Path
    text: Message
    form: stateless.Form
    outputs: Outputs

    def _check(self, state: KeyState, signed: Iterable[bytes], signature: bytes) -> None:
        public_key, mode = state.public_key, self.form.mode
        if verify_stream(native.load(), state.variant, public_key, signed, signature, mode=mode):
            raise RunError(
                "the new signature does not verify, so it was not released; "
                "did the file change while it was being read?"
            )

    def _entry(self, signed: Signed) -> dict[str, object]:
        counter = {"counter": signed.counter.hex()} if signed.counter else {}
        what = {"file": _logged_name(self.text.path), "sha256": signed.sha256, **counter}
        return history.event("signed", self.key, index=signed.index, **what)

    def sign_without_state(
        self, state: KeyState, deterministic: bool, threads: int | None, progress: Progress | None
    ) -> Signed:
        signature = stateless.sign_in_memory(
            state, self.text, self.form, deterministic, threads, progress
        )
        digest = hashlib.sha256()
        with self.text.also_read_by(digest.update):
            self._check(state, self.form.pieces(self.text), signature)
        signed = Signed(signature, sha256=digest.hexdigest())
        history.note(state, self._entry(signed))
        return signed

    def sign_next(
        self,
        ledger: Ledger,
        tries: int,
        append: bool,
        threads: int | None,
        progress: Progress | None,
    ) -> tuple[Signed, KeyState]:
        state, text = ledger.vouched(), self.text
        key, index = state.key, state.used
        nodes = cache.NodeCache(files.resolved(self.key), threads, progress)
        trees, frame = advance(key, index, state.trees, nodes.rows)
        after = replace(state, used=index + 1, trees=trees)
        choice = grinding.choose(
            key, index, text, tries, append=append, threads=threads, progress=progress
        )
        hashed = key.digest(index, choice.randomizer, chain(text.pieces(), [choice.counter]))
        signature = key.sign_digest(index, choice.randomizer, hashed, frame)
        digest = hashlib.sha256()
        with text.also_read_by(digest.update):
            self._check(
                state, self.outputs.copying(chain(text.pieces(), [choice.counter])), signature
            )
        signed = Signed(signature, index, after.left, choice.counter, digest.hexdigest())
        ledger.spend(after, self._entry(signed))
        return signed, after


def sign(
    key: files.StrPath,
    message: Source,
    output: files.StrPath | None = None,
    *,
    scheme: str | None = None,
    params: str | None = None,
    grind: int | None = None,
    append: files.StrPath | None = None,
    context: bytes = b"",
    prehash: str | None = None,
    digest: bool = False,
    deterministic: bool = False,
    force: bool = False,
    ledger: str | None = None,
    passphrase: Passphrase = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Signed:
    """Signs bytes or a file, and writes the signature to `output` if one is given.

    `scheme="lms"` leaves out HSS's four leading bytes. `params` refuses a key of another set.
    `grind` and `append` are for LMS and XMSS, which are always deterministic; `context`, `prehash`
    and `digest` are for SLH-DSA. `force` lets an output replace a file of another kind, though
    never a private key. `ledger` is a shared key's database. Warnings go to the logger
    "hbsm4.signer".
    """
    path, keyring = Path(key), Keyring(passphrase)
    unlocked, _, keys_prehash = privatekey.read(path, keyring)
    variant = unlocked.variant
    if params is not None and variants.parse(params) != variant:
        raise UsageError(f"{path} is a key of {variant}, not {params}")
    dropped = _bytes_to_drop(path, variant, scheme)
    tries = grinding.tries_for(variant, grind, append is not None)
    public_key = replace(publickeys.of_private(unlocked), prehash=keys_prehash)
    form = publickeys.form_for(public_key, bytes(context), prehash, digest)
    url = turns.url_for(path, unlocked, ledger)
    refuse_if_used_up(path, unlocked)
    native.load()  # the first build takes seconds, which must not be spent holding the lock

    with (
        closing(Message(message)) as text,
        closing(Outputs(path, variant, text.path, force)) as outputs,
    ):
        outputs.open(output, variant.signature_bytes - dropped, append)
        text.make_repeatable()
        request = _Request(path, text, form, outputs)
        if variant.stateless:
            signed = request.sign_without_state(unlocked, deterministic, threads, progress)
            outputs.release(signed.signature)
        else:
            with turns.turn(path, unlocked, keyring, url) as turn:
                signed, after = request.sign_next(
                    turn, tries, append is not None, threads, progress
                )
            signed = replace(signed, signature=signed.signature[dropped:])
            try:
                outputs.release(signed.signature)
            except Hbsm4Error as error:
                raise lost_index(error, after.used - 1) from error
            _warn_if_few(path, after)
    privatekey.warn_if_others_can_read(path)
    return signed
