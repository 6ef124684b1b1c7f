"""Finds schemes in pqm4's or PQClean's shape, and users' back ends, and works out their builds."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from hbsm4 import paths, variants
from hbsm4.build import Scheme
from hbsm4.errors import RunError, UsageError
from hbsm4.variants import implementations

# Below the root of a checkout of pqm4, which holds mupq, which holds PQClean.
_COLLECTIONS = [
    f"{root}{kind}"
    for root in ("", "mupq/", "mupq/pqclean/")
    for kind in ("crypto_sign", "crypto_kem")
]
_FOR_OTHER_PROCESSORS = {"aarch64", "aesni", "avx", "avx2", "sse", "vec"}
_SOURCE_SUFFIXES = {".c", ".s", ".S"}
_ARGUMENTS_WITH_CONTEXT = 7
_API, _BACK_END = "api.h", "backend.h"

_HELPERS = Path("common/pqm4")
# The helpers that hash, by the stems of their files.
_HASH_HELPERS = {
    "fips202": "SHA-3",
    "sp800-185": "SHA-3",
    "keccakf1600": "Keccak-f",
    "sha2": "SHA-2",
    "aes": "AES",
}
_PORTABLE = ("clean", "ref", "opt", "opt-ct")  # the folders that pqm4 also builds for the PC
_PRIMITIVES = ("hbs/hash/", "hbs/backend/")
# These would compile to nothing, anew for each scheme.
_FUSED_CHAINS = ("lms", "xmss", "slh", "robust", "simple", "secret")
_HASHES = ("SHA256", "SHA512", "SHAKE128", "SHAKE256")
DETACHED = "-DMUPQ_DETACHED"  # it has crypto_sign_verify
_FLAGS = ("-DMUPQ", "-DPQM4", "-Wno-error")
_M4_HASHES = "-DHBS_IMPL=HBS_IMPL_M4"
_HELPER_FLAGS = (
    _M4_HASHES,
    "-DHBS_RUNTIME_PARAMS",
    f"-DHBS_HASHES=({'|'.join(f'1<<HBS_HASH_{name}' for name in _HASHES)})",
)


def discover(folder: Path) -> list[Scheme]:
    """The schemes in a checkout, or in one of its collections, schemes or implementations."""
    if not folder.is_dir():
        raise UsageError(f"--schemes-dir: {folder} is not a directory")
    found: dict[tuple[str, str], Path] = {}
    for directory in _implementations(folder.absolute()):
        # A link's own name is kept: pqm4 links parameter sets to one another.
        named = directory.resolve() if ".." in directory.parts[-2:] else directory
        first = found.setdefault((named.parent.name, named.name), directory)
        if first != directory:
            raise UsageError(f"{first} and {directory} have the same name: give a narrower folder")
    if not found:
        raise UsageError(
            f"{folder} holds no <scheme>/<implementation>/ with api.h and sources, or backend.h"
        )
    return [_describe(name, impl, directory) for (name, impl), directory in sorted(found.items())]


def in_checkout() -> list[Scheme]:
    """The implementations that a user has put beside our variants' headers."""
    found = _implementations_at(paths.source_root() / "crypto_sign", "*/*/")
    return [_describe(each.parent.name, each.name, each) for each in found]


def _implementations(folder: Path) -> list[Path]:
    if collections := [folder / name for name in _COLLECTIONS if (folder / name).is_dir()]:
        return sorted(found for each in collections for found in _implementations_at(each, "*/*/"))
    depths = (_implementations_at(folder, depth) for depth in ("", "*/", "*/*/"))
    return next(filter(None, depths), [])


def _implementations_at(folder: Path, depth: str) -> list[Path]:
    whole = {header.parent for header in folder.glob(depth + _API) if _sources(header.parent)}
    found = whole | {header.parent for header in folder.glob(depth + _BACK_END)}
    return sorted(each for each in found if each.name not in _FOR_OTHER_PROCESSORS)


def _files(directory: Path) -> list[Path]:
    return sorted(path for path in directory.iterdir() if not path.name.startswith("."))


def _sources(directory: Path) -> list[Path]:
    return [path for path in _files(directory) if path.suffix in _SOURCE_SUFFIXES]


def _code(path: Path) -> str:
    """A file's text without C's comments and continued lines; nothing if there is no such file."""
    text = path.read_text(errors="replace") if path.is_file() else ""
    return re.sub(r"/\*.*?\*/|//[^\n]*|\\\n", " ", text, flags=re.S)


def _describe(name: str, impl: str, directory: Path) -> Scheme:
    """A folder may spell a variant in any way, but its scheme has the variant's own name."""
    if (directory / _API).exists():
        variant = variants.find(name)
        return _whole(variant.name if variant else name, impl, directory, variant is not None)
    try:
        variant = variants.parse(name)
    except UsageError as error:
        raise UsageError(
            f"{directory} is a back end, so {name} must be a variant: {error}"
        ) from None
    if impl.lower() in implementations.RESERVED:
        raise UsageError(f"{directory}: {impl} is the name of one of our builds; rename the folder")
    flags = (f"-DHBS_BACKEND_FILE=<{_BACK_END}>", "-Wno-error", *_own_flags(directory))
    sources = tuple(_sources(directory))
    return Scheme(variant.name, impl, sources, (directory,), flags, is_back_end=True)


def _own_flags(directory: Path) -> list[str]:
    defined = re.findall(r"(?<!\S)-D\w+(?:=\w+)?(?!\S)", _make_settings(directory))
    # make sees neither what an assembler file includes nor a link that now points elsewhere.
    return [*defined, f"-DMUPQ_CONTENTS=0x{_digest(directory)}"]


def _whole(name: str, impl: str, directory: Path, is_variant: bool) -> Scheme:
    api = _code(directory / "api.h")
    included = re.findall(r'#\s*include\s*"([^"]+)"', api)
    declarations = "\n".join([api, *(_code(directory / header) for header in included)])
    prefixed = re.search(r"#\s*define\s+(\w*)CRYPTO_PUBLICKEYBYTES\b", api)
    prefix = prefixed[1] if prefixed else ""
    kind: Literal["sign", "kem"] = "kem" if "CRYPTO_CIPHERTEXTBYTES" in declarations else "sign"

    flags = [*_FLAGS, f"-DMUPQ_PREFIX={prefix}", f"-DMUPQ_NAMESPACE={prefix}"]
    if _takes_context(declarations, prefix):
        flags.append("-DMUPQ_CONTEXT")
    flags += _own_flags(directory)
    sources, includes = _sources(directory), [directory]
    if is_variant and all(
        "crypto_sign_verify" in text for text in (declarations, "".join(map(_code, sources)))
    ):
        flags.append(DETACHED)
    helpers: list[Path] = []
    # What `hbsm4 export` wrote has the library in it already.
    if not (directory / "hbs_config.h").exists():
        flags += _HELPER_FLAGS
        includes.append(_HELPERS)
        helpers = _helper_sources({source.stem for source in sources})
    return Scheme(
        name,
        impl,
        sources=(*sources, *helpers),
        includes=tuple(includes),
        cflags=tuple(flags),
        kind=kind,
        our_hashes=_hashes_taken(directory, helpers),
    )


def _takes_context(declarations: str, prefix: str) -> bool:
    """A macro of that name comes before the function that it stands for."""
    for before in (r"#\s*define\s+", r"\bint\s+"):
        if match := re.search(rf"{before}{prefix}crypto_sign\s*\(([^()]*,[^()]*)\)", declarations):
            return len(match[1].split(",")) == _ARGUMENTS_WITH_CONTEXT
    return False


def _make_settings(directory: Path) -> str:
    settings = directory / "config.mk"
    return re.sub("#.*", "", settings.read_text(errors="replace")) if settings.is_file() else ""


def _digest(directory: Path) -> str:
    digest = hashlib.sha256()
    for path in _files(directory):
        if path.is_file():
            digest.update(bytes(path.resolve()) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]


def _helper_sources(own_stems: set[str]) -> list[Path]:
    """A scheme that brings its own fips202.c or keccakf1600.S, say, keeps it."""
    root = paths.source_root()
    # Our cSHAKE works on our SHAKE's contexts alone.
    replaced = own_stems | ({"sp800-185"} if "fips202" in own_stems else set())
    helpers = [path for path in _sources(root / _HELPERS) if path.stem not in replaced]
    primitives = [root / n for n in paths.library_sources("m4") if n.startswith(_PRIMITIVES)]
    return [*helpers, *(path for path in primitives if not path.name.startswith(_FUSED_CHAINS))]


def _hashes_taken(directory: Path, helpers: Sequence[Path]) -> tuple[str, ...]:
    """Those of our hashes whose headers the scheme includes, and that it does not replace."""
    files = (path for path in _files(directory) if path.suffix in (".c", ".h") and path.is_file())
    code = "\n".join(path.read_text(errors="replace") for path in files)
    included = re.findall(r'#\s*include\s*["<]([\w-]+?)(?:-publicinputs)?\.h[">]', code)
    linked = {path.stem for path in helpers if path.parent.name == _HELPERS.name}
    taken = linked.intersection(included)
    return tuple(dict.fromkeys(name for stem, name in _HASH_HELPERS.items() if stem in taken))


def _is_plain_c(scheme: Scheme) -> bool:
    return all(path.suffix == ".c" for path in _sources(scheme.includes[0]))


def portable_sibling(scheme: Scheme, found: Sequence[Scheme]) -> Scheme:
    """The implementation of the same scheme that stands for it on the PC."""
    plain = [each for each in found if each.name == scheme.name and _is_plain_c(each)]
    if not plain:
        raise RunError(
            f"--schemes-dir has no implementation of {scheme.name} in plain C to run on the PC; "
            "name a wider folder, such as pqm4's checkout with its submodules"
        )
    return min(plain, key=lambda each: each.impl not in _PORTABLE)


def for_thumb1(scheme: Scheme) -> Scheme:
    """The same over our portable hashes, since m4's need Thumb-2."""
    backends = paths.source_root() / "hbs/backend"
    sources = tuple(path for path in scheme.sources if not path.is_relative_to(backends))
    flags = tuple("-DHBS_IMPL=HBS_IMPL_REF" if f == _M4_HASHES else f for f in scheme.cflags)
    return replace(scheme, sources=sources, cflags=flags)


def for_pc(scheme: Scheme) -> Scheme:
    """A scheme in plain C, over our portable hashes and the PC's C library."""
    portable, newlib = for_thumb1(scheme), paths.source_root() / _HELPERS / "newlib.c"
    sources = tuple(path for path in portable.sources if path != newlib)
    flags = tuple(flag for flag in portable.cflags if flag != "-DPQM4")
    return replace(scheme, sources=sources, cflags=flags)
