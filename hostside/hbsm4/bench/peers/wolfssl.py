"""Where wolfSSL is, which sets it has, and how to build it for one of them."""

import os
import re
from pathlib import Path

from hbsm4 import build
from hbsm4.bench.peers import ecdsa
from hbsm4.bench.peers.rival import GLUE, Sources, size_macros
from hbsm4.build import Scheme
from hbsm4.errors import UsageError
from hbsm4.variants import Stateless, Variant, peers, winternitz
from hbsm4.variants.stateless import SETS

NAME = "wolfSSL"
FAST, SMALL, ALL_ASSEMBLY = IMPLEMENTATIONS = peers.WOLFSSL_BUILDS

# Its HSS sets, all over SHA-256: the values of w, by n, layers and each tree's height.
_HSS_SETS = {
    **dict.fromkeys([(32, 2, 5), (32, 2, 10), (32, 2, 15), (32, 2, 20)], (4, 16, 256)),
    **dict.fromkeys([(32, 3, 5), (32, 4, 5), (24, 2, 10), (24, 3, 5)], (4, 16, 256)),
    **dict.fromkeys([(32, 3, 10), (32, 4, 10)], (16, 256)),
    (24, 3, 10): (16,),
    (24, 4, 5): (256,),
}
_GLUE = GLUE / "wolfssl"
KERNEL_INPUTS = _GLUE / "kernel-inputs.ld"
_BUILD_MACROS = {FAST: [], SMALL: ["PEER_SMALL"], ALL_ASSEMBLY: ["PEER_ALL_ASSEMBLY"]}
_SCHEME_FILES = {
    "lms": ("wc_lms", "wc_lms_impl"),
    "xmss": ("wc_xmss", "wc_xmss_impl"),
    "slhdsa": ("wc_slhdsa", "hash", "hmac"),
    "ecdsa": ("ecc", "sp_int", "sp_cortexm", "sp_armthumb", "wolfmath"),
}
# Its inline assembly uses the frame pointer's register, and its warnings are not ours to mend.
_FLAGS = ("-DWOLFSSL_USER_SETTINGS", "-fomit-frame-pointer", "-Wno-error")


def sources() -> Sources:
    """The user's checkout, or else the pinned crate, which is fetched if need be."""
    own = os.environ.get("WOLFSSL_DIR")
    root = Path(own).absolute() if own else build.fetch("wolfssl")
    header = root / "wolfssl/version.h"
    text = header.read_text(errors="replace") if header.is_file() else ""
    version = re.search(r'LIBWOLFSSL_VERSION_STRING\s+"([\w.-]+)"', text)
    if not version:
        raise UsageError(f"{root} holds no wolfSSL: WOLFSSL_DIR must name a checkout of it")
    return Sources(root, version[1])


def obstacle(variant: Variant) -> str | None:
    if variant.status in ("research", "draft"):
        return f"wolfSSL has only standard sets, and {variant} is not one"
    if variant.scheme == "hss":
        listed = _HSS_SETS.get((variant.n, variant.layers, variant.tallest_tree), ())
        if variant.mixed or variant.hash != "sha256" or variant.w not in listed:
            return f"{variant} is not in wolfSSL's table of HSS sets"
    return None


def capacity(variant: Variant) -> int:
    """wolfSSL never uses an XMSS key's last index."""
    return variant.capacity - (_family(variant) == "xmss")


def _family(variant: Variant | None) -> str:
    if variant is None:
        return "ecdsa"
    return "slhdsa" if variant.stateless else "lms" if variant.is_lms else "xmss"


def _one_stateless_set(variant: Stateless) -> list[str]:
    sha2, name = variant.hash == "sha256", variant.set_name.upper()
    others = [each.upper() for each in SETS["slhdsa"] if each != variant.set_name]
    return [
        f"PEER_NAME=SLHDSA_{'SHA2_' if sha2 else 'SHAKE'}{name}",
        *(f"WOLFSSL_SLHDSA_PARAM_NO_{'SHA2_' * sha2}{other}" for other in others),
    ]


def _macros(variant: Variant | None) -> list[str]:
    """What peers/wolfssl/ needs to know of a set."""
    if variant is None:
        return [
            f"PEER_PUBLIC_KEY_BYTES={peers.ECDSA_PUBLIC_KEY_BYTES}",
            f"PEER_SIGNATURE_BYTES={peers.ECDSA_SIGNATURE_BYTES}",
            "PEER_LAYERS=1",
        ]
    macros = [*size_macros(variant), f"PEER_{variant.hash.upper()}"]
    if isinstance(variant, Stateless):
        return [*macros, "PEER_LAYERS=1", *_one_stateless_set(variant)]
    return [
        *macros,
        f"PEER_N={variant.n}",
        f"PEER_LAYERS={variant.layers}",
        f"PEER_HEIGHT={variant.tallest_tree}",
        f"PEER_WIDTH={winternitz.digit_bits(variant.w)}"
        if variant.is_lms
        else f'PEER_NAME="{variant.standard_name}"',
    ]


def scheme(found: Sources, variant: Variant | None, impl: str) -> Scheme:
    """Without a variant, ECDSA."""
    family = _family(variant)
    files = [f"{name}.c" for name in (*_SCHEME_FILES[family], "memory")]
    # A file whose hash the settings leave out compiles to nothing.
    for name in ("sha256", "sha512", "sha3"):
        files += [f"{name}.c", f"port/arm/thumb2-{name}-asm.S"]
    macros = [f"PEER_{family.upper()}", *_BUILD_MACROS[impl], *_macros(variant)]
    return Scheme(
        variant.name if variant else ecdsa.NAME,
        impl,
        sources=(
            _GLUE / f"{family}.c",
            GLUE / "sign_api.c",
            *(_GLUE / f"{name}.c" for name in ("heap", "random", "compact")),
            *(found.root / "wolfcrypt/src" / name for name in files),
        ),
        includes=(_GLUE, GLUE, Path("mupq"), found.root),
        cflags=(*_FLAGS, *(f"-D{macro}" for macro in macros)),
    )
