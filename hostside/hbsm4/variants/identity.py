"""What the standards call a variant: its name there, its identifiers and its approval."""

from hbsm4.variants import registered, research, winternitz
from hbsm4.variants.hashes import HASHES
from hbsm4.variants.shape import CONSTRUCTION_NUMBERS, Level, Shape


class Identity(Shape):
    @property
    def standard_name(self) -> str | None:
        """The RFC's name; for HSS, the levels from the top down."""
        if self.status == "research":
            return None
        if self.is_lms:
            family = registered.LMS_HASH_NAMES[self.hash]
            return ",".join(
                f"LMS_{family}_M{self.n}_H{level.height}"
                f"/LMOTS_{family}_N{self.n}_W{winternitz.digit_bits(level.w)}"
                for level in reversed(self.levels)
            )
        family = registered.XMSS_FAMILIES[self.hash, self.n]
        shape = f"{self.height}/{self.layers}" if self.layers > 1 else self.height
        return f"{self.scheme.upper()}-{family}_{shape}_{8 * self.n}"

    def _registered_identifiers(self) -> list[tuple[int, int]] | None:
        family = (self.hash, self.n)
        if self.is_lms:
            codes = [registered.lms_typecodes(family, each.height, each.w) for each in self.levels]
            return None if None in codes else [pair for pair in codes if pair]
        oid = registered.xmss_oid(family, self.height, self.layers, self.w)
        is_standard = self.construction == "robust" and not self.encoding.name
        return [(oid, 0)] * self.layers if oid and is_standard else None

    def _research_identifiers(self, level: Level) -> tuple[int, int]:
        fields = research.Fields(
            HASHES[self.hash].number,
            self.n,
            level.height,
            level.w,
            self.layers,
            CONSTRUCTION_NUMBERS[self.construction],
            self.encoding.number,
        )
        if self.is_lms:
            return fields.under("lms"), fields.under("ots")
        return research.xmss_oid(fields, self.name), 0

    @property
    def identifiers(self) -> list[tuple[int, int]]:
        """By layer: the LMS and LM-OTS typecodes, or the XMSS OID and 0."""
        return self._registered_identifiers() or list(map(self._research_identifiers, self.levels))

    @property
    def status(self) -> str:
        """`approved` (SP 800-208), `rfc` (RFC 8391 only) or `research`."""
        if self._registered_identifiers() is None:
            return "research"
        return "approved" if (self.hash, self.n) in registered.APPROVED_FAMILIES else "rfc"
