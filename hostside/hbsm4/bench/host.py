"""The PC itself: the same library and inputs, timed in ticks of the time-stamp counter."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from hbsm4 import native
from hbsm4.bench import samples
from hbsm4.bench.machine import Clock, cpu_name
from hbsm4.bench.peers import ecdsa, liboqs, liboqs_pc
from hbsm4.bench.workloads import VERIFICATIONS
from hbsm4.platforms.base import DirectPlatform, PlatformOptions
from hbsm4.records import Conditions, Operation, Record
from hbsm4.variants import Variant, parse

_BACKEND_OF = {"x86": "auto", "ref": "portable"}


def operation_of(ticks: Sequence[int]) -> Operation:
    return Operation(
        samples=len(ticks), cycles=round(fmean(ticks)), cycles_min=min(ticks), cycles_max=max(ticks)
    )


class Host(DirectPlatform):
    name = "host"

    def __init__(self, options: PlatformOptions) -> None:
        options.refuse_ports(self.name)
        options.clocking.refuse(self.name)
        self._library = native.load()
        self._clock = Clock(self._library)
        engines = list(filter(self._library.can_run, self._library.backends()[1:]))
        self.implementations = (*_BACKEND_OF, *engines, liboqs.IMPL)
        self._cpu = (
            f"{cpu_name()}, time-stamp counter at {self._clock.hertz() / 1e9:.1f} GHz, "
            f"able to run {', '.join(engines)}"
        )

    def _verify(self, variant: Variant, iterations: int) -> Operation:
        signed = [samples.signed(variant, i) for i in range(max(VERIFICATIONS, iterations))]
        return operation_of(self._clock.verifications(variant, signed)).model_copy(
            update={
                "signatures_from": "pc",
                "chain_steps": fmean(each.chain_steps for each in signed),
                "chain_steps_expected": variant.expected_verify_steps,
            }
        )

    def _keygen_and_sign(self, variant: Variant, iterations: int) -> tuple[Operation, Operation]:
        """The firmware's algorithm, on one thread: signing builds its trees again."""
        keygen, sign = [], []
        for number in range(iterations):
            seeds, message = samples.random("key", number), samples.message(number)
            start = self._clock.now()
            _, secret_key = self._library.keypair(variant, seeds[: variant.seed_bytes])
            middle = self._clock.now()
            self._library.sign(variant, secret_key, message)
            sign.append(self._clock.now() - middle)
            keygen.append(middle - start)
        return operation_of(keygen), operation_of(sign)

    def measure(self, variant: str, impl: str, iterations: int, verify_only: bool) -> Record:
        if variant == ecdsa.NAME:
            return self._measure_ecdsa(iterations, verify_only)
        if impl == liboqs.IMPL:
            return self._measure_liboqs(parse(variant))
        chosen, built = parse(variant), self._library.built
        with self._library.using(_BACKEND_OF.get(impl, impl)):
            verify = self._verify(chosen, iterations)
            keygen, sign = (
                (None, None) if verify_only else self._keygen_and_sign(chosen, iterations)
            )
        code = built.compiler, built.flags, built.path
        operations = {"keygen": keygen, "sign": sign, "verify": verify}
        return self.record(chosen.name, impl, code, iterations, operations)

    def _measure_liboqs(self, variant: Variant) -> Record:
        """The data set has verification only."""
        cycles = liboqs_pc.verification_cycles(variant)
        verify = Operation(samples=liboqs_pc.REPETITIONS, cycles=cycles)
        code = liboqs_pc.version(), "", liboqs_pc.library_path()
        return self.record(variant.name, liboqs.IMPL, code, 1, {"verify": verify})

    def _measure_ecdsa(self, iterations: int, verify_only: bool) -> Record:
        from hbsm4.bench.peers import openssl  # slow to load

        names = ["verify"] if verify_only else ["keygen", "sign", "verify"]
        calls = [openssl.calls(number) for number in range(max(VERIFICATIONS, iterations))]
        operations = {
            name: operation_of([self._clock.least_ticks(each[name]) for each in calls])
            for name in names
        }
        code = openssl.versions(), "", openssl.LIBRARY
        return self.record(ecdsa.NAME, ecdsa.ON_THE_PC, code, iterations, operations)

    def record(
        self,
        variant: str,
        impl: str,
        code: tuple[str, str, Path],
        iterations: int,
        operations: Mapping[str, Operation | None],
    ) -> Record:
        compiler, flags, library = code
        return Record(
            variant=variant,
            impl=impl,
            platform=self.name,
            clock="host",
            conditions=Conditions(
                compiler=compiler,
                flags=flags,
                image_sha256=hashlib.sha256(library.read_bytes()).hexdigest(),
                seed=samples.SEED,
                iterations=iterations,
                message_bytes=samples.MESSAGE_BYTES,
                verify_only=operations.get("keygen") is None,
                cpu=self._cpu,
            ),
            keygen=operations.get("keygen"),
            sign=operations.get("sign"),
            verify=operations.get("verify"),
        )


PLATFORMS = {"host": Host}
