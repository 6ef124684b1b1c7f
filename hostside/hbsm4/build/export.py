"""Writes one variant as a flat scheme directory, which builds without options or include paths."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from hbsm4 import paths, variants
from hbsm4.build import cross_tool
from hbsm4.errors import RunError, UsageError
from hbsm4.support import outputs
from hbsm4.variants import Variant, implementations

_LIBRARY_HEADER = re.compile(r'"(hbs/[\w/]+\.\w+)"')
_CORES = ("cortex-m4", "cortex-m3", "cortex-m0")  # one for each kind of kernel
_LAST_INCLUDE = '#include "hbs/sign_api.h"'
_SETTINGS = """\
#ifndef HBS_IMPL
#define HBS_IMPL HBS_IMPL_{impl}
#endif
{switches}
/* pqm4's header gives randombytes another name. */
#if !defined(__ASSEMBLER__) && __has_include("randombytes.h")
#include "randombytes.h"
#endif

"""
_README = """\
# {name} ({impl})

Written by `hbsm4 export`. Compile every `.c` and `.S` file here, and put this folder on your
include path. Include `api.h`, or a header that the manual names, such as `hbs/verify.h`.
"""
_SIGNER_NOTE = """
Supply `int randombytes(uint8_t *, size_t)`. In pqm4, this folder is `crypto_sign/<scheme>/{impl}/`.
"""
# The headers that the manual names. The first come with every export.
_VERIFIER_HEADERS = ("hbs/verify.h", "hbs/status.h", "hbs/sizes.h", "hbs/slhdsa/slhdsa.h")
_SIGNER_HEADERS = ("hbs/sign.h", "hbs/state/journal.h")
_STATE_WARNING = """
**The scheme is stateful.** Signing changes the secret key, in RAM only. Store the key before the
signature leaves the device, and never sign with an older copy: that lets anyone forge.
`hbs/sign.h` signs and stores in the right order. A key makes {capacity:,} signatures.
"""


def write_scheme(
    variant: Variant,
    impl: str,
    destination: Path,
    switches: Sequence[str] = (),
    *,
    force: bool = False,
) -> int:
    """Creates the directory, whole or not at all, and returns its number of files.

    `switches` are macros, such as HBS_VERIFY_ONLY, which its api.h then defines.
    """
    if not implementations.named(impl).self_contained:
        raise UsageError(f"{impl} is not exported, since its permutations are XKCP's own")
    if obstacle := variants.obstacle(variant, impl):
        raise UsageError(obstacle)
    if destination.exists() and not (
        destination.is_dir() and (force or not any(destination.iterdir()))
    ):
        raise UsageError(f"{destination} exists, and is not an empty directory; see --force")
    files = _files(variant, impl, switches)
    for name in files:
        outputs.check(destination / name, None, force=True)
    created = not destination.exists()
    try:
        destination.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            (destination / name).write_text(text)
    except OSError as error:
        if created:
            shutil.rmtree(destination, ignore_errors=True)
        elif not force:
            shutil.rmtree(destination / "hbs", ignore_errors=True)
            for name in files:
                (destination / name).unlink(missing_ok=True)
        raise UsageError(f"cannot write to {destination}: {error.strerror}") from error
    return len(files)


def _files(variant: Variant, impl: str, switches: Sequence[str]) -> dict[str, str]:
    root = paths.source_root()
    defined = "".join(f"#ifndef {each}\n#define {each} 1\n#endif\n" for each in switches)
    settings = _SETTINGS.format(impl=impl.upper(), switches=defined)
    signs = "HBS_VERIFY_ONLY" not in switches
    public = _VERIFIER_HEADERS + _SIGNER_HEADERS * (signs and not variant.stateless)
    api = variants.api_header(variant).replace(_LAST_INCLUDE, settings + _LAST_INCLUDE)
    texts = {"api.h": api}
    sources, entered = _needed_files(api, impl)
    wanted = [*sources, *_LIBRARY_HEADER.findall(api), *public]
    while wanted:
        name = wanted.pop()
        is_of_other_back_end = name.startswith("hbs/backend/") and name not in entered
        if name not in texts and not is_of_other_back_end and (root / name).is_file():
            texts[name] = (root / name).read_text()
            wanted += _LIBRARY_HEADER.findall(texts[name])
    files = {
        _flat(name): _LIBRARY_HEADER.sub(lambda match: f'"{_flat(match[1])}"', text)
        for name, text in texts.items()
    }
    files |= {name: f'#include "{"../" * name.count("/")}{_flat(name)}"\n' for name in public}
    readme = (_README + _SIGNER_NOTE * signs).format(name=variant.name, impl=impl)
    if signs and not variant.stateless:
        readme += _STATE_WARNING.format(capacity=variant.capacity)
    return files | {"README.md": readme, "LICENSE": _licence()}


def _flat(name: str) -> str:
    """pqm4 compiles no subfolder."""
    return name.replace("/", "_")


def _needed_files(api: str, impl: str) -> tuple[list[str], set[str]]:
    """The sources that the preprocessor does not empty for this variant, and all that it enters."""
    root = paths.source_root()
    sources = paths.library_sources(implementations.named(impl).kernels)
    cores = [
        core
        for core in _CORES
        if core == _CORES[0] or implementations.runs_on(impl, "cortex-m0plus")
    ]
    pieces = [each for core in cores for each in _preprocessed(root, sources, api, core)]
    with_code = {name for name, text in pieces if text.strip()}
    # An assembly file may have all its code from this header.
    if "hbs/backend/thumb1/assembly.h" in with_code:
        with_code |= {name for name in sources if name.endswith("/thumb1.S")}
    return [each for each in sources if each in with_code], {name for name, _ in pieces}


def _preprocessed(root: Path, sources: Sequence[str], api: str, core: str) -> list[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "api.h").write_text(api)
        # With the hardened code too, so that -DHBS_HARDENED links.
        command = [
            cross_tool("gcc"),
            f"-mcpu={core}",
            "-mthumb",
            "-DHBS_HARDENED=1",
            "-E",
            "-I.",
            f"-I{folder}",
            *sources,
        ]
        done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RunError(f"the library does not preprocess: {done.stderr.strip()[:200]}")
    # The output is a series of line markers, each followed by text from the file that it names.
    pieces = re.split(r'^# \d+ "([^"]*)".*$', done.stdout, flags=re.M)[1:]
    names = (name.removeprefix("./") for name in pieces[::2])
    return list(zip(names, pieces[1::2], strict=True))


def _licence() -> str:
    if paths.is_checkout():
        return (paths.source_root() / "LICENSE").read_text()
    return metadata.distribution("hbsm4").read_text("licenses/LICENSE") or ""
