import dataclasses
import json

import click

from hbsm4 import model
from hbsm4.bench import estimates
from hbsm4.bench.profile import OperationProfile, profile
from hbsm4.bench.subject import Rig
from hbsm4.bench.workloads import Workload
from hbsm4.commands import _options as options
from hbsm4.commands._groups import Choice, Setup, Speed, with_speed
from hbsm4.errors import UsageError
from hbsm4.platforms.base import Platform
from hbsm4.support.markdown import Row
from hbsm4.support.terminal import console, print_table
from hbsm4.variants.implementations import ON_DEVICE, default_for

LEAST_SHARE_SHOWN = 0.0005


def _rows(operation: str, result: OperationProfile) -> list[Row]:
    title = operation if result.samples == 1 else f"{operation}, mean of {result.samples}"
    rows = {
        name: cycles
        for name, cycles in result.functions.items()
        if cycles >= LEAST_SHARE_SHOWN * result.cycles
    }
    if hidden := len(result.functions) - len(rows):
        rows[f"({hidden} more)"] = max(result.cycles - sum(rows.values()), 0)
    return [
        {title: name, "Cycles": f"{cycles:,.0f}", "Share": f"{cycles / result.cycles:.1%}"}
        for name, cycles in (rows | {"(total)": result.cycles}).items()
    ]


@click.command()
@click.argument("name")
@click.option("--impl", metavar="NAME", help=", ".join(ON_DEVICE) + ".")
@with_speed
@options.verify_only
@options.output_format
@options.opt
@options.lto
@options.core
def command(
    name: str,
    speed: Speed,
    impl: str | None,
    verify_only: bool | None,
    output_format: str,
    opt: str | None,
    lto: bool,
    core: str,
) -> None:
    """Show the model's cycles by function, for each operation of the image that bench runs."""
    subjects = Choice([name], impl=[impl] if impl else []).subjects(
        default_impls=[default_for(core)], core=core
    )
    if len(subjects) > 1:
        raise UsageError(f"a profile is of one variant and implementation, not of {len(subjects)}")
    (subject,) = subjects
    plugin = model.load()
    platform = Setup(core=core).open(speed)
    assert isinstance(platform, Platform)
    rig = Rig(platform, opt, lto)
    if verify_only is None and subject.variant:
        verify_only = estimates.is_too_large_for_target(subject.variant)
    workload = Workload(subject, 1, bool(verify_only))

    seconds = workload.expected_cycles() / platform.cycles_per_second
    with console.status(f"Profiling {subject}, for about {seconds + 5:.0f} s"):
        image = rig.image(subject)
        operations = profile(plugin, rig, image, workload)

    if output_format == "json":
        fields = {
            "format": 1,
            "variant": subject.scheme.name,
            "impl": subject.scheme.impl,
            "clock": "model",
            "model_version": model.VERSION,
            "image_sha256": image.sha256,
            **dataclasses.asdict(platform.setting),
        }
        parts = {operation: dataclasses.asdict(each) for operation, each in operations.items()}
        print(json.dumps(fields | parts, indent=2))
        return
    for operation, result in operations.items():
        print_table(_rows(operation, result))
    source = f"the cycle model, version {model.VERSION}, with {platform.setting}"
    print(f"{subject}, by {source}: not silicon.")
