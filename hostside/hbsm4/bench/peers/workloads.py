"""A peer's calls: the same as ours, with each side verifying the other's signatures."""

from dataclasses import dataclass

from hbsm4 import native
from hbsm4.bench import samples, workloads
from hbsm4.bench.peers import wolfssl
from hbsm4.bench.peers.subjects import Peer
from hbsm4.bench.samples import Sample
from hbsm4.bench.workloads import Observed, Signer, Workload
from hbsm4.native import Status
from hbsm4.platforms.remote import Function, Remote, WrongResultError


@dataclass(frozen=True)
class PeerWorkload(Workload):
    subject: Peer

    @property
    def keys(self) -> int:
        """ECDSA's are cheap."""
        return self.iterations if self.subject.variant else self.verifications

    @property
    def signatures(self) -> int:
        if (ours := self.subject.counterpart) is None or ours.variant is None:
            return self.keys
        count = Workload(ours, self.iterations, self.verify_only).signatures
        lives, rest = divmod(count, ours.variant.capacity)
        return lives * wolfssl.capacity(ours.variant) + rest

    @property
    def verifications(self) -> int:
        return max(self.iterations, workloads.VERIFICATIONS)

    def verify(self, remote: Remote, observed: Observed) -> None:
        variant = self.subject.variant
        with remote.scope():
            self._expect_refusal(remote, self._sample(0))
        for sample in map(self._sample, range(self.verifications)):
            workloads.verify_sample(remote, sample, observed)
        observed.further["verify"] = {"signatures_from": "pc", "heap": 0}
        if variant:
            workloads.verify_long_message(remote, variant, observed)

    def sign(self, remote: Remote, observed: Observed) -> None:
        variant, signer = self.subject.variant, Signer(remote, self.subject)

        def heap_peak() -> dict[str, object]:
            return {"heap": int.from_bytes(remote.read(signer.secret_key, 4), "little")}

        for number in range(self.keys):
            observed.calls["keygen"].append(signer.generate_key(number))
        observed.further["keygen"] = heap_peak()
        for number in range(self.signatures):
            if variant and number > 0 and number % wolfssl.capacity(variant) == 0:
                signer.generate_key(self.keys + number)
            message = samples.message(number)
            observed.calls["sign"].append(signer.sign(message, samples.random("sign", number)))
            self._expect_acceptance(remote, signer, number)
        observed.further["sign"] = heap_peak()
        if variant and not variant.stateless:
            observed.further["sign"]["whole_life"] = (
                self.signatures % wolfssl.capacity(variant) == 0
            )

    def _sample(self, number: int) -> Sample:
        if self.subject.variant:
            return samples.signed(self.subject.variant, number)
        from hbsm4.bench.peers import openssl  # slow to load

        return openssl.signed(number)

    def _expect_acceptance(self, remote: Remote, signer: Signer, number: int) -> None:
        signature = remote.read(signer.signed, remote.sizes.output)
        if not self._pc_accepts(remote.read(signer.public_key), samples.message(number), signature):
            raise WrongResultError(f"the PC refuses {self.subject.library}'s signature {number}")

    def _pc_accepts(self, public_key: bytes, message: bytes, signature: bytes) -> bool:
        if variant := self.subject.variant:
            return native.load().verify(variant, public_key, message, signature) == Status.OK
        from hbsm4.bench.peers import openssl

        return openssl.accepts(public_key, message, signature)

    def _expect_refusal(self, remote: Remote, sample: Sample) -> None:
        """A verifier that looked at nothing would be fast."""
        signature = remote.place("sig", sample.signature)
        message = remote.place("m", sample.message[::-1])
        key = remote.place("pk", sample.public_key)
        arguments = (signature, signature.size, message, message.size, key)
        if remote.call(Function.VERIFY, *arguments).result == 0:
            raise WrongResultError(
                f"{self.subject.library} accepted a signature on another message"
            )


@dataclass(frozen=True)
class LiboqsWorkload(PeerWorkload):
    """Its XMSS signs with a traversal that the paper's code lacks, so signing is not timed."""

    def verify(self, remote: Remote, observed: Observed) -> None:
        super().verify(remote, observed)
        del observed.further["verify"]["heap"]

    def sign(self, remote: Remote, observed: Observed) -> None:
        signer = Signer(remote, self.subject)
        for number in range(self.keys):
            observed.calls["keygen"].append(signer.generate_key(number))
        signer.sign(samples.message(0), samples.random("sign", 0))
        self._expect_acceptance(remote, signer, 0)
