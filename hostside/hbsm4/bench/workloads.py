"""The calls that a benchmark makes. Every result is checked, outside the timed region."""

import statistics
from collections import defaultdict
from dataclasses import dataclass, field

from hbsm4.bench import samples
from hbsm4.bench.subject import Subject
from hbsm4.platforms.remote import Buffer, Call, Function, Remote, Sizes, WrongResultError
from hbsm4.variants import Variant, implementations

VERIFICATIONS = 32
LONGEST_WHOLE_LIFE = 1 << 15
SIGNATURES_OF_A_LONG_LIFE = 1 << 10
# Longer by a whole number of blocks of SHA-2, SHAKE256, Keccak-p[800], Gimli and Ascon.
LONG_MESSAGE_BYTES = samples.MESSAGE_BYTES + 17408


@dataclass
class Observed:
    calls: dict[str, list[Call]] = field(default_factory=lambda: defaultdict(list))
    chain_steps: list[int] = field(default_factory=list)  # of each verification
    encodings: list[Call] = field(default_factory=list)
    cycles_per_message_byte: float | None = None
    detached_verify_stack: int | None = None
    further: dict[str, dict[str, object]] = field(default_factory=dict)  # fields, by operation
    tuned: bool | None = None  # as in a record
    sizes: Sizes | None = None

    @property
    def cycles_per_chain_step(self) -> float | None:
        """None if all the verifications took the same steps."""
        if len(set(self.chain_steps)) < 2:
            return None
        cycles = [call.cycles for call in self.calls["verify"]]
        return statistics.linear_regression(self.chain_steps, cycles).slope


@dataclass(frozen=True)
class Workload:
    subject: Subject
    iterations: int
    verify_only: bool

    @property
    def signatures(self) -> int:
        """A signer that keeps tree nodes has cheap and dear signatures, so it signs for long."""
        variant, scheme = self.subject.variant, self.subject.scheme
        if variant is None or scheme.is_foreign or not implementations.keeps_trees(scheme.impl):
            return self.iterations
        if variant.capacity > LONGEST_WHOLE_LIFE:
            return max(self.iterations, SIGNATURES_OF_A_LONG_LIFE)
        return -(-self.iterations // variant.capacity) * variant.capacity

    @property
    def verifications(self) -> int:
        return max(self.iterations, VERIFICATIONS) if self.subject.variant else self.iterations

    def expected_cycles(self) -> float:
        counts = {Function.OPEN: self.verifications}
        if not self.verify_only:
            counts[Function.OPEN] += self.signatures
            counts |= {Function.KEYPAIR: self.iterations, Function.SIGN: self.signatures}
        return sum(self.subject.expected_cycles(kind) * count for kind, count in counts.items())

    def expected_bytes(self) -> int:
        """What is sent to the target, roughly."""
        variant = self.subject.variant
        return self.verifications * variant.signature_bytes + LONG_MESSAGE_BYTES if variant else 0

    def run(self, remote: Remote) -> Observed:
        observed = Observed()
        variant = self.subject.variant
        if self.subject.scheme.kind == "kem":
            self._exchange_keys(remote, observed)
        elif variant is None:
            self._sign_and_verify(remote, observed)
        else:
            if not self.verify_only:
                with remote.scope():
                    self._make_signatures(remote, variant, observed)
            is_foreign = self.subject.scheme.is_foreign
            for number in range(self.verifications):
                verify_sample(remote, samples.signed(variant, number), observed, roomy=is_foreign)
            if self.subject.detached_verifier:
                verify_long_message(remote, variant, observed)
            if not is_foreign:
                observed.tuned = bool(remote.sizes.has_chain_kernel)
                with remote.scope():
                    _encode_digests(remote, variant, observed)
        return observed

    def _make_signatures(self, remote: Remote, variant: Variant, observed: Observed) -> None:
        signer = Signer(remote, self.subject)
        for number in range(self.iterations):
            observed.calls["keygen"].append(signer.generate_key(number))
        for number in range(self.signatures):
            if number > 0 and number % variant.capacity == 0:
                signer.generate_key(self.iterations + number)
            draws = variant.stateless or self.subject.scheme.is_foreign
            hedge = samples.random("sign", number) if draws else b""
            observed.calls["sign"].append(signer.sign(samples.message(number), hedge))
            signer.open(samples.message(number))

    def _sign_and_verify(self, remote: Remote, observed: Observed) -> None:
        signer = Signer(remote, self.subject)
        for number in range(self.iterations):
            message = samples.message(number)
            observed.calls["keygen"].append(signer.generate_key(number))
            observed.calls["sign"].append(signer.sign(message, samples.random("sign", number)))
            verify = signer.open_from_flash if remote.has_input_flash else signer.open
            observed.calls["verify"].append(verify(message))

    def _exchange_keys(self, remote: Remote, observed: Observed) -> None:
        for number in range(self.iterations):
            with remote.scope():
                for name, call in exchange_key(remote, number).calls.items():
                    observed.calls[name].append(call)


class Signer:
    """The buffers of the sign API, used again for each call."""

    def __init__(self, remote: Remote, subject: Subject) -> None:
        sizes = remote.sizes
        self._remote = remote
        self.public_key = remote.place("pk", sizes.public_key)
        self.secret_key = remote.place("sk", sizes.secret_key)
        self.signed = remote.place("sm", sizes.output + samples.MESSAGE_BYTES)
        self.signed_length = 0
        # NIST's API lets a scheme use as much of m as sm is long. Ours do not.
        self._message = remote.place(
            "m", self.signed.size if subject.scheme.is_foreign else samples.MESSAGE_BYTES
        )
        self._length = remote.place("the length", 4)

    def generate_key(self, number: int) -> Call:
        keys = (self.public_key, self.secret_key)
        return self._remote.succeed(Function.KEYPAIR, *keys, random=samples.random("key", number))

    def sign(self, message: bytes, random: bytes = b"") -> Call:
        self._remote.write(self._message, message)
        arguments = (self.signed, self._length, self._message, len(message), self.secret_key)
        call = self._remote.succeed(Function.SIGN, *arguments, random=random)
        self.signed_length = self._remote.read_length(self._length)
        return call

    def open(self, message: bytes) -> Call:
        """Verifies the last signature, where it lies."""
        return self._open(self.signed, self.public_key, message)

    def open_from_flash(self, message: bytes) -> Call:
        remote = self._remote
        with remote.scope():
            signed = remote.place_input("sm", remote.read(self.signed, self.signed_length))
            return self._open(
                signed, remote.place_input("pk", remote.read(self.public_key)), message
            )

    def _open(self, signed: Buffer, key: Buffer, message: bytes) -> Call:
        self._remote.write(self._message, bytes(len(message)))
        arguments = (self._message, self._length, signed, self.signed_length, key)
        return _checked_open(self._remote, arguments, message)


def _checked_open(
    remote: Remote, arguments: tuple[Buffer, Buffer, Buffer, int, Buffer], message: bytes
) -> Call:
    call = remote.succeed(Function.OPEN, *arguments)
    if remote.read(arguments[0], len(message)) != message:
        raise WrongResultError("open returned another message than the one signed")
    return call


def verify_sample(
    remote: Remote, sample: samples.Sample, observed: Observed, *, roomy: bool = False
) -> None:
    with remote.scope():
        key = remote.place_input("pk", sample.public_key)
        signed = remote.place_input("sm", sample.signature + sample.message)
        message = remote.place("m", bytes(signed.size if roomy else len(sample.message)))
        arguments = (message, remote.place("the length", 4), signed, signed.size, key)
        observed.calls["verify"].append(_checked_open(remote, arguments, sample.message))
    observed.chain_steps.append(sample.chain_steps)


def verify_long_message(remote: Remote, variant: Variant, observed: Observed) -> None:
    """Compares a long message with a short one, less the cost of their different chain steps."""
    short, long = samples.signed(variant, 0), samples.signed(variant, 0, LONG_MESSAGE_BYTES)
    calls = []
    for sample in (short, long):
        with remote.scope():
            signature = remote.place_input("sig", sample.signature)
            message = remote.place_input("m", sample.message)
            key = remote.place_input("pk", sample.public_key)
            calls.append(
                remote.succeed(
                    Function.VERIFY, signature, signature.size, message, message.size, key
                )
            )
    for_steps = (observed.cycles_per_chain_step or 0) * (long.chain_steps - short.chain_steps)
    for_bytes = calls[1].cycles - calls[0].cycles - for_steps
    observed.cycles_per_message_byte = for_bytes / (len(long.message) - len(short.message))
    observed.detached_verify_stack = max(call.stack for call in calls)


def _encode_digests(remote: Remote, variant: Variant, observed: Observed) -> None:
    """WOTS+C gets one digest: each needs a search, and then all cost a verifier the same."""
    digits = remote.place("the digits", variant.chains(0))
    digest = remote.place("the digest", variant.n)
    signature = remote.place("sig", variant.layer_bytes(0))
    for number in range(1 if variant.encoding.has_counter else VERIFICATIONS):
        remote.write(digest, samples.random("digest", number)[: variant.n])
        if number == 0:
            remote.succeed(Function.PREPARE_ENCODING, digits, digest, signature)
        observed.encodings.append(remote.succeed(Function.ENCODE, digits, digest, signature))


@dataclass(frozen=True)
class Exchange:
    calls: dict[str, Call]
    public_key: Buffer
    ciphertext: Buffer
    secret_key: Buffer
    shared_secret: bytes


def exchange_key(remote: Remote, number: int) -> Exchange:
    """One round of a KEM, whose two sides must agree."""
    sizes = remote.sizes
    public_key = remote.place("pk", sizes.public_key)
    secret_key = remote.place("sk", sizes.secret_key)
    ciphertext = remote.place("ct", sizes.output)
    sent = remote.place("ss", bytes(sizes.shared_secret))
    received = remote.place("ss", b"\xff" * sizes.shared_secret)
    key_random, random = samples.random("key", number), samples.random("encaps", number)
    calls = {
        "keygen": remote.succeed(Function.KEYPAIR, public_key, secret_key, random=key_random),
        "encaps": remote.succeed(Function.ENCAPS, ciphertext, sent, public_key, random=random),
        "decaps": remote.succeed(Function.DECAPS, received, ciphertext, secret_key),
    }
    if remote.read(sent) != remote.read(received):
        raise WrongResultError("the two sides have different shared secrets")
    return Exchange(calls, public_key, ciphertext, secret_key, remote.read(sent))
