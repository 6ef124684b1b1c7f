"""Picks one of the sets that nothing beats, and says why."""

from collections.abc import Sequence
from dataclasses import dataclass

from hbsm4.results.analysis.choice import Candidate, Needs

# Unless told how many signatures are needed, we recommend no key that a few releases use up.
USUAL_SIGNATURES = 1024
NEARLY_AS_FAST = 0.1


@dataclass(frozen=True)
class Recommendation:
    candidate: Candidate
    reason: str


def _stored_bytes(candidate: Candidate) -> int:
    return candidate.counts["flash_bytes"] + candidate.counts["signature_bytes"]


def recommend(best: Sequence[Candidate], needs: Needs) -> Recommendation | None:
    """Approval first, then speed; but a few percent of speed are not worth more flash."""
    if len(best) <= 1:
        reason = "No other build that fits is better on any count."
        return Recommendation(best[0], reason) if best else None

    def cycles(candidate: Candidate) -> int:
        return candidate.counts.get("sign_cycles", candidate.verify_mean)

    highest = max(each.status_rank for each in best)
    pool = [each for each in best if each.status_rank == highest]
    kind = f"Of the {pool[0].variant.status} builds that fit"
    lasting = [each for each in pool if each.variant.capacity >= USUAL_SIGNATURES]
    if "signatures" not in needs.limits and 0 < len(lasting) < len(pool):
        pool, kind = lasting, f"{kind} and make at least {USUAL_SIGNATURES:,} signatures"
    least = min(map(cycles, pool))
    close = [each for each in pool if cycles(each) <= least * (1 + NEARLY_AS_FAST)]
    chosen = min(close, key=lambda each: (_stored_bytes(each), cycles(each)))
    verb = "signs" if needs.signs_on_device else "verifies"
    reason = f"{kind}, it {verb} fastest."
    if cycles(chosen) > least:
        reason = (
            f"{kind}, it {verb} within {NEARLY_AS_FAST:.0%} of the fastest, and among those it "
            f"takes the least flash: {_stored_bytes(chosen):,} bytes for code and signature."
        )
    return Recommendation(chosen, reason)
