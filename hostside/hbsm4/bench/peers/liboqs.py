"""Which sets of liboqs run on the Cortex-M4, and how to build it for one of them."""

import re
from pathlib import Path

from hbsm4 import build
from hbsm4.bench.peers.rival import GLUE, Sources, size_macros
from hbsm4.build import Scheme
from hbsm4.variants import Variant, peers

NAME = IMPL = peers.LIBOQS

_GLUE = GLUE / NAME
_LMS_FILES = (
    *("endian", "hash", "hss", "lm_common", "lm_ots_common", "lm_ots_sign", "lm_ots_verify"),
    *("lm_verify", "hss_alloc", "hss_aux", "hss_common", "hss_compute", "hss_derive"),
    *("hss_generate", "hss_keygen", "hss_param", "hss_reserve", "hss_sign", "hss_sign_inc"),
    *("hss_thread_single", "hss_verify", "hss_zeroize"),
)
_XMSS_FILES = (
    *("core_hash", "hash", "hash_address", "params", "utils", "wots", "xmss", "xmss_commons"),
    "xmss_core_fast",
)
_XMSS_HASHES = {24: "XMSS_CORE_HASH_SHA256_N24", 32: "XMSS_CORE_HASH_SHA256_N32"}


def sources() -> Sources:
    """The pinned crate, which is fetched if need be."""
    root = build.fetch(NAME)
    return Sources(root, re.split(r"[+]liboqs-", root.parent.name)[1])


def obstacle(variant: Variant) -> str | None:
    if variant.stateless or variant.hash != "sha256" or variant.status != "approved":
        return "on the Cortex-M4, liboqs runs the approved stateful sets over SHA-256 only"
    if variant.mixed or (variant.n != 32 and (variant.is_lms or variant.layers > 1)):
        return f"liboqs does not have {variant}"
    return None


def scheme(found: Sources, variant: Variant | None, impl: str) -> Scheme:
    assert variant is not None, "liboqs has no ECDSA"
    family = "lms" if variant.is_lms else "xmss"
    macros = [*size_macros(variant), f"PEER_LAYERS={variant.layers}"]
    if variant.is_lms:
        tree, chain = variant.identifiers[0]
        macros += [f"PEER_TREE_TYPE={tree}", f"PEER_CHAIN_TYPE={chain}"]
    else:
        macros += [f"PEER_OID={variant.identifiers[0][0]}", f"HASH={_XMSS_HASHES[variant.n]}"]
    theirs = found.root / "src"
    files = _LMS_FILES if variant.is_lms else _XMSS_FILES
    return Scheme(
        variant.name,
        impl,
        sources=(
            *(_GLUE / f"{family}.c", _GLUE / "system.c", GLUE / "sign_api.c"),
            Path("common/pqm4/newlib.c"),
            *(theirs / f"sig_stfl/{family}/external/{name}.c" for name in files),
            *(theirs / f"common/sha2/{name}.c" for name in ("sha2", "sha2_impl", "sha2_c")),
        ),
        includes=(_GLUE, GLUE, Path("mupq"), found.root / "include", theirs),
        # Its warnings are not ours to mend.
        cflags=("-w", *(f"-D{macro}" for macro in macros)),
    )
