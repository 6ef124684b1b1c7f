"""Runs linked Thumb code on symbolic words. Capstone decodes it; the meanings are those of the
ARMv7-M Architecture Reference Manual, section A7.7. What is not written here stops the proof."""

import re
from collections.abc import Callable
from functools import cache

import capstone

from .memory import Memory
from .words import MASK, ProofError, Word, constant, of_bits, ripple, unknown

_DECODER = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
_NAMES = {f"r{i}": i for i in range(13)} | {"sb": 9, "sl": 10, "fp": 11, "ip": 12}
_NAMES |= {"sp": 13, "lr": 14, "pc": 15}
_NAMES |= {f"s{i}": 16 + i for i in range(16)}  # compiled C moves words through these
SP, LR, PC = 13, 14, 15
_CONDITIONS = ("eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le")
_SHIFTS = ("lsl", "lsr", "asr", "ror")
_LOGIC: dict[str, Callable[[Word, Word], Word]] = {
    "and": lambda a, b: a & b,
    "tst": lambda a, b: a & b,
    "orr": lambda a, b: a | b,
    "eor": lambda a, b: a ^ b,
    "bic": lambda a, b: a & ~b,
    "orn": lambda a, b: a | ~b,
    "mov": lambda _, b: b,
    "mvn": lambda _, b: ~b,
}
_ARITHMETIC = ("add", "addw", "adc", "sub", "subw", "sbc", "rsb", "cmp", "cmn")
Flag = Callable[[], int | None]  # a bit, worked out only if something asks; None if not known


@cache
def decode(code: bytes, address: int) -> tuple[str, list[str], int]:
    """The mnemonic, the operands and the size."""
    for _, size, mnemonic, operands in _DECODER.disasm_lite(code, address, 1):
        parts = re.findall(r"\[.*?\]!?|\{.*\}|[^, ][^,]*", operands)
        return mnemonic.split(".")[0], parts, size
    raise ProofError(f"no instruction at {address:#x}")


def known(word: Word, what: str) -> int:
    if word.value is None:
        raise ProofError(f"{what} depends on the data")
    return word.value


def _shifted(word: Word, kind: str, count: int) -> Word:
    if kind == "asr":
        return of_bits((word.bits + word.bits[31:] * count)[count : count + 32])
    return (
        word.rotated(count) if kind == "ror" else word << count if kind == "lsl" else word >> count
    )


class Core:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.registers = [unknown() for _ in range(32)]
        self.flags: dict[str, Flag] = dict.fromkeys("nzcv", lambda: None)
        self.guards: list[str] = []  # the conditions of the rest of an IT block
        self.next = 0

    def flag(self, name: str) -> int:
        if (value := self.flags[name]()) is None or value > 1:
            raise ProofError("a flag that is used depends on the data")
        return value

    def holds(self, condition: str) -> bool:
        kind, is_negated = divmod(_CONDITIONS.index(condition), 2)
        flag = self.flag
        tests: list[Callable[[], object]] = [
            lambda: flag("z"),
            lambda: flag("c"),
            lambda: flag("n"),
            lambda: flag("v"),
            lambda: flag("c") and not flag("z"),
            lambda: flag("n") == flag("v"),
            lambda: flag("n") == flag("v") and not flag("z"),
        ]
        return bool(tests[kind]()) != bool(is_negated)

    def read(self, operand: str) -> Word:
        return (
            constant(int(operand[1:], 0)) if operand[0] == "#" else self.registers[_NAMES[operand]]
        )

    def write(self, name: str, value: Word) -> None:
        if name == "pc":
            target = known(value, "a jump")
            if not target & 1:
                raise ProofError("a jump leaves Thumb state")
            self.next = target & ~1
        else:
            self.registers[_NAMES[name]] = value
        if name == "sp":
            self.memory.move_stack(known(value, "the stack pointer"))

    def step(self) -> None:
        address = self.next
        name, operands, size = decode(self.memory.code(address), address)
        self.next, self.registers[PC] = address + size, constant(address + 4)
        is_guarded = bool(self.guards)
        if is_guarded and not self.holds(self.guards.pop(0)):
            return
        try:
            # In an IT block, the 16-bit forms set no flags.
            self._execute(name, operands, may_set_flags=not (is_guarded and size == 2))
        except (ProofError, KeyError) as error:
            raise ProofError(f"{name} {', '.join(operands)} at {address:#x}: {error}") from None

    def _execute(self, name: str, operands: list[str], may_set_flags: bool) -> None:
        stem = name if name in ("tst", "cmp", "cmn") else name.removesuffix("s")
        sets_flags = stem in ("tst", "cmp", "cmn") or (stem != name and may_set_flags)
        if stem in _LOGIC or stem in _SHIFTS:
            self._logic(stem, operands, sets_flags)
        elif stem in _ARITHMETIC:
            self._arithmetic(stem, operands, sets_flags)
        elif re.fullmatch(r"(ldr|str)[bhd]?", name):
            self._single(name, operands)
        elif name in ("vldr", "vstr"):
            number = int(operands[0][1:])
            pair = [f"s{2 * number}", f"s{2 * number + 1}"] if operands[0][0] == "d" else []
            self._single(name[1:] + "d" * bool(pair), (pair or operands[:1]) + operands[1:])
        elif re.fullmatch(r"(ldm|stm)(db)?|push|pop", name):
            self._multiple(name, operands)
        elif name in ("umaal", "umull", "umlal"):
            self._long_multiply(name, operands)
        elif re.fullmatch(r"it[te]*", name):
            opposite = _CONDITIONS[_CONDITIONS.index(operands[0]) ^ 1]
            self.guards = [operands[0] if letter == "t" else opposite for letter in name[1:]]
        elif re.fullmatch(rf"b({'|'.join(_CONDITIONS)}|l|x|lx)?|cbn?z", name):
            self._branch(name, operands)
        elif name != "nop":
            self.write(operands[0], self._bit_field(name, operands))

    def _second_operand(self, operands: list[str]) -> tuple[list[str], Word, Flag | None]:
        """The operands before it, its value, and the carry if its shift gives one."""
        kind, _, count = operands[-1].partition(" #")
        if kind in _SHIFTS:
            return operands[:-2], *self._shift(self.read(operands[-2]), kind, int(count, 0))
        value = self.read(operands[-1])
        # A large constant sets the carry or not by its encoding, which we do not look at.
        is_large = operands[-1][0] == "#" and known(value, "") > 0xFF
        return operands[:-1], value, (lambda: None) if is_large else None

    def _shift(self, word: Word, kind: str, count: int) -> tuple[Word, Flag | None]:
        if count > 32 and kind != "ror":
            return _shifted(word, kind, 32), lambda: None
        last_out = 32 - count if kind == "lsl" else (count - 1) % 32
        return _shifted(word, kind, count), (lambda: word.bits[last_out]) if count else None

    def _logic(self, name: str, operands: list[str], sets_flags: bool) -> None:
        if name in _SHIFTS:
            count = known(self.read(operands[-1]), "a shift") & 0xFF
            result, carry = self._shift(self.read(operands[-2]), name, count)
        else:
            before, second, carry = self._second_operand(operands)
            result = _LOGIC[name](self.read(before[-1]), second)
        if sets_flags:
            self._set_sign_and_zero(result)
            self.flags["c"] = carry or self.flags["c"]
        if name != "tst":
            self.write(operands[0], result)

    def _set_sign_and_zero(self, result: Word) -> None:
        self.flags["n"] = lambda: result.bits[31]
        self.flags["z"] = lambda: 0 if 1 in result.bits else None if any(result.bits) else 1

    def _arithmetic(self, name: str, operands: list[str], sets_flags: bool) -> None:
        before, b, _ = self._second_operand(operands)
        if "pc" in operands:
            raise ProofError("the prover does not know this instruction")
        a, subtracts = self.read(before[-1]), not name.startswith(("ad", "cmn"))
        a, b = (b, a) if name == "rsb" else (a, b)
        if not subtracts and self._shifts_through_carry(name, operands[0], a, b, sets_flags):
            return
        carry_in = self.flag("c") if name in ("adc", "sbc") else int(subtracts)
        result = (a - b if subtracts else a + b) + constant(carry_in - subtracts)

        def carry_and_overflow() -> tuple[int | None, int | None]:
            if a.value is not None and b.value is not None:
                other = b.value ^ MASK if subtracts else b.value
                whole = a.value + other + carry_in
                return whole >> 32, ((whole ^ a.value) & (whole ^ other)) >> 31 & 1
            if subtracts and a.never_wraps and b.never_wraps and result.value is not None:
                return int(result.value < 1 << 31), 0
            return None, None

        if sets_flags:
            self._set_sign_and_zero(result)
            self.flags["c"] = lambda: carry_and_overflow()[0]
            self.flags["v"] = lambda: carry_and_overflow()[1]
        if name not in ("cmp", "cmn"):
            self.write(operands[0], result)

    def _shifts_through_carry(
        self, name: str, target: str, a: Word, b: Word, sets_flags: bool
    ) -> bool:
        """x + x + C is a shift through the carry, which Keccak's rotation by one uses."""
        if name not in ("add", "adc") or a.is_counter or a is not b:
            return False
        carry = self.flags["c"]() if name == "adc" else 0
        if carry is None:
            return False
        result = of_bits((carry, *a.bits[:31]))
        if sets_flags:
            self._set_sign_and_zero(result)
            self.flags["c"] = lambda: a.bits[31]
            self.flags["v"] = lambda: a.bits[31] ^ a.bits[30]
        self.write(target, result)
        return True

    def _long_multiply(self, name: str, operands: list[str]) -> None:
        low, high, word, factor = map(self.read, operands)
        word, factor = (factor, word) if factor.value is None else (word, factor)
        multiplier = known(factor, "a factor")
        added = {"umull": [], "umaal": [low, high], "umlal": [low]}[name]
        above = high if name == "umlal" else constant(0)
        if any(each is word for each in added):  # word * m + word
            added.remove(word)
            multiplier += 1
        shift = multiplier.bit_length() - 1
        if all(each.value is not None for each in (word, above, *added)):
            whole = known(word, "") * multiplier + sum(known(each, "") for each in added)
            results = constant(whole), above + constant(whole >> 32)
        elif multiplier == 1:
            results = sum(added, word), unknown() if added else above
        elif multiplier == 1 << shift and len(added) < 2:
            # Added bits must fall where the product has zeros, so that nothing carries.
            product, bits = word << shift, added[0].bits if added else (0,)
            if any(bits[shift:]):
                raise ProofError("a product carries")
            results = product | of_bits(bits), _disjoint_sum(above, word >> (32 - shift))
        else:
            raise ProofError("a factor is no power of two")
        self.write(operands[0], results[0])
        self.write(operands[1], results[1])

    def _bit_field(self, name: str, operands: list[str]) -> Word:
        unknown_instruction = ProofError("the prover does not know this instruction")
        if not re.fullmatch(r"mov[wt]|rev(16)?|uxt[bh]|ubfx|bf[ic]|uadd8|pkh(bt|tb)", name):
            raise unknown_instruction
        old = self.read(operands[0]).bits if name in ("movt", "bfi", "bfc") else ()
        if name in ("ubfx", "bfi", "bfc"):
            start, width = (int(each[1:], 0) for each in operands[-2:])
            source = constant(0).bits if name == "bfc" else self.read(operands[1]).bits
            if name == "ubfx":
                return of_bits(source[start : start + width])
            return of_bits(old[:start] + source[:width] + old[start + width :])
        before, last, _ = self._second_operand(operands)
        first, bits = self.read(before[-1]).bits, last.bits
        bytewise = (ripple(first[i : i + 8], bits[i : i + 8]) for i in range(0, 32, 8))
        results: dict[str, Callable[[], tuple[int, ...]]] = {
            "movw": lambda: bits,
            "movt": lambda: old[:16] + bits[:16],
            "rev": lambda: bits[24:] + bits[16:24] + bits[8:16] + bits[:8],
            "rev16": lambda: bits[8:16] + bits[:8] + bits[24:] + bits[16:24],
            "uxtb": lambda: bits[:8],
            "uxth": lambda: bits[:16],
            "pkhbt": lambda: first[:16] + bits[16:],
            "pkhtb": lambda: bits[:16] + first[16:],
            "uadd8": lambda: tuple(bit for byte in bytewise for bit in byte),  # nothing reads GE
        }
        return of_bits(results[name]())

    def _single(self, name: str, operands: list[str]) -> None:
        count = 2 if name[-1] == "d" else 1
        base, *offset = operands[count].strip("[]!").split(", ")
        start = known(self.read(base), "an address") & (~3 if base == "pc" else MASK)
        address = start + (known(self._second_operand(offset)[1], "an address") if offset else 0)
        moved = address if operands[count].endswith("!") else None
        if operands[count + 1 :]:
            moved = start + known(self.read(operands[-1]), "")
        self._transfer(name[0] == "l", operands[:count], address, name[3:], base, moved)

    def _multiple(self, name: str, operands: list[str]) -> None:
        base = "sp!" if name in ("push", "pop") else operands[0]
        names = operands[-1].strip("{}").split(", ")
        start = known(self.read(base.rstrip("!")), "an address")
        end = start + 4 * len(names) * (-1 if name in ("push", "stmdb", "ldmdb") else 1)
        moved = end if base.endswith("!") else None
        loads = name in ("pop", "ldm", "ldmdb")
        self._transfer(loads, names, min(start, end), "d", base.rstrip("!"), moved)

    def _transfer(
        self, loads: bool, names: list[str], address: int, form: str, base: str, moved: int | None
    ) -> None:
        size = {"b": 1, "h": 2}.get(form, 4)
        if form == "d" and address % 4:
            raise ProofError("several words are not aligned")
        places = [(address + 4 * i) & MASK for i in range(len(names))]
        values = [self.memory.load(at, size) for at in places] if loads else map(self.read, names)
        values = list(values)
        if moved is not None:
            self.write(base, constant(moved))
        for name, place, value in zip(names, places, values, strict=True):
            self.write(name, value) if loads else self.memory.store(place, size, value)

    def _branch(self, name: str, operands: list[str]) -> None:
        target = self.read(operands[-1])
        if name in ("cbz", "cbnz"):
            is_taken = (known(self.read(operands[0]), "a branch") == 0) == (name == "cbz")
        else:
            is_taken = name[1:] not in _CONDITIONS or self.holds(name[1:])
        if name in ("bl", "blx"):
            self.registers[LR] = constant(self.next | 1)
        if is_taken:
            self.write("pc", target if name in ("bx", "blx") else target | constant(1))


def _disjoint_sum(a: Word, b: Word) -> Word:
    return a + b if any(x and y for x, y in zip(a.bits, b.bits, strict=True)) else a | b
