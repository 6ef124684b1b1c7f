"""Named words on a kernel's stack, of which the secret ones are wiped on return."""

from collections.abc import Mapping

from .emitter import SAVED_BYTES, Listing


class Frame:
    """Fields are given as name and number of words, and lie in that order: public ones first."""

    def __init__(
        self, listing: Listing, public: Mapping[str, int], secret: Mapping[str, int] | None = None
    ) -> None:
        self._listing = listing
        self._offsets: dict[str, int] = {}
        self._first_secret = 4 * sum(public.values())
        self.size = 0
        for name, words in {**public, **(secret or {})}.items():
            self._offsets[name] = self.size
            self.size += 4 * words

    def offset(self, name: str, index: int = 0) -> int:
        return self._offsets[name] + 4 * index

    def load(self, register: str, name: str, index: int = 0) -> None:
        self._listing.op(f"ldr {register}, [sp, #{self.offset(name, index)}]", name)

    def store(self, register: str, name: str, index: int = 0) -> None:
        self._listing.op(f"str {register}, [sp, #{self.offset(name, index)}]", name)

    def load_argument(self, register: str, number: int) -> None:
        """One of the arguments that the caller passes on the stack: the fifth is number 4."""
        offset = self.size + SAVED_BYTES + 4 * (number - 4)
        self._listing.op(f"ldr {register}, [sp, #{offset}]", f"argument {number + 1}")

    def enter(self) -> None:
        self._listing.comment(f"Stack: {SAVED_BYTES + self.size} bytes, and that of the rounds")
        self._listing.prologue(self.size)

    def leave(self) -> None:
        self._listing.comment("Leave no secret in a scratch register or on the stack")
        self._listing.wipe(range(self._first_secret, self.size, 4))
        self._listing.op("mov lr, r0")
        self._listing.epilogue(self.size)
