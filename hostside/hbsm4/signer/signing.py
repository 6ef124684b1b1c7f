"""Signs with a stored key: lock, sign in memory, check, store the state, log, and then release."""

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
from hbsm4.signer import cache, files, grinding, stateless
from hbsm4.signer.containers import publickey
from hbsm4.signer.custody import history, privatekey
from hbsm4.signer.custody.encryption import Keyring, Passphrase
from hbsm4.signer.custody.keyfile import KeyState
from hbsm4.signer.custody.lockedkey import LockedKey
from hbsm4.signer.message import Message, Source
from hbsm4.signer.outputs import Outputs
from hbsm4.signer.parallel import Progress
from hbsm4.signer.stateful import HSS_HEADER_BYTES, NextSignature

_log = logging.getLogger(__package__)


class KeyExhaustedError(UsageError):
    """Every one-time key of the file has been used, or given to another file."""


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


def _refuse_if_used_up(path: Path, state: KeyState) -> None:
    if state.left == 0:
        raise KeyExhaustedError(
            f"{path} is used up: it has no signature left; make a new key, "
            "or sign with a file that was split from this one"
        )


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
        public_key, mode = publickey.of_private(state).wire, self.form.mode
        if verify_stream(native.load(), state.variant, public_key, signed, signature, mode=mode):
            raise RunError(
                "the new signature does not verify, so it was not released; "
                "did the file change while it was being read?"
            )

    def _entry(self, signed: Signed) -> dict[str, object]:
        return {
            "event": "signed",
            "key": _logged_name(self.key),
            "index": signed.index,
            "file": _logged_name(self.text.path),
            "sha256": signed.sha256,
            **({"counter": signed.counter.hex()} if signed.counter else {}),
        }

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
        with history.locked(state, to_record=True) as log:
            log.record(self._entry(signed))
        return signed

    def sign_next(
        self,
        locked: LockedKey,
        tries: int,
        append: bool,
        threads: int | None,
        progress: Progress | None,
    ) -> Signed:
        state, text = locked.state, self.text
        _refuse_if_used_up(self.key, state)
        # The log is not held during the work, which would stop the key's other files for hours.
        with history.locked(state) as log:
            log.refuse_rollback(self.key, state)

        upcoming = NextSignature(state, cache.NodeCache(locked.path, threads, progress))
        index, after = upcoming.index, upcoming.state_after
        choice = grinding.choose(
            upcoming.key, index, text, tries, append=append, threads=threads, progress=progress
        )
        signature = upcoming.sign(choice.randomizer, chain(text.pieces(), [choice.counter]))
        digest = hashlib.sha256()
        with text.also_read_by(digest.update):
            self._check(
                state, self.outputs.copying(chain(text.pieces(), [choice.counter])), signature
            )
        signed = Signed(signature, index, after.left, choice.counter, digest.hexdigest())

        # The key is stored first, so that no crash leaves it behind its log.
        with history.locked(state, to_record=True) as log:
            log.refuse_rollback(self.key, state)
            locked.store(after)
            try:
                log.record(self._entry(signed), after)
            except RunError as error:
                raise _spent(error, index) from error
        return signed


def _spent(error: Hbsm4Error, index: int) -> RunError:
    return RunError(f"{error}; index {index} is spent, and will be skipped")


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
    deterministic: bool = False,
    force: bool = False,
    passphrase: Passphrase = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Signed:
    """Signs bytes or a file, and writes the signature to `output` if one is given.

    `scheme="lms"` leaves out HSS's four leading bytes. `params` refuses a key of another set.
    `grind` and `append` are for LMS and XMSS, which are always deterministic; `context` and
    `prehash` are for SLH-DSA. `force` lets an output replace a file of another kind, though never
    a private key. Warnings go to the logger "hbsm4.signer".
    """
    path, keyring = Path(key), Keyring(passphrase)
    unlocked, _, keys_prehash = privatekey.read(path, keyring)
    variant = unlocked.variant
    if params is not None and variants.parse(params) != variant:
        raise UsageError(f"{path} is a key of {variant}, not {params}")
    dropped = _bytes_to_drop(path, variant, scheme)
    tries = grinding.tries_for(variant, grind, append is not None)
    public_key = replace(publickey.of_private(unlocked), prehash=keys_prehash)
    form = publickey.form_for(public_key, bytes(context), prehash)
    _refuse_if_used_up(path, unlocked)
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
            with closing(LockedKey(path, keyring)) as locked:
                if locked.state.seeds != unlocked.seeds:
                    raise RunError(f"{path} was replaced while it was in use")
                signed = request.sign_next(locked, tries, append is not None, threads, progress)
            signed = replace(signed, signature=signed.signature[dropped:])
            try:
                outputs.release(signed.signature)
            except Hbsm4Error as error:
                raise _spent(error, locked.state.used - 1) from error
            _warn_if_few(path, locked.state)
    privatekey.warn_if_others_can_read(path)
    return signed
