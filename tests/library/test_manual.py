"""The manual's C examples compile, and its links lead somewhere."""

import re

import pytest

from hbsm4 import paths
from tests.library import host

ROOT = paths.source_root()
EXAMPLES = re.findall(r"```c\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.DOTALL)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/*/README.md")]


each_example = pytest.mark.parametrize(
    "example", EXAMPLES, ids=lambda code: re.findall(r"hbs/(\w+)", code)[0]
)


def compiled(compiler, example, *flags):
    build = host.RUNTIME if "standard_sets.h" in example else "-Icrypto_sign/lms-sha256-w16-h10"
    command = [compiler, "-Wall", "-Werror", "-I.", "-DHBS_HARDENED", build, *flags, "-"]
    return host.run(*command, input=example, cwd=ROOT)


@each_example
def test_the_library_s_examples_compile(example):
    flags = ["-std=c11", "-Wextra", "-fsyntax-only", "-xc"]
    assert compiled("arm-none-eabi-gcc", example, *flags) == ""


@each_example
def test_cpp_calls_the_library_by_its_c_names(example):
    assembly = compiled("arm-none-eabi-g++", example, "-std=c++17", "-S", "-o", "-", "-xc++")
    calls = re.findall(r"\bbl\t(\w*hbs_\w+)", assembly)
    assert calls or "check_image" in assembly
    assert [name for name in calls if not name.startswith("hbs_")] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
