"""Looks up one build's figures at the paper's clock and at full clock, by the same model."""

from dataclasses import dataclass

from hbsm4.hardware import DEFAULT_CHIP
from hbsm4.records import PAPER_SETTING, Setting
from hbsm4.results.tables.dataset import DEFAULT_IMPL, Dataset
from hbsm4.results.tables.sheet import Figure, Sheet, ratio
from hbsm4.variants import peers as rivals

HERTZ = DEFAULT_CHIP.most_hz
FULL_CLOCK = f"{HERTZ // 10**6} MHz"
FROM_FLASH = Setting(DEFAULT_CHIP.wait_states_at(HERTZ), DEFAULT_CHIP.name, False)
FROM_RAM = Setting(FROM_FLASH.wait_states, FROM_FLASH.chip, True)
COMPACT = "m4compact"
MEAN = "verify.cycles"
# The mean, without the luck of the sampled digests: for comparing sets with each other.
EXPECTED = "verify.cycles_expected"


@dataclass(frozen=True)
class Build:
    impl: str
    setting: Setting = FROM_FLASH

    @property
    def unhurried(self) -> "Build":
        """The same code at the paper's conditions, where RAM is no faster than flash."""
        return Build(self.impl, PAPER_SETTING)

    def __str__(self) -> str:
        return self.impl + " from RAM" * self.setting.kernels_in_ram


class Clocks:
    """All figures come from the compiler and the model of the records at full clock."""

    def __init__(self, dataset: Dataset, sheet: Sheet | None = None) -> None:
        self.sheet = sheet or Sheet()
        self._dataset = dataset
        modelled = [s.setup for s in dataset.at(FROM_FLASH).series if s.setup.model_version]
        self.has_records = bool(modelled)
        fallback = dataset.modelled(DEFAULT_IMPL).setup
        self._setup = min(modelled, key=lambda each: each.seniority, default=fallback)

    def get(self, build: Build, name: str, key: str = MEAN) -> Figure | None:
        series = self._dataset.modelled(build.impl, self._setup.at(build.setting))
        return self.sheet.get(series, name, key)

    def lead(self, build: Build, name: str, rivals_at: Setting = FROM_FLASH) -> Figure | None:
        """How many times as fast a build verifies as wolfSSL's fastest."""
        fast, assembly = (
            self.get(Build(impl, rivals_at), name)
            for impl in (rivals.WOLFSSL, rivals.WOLFSSL_ASSEMBLY)
        )
        fastest = assembly if fast and assembly and assembly.value < fast.value else fast
        return ratio(fastest, self.get(build, name))
