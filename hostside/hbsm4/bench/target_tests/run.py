"""Runs the plans, and reports on them as text and as JUnit XML."""

import re
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from hbsm4.bench.subject import Rig
from hbsm4.bench.target_tests.cases import Plan
from hbsm4.errors import RunError
from hbsm4.platforms.base import Target, TargetLostError
from hbsm4.platforms.link import LinkError
from hbsm4.support.outputs import Kind

JUNIT = Kind(
    "a JUnit report of hbsm4's", lambda data: b'<testsuites name="hbsm4 test"' in data[:200]
)


@dataclass(frozen=True)
class Result:
    case: str
    seconds: float = 0.0
    failure: str | None = None
    left_out: str | None = None


def run_plan(rig: Rig, plan: Plan, target: Target) -> list[Result]:
    """Stops at the first failure, since the later cases build on the earlier ones."""
    results = []
    image = rig.image(plan.subject, fast_clock=True)
    with rig.start(plan.subject, image, target, check_guards=True) as remote:
        for case in plan.cases(remote):
            if case.left_out:
                results.append(Result(case.name, left_out=case.left_out))
                continue
            start = time.monotonic()
            try:
                case.run()
            except (LinkError, TargetLostError):
                raise
            except RunError as error:
                return [*results, Result(case.name, time.monotonic() - start, str(error))]
            results.append(Result(case.name, time.monotonic() - start))
    return results


def verdict(label: str, results: Sequence[Result]) -> str:
    if failed := next((result for result in results if result.failure), None):
        return f"FAILED {label}: {failed.case}: {failed.failure}"
    return f"passed {label}: {', '.join(r.case for r in results if not r.left_out)}"


def omissions(results: Mapping[str, Sequence[Result]]) -> list[str]:
    counts = Counter((r.case, r.left_out) for each in results.values() for r in each if r.left_out)
    return [f"Left out '{case}' for {count}: {why}." for (case, why), count in counts.items()]


def write_junit(path: Path, results: Mapping[str, Sequence[Result]]) -> None:
    root = ElementTree.Element("testsuites", name="hbsm4 test")
    for label, each in results.items():
        suite = ElementTree.SubElement(
            root,
            "testsuite",
            name=label,
            tests=str(len(each)),
            failures=str(sum(bool(result.failure) for result in each)),
            skipped=str(sum(bool(result.left_out) for result in each)),
            time=f"{sum(result.seconds for result in each):.3f}",
        )
        for result in each:
            case = ElementTree.SubElement(
                suite, "testcase", classname=label, name=result.case, time=f"{result.seconds:.3f}"
            )
            for tag, message in (("failure", result.failure), ("skipped", result.left_out)):
                if message:
                    ElementTree.SubElement(case, tag, message=message)
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode", xml_declaration=True)
    # XML has no way to write control characters, which a compiler's message may hold.
    path.write_text(re.sub(r"[\x00-\x08\x0b-\x1f]", "?", text) + "\n", encoding="utf-8")
