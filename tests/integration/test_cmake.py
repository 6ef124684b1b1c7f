"""The CMake targets from an outside project: tuned builds, name spaces and verify-only builds."""

import re

import pytest

from hbsm4 import paths
from tests.integration.outside import (
    build_and_run,
    configure,
    lines_from_the_pc,
    output_of,
    symbols,
)

USER = """
#include "exercise.h"
int %s(void) { return exercise(NULL, CRYPTO_PUBLICKEYBYTES, CRYPTO_BYTES); }
"""
SIGNING = re.compile(r"random|keygen|keypair|secret|signer|journal|^crypto_sign(_signature)?$")


@pytest.mark.parametrize(
    ("first", "second", "compiler"),
    [
        (("lms-sha256-w16-h2", "m4"), ("xmss-robust-sha256-w16-h2", "m4fastsign"), "gcc"),
        pytest.param(
            ("lms-gimli-w16-h2", "m4"),
            ("xmss-simple-gimli-n192-w4-h2", "m4"),
            "clang",
            marks=pytest.mark.full,
        ),
        pytest.param(
            ("lms-shake256-w16-h2", "m4"),
            ("xmss-robust-shake256-w16-h2", "m4"),
            "gcc",
            marks=pytest.mark.full,
        ),
        pytest.param(
            ("lms-sha256-w16-h2", "m4small"),
            ("xmss-robust-sha256-w16-h2", "m4small"),
            "clang",
            marks=pytest.mark.full,
        ),
    ],
)
def test_two_variants_link_into_one_program(tmp_path, first, second, compiler):
    (tmp_path / "main.c").write_text(
        "int first(void), second(void);\nint main(void) { return first() || second(); }\n"
    )
    libraries = 'target_sources(firmware PRIVATE "${CMAKE_BINARY_DIR}/main.c")\n'
    for name, (variant, impl) in {"first": first, "second": second}.items():
        (tmp_path / f"{name}.c").write_text(USER % name)
        libraries += f"""
            hbs_add_library({name}_hbs VARIANT {variant} IMPL {impl} NAMESPACE {name}_)
            add_library({name} "${{CMAKE_BINARY_DIR}}/{name}.c")
            target_link_libraries({name} PRIVATE {name}_hbs)
            target_link_libraries(firmware PRIVATE {name})
        """
    lines = build_and_run(tmp_path, libraries, compiler=compiler)
    assert lines == lines_from_the_pc(first[0]) + lines_from_the_pc(second[0])

    # A kernel's name always means the same code, so both may use one copy of it.
    exported = symbols(tmp_path / "libfirst_hbs.a", "--defined-only", "--extern-only")
    kernels = set()
    for assembly in (tmp_path / "CMakeFiles" / "first_hbs.dir").rglob("*.S.o*"):
        if assembly.suffix != ".d":
            kernels |= symbols(assembly, "--defined-only")
    assert {name for name in exported - kernels if not name.startswith("first_")} == set()


@pytest.mark.parametrize(
    ("variant", "impl"),
    [
        ("XMSS-SHA2_10_256", "m4"),
        pytest.param("hss-sha256-w16-h10-d2", "m4small", marks=pytest.mark.full),
        pytest.param("lms-sha256-w16-h10", "m4fastsign", marks=pytest.mark.full),
        pytest.param("lms-gimli-w16-h5", "m4", marks=pytest.mark.full),
        pytest.param("xmss-robust-shake256-w16-h5", "m4", marks=pytest.mark.full),
    ],
)
def test_a_verify_only_library_holds_no_signing_code(tmp_path, variant, impl):
    configure(tmp_path, f"hbs_add_library(verifier VARIANT {variant} IMPL {impl} VERIFY_ONLY)")
    output_of("cmake", "--build", tmp_path, "--target", "verifier")
    names = symbols(tmp_path / "libverifier.a")
    assert {"crypto_sign_verify", "crypto_sign_open", "hbs_verify_begin"} <= names
    assert {name for name in names if SIGNING.search(name)} == set()


def test_the_kernels_take_the_core_from_the_c_flags(tmp_path):
    library = "hbs_add_library(verifier VARIANT lms-sha256-w16-h5 IMPL m4small VERIFY_ONLY)"
    configure(tmp_path, library, CMAKE_ASM_FLAGS="")
    output_of("cmake", "--build", tmp_path, "--target", "verifier")
    assert "hbs_sha256_update" in symbols(tmp_path / "libverifier.a", "--defined-only")


def test_a_project_without_an_assembler_is_told_so(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.18)
        project(firmware LANGUAGES C)
        add_subdirectory("{paths.source_root()}" hbsm4)
        hbs_add_library(verifier VARIANT lms-sha256-w16-h5 IMPL m4)
    """)
    with pytest.raises(AssertionError, match=r"add\s+ASM"):
        output_of("cmake", "-S", tmp_path, "-B", tmp_path / "build")


def test_the_ready_target_builds_for_the_pc(tmp_path):
    output_of("cmake", "-S", paths.source_root(), "-B", tmp_path, "-DHBS_VARIANT=lms-gimli-w16-h5")
    output_of("cmake", "--build", tmp_path, "--target", "hbs")
    assert " T crypto_sign_keypair\n" in output_of("nm", tmp_path / "libhbs.a")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("VARIANT lms-sha256-w17-h5", "w must be"),
        ("VARIANT lms-sha256-w16-h5 IMPL fast", "IMPL must be"),
        ("VARIANT lms-sha256-w16-h5 VERIFYONLY", "cannot use VERIFYONLY"),
        ("IMPL m4", "either VARIANT or RUNTIME_PARAMS"),
    ],
)
def test_wrong_arguments_are_explained(tmp_path, arguments, reason):
    with pytest.raises(AssertionError, match=reason.replace(" ", r"\s+")):
        configure(tmp_path, f"hbs_add_library(wrong {arguments})")
