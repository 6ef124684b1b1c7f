"""What a log knows of a key's indices: which are spent, and which file has each of the rest."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from hbsm4.signer.custody.keyfile import FIRST_OWNER, KeyState, Owner

# A file may use its "vouched" indices on this machine, and its "shared" ones through a database.
Standing = Literal["spent", "vouched", "away", "shared"]


def span(start: int, end: int) -> str:
    return f"index {start}" if end - start == 1 else f"indices {start} to {end - 1}"


class Stretch(NamedTuple):
    start: int
    end: int
    standing: Standing
    owner: Owner = FIRST_OWNER  # of no account once they are spent

    def within(self, start: int, end: int) -> "Stretch":
        return self._replace(start=max(self.start, start), end=min(self.end, end))

    def is_open_to(self, state: KeyState) -> bool:
        """A later split's file takes over from an earlier one, but not from a database."""
        if self.standing == "shared":
            return bool(state.share) and self.owner == state.owner
        return self.standing != "spent" and self.owner <= state.owner

    def __str__(self) -> str:
        fate = {"spent": "spent", "shared": "handed to a database"}
        return f"{span(self.start, self.end)} as {fate.get(self.standing, 'given to another file')}"


def _tidied(stretches: Iterable[Stretch]) -> tuple[Stretch, ...]:
    tidy: list[Stretch] = []
    for each in sorted(each for each in stretches if each.start < each.end):
        if tidy and (tidy[-1].end, *tidy[-1][2:]) == (each.start, *each[2:]):
            each = each._replace(start=tidy.pop().start)
        tidy.append(each)
    return tuple(tidy)


@dataclass(frozen=True)
class Allotment:
    """Stretches in rising order, which never overlap. Nothing is known of the other indices."""

    stretches: tuple[Stretch, ...] = ()

    @classmethod
    def from_rows(cls, rows: Iterable[Any]) -> "Allotment":
        return cls(
            tuple(
                Stretch(start, end, standing, Owner(*owner))
                for start, end, standing, *owner in rows
            )
        )

    def rows(self) -> list[list[object]]:
        return [[*each[:3], *each.owner] for each in self.stretches]

    def _painted(self, new: Stretch, replaces: Callable[[Stretch], bool]) -> "Allotment":
        """With `new` in place of what is unknown, and of the stretches that it replaces."""
        if new.start >= new.end:
            return self
        pieces, start = [], new.start
        for old in self.stretches:
            if replaces(old):
                pieces += [old.within(0, new.start), old.within(new.end, old.end)]
            else:
                pieces += [old, new.within(start, old.start)]
                start = max(start, old.end)
        return Allotment(_tidied([*pieces, new.within(start, new.end)]))

    def _meeting(self, state: KeyState) -> Iterator[Stretch]:
        inside = (each.within(state.used, state.end) for each in self.stretches)
        return (each for each in inside if each.start < each.end)

    def objection(self, state: KeyState) -> Stretch | None:
        """The first of the file's indices that are ruled out for it."""
        return next((each for each in self._meeting(state) if not each.is_open_to(state)), None)

    def vouched_part(self, state: KeyState) -> Stretch | None:
        wanted = ("vouched", state.owner)
        return next((each for each in self._meeting(state) if each[2:] == wanted), None)

    def leaves_nothing(self, state: KeyState) -> bool:
        closed = (each for each in self._meeting(state) if not each.is_open_to(state))
        return sum(each.end - each.start for each in closed) == state.left

    def with_file(self, state: KeyState, standing: Standing) -> "Allotment":
        """After seeing this file. One that ends early shows a split, even if made elsewhere."""

        def is_open(old: Stretch) -> bool:
            return old.is_open_to(state)

        beyond = max(Owner(state.end), state.owner.successor)
        return (
            self._painted(Stretch(state.owner.origin, state.used, "spent"), is_open)
            ._painted(Stretch(state.used, state.end, standing, state.owner), is_open)
            ._painted(
                Stretch(state.end, state.variant.capacity, "away", beyond),
                lambda old: is_open(old) and old.owner == state.owner,
            )
        )

    def with_split(self, kept: KeyState, given: KeyState) -> "Allotment":
        away = Stretch(given.used, given.end, "away", given.owner)
        return self._painted(away, lambda old: old.is_open_to(kept)).with_file(kept, "vouched")

    def with_adoption(self, before: KeyState, after: KeyState) -> "Allotment":
        """No copy of the file gets back what it skips, but a file split from it may bring that."""
        skipped = Stretch(before.used, after.used, "away", before.owner.successor)
        known = self._painted(
            skipped, lambda old: old.is_open_to(after) and old.owner == after.owner
        )
        return known.with_file(after, "shared" if after.share else "vouched")


def of_version_1(entries: Iterable[Mapping[str, Any]], capacity: int) -> Allotment:
    """Such a log has the index that each file has reached. It vouches for those seen signing."""
    reached: dict[Owner, int] = {}
    signers = set()
    for entry in entries:
        reached = {Owner(origin, generation): mark for origin, generation, mark in entry["marks"]}
        if entry["event"] == "signed":
            index = entry["index"]
            signers |= set(sorted(o for o in reached if o.origin <= index < reached[o])[-1:])
    known = Allotment(
        _tidied(
            Stretch(owner.origin, later.origin, "vouched" if owner in signers else "away", owner)
            for owner, later in pairwise([*sorted(reached), Owner(capacity)])
        )
    )
    for owner, mark in reached.items():
        known = known._painted(Stretch(owner.origin, mark, "spent"), lambda _: True)
    return known
