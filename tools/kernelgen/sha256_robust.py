"""XMSS ROBUST over SHA-256: chains (RFC 8391, algorithm 2) and the keys and masks of nodes.

Both call one PRF routine, which saves no registers and finds its operands in their stack frame.
The frame also holds a copy of the round constants. Loaded from there, they share a group with
the schedule's words, and need no register for their address.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from .allocator import allocate
from .dataflow import (
    Stage,
    Word,
    argument,
    constant,
    in_order,
    repeat_until,
    set_argument,
    split,
    stored_at_once,
)
from .emitter import SAVED_BYTES, Listing
from .scheduler import Schedule
from .sha256_functions import PREFIX, function, new_listing, prepared_words, require_define
from .sha256_rounds import BLOCK_WORDS, ROUND_CONSTANTS, ROUNDS, Hasher, padding

XMSS_F, XMSS_PRF = 0, 3  # RFC 8391, section 5.1

# The frame, in words. What PRF has prepared follows the round constants.
OUT, KEY_AND_MASK, RETURN, INDEX, TARGET, END, CONSTANTS = range(7)
COPIED_ROUNDS = range(BLOCK_WORDS, ROUNDS)
PREPARED = CONSTANTS + len(COPIED_ROUNDS)
KEY_POINTER, ADDRESS_POINTER = OUT, KEY_AND_MASK  # until the first PRF

COPIED_AT_ONCE = 12  # r0 to r11
PREPARE, DRAW = f"{PREFIX}prf_prepare", f"{PREFIX}prf"  # local to the file


def xmss_prefix(function_number: int, words: int) -> list[Word]:
    """toByte(function_number, 32), but 4 bytes only for n = 24 (SP 800-208, section 5)."""
    return [constant(0)] * (7 if words == 8 else 0) + [constant(function_number)]


def _hasher() -> Hasher:
    return Hasher({t: argument(CONSTANTS + i) for i, t in enumerate(COPIED_ROUNDS)})


@dataclass
class _Prf:
    """PRF(SEED, ADRS), in the part that an address's first six words decide, and the rest."""

    preparation: Schedule
    draw: Schedule

    @property
    def frame_words(self) -> int:
        return max(self.preparation.frame_words, self.draw.frame_words)


def _prf(words: int) -> _Prf:
    hasher = _hasher()
    key = prepared_words(KEY_POINTER, words)
    *fixed, first_index = prepared_words(ADDRESS_POINTER, 7)
    message = [*xmss_prefix(XMSS_PRF, words), *key, *fixed, argument(INDEX), argument(KEY_AND_MASK)]
    # With n = 32 the first block is the same for a whole key, so the caller gives its midstate.
    digest = hasher.digest(message, key if words == 8 else ())
    draw = in_order(hasher.milestones, argument(OUT).store(digest[:words]), Stage.STEP)
    prepared = split(draw, lambda index: argument(PREPARED + index))
    stores = [set_argument(PREPARED + index, word) for index, word in enumerate(prepared)]
    stores.append(set_argument(INDEX, first_index))
    preparation = stored_at_once(in_order(hasher.milestones, stores, Stage.PREPARED))
    kept = PREPARED + len(prepared)
    return _Prf(Schedule(allocate(preparation), kept), Schedule(allocate(draw), kept))


def _f(words: int, prf: _Prf) -> Schedule:
    """F(KEY, value ^ mask), with the key and the mask just above all that PRF uses."""
    hasher = _hasher()
    drawn = [argument(prf.frame_words + index) for index in range(2 * words)]
    value, index = argument(TARGET), argument(INDEX)
    masked = [word ^ mask for word, mask in zip(value.load(words), drawn[words:], strict=True)]
    digest = hasher.digest(xmss_prefix(XMSS_F, words) + drawn[:words] + masked)
    outputs = value.store(digest[:words]) + repeat_until(index, index + constant(1), argument(END))
    return Schedule(allocate(in_order(hasher.milestones, outputs, Stage.STEP)), prf.draw.kept)


def _store(listing: Listing, register: str, word: int) -> None:
    listing.op(f"str {register}, [sp, #{4 * word}]")


def _write_routines(listing: Listing, prf: _Prf) -> None:
    def finish(schedule: Schedule, table_label: str) -> None:
        schedule.write(listing, table_label)
        listing.op(f"ldr pc, [sp, #{4 * RETURN}]")

    table = [*prf.preparation.table, *ROUND_CONSTANTS[COPIED_ROUNDS.start :]]
    about = "Fills its caller's frame, from r1 = key and r2 = address."
    with listing.function(PREPARE, about, exported=False, table=(".Lprepare", table)):
        for register, word in (("r1", KEY_POINTER), ("r2", ADDRESS_POINTER), ("lr", RETURN)):
            _store(listing, register, word)
        listing.constant("r12", f".Lprepare + {4 * len(prf.preparation.table)}")
        listing.op(f"add lr, sp, #{4 * CONSTANTS}")
        for _ in range(0, len(COPIED_ROUNDS), COPIED_AT_ONCE):
            listing.op(f"ldm r12!, {{r0-r{COPIED_AT_ONCE - 1}}}")
            listing.op(f"stm lr!, {{r0-r{COPIED_AT_ONCE - 1}}}")
        finish(prf.preparation, ".Lprepare")

    about = f"Writes PRF's result for keyAndMask = r1 to r0.\n{prf.draw.summary()}."
    with listing.function(DRAW, about, exported=False, table=(".Lprf", prf.draw.table)):
        for register, word in (("r0", OUT), ("r1", KEY_AND_MASK), ("lr", RETURN)):
            _store(listing, register, word)
        finish(prf.draw, ".Lprf")


def _call_prf(listing: Listing, key_and_mask: int, find_output: Sequence[str]) -> None:
    for text in (*find_output, f"movs r1, #{key_and_mask}", f"bl {DRAW}"):
        listing.op(text)


def _write_chain(listing: Listing, n: int, prf: _Prf) -> None:
    name, f = f"robust_n{n}", _f(n // 4, prf)
    frame = 4 * f.frame_words
    require_define(listing, f"{name}_stack_bytes", frame + SAVED_BYTES)
    about = (
        f"void {PREFIX}{name}(value, key, address, to)\n"
        f"{f.summary()} a pass, and two PRFs; {frame + SAVED_BYTES} bytes of stack."
    )
    with listing.function(PREFIX + name, about, table=(".Lf", f.table)):
        listing.prologue(frame)
        _store(listing, "r0", TARGET)
        _store(listing, "r3", END)
        listing.op(f"bl {PREPARE}")
        listing.label(".Lnext_step")
        for key_and_mask in range(2):
            offset = 4 * prf.frame_words + n * key_and_mask
            _call_prf(listing, key_and_mask, [f"add r0, sp, #{offset}"])
        f.write(listing, ".Lf")
        listing.op("bne .Lnext_step")
        listing.epilogue(frame)


def _write_node_keys(listing: Listing, n: int, prf: _Prf) -> None:
    name, frame = f"{PREFIX}node_keys_n{n}", 4 * prf.frame_words
    about = f"void {name}(out, key, address)\n{frame + SAVED_BYTES} bytes of stack."
    with listing.function(name, about):
        listing.prologue(frame)
        _store(listing, "r0", TARGET)
        listing.op(f"bl {PREPARE}")
        for key_and_mask in range(3):
            find_output = [f"ldr r0, [sp, #{4 * TARGET}]", f"adds r0, #{n * key_and_mask}"]
            _call_prf(listing, key_and_mask, find_output)
        listing.epilogue(frame)


def _write_node_padding(listing: Listing) -> None:
    """With n = 32, H's input fills two blocks, so the third one's schedule is constant."""
    hasher, state = Hasher(), argument(0)
    outputs = state.store(hasher.compress(padding(2 * BLOCK_WORDS), state.load(8)))
    function(listing, "node_padding", ["state"], in_order(hasher.milestones, outputs, Stage.STEP))


def _robust(n: int) -> Listing:
    summary = f"XMSS chains and nodes over SHA-256 with n = {n}."
    listing = new_listing(__name__, summary, f"HBS_M4_SHA256_ROBUST({n})")
    prf = _prf(n // 4)
    _write_routines(listing, prf)
    _write_chain(listing, n, prf)
    _write_node_keys(listing, n, prf)
    if n == 32:
        _write_node_padding(listing)
    return listing


def generate() -> dict[str, Listing]:
    return {f"sha256/robust_n{n}.S": _robust(n) for n in (24, 32)}
