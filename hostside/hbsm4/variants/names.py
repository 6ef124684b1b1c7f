"""Turns the names and globs that users type into variants, and suggests what a slip meant."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from hbsm4.errors import UsageError
from hbsm4.variants import grammar, hints
from hbsm4.variants.catalog import matching_standard_sets, shipped
from hbsm4.variants.grammar import ImpossibleNameError, UnknownNameError
from hbsm4.variants.variant import Variant


def parse(name: str) -> Variant:
    """The variant with this name; UsageError says which parameter is impossible."""
    try:
        return grammar.read(name)
    except UnknownNameError as error:
        hint = hints.hint(name) or f"; names read {grammar.FORM}; see `hbsm4 list`"
        raise UnknownNameError(f"{error}{hint}{_elsewhere(name)}") from None
    except ImpossibleNameError as error:
        raise ImpossibleNameError(f"{error}{hints.hint(name)}") from None


def _elsewhere(name: str) -> str:
    if name.strip().lower().startswith(("lms", "hss", "xmss", "slh")):
        return ""
    return " (to run one of pqm4's schemes, give bench or test --schemes-dir)"


def _matching(glob: str) -> list[Variant]:
    """A glob means directories; only one that matches none is tried on the standard sets."""
    found = [each for each in shipped() if fnmatchcase(each.name, glob.strip().lower())]
    found = found or matching_standard_sets([glob])
    if not found:
        raise UsageError(f"no variant matches {glob!r}; see `hbsm4 list`{_elsewhere(glob)}")
    return found


def find(name: str) -> Variant | None:
    """None for a name that is no variant's, such as an outside scheme's."""
    try:
        return parse(name)
    except UsageError:
        return None


def select(patterns: Iterable[str]) -> list[Variant]:
    """The variants that names and globs choose, each once; all shipped ones if none is given."""
    chosen: list[Variant] = []
    for pattern in patterns:
        chosen += _matching(pattern) if set(pattern) & set("*?[") else [parse(pattern)]
    return list(dict.fromkeys(chosen)) or shipped()
