"""The sign API on the target, with every buffer of its exact size and between guards."""

from dataclasses import dataclass

from hbsm4.bench import samples
from hbsm4.platforms.remote import UNWRITTEN, Buffer, Function, Remote, WrongResultError


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise WrongResultError(complaint)


@dataclass(frozen=True)
class Layout:
    """How a call's buffers lie."""

    misalignment: int = 0
    detached: bool = False  # crypto_sign_signature and crypto_sign_verify
    in_place: bool = False  # m is sm


PLAIN = Layout()


class Session:
    """One key pair, whose secret half stays on the target."""

    def __init__(self, remote: Remote, misalignment: int = 0, *, outside: bool = False) -> None:
        self._outside = outside
        self.remote = remote
        self.public_key = b""
        self._misalignment = misalignment
        self.secret_key = remote.place("sk", remote.sizes.secret_key, misalignment)

    def generate_key(self, number: int) -> None:
        with self.remote.scope():
            public_key = self.remote.place("pk", self.remote.sizes.public_key, self._misalignment)
            random = samples.random("key", number)
            self.remote.succeed(Function.KEYPAIR, public_key, self.secret_key, random=random)
            self.public_key = self.remote.read(public_key)

    def set_index(self, index: int) -> None:
        self.remote.succeed(Function.SET_INDEX, self.secret_key, index & 0xFFFFFFFF, index >> 32)

    def sign(self, message: bytes, layout: Layout = PLAIN) -> bytes | None:
        """The signature and the message, or None if signing fails and writes nothing."""
        remote = self.remote
        room = remote.sizes.output + (0 if layout.detached else len(message))
        before = (message if layout.in_place else b"").ljust(room, UNWRITTEN)
        with remote.scope():
            output = remote.place("sm", before, layout.misalignment)
            source = output if layout.in_place else remote.place("m", message, layout.misalignment)
            length = remote.place("the length", 4)
            call = remote.call(
                Function.SIGNATURE if layout.detached else Function.SIGN,
                *(output, length, source, len(message), self.secret_key),
                random=samples.random("sign", 0),
            )
            if call.result != 0:
                require(remote.read(output) == before, "signing failed, but wrote to its output")
                return None
            require(remote.read_length(length) <= room, "signing gave an impossible length")
            if not layout.in_place:
                self._require_unchanged(source, message)
            signed = remote.read(output, remote.read_length(length))
        return signed + message if layout.detached else signed

    def open(self, signed: bytes, public_key: bytes, layout: Layout = PLAIN) -> bytes | None:
        """The message, or None if the signature is refused."""
        remote, size = self.remote, self.remote.sizes.output
        if layout.detached:
            accepted = self.verify(signed[:size], signed[size:], public_key, layout.misalignment)
            return signed[size:] if accepted else None
        with remote.scope():
            key = remote.place("pk", public_key, layout.misalignment)
            source = remote.place("sm", signed, layout.misalignment)
            output = source
            if not layout.in_place:
                # NIST's API lets a scheme use as much of m as sm is long. Ours must not.
                room = len(signed) if self._outside else max(len(signed) - size, 0)
                output = remote.place("m", room, layout.misalignment)
            length = remote.place("the length", 4)
            if remote.call(Function.OPEN, output, length, source, len(signed), key).result != 0:
                return None
            require(remote.read_length(length) <= len(signed), "open gave an impossible length")
            self._require_unchanged(key, public_key)
            if not layout.in_place:
                self._require_unchanged(source, signed)
            return remote.read(output, remote.read_length(length))

    def verify(self, signature: bytes, message: bytes, public_key: bytes, offset: int = 0) -> bool:
        with self.remote.scope():
            sig = self.remote.place("sig", signature, offset)
            m = self.remote.place("m", message, offset)
            pk = self.remote.place("pk", public_key, offset)
            return self.remote.call(Function.VERIFY, sig, sig.size, m, m.size, pk).result == 0

    def _require_unchanged(self, buffer: Buffer, content: bytes) -> None:
        require(self.remote.read(buffer) == content, f"the input {buffer.name} was changed")
