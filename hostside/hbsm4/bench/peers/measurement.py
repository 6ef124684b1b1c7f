"""Measures a peer with two images: a verifier built without signing code, and a signer."""

import hashlib
from dataclasses import dataclass, replace

from hbsm4 import build
from hbsm4.bench.measurement import Measurement, Parts
from hbsm4.bench.peers import liboqs, rival, wolfssl
from hbsm4.bench.peers.subjects import Peer
from hbsm4.bench.peers.workloads import LiboqsWorkload, PeerWorkload
from hbsm4.bench.subject import SERVER, SIGN_API, Rig, Subject
from hbsm4.bench.workloads import Observed
from hbsm4.build import BuildOptions, Image
from hbsm4.errors import RunError
from hbsm4.platforms.base import Target
from hbsm4.platforms.link import BoardInfo
from hbsm4.records import Conditions, Operation, Record, Size


@dataclass(frozen=True)
class PeerRig(Rig):
    def options(self, subject: Subject, fast_clock: bool = False) -> BuildOptions:
        """The rivals' C gains from link-time optimisation, so it always gets it."""
        best = "size" if subject.scheme.impl == wolfssl.SMALL else "speed"
        options = super().options(subject, fast_clock)
        variables = self.platform.build_variables
        if self.platform.setting.kernels_in_ram:
            if subject.scheme.impl == liboqs.IMPL:
                raise RunError("--kernels-in-ram does not apply to liboqs")
            variables["KERNEL_INPUTS"] = str(wolfssl.KERNEL_INPUTS)
        return replace(options, opt=self.opt or best, lto=True, variables=variables)

    def image(self, subject: Subject, *, fast_clock: bool = False, hashing: bool = False) -> Image:
        return self._checked(build.build(SERVER, subject.scheme, self.options(subject, fast_clock)))


@dataclass(frozen=True)
class PeerMeasurement(Measurement):
    workload: PeerWorkload

    @classmethod
    def like(cls, ours: Measurement, peer: Peer) -> "PeerMeasurement":
        rig, workload = ours.rig, ours.workload
        kind = LiboqsWorkload if peer.scheme.impl == liboqs.IMPL else PeerWorkload
        return cls(
            PeerRig(rig.platform, rig.opt, rig.lto, rig.timeout),
            kind(peer, workload.iterations, workload.verify_only),
            ours.wanted,
            ours.folder,
            ours.force,
        )

    @property
    def parts(self) -> Parts:
        """The hashing share needs hooks that the rivals lack. liboqs keeps most of its state in
        malloc's heap, which we do not measure, so its stack and size would mislead."""
        parts = replace(super().parts, hashing=False)
        return replace(parts, stack=False, size=False) if self._is_liboqs else parts

    @property
    def _is_liboqs(self) -> bool:
        return self.workload.subject.scheme.impl == liboqs.IMPL

    @property
    def _verifier(self) -> Peer:
        peer = self.workload.subject
        return replace(peer, scheme=rival.verifier(peer.scheme))

    def _pass(
        self, image: Image, target: Target, *, mask_interrupts: bool
    ) -> tuple[Observed, BoardInfo]:
        observed, peer = Observed(), self.workload.subject
        steps = [(self.rig.image(self._verifier), self.workload.verify)]
        steps += [] if self.workload.verify_only else [(image, self.workload.sign)]
        for each, step in steps:
            with self.rig.start(peer, each, target, mask_interrupts=mask_interrupts) as remote:
                step(remote, observed)
        return observed, remote.board

    def _record(
        self, image: Image, board: BoardInfo, found: dict[str, Operation], tuned: bool | None
    ) -> Record:
        if self._is_liboqs:  # a pass under QEMU gives the stack unasked
            found = {name: each.model_copy(update={"stack": None}) for name, each in found.items()}
        return super()._record(image, board, found, tuned)

    def _conditions(self, image: Image) -> Conditions:
        both = image.sha256 + self.rig.image(self._verifier).sha256
        peer = self.workload.subject
        update = {
            "flags": f"{image.flags} {peer.library}-{peer.version}",
            "image_sha256": hashlib.sha256(both.encode()).hexdigest(),
        }
        return super()._conditions(image).model_copy(update=update)

    def _size(self, record: Record, detached_stack: int | None) -> Size:
        peer = self.workload.subject
        options = self.rig.options(peer)
        whole = build.footprint(peer.scheme, SIGN_API, options)
        verifier = build.footprint(self._verifier.scheme, ["crypto_sign_verify"], options)
        stack = detached_stack or (record.verify and record.verify.stack)
        return Size(
            text=whole.text,
            data=whole.data,
            bss=whole.bss,
            verify_flash=verifier.text + verifier.data,
            verify_ram=verifier.static_ram + stack if stack else None,
            kernel_ram=verifier.kernels or None,
        )
