"""WOTS-R: of many tries, chooses the digest that is cheapest to verify. Bottom layer only."""

import logging
import threading
import time
from dataclasses import dataclass

from hbsm4.errors import UsageError
from hbsm4.native import grinding
from hbsm4.native.pieces import Key
from hbsm4.signer.message import Message
from hbsm4.signer.parallel import Progress, core_count, share_out
from hbsm4.support.progress import duration
from hbsm4.variants import Variant

MAX_TRIES = 1 << 48
_FIRST_TRIAL = 16  # the widest vector unit
_TASK_SECONDS = 0.02
_log = logging.getLogger(__package__)


@dataclass(frozen=True)
class Choice:
    randomizer: bytes
    counter: bytes = b""  # what is signed is the message followed by this


def tries_for(variant: Variant, grind: int | None, append: bool) -> int:
    """The tries that a request means, if it makes sense for this variant."""
    if grind is not None and not 1 <= grind <= MAX_TRIES:
        raise UsageError("--grind takes 1 to 2^48 tries")
    if (grind or append) and variant.stateless:
        raise UsageError(f"--grind and --append are for LMS and XMSS, not {variant}")
    if (grind or append) and variant.encoding.name in ("cs", "wotsc"):
        raise UsageError(f"grinding gains nothing: all signatures of {variant} cost the same")
    if append and not grind and variant.encoding.default_tries == 1:
        raise UsageError("--append needs --grind")
    return grind or variant.encoding.default_tries


def _tries_per_second(search: grinding.Search, tries: int) -> tuple[float, int]:
    """One thread's rate, and a count of tries that makes a task of a good length."""
    count = _FIRST_TRIAL
    while True:
        start = time.perf_counter()
        search(0, min(count, tries))
        seconds = time.perf_counter() - start
        if seconds > _TASK_SECONDS or count >= tries:
            return min(count, tries) / seconds, count
        count *= 4


def choose(
    key: Key,
    index: int,
    message: Message,
    tries: int,
    *,
    append: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Choice:
    """The first try with the fewest steps wins, so threads and back ends change nothing."""
    best = grinding.Best(steps=1 << 32, attempt=0)
    if tries > 1:
        if append:
            search = grinding.over_counters(key, index, message.pieces())
        else:
            search = grinding.over_randomizers(key, index, message.whole())
        rate, step = _tries_per_second(search, tries)
        seconds = tries / rate / min(threads or core_count(), core_count(), -(-tries // step))
        if tries != key.variant.encoding.default_tries or seconds > 1:
            advice = "; with --append, a try would not hash the file" * (
                seconds > 60 and not append
            )
            _log.info("%s tries will take about %s%s", f"{tries:,}", duration(seconds), advice)
        lock = threading.Lock()

        def task(first: int, count: int) -> None:
            nonlocal best
            found = search(first, count)
            with lock:
                best = min(best, found)

        share_out(task, tries, step, threads, progress)
    if append:
        return Choice(key.randomizer(index), best.attempt.to_bytes(grinding.COUNTER_BYTES))
    return Choice(key.randomizer(index, best.attempt))
