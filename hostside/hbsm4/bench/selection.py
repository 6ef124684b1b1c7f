"""Turns the names, globs and options of a command line into subjects."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from hbsm4 import variants
from hbsm4.bench.subject import Subject
from hbsm4.build import Scheme, outside
from hbsm4.errors import UsageError, unknown_name
from hbsm4.variants.implementations import ON_DEVICE, runs_on


def _matching(what: str, patterns: Sequence[str], known: Sequence[str]) -> list[str]:
    chosen = []
    for pattern in patterns:
        found = [name for name in known if fnmatchcase(name.lower(), pattern.strip().lower())]
        if not found:
            raise unknown_name(what, pattern, known)
        chosen += found
    return list(dict.fromkeys(chosen))


def implementations(patterns: Sequence[str], known: Sequence[str]) -> list[str]:
    return _matching("implementation", ["*" if p == "all" else p for p in patterns], known)


def chosen_variants(names: Sequence[str], exclude: bool) -> list[variants.Variant]:
    named = variants.select(names)
    if not (exclude and names):
        return named
    return [variant for variant in variants.shipped() if variant not in named]


def _subject(scheme: Scheme) -> Subject:
    return Subject(scheme, variants.find(scheme.name))


def _own(names: Sequence[str], exclude: bool, impls: Sequence[str]) -> list[Subject]:
    users = list(map(_subject, outside.in_checkout()))
    wanted = implementations(impls, [*ON_DEVICE, *(each.scheme.impl for each in users)])
    chosen = chosen_variants(names, exclude)
    pairs = [(variant, impl) for variant in chosen for impl in wanted if impl in ON_DEVICE]
    subjects = [Subject.of(*pair) for pair in pairs if variants.obstacle(*pair) is None]
    for each in users:
        if each.scheme.impl in ON_DEVICE:
            folder = each.scheme.includes[0]
            raise UsageError(f"{folder} has the name of one of our builds; rename the folder")
        if each.scheme.impl in wanted and each.variant in chosen:
            subjects.append(each)
    if pairs and not subjects:
        raise UsageError(variants.obstacle(*pairs[0]))
    return subjects


def _outside(
    folder: Path, names: Sequence[str], exclude: bool, impls: Sequence[str]
) -> list[Subject]:
    """A preset that the folder has no namesake of runs beside its implementations of variants."""
    found = outside.discover(folder)
    if names:
        labels = [label for each in found for label in (each.name, f"{each.name}/{each.impl}")]
        spelled = [variant.name if (variant := variants.find(name)) else name for name in names]
        named = _matching("scheme", spelled, labels)
        found = [s for s in found if (s.name in named or f"{s.name}/{s.impl}" in named) != exclude]
    subjects, theirs = list(map(_subject, found)), [each.impl for each in found]
    chosen = dict.fromkeys(each.variant for each in subjects if each.variant)
    ours = [impl for impl in impls if chosen and impl in ON_DEVICE and impl not in theirs]
    if impls:
        wanted = implementations([impl for impl in impls if impl not in ours], theirs)
        subjects = [each for each in subjects if each.scheme.impl in wanted]
    pairs = [(variant, impl) for variant in chosen for impl in ours]
    return subjects + [Subject.of(*pair) for pair in pairs if variants.obstacle(*pair) is None]


def select(
    names: Sequence[str],
    *,
    exclude: bool,
    impls: Sequence[str],
    default_impls: Sequence[str],
    schemes_dir: Path | None,
) -> list[Subject]:
    if schemes_dir is None:
        subjects = _own(names, exclude, impls or default_impls)
    else:
        subjects = _outside(schemes_dir, names, exclude, impls)
    if not subjects:
        raise UsageError("nothing is left to run")
    return subjects


def for_core(subjects: Sequence[Subject], core: str) -> list[Subject]:
    able = [each for each in subjects if each.scheme.is_foreign or runs_on(each.scheme.impl, core)]
    if not able:
        raise UsageError(f"{subjects[0].scheme.impl} does not run on a {core}: use m4compact")
    if runs_on("m4", core):
        return able
    return [
        replace(s, scheme=outside.for_thumb1(s.scheme)) if s.scheme.is_foreign else s for s in able
    ]
