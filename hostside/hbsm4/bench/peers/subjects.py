"""What `--peers` runs: the rivals' builds, each beside its counterparts of ours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hbsm4.bench import estimates, selection
from hbsm4.bench.peers import ecdsa, liboqs, wolfssl
from hbsm4.bench.peers.rival import Rival
from hbsm4.bench.subject import Subject
from hbsm4.errors import UsageError
from hbsm4.platforms.remote import Function
from hbsm4.variants import Variant, implementations, obstacle

RIVALS: dict[str, Rival] = {**dict.fromkeys(wolfssl.IMPLEMENTATIONS, wolfssl), liboqs.IMPL: liboqs}
DEFAULT_SETS = (
    "lms-sha256-w16-h5",
    "lms-sha256-w256-h5",
    "lms-sha256-w16-h10",
    "lms-shake256-w16-h5",
    "xmss-robust-sha256-w16-h10",
    "slhdsa-sha2-128f",
    "slhdsa-shake-128f",
    ecdsa.NAME,
)
_SMALL = implementations.with_traits("small").name
_CACHING = implementations.with_traits("m4", tree_cache=True).name
COUNTERPARTS = (implementations.DEFAULT, _CACHING, _SMALL)
# Both sides' builds for size make a whole tree for each signature, and slowly.
MOST_CYCLES_OF_A_SMALL_SIGNER = 2e9
_ECDSA_CYCLES = 5e7


@dataclass(frozen=True)
class Peer(Subject):
    """A rival, built for one set; without a variant, for ECDSA."""

    version: str = ""

    @property
    def library(self) -> str:
        return RIVALS[self.scheme.impl].NAME

    @property
    def counterpart(self) -> Subject | None:
        """Ours that does the same work."""
        if self.variant is None:
            return None
        if self.scheme.impl == wolfssl.SMALL:
            return Subject.of(self.variant, _SMALL)
        keeps_nodes = not self.variant.stateless and self.scheme.impl != liboqs.IMPL
        return Subject.of(self.variant, _CACHING if keeps_nodes else "m4")

    def expected_cycles(self, function: Function) -> float:
        return 2 * self.counterpart.expected_cycles(function) if self.counterpart else _ECDSA_CYCLES


def are_named(names: Sequence[str], impls: Sequence[str]) -> bool:
    """Naming a rival or ECDSA asks for them as plainly as --peers does."""
    return _names_a_rival(impls) or any(map(ecdsa.is_name, names))


def _names_a_rival(impls: Sequence[str]) -> bool:
    return any(each.strip().lower().startswith(tuple(RIVALS)) for each in impls)


def _implementations(impls: Sequence[str], beside_ours: bool) -> list[str]:
    patterns = list(impls or (COUNTERPARTS if beside_ours else ["m4"]))
    if beside_ours and not _names_a_rival(impls):
        patterns += [wolfssl.FAST, wolfssl.SMALL, liboqs.IMPL]
    return selection.implementations(patterns, (*implementations.ON_DEVICE, *RIVALS))


def _sparing_small_signers(subject: Subject) -> Subject:
    impl = subject.scheme.impl
    is_small = implementations.is_for_size(impl) or impl == wolfssl.SMALL
    cycles = estimates.cycles_for_all_trees(subject.variant, _SMALL) if subject.variant else 0
    return replace(subject, slow_to_sign=is_small and cycles > MOST_CYCLES_OF_A_SMALL_SIGNER)


def select(
    names: Sequence[str], *, exclude: bool, impls: Sequence[str], beside_ours: bool
) -> list[Subject]:
    """Sets that a rival lacks are run without it. Nothing is fetched for a wrong request."""
    wanted = _implementations(impls, beside_ours)
    chosen, with_ecdsa = ecdsa.split(names, exclude, DEFAULT_SETS)
    pairs: list[tuple[Variant | None, str]] = [
        (variant, impl)
        for variant in chosen
        for impl in wanted
        if not (RIVALS[impl].obstacle(variant) if impl in RIVALS else obstacle(variant, impl))
    ]
    of_wolfssl = [impl for impl in wanted if impl in wolfssl.IMPLEMENTATIONS]
    if with_ecdsa and impls and not of_wolfssl and (names or liboqs.IMPL not in wanted):
        raise UsageError(f"{ecdsa.NAME} exists only in wolfSSL: leave --impl out")
    if with_ecdsa and (of_wolfssl or not impls):
        pairs += [(None, impl) for impl in of_wolfssl or [wolfssl.FAST]]
    if not any(impl in RIVALS for _, impl in pairs):
        rival = next((RIVALS[impl] for impl in wanted if impl in RIVALS), wolfssl)
        raise UsageError(next(filter(None, map(rival.obstacle, chosen)), "nothing is left to run"))

    needed = dict.fromkeys(RIVALS[impl] for _, impl in pairs if impl in RIVALS)
    found = {rival: rival.sources() for rival in needed}

    def subject(variant: Variant | None, impl: str) -> Subject:
        if variant and impl not in RIVALS:
            return Subject.of(variant, impl)
        rival = RIVALS[impl]
        return Peer(
            rival.scheme(found[rival], variant, impl), variant, version=found[rival].version
        )

    return [_sparing_small_signers(subject(*pair)) for pair in pairs]
