"""What is tested. The cases of one scheme run in order and share a key, since keys are dear."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from hbsm4 import native
from hbsm4.bench import estimates, samples
from hbsm4.bench.subject import Subject
from hbsm4.bench.target_tests import known_answers
from hbsm4.bench.target_tests.session import PLAIN, Layout, Session, require
from hbsm4.bench.workloads import exchange_key
from hbsm4.platforms.remote import Function, Remote
from hbsm4.variants import Variant, implementations

# In a taller tree, a signer without a cache signs twice only: each signature is a key generation.
TALLEST_TREE_FOR_ALL_CASES = 8
LONGEST_MESSAGE_BYTES = 20_000  # with the largest signature, it still fits a board
_VERIFICATIONS = 40  # roughly, of signatures from the PC
_NO_KNOWN_ANSWERS = "the variant has none, so it is compared only with the same source on the PC"
# The cases that show that code is the variant whose name it bears.
VERIFIES_RIGHTLY = ("known answers", "signatures from the PC", "changed input")
SIGNS_RIGHTLY = ("key generation", "sign and verify")


@dataclass(frozen=True)
class Case:
    name: str
    run: Callable[[], None]
    left_out: str | None = None  # the reason


def _flipped(data: bytes, position: int) -> bytes:
    changed = bytearray(data)
    changed[position] ^= 1
    return bytes(changed)


def _spread(length: int) -> list[int]:
    """Positions in the leading identifiers and indices, and all along the rest."""
    positions = {0, 3, 7, 11, *range(length - 1, 0, -max(length // 5, 1))}
    return sorted(position for position in positions if position < length)


class _Signatures:
    """The cases that hold for any signature scheme."""

    def __init__(self, session: Session, iterations: int) -> None:
        self.session = session
        self.iterations = iterations
        self.signed = b""  # the latest signature, with its message

    def sign(self, message: bytes, layout: Layout = PLAIN) -> None:
        signed = self.session.sign(message, layout)
        require(signed is not None, "signing failed")
        self.signed = signed or b""
        self.require_accepted(message, layout)

    def require_accepted(self, message: bytes, layout: Layout) -> None:
        opened = self.session.open(self.signed, self.session.public_key, layout)
        require(opened is not None, "a valid signature is refused")
        require(opened == message, "open returned another message than the one signed")

    def require_refused(self, what: str, signed: bytes, public_key: bytes) -> None:
        require(self.session.open(signed, public_key) is None, f"{what} is accepted")


class _Outside(_Signatures):
    """Other schemes may ignore some bits of a key or a signature, so only plain changes count."""

    def sign_and_verify(self) -> None:
        for number in range(self.iterations):
            self.session.generate_key(number)
            for message in (samples.message(2 * number), samples.message(2 * number + 1)):
                self.sign(message)

    def changed_input(self) -> None:
        key = self.session.public_key
        message = self.signed.rfind(samples.message(2 * self.iterations - 1))
        signature = len(self.signed) // 2
        if message >= 0:
            self.require_refused("a changed message", _flipped(self.signed, message), key)
        self.require_refused("a changed signature", _flipped(self.signed, signature), key)
        self.session.generate_key(self.iterations)
        self.require_refused("another key", self.signed, self.session.public_key)


def _known_answers(variant: Variant) -> None:
    require(
        known_answers.of_the_library(variant) == known_answers.stored()[variant.name],
        "the library's keys or signatures differ from the independent model's, on the PC too",
    )


class _Whole(_Signatures):
    """A user's whole implementation of a variant. Its secret key and random bytes are its own
    affair, so signatures go both ways between it and the PC."""

    def __init__(self, remote: Remote, variant: Variant, iterations: int) -> None:
        super().__init__(Session(remote, outside=True), iterations)
        self.variant = variant

    def verify_pc_signatures(self) -> None:
        sizes, variant = self.session.remote.sizes, self.variant
        require(
            (sizes.public_key, sizes.output) == (variant.public_key_bytes, variant.signature_bytes),
            f"its public key and signature have {sizes.public_key} and {sizes.output} bytes, and "
            f"the variant's {variant.public_key_bytes} and {variant.signature_bytes}",
        )
        for number, length in enumerate((samples.MESSAGE_BYTES, 0, 1, 1000)):
            sample = samples.signed(variant, number, length)
            opened = self.session.open(sample.signature + sample.message, sample.public_key)
            require(opened == sample.message, f"a signature on {length} bytes is refused")

    def changed_input(self) -> None:
        sample = samples.signed(self.variant, 0)
        signature, message, key = sample.signature, sample.message, sample.public_key
        self.require_refused("a changed message", signature + _flipped(message, 0), key)
        # Identifiers lead both, and a build for one set need not read them.
        for at in range(len(signature) - 1, 16, -len(signature) // 5):
            self.require_refused(f"a change at byte {at}", _flipped(signature, at) + message, key)
        for at in (len(key) - 1, len(key) - 1 - self.variant.n):
            self.require_refused("another key", signature + message, _flipped(key, at))

    def sign_and_verify(self) -> None:
        variant, size, indices = self.variant, self.variant.signature_bytes, set()
        self.session.generate_key(0)
        count = min(self.iterations + (not variant.stateless), variant.capacity)
        for message in map(samples.message, range(count)):
            self.sign(message)
            status = native.load().verify(
                variant, self.session.public_key, message, self.signed[:size]
            )
            require(status == native.Status.OK, "the PC refuses its signature")
            indices.add(_index_field(variant, self.signed))
        require(variant.stateless or len(indices) == count, "it signs twice with one index")


def _index_field(variant: Variant, signature: bytes) -> bytes:
    """Enough of a stateful signature to tell the indices of one key apart."""
    end = variant.signature_bytes - variant.layer_bytes(0) + 4
    return signature[: end if variant.is_lms else variant.index_bytes]


class _Own(_Signatures):
    """Every key and signature must also equal the PC build's, and so any other implementation's."""

    def __init__(self, remote: Remote, variant: Variant, iterations: int) -> None:
        super().__init__(Session(remote, misalignment=1), iterations)
        self.variant = variant
        self.index = 0
        self.key_number = 0

    def generate_key(self) -> None:
        self.session.generate_key(self.key_number)
        self.reference = samples.ReferenceKey(self.variant, self.key_number)
        self.key_number += 1
        self.index = 0
        require(
            self.session.public_key == self.reference.public_key,
            "the public key differs from the PC build's",
        )

    def sign(self, message: bytes, layout: Layout = PLAIN) -> None:
        before = self.session.remote.read(self.session.secret_key)
        super().sign(message, layout)
        after = self.session.remote.read(self.session.secret_key)
        if self.variant.stateless:
            require(after == before, "signing changed a stateless key")
        else:
            require(after != before, "signing did not advance the secret key")
        require(
            self.signed == self.reference.sign(self.index, message) + message,
            f"signature {self.index} differs from the PC build's",
        )
        self.index += 1

    def skip_to(self, index: int) -> None:
        if index != self.index:
            self.session.set_index(index)
            self.index = index

    def sign_next(self, layout: Layout = PLAIN, length: int = samples.MESSAGE_BYTES) -> None:
        if self.index == self.variant.capacity:
            self.generate_key()
        self.sign(samples.message(self.index, length), layout)

    def sign_and_verify(self) -> None:
        for _ in range(self.iterations):
            self.sign_next()

    def verify_pc_signatures(self) -> None:
        for offset, length in enumerate((0, 1, 1000, samples.MESSAGE_BYTES)):
            sample = samples.signed(self.variant, offset, length)
            self.signed = sample.signature + sample.message
            for layout in (Layout(offset, detached=True), Layout(offset, in_place=True)):
                opened = self.session.open(self.signed, sample.public_key, layout)
                require(opened == sample.message, f"a signature on {length} bytes is refused")

    def changed_input(self) -> None:
        sample = samples.signed(self.variant, 0)
        signature, message, key = sample.signature, sample.message, sample.public_key
        for at in (0, len(message) - 1):
            self.require_refused("a changed message", signature + _flipped(message, at), key)
        for at in _spread(len(signature)):
            self.require_refused(f"a change at byte {at}", _flipped(signature, at) + message, key)
        for at in _spread(len(key)):
            self.require_refused(
                f"a change at key byte {at}", signature + message, _flipped(key, at)
            )
        for signed in (b"", signature[:-1], signature + message[:-1], signature + message + b"\0"):
            self.require_refused("input of another length", signed, key)
        for other in (signature[:-1], signature + b"\0"):
            require(not self.session.verify(other, message, key), "a wrong length is accepted")

    def unaligned_buffers(self) -> None:
        self.sign_next(Layout(misalignment=3, detached=True), length=0)

    def overlapping_buffers(self) -> None:
        # Longer than the signature, so that the message also overlaps the place that it moves to.
        length = min(self.variant.signature_bytes + 100, LONGEST_MESSAGE_BYTES)
        self.sign_next(Layout(1, in_place=True), length)

    def subtree_borders(self) -> None:
        heights = [level.height for level in self.variant.levels]
        below = [sum(heights[:layer]) for layer in range(1, len(heights))] or [heights[0] - 1]
        for border in sorted({1 << below[0], 1 << below[-1]}):
            if self.index < border < self.variant.capacity:
                self.skip_to(border - 1)
                self.sign_next()
                self.sign_next()

    def last_signature(self) -> None:
        if self.index < self.variant.capacity:
            self.skip_to(self.variant.capacity - 1)
            self.sign_next(Layout(misalignment=2))

    def exhaustion(self) -> None:
        used_up = self.session.remote.read(self.session.secret_key)
        for layout in (PLAIN, Layout(detached=True), Layout(in_place=True)):
            require(self.session.sign(b"one too many", layout) is None, "a used-up key signs")
        require(self.session.remote.read(self.session.secret_key) == used_up, "a used-up key moved")

    def whole_life(self) -> None:
        self.generate_key()
        for _ in range(self.variant.capacity):
            self.sign_next()
        self.exhaustion()


def _key_exchange(remote: Remote, iterations: int) -> None:
    for number in range(iterations):
        with remote.scope():
            exchange_key(remote, number)


def _changed_ciphertext(remote: Remote) -> None:
    exchange = exchange_key(remote, 0)
    remote.write(exchange.ciphertext, _flipped(remote.read(exchange.ciphertext), 0))
    secret = remote.place("ss", remote.sizes.shared_secret)
    call = remote.call(Function.DECAPS, secret, exchange.ciphertext, exchange.secret_key)
    same = call.result == 0 and remote.read(secret) == exchange.shared_secret
    require(not same, "a changed ciphertext gives the same shared secret")


@dataclass(frozen=True)
class Plan:
    """The tests of one subject."""

    subject: Subject
    iterations: int = 1
    whole_life: bool = False
    borders: bool = True
    only: Collection[str] | None = None  # the names of the cases to run

    @property
    def _too_large(self) -> str | None:
        variant = self.subject.variant
        is_too_large = variant and estimates.is_too_large_for_target(variant)
        return "its keys are too large for the target" if is_too_large else None

    @property
    def _too_slow(self) -> str | None:
        variant = self.subject.variant
        height = max(level.height for level in variant.levels) if variant else 0
        keeps_trees = implementations.keeps_trees(self.subject.scheme.impl)
        if height > TALLEST_TREE_FOR_ALL_CASES and not keeps_trees:
            return self._too_large or "each signature rebuilds a tall tree"
        return self._too_large

    @property
    def _signatures(self) -> int:
        if self._too_large:
            return 0
        variant = self.subject.variant
        count = self.iterations + (0 if self._too_slow else 2)
        if variant and not variant.stateless:
            count += 3 if self.borders and not self._too_slow else 1
        return count + (variant.capacity if variant and self.whole_life else 0)

    def expected_cycles(self) -> float:
        cost = self.subject.expected_cycles
        cycles = _VERIFICATIONS * cost(Function.OPEN) if self.subject.variant else 0
        if self._signatures:
            cycles += cost(Function.KEYPAIR) + self._signatures * cost(Function.SIGN)
        return cycles

    def expected_bytes(self) -> int:
        """Roughly, in both directions: each signature is sent and read back, twice."""
        variant = self.subject.variant
        return (_VERIFICATIONS + 4 * self._signatures) * variant.signature_bytes if variant else 0

    def cases(self, remote: Remote) -> list[Case]:
        return [c for c in self._all_cases(remote) if self.only is None or c.name in self.only]

    def _all_cases(self, remote: Remote) -> list[Case]:
        if self.subject.scheme.kind == "kem":
            return [
                Case("key exchange", lambda: _key_exchange(remote, self.iterations)),
                Case("changed ciphertext", lambda: _changed_ciphertext(remote)),
            ]
        if self.subject.variant is None:
            outside = _Outside(Session(remote, outside=True), self.iterations)
            return [
                Case("sign and verify", outside.sign_and_verify),
                Case("changed input", outside.changed_input),
            ]
        variant = self.subject.variant
        unknown = None if variant.name in known_answers.stored() else _NO_KNOWN_ANSWERS
        known = Case("known answers", lambda: _known_answers(variant), unknown)
        if self.subject.scheme.is_foreign:
            whole = _Whole(remote, variant, self.iterations)
            return [
                known,
                Case("signatures from the PC", whole.verify_pc_signatures),
                Case("changed input", whole.changed_input),
                Case("sign and verify", whole.sign_and_verify, self._too_large),
            ]
        own = _Own(remote, variant, self.iterations)
        too_long = None if self.whole_life else "its key's whole life takes too long"
        no_borders = None if self.borders else "in a quick run, other variants cover them"
        cases = [
            known,
            Case("signatures from the PC", own.verify_pc_signatures),
            Case("changed input", own.changed_input),
            Case("key generation", own.generate_key, self._too_large),
            Case("sign and verify", own.sign_and_verify, self._too_large),
            Case("unaligned buffers", own.unaligned_buffers, self._too_slow),
            Case("overlapping buffers", own.overlapping_buffers, self._too_slow),
        ]
        if variant.stateless:
            return cases
        return [
            *cases,
            Case("subtree borders", own.subtree_borders, self._too_slow or no_borders),
            Case("last signature", own.last_signature, self._too_large),
            Case("exhaustion", own.exhaustion, self._too_large),
            Case("whole life", own.whole_life, self._too_large or too_long),
        ]
