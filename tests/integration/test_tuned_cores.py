"""On each core and compiler, a tuned implementation gives the PC's bytes or stops with one #error.

This is the table "What runs where" of docs/library.md. Buffers lie at odd addresses, and a build
without unaligned access runs with the core's trap on. clang 14 builds so unless told otherwise.
"""

import itertools
import re
import subprocess

import pytest

from hbsm4 import paths, variants
from hbsm4.bench import samples
from tests.integration.outside import (
    CORES,
    build_and_run,
    configure,
    lines_from_the_pc,
    output_of,
    symbols,
    toolchain,
)

LMS, XMSS = "lms-sha256-w4-h2", "xmss-robust-sha256-w4-h2"
COMPILERS = ["gcc", "clang"]
WITHOUT_DSP = ["m0plus", "m3", "m33-nodsp"]
WITH_DSP = [core for core in CORES if core not in WITHOUT_DSP]
STRICT = "-mno-unaligned-access"
KERNELS = {"m4": "hbs_m4_", "m4small": "hbs_small_copy", "m4compact": "hbs_compact_"}
EXERCISE = """
#include "exercise.h"
int main(void) { return exercise(NULL, CRYPTO_PUBLICKEYBYTES, CRYPTO_BYTES); }
"""


def cases(every, quick):
    return [pytest.param(*case, marks=[] if case in quick else pytest.mark.full) for case in every]


def firmware(folder, main, arguments):
    (folder / "main.c").write_text(main)
    return f"""
        hbs_add_library(tuned {arguments})
        target_sources(firmware PRIVATE "${{CMAKE_BINARY_DIR}}/main.c")
        target_link_libraries(firmware PRIVATE tuned)
    """


def has_kernels(folder, impl):
    return any(name.startswith(KERNELS[impl]) for name in symbols(folder / "firmware"))


@pytest.mark.parametrize(
    ("impl", "core", "compiler"),
    cases(
        [
            *itertools.product(["m4small", "m4compact"], CORES, COMPILERS),
            *itertools.product(["m4"], WITH_DSP, COMPILERS),
        ],
        quick=[("m4small", "m0plus", "clang"), ("m4compact", "m33", "clang")],
    ),
)
def test_what_runs(tmp_path, impl, core, compiler):
    name = XMSS if core.endswith("soft") else LMS
    flags = "-Os -munaligned-access" if impl == "m4compact" and core in WITH_DSP else "-Os"
    libraries = firmware(tmp_path, EXERCISE, f"VARIANT {name} IMPL {impl}")
    lines = build_and_run(tmp_path, libraries, core=core, compiler=compiler, optimisation=flags)
    assert lines == lines_from_the_pc(name)
    assert has_kernels(tmp_path, impl) == (core in WITH_DSP or impl == "m4compact")
    assert core != "m0plus" or "hbs_thumb1_rounds" in symbols(tmp_path / "firmware")


@pytest.mark.parametrize(
    ("impl", "name"),
    cases(
        [
            *(("m4", f"lms-{h}-w4-h1") for h, each in variants.HASHES.items() if each.stateful),
            *(("m4", f"xmss-robust-{h}-w4-h1") for h in ("sha256", "shake256", "gimli", "ascon")),
            ("m4", "xmss-robust-sha256-n192-w4-h1"),
            ("m4", "xmss-simplepre-sha256-w4-h1"),
            ("m4", "xmss-simple-keccak800r22-w4-h1"),
            ("m4small", "xmss-robust-sha256-n192-w4-h1"),
            ("m4small", "lms-shake256-w4-h1"),
        ],
        quick=[("m4", "lms-sha256-w4-h1")],
    ),
)
def test_without_unaligned_access(tmp_path, impl, name):
    libraries = firmware(tmp_path, EXERCISE, f"VARIANT {name} IMPL {impl}")
    lines = build_and_run(tmp_path, libraries, optimisation=f"-Os {STRICT}")
    assert lines == lines_from_the_pc(name)
    assert has_kernels(tmp_path, impl)


@pytest.mark.full
@pytest.mark.parametrize("name", ["slhdsa-sha2-128f", "slhdsa-sha2-192f", "slhdsa-shake-128f"])
def test_slh_dsa_without_unaligned_access(tmp_path, name):
    sample = samples.signed(variants.parse(name), 0)
    everything = b"\0" + sample.public_key + sample.signature + sample.message
    main = f"""
        #include "api.h"
        static _Alignas(4) const uint8_t all[] = {{{", ".join(map(str, everything))}}};
        int main(void) {{
            const uint8_t *key = all + 1, *signature = key + CRYPTO_PUBLICKEYBYTES;
            return crypto_sign_verify(signature, CRYPTO_BYTES, signature + CRYPTO_BYTES,
                                      {len(sample.message)}, key);
        }}"""
    libraries = firmware(tmp_path, main, f"VARIANT {name} IMPL m4 VERIFY_ONLY")
    assert build_and_run(tmp_path, libraries, optimisation=f"-Os {STRICT}") == []


def errors_from(source, impl, core, compiler, *flags):
    settings = toolchain(CORES[core], compiler, " ".join(flags))
    command = [settings["CMAKE_C_COMPILER"], *settings["CMAKE_C_FLAGS"].split(), "-c", source]
    command += ["-o/dev/null", "-I.", "-Icrypto_sign/lms-sha256-w16-h5"]
    command += [f"-DHBS_IMPL=HBS_IMPL_{impl.upper()}"]
    done = subprocess.run(command, cwd=paths.source_root(), capture_output=True, text=True)
    return re.findall(r"(?i)\berror: (.*)", done.stderr)


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize(
    ("impl", "core", "flag", "advice"),
    [
        *(("m4", core, "", "use m4small") for core in WITHOUT_DSP),
        ("m4fastsign", "m4", "-mbig-endian", "little-endian"),
        ("m4compact", "m4", STRICT, "add -munaligned-access"),
        ("xkcp", "m0plus", "", "use m4small"),
        ("xkcp", "m4", STRICT, "add -munaligned-access"),
    ],
)
def test_what_stops(compiler, impl, core, flag, advice):
    folder = "compact" if impl == "m4compact" else "m4/sha256"
    for source in ("hbs/hash/hash.c", f"hbs/backend/{folder}/blocks.S"):
        (error,) = errors_from(source, impl, core, compiler, flag)
        assert advice in error


@pytest.mark.parametrize("impl", ["m4", "m4compact"])
def test_fused_chains_refuse_a_users_compression(impl):
    flag = "-DHBS_BACKEND_SHA256_BLOCKS=mine"
    (error,) = errors_from("hbs/hash/sha256.c", impl, "m4", "gcc", flag)
    assert "do not call HBS_BACKEND_SHA256_BLOCKS" in error


@pytest.mark.parametrize(
    "definition",
    [
        "HBS_BACKEND_SHA256_BLOCKS=mine",
        pytest.param('[[HBS_BACKEND_FILE="mine.h"]]', marks=pytest.mark.full),
    ],
)
def test_m4small_calls_a_users_compression(tmp_path, definition):
    (tmp_path / "mine.h").write_text("#define HBS_BACKEND_SHA256_BLOCKS mine\n")
    main = """
        #include "exercise.h"
        #define CALLS (*(volatile uint32_t *)0x20008000) /* past the stack, and zero at first */
        void mine(uint32_t state[8], const uint8_t *blocks, size_t count) {
            CALLS += 1;
            hbs_sha256_blocks(state, blocks, count);
        }
        int main(void) { return exercise(NULL, CRYPTO_PUBLICKEYBYTES, CRYPTO_BYTES) || !CALLS; }"""
    libraries = firmware(tmp_path, main, f"VARIANT {XMSS} IMPL m4small")
    libraries += f"""
        target_compile_definitions(tuned PUBLIC {definition})
        target_include_directories(tuned PUBLIC "${{CMAKE_BINARY_DIR}}")"""
    assert build_and_run(tmp_path, libraries) == lines_from_the_pc(XMSS)


def test_the_cores_flags_on_an_interface_target(tmp_path):
    libraries = firmware(tmp_path, EXERCISE, f"VARIANT {LMS} IMPL m4small")
    libraries += f"""
        add_library(core INTERFACE)
        target_compile_options(core INTERFACE -mthumb {CORES["m4"].flags})
        target_link_libraries(firmware PRIVATE core)
    """
    bare = {"CMAKE_C_FLAGS": "-Os", "CMAKE_ASM_FLAGS": ""}
    forgotten, linked = tmp_path / "forgotten", tmp_path
    forgotten.mkdir()
    (forgotten / "main.c").write_text(EXERCISE)
    configure(forgotten, libraries, **bare)
    with pytest.raises(AssertionError, match="No core is named"):
        output_of("cmake", "--build", forgotten)

    libraries += "target_link_libraries(tuned PRIVATE core)"
    assert build_and_run(linked, libraries, **bare) == lines_from_the_pc(LMS)
    assert has_kernels(linked, "m4small")
