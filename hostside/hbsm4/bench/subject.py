"""A scheme under test or measurement: how to build it, run it, and how long it may take."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from hbsm4.bench import estimates
from hbsm4.build import BuildOptions, Footprint, Image, Scheme, build, elf, footprint, outside
from hbsm4.errors import RunError
from hbsm4.platforms.base import Platform, Target
from hbsm4.platforms.remote import Function, Remote
from hbsm4.variants import Variant

SERVER = (Path("mupq/server.c"), Path("mupq/hashing.c"))
ENCODING = Path("mupq/encoding.c")
SIGN_API = tuple(f"crypto_sign{end}" for end in ("_keypair", "", "_open", "_signature", "_verify"))

LEAST_DEADLINE_SECONDS = 5.0
# How many times its expected duration a call may take. PCs differ in speed; boards do not.
BOARD_PATIENCE = 3
EMULATOR_PATIENCE = 10
SLOWDOWN_BY_OPT = {"size": 4, "debug": 15}
SLOWDOWN_OF_USERS_CODE = 5


@dataclass(frozen=True)
class Subject:
    scheme: Scheme
    variant: Variant | None = None  # None for an outside scheme
    slow_to_sign: bool = False  # if so, it only verifies, unless the user insists

    @classmethod
    def of(cls, variant: Variant, impl: str) -> "Subject":
        return cls(Scheme(variant.name, impl), variant)

    def __str__(self) -> str:
        return str(self.scheme)

    @property
    def is_users(self) -> bool:
        """Whether it is a user's code under a variant's name, which must be checked."""
        return self.variant is not None and (self.scheme.is_foreign or self.scheme.is_back_end)

    @property
    def detached_verifier(self) -> str | None:
        """The function that verifies a signature apart from its message."""
        if not self.scheme.is_foreign:
            return "crypto_sign_verify"
        return "mupq_verify" if outside.DETACHED in self.scheme.cflags else None

    def expected_cycles(self, function: Function) -> float:
        if self.variant is None:
            return estimates.outside_cycles(self.scheme.name)
        return estimates.cycles(self.variant, self.scheme.impl, function)

    def linked_scheme(self) -> Scheme:
        """The scheme, with the adapter that an outside one is called through."""
        if not self.scheme.is_foreign:
            return self.scheme
        return replace(
            self.scheme,
            sources=(*self.scheme.sources, Path("mupq/foreign_scheme.c")),
            cflags=(*self.scheme.cflags, *(["-DMUPQ_KEM"] if self.scheme.kind == "kem" else [])),
        )


@dataclass(frozen=True)
class Rig:
    """A platform, and the user's choices for building and running on it."""

    platform: Platform
    opt: str | None = None
    lto: bool = False
    timeout: float | None = None  # for each call, in place of the expected work

    def options(self, subject: Subject, fast_clock: bool = False) -> BuildOptions:
        # The sign API keeps its key in RAM, and its signature in memory.
        ours = {"UNUSED_SOURCES": "state/ api/verify_from"}
        foreign = {"STACK_BYTES": str(self.platform.largest_stack)}
        return BuildOptions(
            platform=self.platform.build_name,
            opt=self.opt,
            lto=self.lto,
            clock="fast" if fast_clock else "benchmark",
            variables=(foreign if subject.scheme.is_foreign else ours)
            | self.platform.build_variables,
        )

    def image(self, subject: Subject, *, fast_clock: bool = False, hashing: bool = False) -> Image:
        scheme = subject.linked_scheme()
        if hashing:
            scheme = replace(scheme, cflags=(*scheme.cflags, "-DHBS_PROFILE_HASHING"))
        program = SERVER if scheme.is_foreign else (*SERVER, Path("mupq/own_scheme.c"), ENCODING)
        return self._checked(build(program, scheme, self.options(subject, fast_clock)))

    def _checked(self, image: Image) -> Image:
        """A record must not say that kernels were in RAM if there are none."""
        if self.platform.setting.kernels_in_ram and not elf.kernel_bytes(image.elf):
            raise RunError("it has no kernels to put in RAM: leave --kernels-in-ram out")
        return image

    def footprint(self, subject: Subject, *functions: str) -> Footprint:
        """Of these functions, or of the scheme's whole API."""
        is_foreign = subject.scheme.is_foreign
        roots = functions or (("mupq_scheme_functions",) if is_foreign else SIGN_API)
        program = [] if is_foreign else [ENCODING]
        return footprint(subject.linked_scheme(), roots, self.options(subject), program=program)

    def deadline(self, subject: Subject, function: Function) -> float:
        if self.timeout is not None:
            return self.timeout
        signs = (Function.SIGN, Function.SIGNATURE, Function.PREPARE_ENCODING)
        if function in signs and subject.variant:
            cycles = estimates.most_signing_cycles(subject.variant, subject.scheme.impl)
        else:
            cycles = subject.expected_cycles(function)
        patience = BOARD_PATIENCE if self.platform.clock == "board" else EMULATOR_PATIENCE
        patience *= SLOWDOWN_OF_USERS_CODE if subject.is_users else 1
        patience *= SLOWDOWN_BY_OPT.get(self.opt or "", 1)
        return LEAST_DEADLINE_SECONDS + patience * cycles / self.platform.cycles_per_second

    @contextmanager
    def start(
        self,
        subject: Subject,
        image: Image,
        target: Target,
        *,
        check_guards: bool = False,
        mask_interrupts: bool = False,
    ) -> Iterator[Remote]:
        with target.run(image) as link:
            yield Remote(
                link,
                lambda function: self.deadline(subject, function),
                check_guards=check_guards,
                mask_interrupts=mask_interrupts,
                input_flash=self.platform.input_flash,
            )
