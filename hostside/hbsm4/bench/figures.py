"""Turns the calls that a workload observed into a record's figures."""

from statistics import fmean, stdev
from typing import Any

from hbsm4.bench.subject import Subject
from hbsm4.bench.workloads import Observed
from hbsm4.errors import RunError
from hbsm4.platforms.remote import Call
from hbsm4.records import Operation
from hbsm4.variants import Variant

# A key's signatures are listed one by one if it made enough of them to plot.
FEWEST_LISTED = 32
MOST_LISTED = 1024
_MOST_DEVIATIONS = 1.5  # of one sample: over 8 standard errors of the mean of 32


def _cycles(calls: list[Call]) -> list[int]:
    if any(call.cycles >= 1 << 63 for call in calls):
        raise RunError("the target's cycle counter ran backwards")
    return [call.cycles for call in calls]


def _signing(calls: list[Call], variant: Variant, cycles: bool) -> dict[str, Any]:
    first_key = calls[: min(variant.capacity, MOST_LISTED)]
    listed = cycles and not variant.stateless and len(first_key) >= FEWEST_LISTED
    return {
        "whole_life": None if variant.stateless else len(calls) % variant.capacity == 0,
        "cycles_by_index": tuple(_cycles(first_key)) if listed else None,
    }


def _at_other_steps(observed: Observed, variant: Variant) -> dict[str, Any]:
    """Cycles grow in line with the chain steps, and the other work hardly varies."""
    slope = observed.cycles_per_chain_step
    per_step = max(slope or 0, 0)
    cycles = _cycles(observed.calls["verify"])
    rests = [
        each - per_step * steps for each, steps in zip(cycles, observed.chain_steps, strict=True)
    ]
    return {
        "cycles_per_chain_step": slope and round(per_step, 1),
        "cycles_expected": round(fmean(rests) + per_step * variant.expected_verify_steps),
        "cycles_worst": round(max(rests) + per_step * variant.most_verify_steps),
    }


def _require_honest_rules(steps: list[int], variant: Variant) -> None:
    """The expected and the worst case rest on the encoding's rules, so samples must fit them."""
    most, expected = variant.most_verify_steps, variant.expected_verify_steps
    is_far = len(steps) > 1 and abs(fmean(steps) - expected) > _MOST_DEVIATIONS * stdev(steps) + 0.5
    if is_far or max(steps) > most:
        raise RunError(
            f"signatures take {min(steps)} to {max(steps)} chain steps, but variants/encodings.py "
            f"says {expected:.0f} on average and {most} at most: mend the encoding's rules"
        )


def _verification(observed: Observed, variant: Variant, cycles: bool) -> dict[str, Any]:
    _require_honest_rules(observed.chain_steps, variant)
    per_byte, encodings = observed.cycles_per_message_byte, observed.encodings
    return (_at_other_steps(observed, variant) if cycles else {}) | {
        "signatures_from": "pc",
        "chain_steps": round(fmean(observed.chain_steps), 1),
        "chain_steps_expected": round(variant.expected_verify_steps, 1),
        "chain_steps_most": variant.most_verify_steps,
        "cycles_per_message_byte": round(per_byte, 1) if cycles and per_byte else None,
        "encoding_cycles": round(fmean(_cycles(encodings))) if cycles and encodings else None,
    }


def of(observed: Observed, subject: Subject, cycles: bool, stack: bool) -> dict[str, Operation]:
    """cycles and stack say which readings of the pass can be trusted."""
    variant = subject.variant
    operations = {}
    for name, calls in observed.calls.items():
        fields: dict[str, Any] = {}
        if cycles:
            counts = _cycles(calls)
            mean = (sum(counts) + len(counts) // 2) // len(counts)
            fields |= {"cycles": mean, "cycles_min": min(counts), "cycles_max": max(counts)}
        if stack:
            fields["stack"] = max(call.stack for call in calls)
        if name == "sign" and variant:
            fields |= _signing(calls, variant, cycles)
        if name == "verify" and variant:
            fields |= _verification(observed, variant, cycles)
        elif name == "verify":
            fields["signatures_from"] = "target"
        fields |= observed.further.get(name, {})
        operations[name] = Operation(samples=len(calls), **fields)
    return operations


def _hashing_percent(calls: list[Call]) -> float | None:
    """None if the timer gives the counting as many cycles as the whole operation."""
    total = sum(_cycles(calls)) - sum(call.counting_cycles for call in calls)
    if total <= 0:
        return None
    return round(min(100 * sum(call.hashing_cycles for call in calls) / total, 100), 1)


def of_hashing(observed: Observed, cycles: bool) -> dict[str, Operation]:
    # An outside scheme may hash with code of its own, of which nothing is seen.
    seen = any(call.hash_calls for calls in observed.calls.values() for call in calls)
    return {
        name: Operation(
            samples=len(calls),
            hash_calls=round(fmean(call.hash_calls for call in calls), 1),
            hashing_percent=_hashing_percent(calls) if cycles and seen else None,
        )
        for name, calls in observed.calls.items()
    }
