"""Runs a study's firmware under the cycle model, one variant on each core."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from hbsm4 import model, platforms
from hbsm4.bench import samples
from hbsm4.build import Image, Scheme
from hbsm4.errors import RunError
from hbsm4.hardware import DEFAULT_PLATFORM
from hbsm4.platforms.base import Platform
from hbsm4.records import Conditions

T = TypeVar("T")


def each(names: Sequence[str], measure: Callable[[Platform, str], list[T]]) -> list[T]:
    platform = platforms.create(DEFAULT_PLATFORM)
    assert isinstance(platform, Platform)
    if platform.no_cycles_reason:
        raise RunError(f"this study needs the cycle model: {platform.no_cycles_reason}")
    with ThreadPoolExecutor(len(platform.targets)) as pool:
        found = pool.map(lambda name: measure(platform, name), names)
        return [line for lines in found for line in lines]


def stamp(scheme: Scheme, image: Image, sample_count: int) -> dict[str, Any]:
    conditions = Conditions(
        compiler=image.compiler,
        flags=image.flags,
        image_sha256=image.sha256,
        seed=samples.SEED,
        iterations=sample_count,
        message_bytes=samples.MESSAGE_BYTES,
        model_version=model.VERSION,
    )
    return {
        "variant": scheme.name,
        "impl": scheme.impl,
        "platform": DEFAULT_PLATFORM,
        "clock": "model",
        "conditions": conditions,
    }
