"""From a workload to a stored record: the passes, and what may be skipped."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path
from typing import Any

from hbsm4 import records
from hbsm4.bench import figures, samples
from hbsm4.bench.subject import Rig
from hbsm4.bench.target_tests.cases import SIGNS_RIGHTLY, VERIFIES_RIGHTLY, Plan
from hbsm4.bench.target_tests.run import run_plan
from hbsm4.bench.workloads import Observed, Workload
from hbsm4.build import Image
from hbsm4.errors import RunError
from hbsm4.hardware import BOARD_CHIPS, DEFAULT_CORE
from hbsm4.platforms.base import Target
from hbsm4.platforms.link import BoardInfo
from hbsm4.records import Conditions, Operation, Outside, Record, Size
from hbsm4.support.stored import DamagedRecordError
from hbsm4.support.terminal import console


@dataclass(frozen=True)
class Parts:
    """Which figures are wanted."""

    speed: bool = True
    stack: bool = True
    hashing: bool = True
    size: bool = True

    def missing_from(self, record: Record) -> "Parts":
        def lacks(figure: str) -> bool:
            values = [getattr(operation, figure) for operation in record.operations.values()]
            return not values or None in values

        size = record.size
        # The verifier's RAM is mostly stack, which an earlier run may have left out.
        lacks_ram = size is not None and size.verify_flash is not None and size.verify_ram is None
        return Parts(
            speed=self.speed and lacks("cycles"),
            stack=self.stack and lacks("stack"),
            hashing=self.hashing and lacks("hash_calls"),
            size=self.size and (size is None or (self.stack and lacks_ram)),
        )


@dataclass(frozen=True)
class Outcome:
    record: Record
    is_new: bool


@dataclass(frozen=True)
class Measurement:
    rig: Rig
    workload: Workload
    wanted: Parts
    folder: Path
    force: bool = False
    saved: list[Record] = field(default_factory=list)  # after each pass so far

    @property
    def parts(self) -> Parts:
        """What is wanted and can be had."""
        has_cycles = self.rig.platform.no_cycles_reason is None
        return replace(self.wanted, speed=self.wanted.speed and has_cycles)

    def expected_cycles(self) -> float:
        platform, parts = self.rig.platform, self.parts
        work = self.workload.expected_cycles(), self.workload.expected_bytes()
        cycles = platform.effort(*work) * (1 + parts.hashing)
        if platform.timer_interrupts and parts.speed and parts.stack:
            cycles += platform.effort(*work, fast_clock=True)
        return cycles

    def run(self, target: Target) -> Outcome:
        """Stores the record after each pass, so that an interruption loses one pass at most."""
        subject = self.workload.subject
        image = self.rig.image(subject)
        record = self._stored(self._conditions(image))
        due = self.parts if self.force or record is None else self.parts.missing_from(record)
        if record and not any(astuple(due)):
            return Outcome(record, is_new=False)

        if subject.is_users:
            self._require_the_variant(target)
        # The first pass also tells the board's clock, which is one of the conditions.
        with_stack = None  # the pass that gave the stack
        if due.speed or record is None:
            observed, board = self._pass(image, target, mask_interrupts=not due.speed)
            stack = not (due.speed and self.rig.platform.timer_interrupts)
            cycles = due.speed and self._has_cycles(board)
            found = figures.of(observed, subject, cycles, stack)
            new = self._record(image, board, found, observed.tuned)
            new = new.model_copy(update={"outside": self._outside(observed)})
            same = record and record.conditions == new.conditions and record.clock == new.clock
            record = self._store(new.completed_by(record) if record and same else new)
            due = replace(due, stack=due.stack and not stack)
            with_stack = observed if stack else None
        if due.stack:
            fast = self.rig.image(subject, fast_clock=True)
            with_stack, _ = self._pass(fast, target, mask_interrupts=True)
            record = self._add(record, figures.of(with_stack, subject, cycles=False, stack=True))
        if due.size:
            if with_stack is None and subject.variant and record.verify and record.verify.stack:
                # The verifier's RAM counts crypto_sign_verify's stack, which no record holds.
                verifying = replace(self, workload=replace(self.workload, verify_only=True))
                with_stack, _ = verifying._pass(image, target, mask_interrupts=True)
            detached_stack = with_stack.detached_verify_stack if with_stack else None
            record = self._add(record, {"size": self._size(record, detached_stack)})
        if due.hashing:
            counting = self.rig.image(subject, hashing=True)
            observed, board = self._pass(counting, target, mask_interrupts=False)
            record = self._add(record, figures.of_hashing(observed, self._has_cycles(board)))
        return Outcome(record, is_new=True)

    def _require_the_variant(self, target: Target) -> None:
        """Tables label a record with its variant's status and security, so it must be that."""
        names = VERIFIES_RIGHTLY + (() if self.workload.verify_only else SIGNS_RIGHTLY)
        for result in run_plan(self.rig, Plan(self.workload.subject, only=names), target):
            if result.failure:
                raise RunError(f"it is not this variant, and gets no record: {result.failure}")

    def _pass(
        self, image: Image, target: Target, *, mask_interrupts: bool
    ) -> tuple[Observed, BoardInfo]:
        subject = self.workload.subject
        with self.rig.start(subject, image, target, mask_interrupts=mask_interrupts) as remote:
            return replace(self.workload.run(remote), sizes=remote.sizes), remote.board

    def _outside(self, observed: Observed) -> Outside | None:
        scheme, sizes = self.workload.subject.scheme, observed.sizes
        if scheme.our_hashes is None or sizes is None:
            return None
        return Outside(
            public_key_bytes=sizes.public_key,
            secret_key_bytes=sizes.secret_key,
            signature_bytes=sizes.output if scheme.kind == "sign" else None,
            ciphertext_bytes=sizes.output if scheme.kind == "kem" else None,
            our_hashes=scheme.our_hashes,
        )

    def _has_cycles(self, board: BoardInfo) -> bool:
        platform = self.rig.platform
        if platform.clock == "board" and board.emulated:
            return False
        return platform.no_cycles_reason is None

    def _conditions(self, image: Image) -> Conditions:
        platform = self.rig.platform
        return Conditions(
            compiler=image.compiler,
            flags=image.flags,
            image_sha256=image.sha256,
            seed=samples.SEED,
            iterations=self.workload.iterations,
            message_bytes=samples.MESSAGE_BYTES,
            verify_only=self.workload.verify_only,
            model_version=platform.model_version,
            wait_states=platform.setting.wait_states or None,
            chip=platform.setting.chip,
            core=None if platform.setting.core == DEFAULT_CORE else platform.setting.core,
            kernels_in_ram=platform.setting.kernels_in_ram,
            inputs_in_flash=platform.input_flash is not None,
            stack_ram=platform.stack_bank(self.workload.subject.scheme.is_foreign),
        )

    def _stored(self, conditions: Conditions) -> Record | None:
        """The record of these conditions."""
        platform, scheme = self.rig.platform, self.workload.subject.scheme
        path = records.path_of(self.folder, platform.name, scheme.name, scheme.impl, conditions)
        for candidate in sorted(path.parent.glob(path.name.rsplit(".", 2)[0] + ".*.json")):
            try:
                record = records.read(candidate)
            except DamagedRecordError as error:
                console.print(f"warning: skipping the damaged record {error}")
                continue
            stored = record.conditions
            if record.clock == "board":
                # It reports its clock only when it runs, but the same image sets the same one.
                unknown: dict[str, object] = {"frequency_hz": None, "chip_revision": None}
                unknown |= {"wait_states": stored.wait_states or None}
                stored = stored.model_copy(update=unknown)
            found = (record.variant, record.impl, record.clock, stored)
            if found == (scheme.name, scheme.impl, platform.clock, conditions):
                return record
        return None

    def _store(self, record: Record) -> Record:
        records.save(record, self.folder)
        self.saved.append(record)
        return record

    def _add(self, record: Record, parts: Mapping[str, Operation | Size]) -> Record:
        return self._store(record.model_copy(update=parts).completed_by(record))

    def _record(
        self, image: Image, board: BoardInfo, found: dict[str, Operation], tuned: bool | None
    ) -> Record:
        conditions = self._conditions(image)
        if not board.emulated:
            chip = BOARD_CHIPS.get(self.rig.platform.name)
            reported = {"frequency_hz": board.frequency_hz, "wait_states": board.wait_states}
            revision = {"chip_revision": chip and chip.revision(board.chip_id)}
            conditions = conditions.model_copy(update=reported | revision)
        scheme = self.workload.subject.scheme
        operations: dict[str, Any] = found
        return Record(
            variant=scheme.name,
            impl=scheme.impl,
            platform=self.rig.platform.name,
            clock="model" if board.emulated else self.rig.platform.clock,
            conditions=conditions,
            tuned=tuned,
            **operations,
        )

    def _size(self, record: Record, detached_stack: int | None) -> Size:
        subject = self.workload.subject
        whole = self.rig.footprint(subject)
        flash = ram = encoding = kernels = None
        if subject.detached_verifier:
            verifier = self.rig.footprint(subject, subject.detached_verifier)
            flash = verifier.text + verifier.data
            ram = verifier.static_ram + detached_stack if detached_stack else None
            kernels = verifier.kernels or None
        if subject.variant and not subject.scheme.is_foreign:
            # Only WOTS+C hashes, and the hash is there anyway.
            hashing = ["mupq_hash"] * subject.variant.encoding.has_counter
            encoding = self.rig.footprint(subject, "mupq_encode", *hashing).text
            encoding -= self.rig.footprint(subject, *hashing).text if hashing else 0
        return Size(
            text=whole.text,
            data=whole.data,
            bss=whole.bss,
            verify_flash=flash,
            verify_ram=ram,
            encoding_flash=encoding,
            kernel_ram=kernels,
        )
