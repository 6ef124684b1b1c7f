"""The parameter sets that IANA and SP 800-208 list, keyed by (hash, n in bytes)."""

Family = tuple[str, int]

APPROVED_FAMILIES = frozenset({("sha256", 32), ("sha256", 24), ("shake256", 32), ("shake256", 24)})

# RFC 8554 and RFC 9858. Typecodes run through the heights, or the chain lengths, family by family.
LMS_FAMILIES: tuple[Family, ...] = (
    ("sha256", 32),
    ("sha256", 24),
    ("shake256", 32),
    ("shake256", 24),
)
FIRST_LMS_TYPE = 5
LMS_HEIGHTS = (5, 10, 15, 20, 25)
LMS_CHAIN_LENGTHS = (2, 4, 16, 256)
LMS_HASH_NAMES = {"sha256": "SHA256", "shake256": "SHAKE"}

# RFC 8391 and SP 800-208. OIDs run through the shapes (total height, layers), family by family.
XMSS_FAMILIES: dict[Family, str] = {
    ("sha256", 32): "SHA2",
    ("sha512", 64): "SHA2",
    ("shake128", 32): "SHAKE",
    ("shake256", 64): "SHAKE",
    ("sha256", 24): "SHA2",
    ("shake256", 32): "SHAKE256",
    ("shake256", 24): "SHAKE256",
}
XMSS_SHAPES = ((10, 1), (16, 1), (20, 1))
XMSSMT_SHAPES = ((20, 2), (20, 4), (40, 2), (40, 4), (40, 8), (60, 3), (60, 6), (60, 12))
XMSS_CHAIN_LENGTH = 16


def lms_typecodes(family: Family, height: int, w: int) -> tuple[int, int] | None:
    """The LMS and the LM-OTS typecode, if both are registered."""
    if family not in LMS_FAMILIES or height not in LMS_HEIGHTS or w not in LMS_CHAIN_LENGTHS:
        return None
    row = LMS_FAMILIES.index(family)
    return (
        FIRST_LMS_TYPE + row * len(LMS_HEIGHTS) + LMS_HEIGHTS.index(height),
        1 + row * len(LMS_CHAIN_LENGTHS) + LMS_CHAIN_LENGTHS.index(w),
    )


def xmss_oid(family: Family, height: int, layers: int, w: int) -> int | None:
    shapes = XMSS_SHAPES if layers == 1 else XMSSMT_SHAPES
    if family not in XMSS_FAMILIES or (height, layers) not in shapes or w != XMSS_CHAIN_LENGTH:
        return None
    return 1 + list(XMSS_FAMILIES).index(family) * len(shapes) + shapes.index((height, layers))
