"""Test vectors: from the same random bytes, the target must compute what the PC does."""

import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hbsm4 import paths
from hbsm4.bench import samples
from hbsm4.bench.subject import Subject
from hbsm4.bench.target_tests.cases import SIGNS_RIGHTLY, Case, Plan
from hbsm4.bench.target_tests.session import Session, require
from hbsm4.bench.workloads import exchange_key
from hbsm4.build import Scheme, build_for_pc, outside
from hbsm4.errors import RunError
from hbsm4.platforms.remote import Remote

# Those of our variants' cases that compare with the PC's build of the library.
_OWN_CASES = ("known answers", "signatures from the PC", *SIGNS_RIGHTLY)
_FIELDS = {
    "sign": ("public key", "secret key", "signed message"),
    "kem": ("public key", "secret key", "ciphertext", "shared secret"),
}
_PC_SECONDS_A_ROUND = 300


def _on_pc(portable: Scheme, rounds: int) -> list[list[bytes]]:
    """Each round's fields, from mupq/pc_vectors.c."""
    inputs = b""
    for number in range(rounds):
        use = ("encaps", number) if portable.kind == "kem" else ("sign", 0)
        inputs += samples.random("key", number) + samples.random(*use) + samples.message(number)
    with tempfile.TemporaryDirectory(dir=paths.build_dir()) as folder:
        program = Path(folder, "vectors")
        build_for_pc(Subject(outside.for_pc(portable)).linked_scheme(), program)
        try:
            done = subprocess.run(
                program, input=inputs, capture_output=True, timeout=_PC_SECONDS_A_ROUND * rounds
            )
        except subprocess.TimeoutExpired:
            raise RunError(f"{portable} did not finish on the PC") from None
    require(done.returncode == 0, f"{portable} failed on the PC")
    try:
        return [list(map(bytes.fromhex, row.split())) for row in done.stdout.decode().splitlines()]
    except ValueError:
        raise RunError(f"{portable} prints on the PC, and so spoils its vectors") from None


def _signing_on_target(remote: Remote, number: int) -> list[bytes]:
    session = Session(remote, outside=True)
    session.generate_key(number)
    keys = [session.public_key, remote.read(session.secret_key)]
    return [*keys, session.sign(samples.message(number)) or b""]


def _exchange_on_target(remote: Remote, number: int) -> list[bytes]:
    exchange = exchange_key(remote, number)
    buffers = (exchange.public_key, exchange.secret_key, exchange.ciphertext)
    return [*map(remote.read, buffers), exchange.shared_secret]


@dataclass(frozen=True)
class VectorPlan(Plan):
    siblings: Sequence[Scheme] = ()  # where an outside scheme's portable code is sought

    @property
    def _signatures(self) -> int:
        return min(super()._signatures, self.iterations)

    def cases(self, remote: Remote) -> list[Case]:
        if self.subject.variant is None:
            return [Case("the same bytes as on the PC", lambda: self._compare(remote))]
        return [case for case in super().cases(remote) if case.name in _OWN_CASES]

    def _compare(self, remote: Remote) -> None:
        scheme = self.subject.scheme
        portable = outside.portable_sibling(scheme, self.siblings)
        on_target = _exchange_on_target if scheme.kind == "kem" else _signing_on_target
        expected = _on_pc(portable, self.iterations)
        require(len(expected) == self.iterations, f"{portable} stopped early on the PC")
        for number, theirs in enumerate(expected):
            with remote.scope():
                ours = on_target(remote, number)
            for place, field in enumerate(_FIELDS[scheme.kind]):
                complaint = f"the {field} of round {number + 1} differs from {portable} on the PC"
                require(ours[place : place + 1] == theirs[place : place + 1], complaint)
