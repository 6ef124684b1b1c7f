"""Words a choice, for a person or as JSON."""

import json
import textwrap
from dataclasses import dataclass

from hbsm4.hardware import CORES, DEFAULT_CORE
from hbsm4.results.analysis.choice import COUNTS, Candidate, Choice, Needs
from hbsm4.results.analysis.recommendation import Recommendation, recommend
from hbsm4.results.analysis.situation import Situation
from hbsm4.results.tables import facts
from hbsm4.results.tables.dataset import Setup
from hbsm4.results.tables.sheet import LEGEND, PART_OF_LIFE, UNTUNED
from hbsm4.support import terminal

_LINE_WIDTH = 100
_LISTED = 10
_SAMPLED = "*"
_IN_RAM = " SCHEME_CFLAGS=-DHBS_KERNEL_SECTION=.hbs_kernels"


@dataclass(frozen=True)
class Advice:
    choice: Choice
    needs: Needs
    setup: Setup
    situation: Situation
    elsewhere: int = 0  # builds that were measured at other settings alone

    @property
    def _recommended(self) -> Recommendation | None:
        return recommend(self.choice.best, self.needs)

    def _build_command(self, candidate: Candidate) -> str:
        verify_only = "" if self.needs.signs_on_device else " VERIFY_ONLY=1"
        in_ram = _IN_RAM * self.setup.setting.kernels_in_ram
        if (core := CORES[self.setup.setting.core]).name != DEFAULT_CORE:
            in_ram += f" ARCH_FLAGS='-mcpu={core.name} {core.flags}'"
        variant, impl = candidate.variant.slug, candidate.series.impl
        return f"make lib VARIANT={variant} IMPL={impl}{verify_only}{in_ram} OUT=build/lib"

    def _export_command(self, candidate: Candidate) -> str:
        verify_only = "" if self.needs.signs_on_device else " --verify-only"
        name, impl = candidate.variant.name, candidate.series.impl
        return f"hbsm4 export {name} hbs --impl {impl}{verify_only}"

    def _assumptions(self) -> list[str]:
        setup, needs = self.setup, self.needs
        message = setup.message_bytes if needs.message_bytes is None else needs.message_bytes
        limits = [
            f"{COUNTS[key].title} {'at least' if COUNTS[key].more_is_better else 'at most'} "
            f"{limit:,} {COUNTS[key].unit}"
            for key, limit in needs.limits.items()
        ]
        memory = (
            "The device signs: flash is the whole scheme, and RAM includes the secret key and one "
            "signature. The message is extra."
            if needs.signs_on_device
            else "A PC signs: flash and RAM are the verifier's. RAM counts one signature, which "
            "--signature-in-flash leaves out. The message and the public key are extra."
            if needs.holds_signature
            else "A PC signs: flash and RAM are the verifier's. The signature, the message and the "
            "public key are read where they lie; if that is not mapped, hbs_verify_from takes a "
            "little more of both."
        )
        lines = [
            f"Limits as read: {'; '.join(limits)}." * bool(limits),
            f"Figures: {'our own' if setup.shipped else 'your'} records from {setup.platform}; "
            f"clock: {setup.clock_description}.",
            self.situation.statement(setup),
            f"Times are for a {message:,}-byte message, without interrupts. --max-verify is held "
            "against the worst case: an estimate for a signature that needs the most chain steps.",
            f"{_SAMPLED} This record is too old to give the worst case. The time is that of its "
            "slowest sample, and a signature can take up to twice the mean."
            * any(each.worst_is_sampled for each in self._shown),
            f"{UNTUNED} {LEGEND[UNTUNED]}" * any(each.lacks_kernel for each in self._shown),
            memory,
            f"{PART_OF_LIFE} Signing was timed on a key's first signatures, not its whole life."
            * any(each.signing_is_sampled for each in self._shown),
            "Compile with -DHBS_KERNEL_SECTION=.hbs_kernels, and link that section into RAM."
            * setup.setting.kernels_in_ram,
            "Only measured builds are considered."
            + f" Left out for want of a figure: {self.choice.unjudged}."
            * bool(self.choice.unjudged)
            + f" Left out for want of a record at this setting: {self.elsewhere}."
            * bool(self.elsewhere),
        ]
        return list(filter(None, lines))

    @property
    def _shown(self) -> list[Candidate]:
        return [self.choice.nearest] if self.choice.nearest else self.choice.best

    def _fields(self, candidate: Candidate) -> dict[str, object]:
        fields: dict[str, object] = {
            "variant": candidate.variant.name,
            "standard_name": candidate.variant.standard_name,
            "impl": candidate.series.impl,
            "flags": candidate.series.flags,
            "status": candidate.variant.status,
        }
        counts = {**candidate.counts, "verify_mean_cycles": candidate.verify_mean}
        if self.needs.signs_on_device and candidate.keygen_cycles:
            counts["keygen_cycles"] = candidate.keygen_cycles
        fields |= counts | {
            "worst_is_sampled": candidate.worst_is_sampled,
            "portable_chains": candidate.lacks_kernel,
        }
        for key, count in counts.items():
            if self.situation.clock_hz and key.endswith("_cycles"):
                fields[key.replace("_cycles", "_seconds")] = count / self.situation.clock_hz
        commands = {"build": self._build_command(candidate)}
        return fields | commands | {"export": self._export_command(candidate)}

    def print_json(self) -> None:
        nearest = None
        if candidate := self.choice.nearest:
            breaches = candidate.breaches(self.needs)
            breaks = [{"limit": each.option, "reason": each.explanation} for each in breaches]
            nearest = self._fields(candidate) | {"breaks": breaks}
        recommended = None
        if chosen := self._recommended:
            recommended = self._fields(chosen.candidate) | {"reason": chosen.reason}
        answer = {
            "sets": [self._fields(each) for each in self.choice.best],
            "recommended": recommended,
            "nearest": nearest,
            "limits": self.needs.limits,
            "platform": self.setup.platform,
            "clock": self.setup.clock,
            "core": self.setup.setting.core,
            "wait_states": self.setup.setting.wait_states,
            "wait_states_needed": self.situation.needed,
            "kernels_in_ram": self.setup.setting.kernels_in_ram,
            "assumptions": self._assumptions(),
        }
        print(json.dumps(answer, indent=2))

    def _time(self, cycles: int) -> str:
        clock_hz = self.situation.clock_hz
        return f"{1000 * cycles / clock_hz:,.1f} ms" if clock_hz else f"{cycles:,} cycles"

    def _row(self, candidate: Candidate) -> dict[str, str]:
        counts, variant = candidate.counts, candidate.variant
        row = {
            "Set": variant.name,
            "Standard's name": variant.standard_name or "",
            "Impl": candidate.series.impl + UNTUNED * candidate.lacks_kernel,
            **facts.standing(variant.name),
            "Signatures": facts.capacity(variant),
            "Signature": f"{counts['signature_bytes']:,} B",
            "Verify, mean": self._time(candidate.verify_mean),
            "Verify, worst": self._time(counts["verify_cycles"])
            + _SAMPLED * candidate.worst_is_sampled,
        }
        if self.needs.signs_on_device:
            mark = PART_OF_LIFE * candidate.signing_is_sampled
            row["Sign"] = self._time(counts["sign_cycles"]) + mark
            row["New key"] = self._time(cycles) if (cycles := candidate.keygen_cycles) else ""
        return row | {"Flash": f"{counts['flash_bytes']:,} B", "RAM": f"{counts['ram_bytes']:,} B"}

    def print_text(self, lists_all: bool = False) -> None:
        choice = self.choice
        if choice.nearest:
            print(f"None of the {choice.judged} measured builds fits. The nearest:\n")
        else:
            print(
                f"{choice.fitting} of {choice.judged} measured builds fit. "
                f"No other beats {'these' if choice.best[1:] else 'this'} on every count:\n"
            )
        rows = [{"": str(place), **self._row(each)} for place, each in enumerate(self._shown, 1)]
        # The recommendation is always among the rows.
        pick = self._recommended and self._shown.index(self._recommended.candidate)
        if rows[_LISTED:] and not lists_all:
            rows = [*rows[: _LISTED - 1], rows[max(pick or 0, _LISTED - 1)]]
        terminal.print_table(rows)
        for line in self._assumptions():
            print(
                textwrap.fill(
                    line,
                    _LINE_WIDTH,
                    initial_indent="- ",
                    subsequent_indent="  ",
                    break_on_hyphens=False,
                )
            )
        if hidden := len(self._shown) - len(rows):
            print(
                f"- {hidden} more are listed with --all. --signatures and --min-security cut most."
            )
        print()
        if nearest := choice.nearest:
            for breach in nearest.breaches(self.needs):
                print(f"It breaks {breach.option}: {breach.explanation}.")
            print(f"  {self._export_command(nearest)}")
        elif recommended := self._recommended:
            chosen = recommended.candidate
            verdict = (
                f"Recommended: {facts.both_names(chosen.variant)} in {chosen.series.impl}, "
                f"with {chosen.variant.security_bits}-bit security. {recommended.reason}"
                + " Its times assume no wait states."
                * (self.setup.setting.core != DEFAULT_CORE)
            )
            print(textwrap.fill(verdict, _LINE_WIDTH, break_on_hyphens=False))
            print(f"  {self._export_command(chosen)}")
