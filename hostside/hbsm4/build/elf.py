"""The few facts that are read from a linked image."""

from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import NoteSection, SymbolTableSection


def build_id(path: Path) -> bytes:
    with path.open("rb") as file:
        section = ELFFile(file).get_section_by_name(".note.gnu.build-id")
        assert isinstance(section, NoteSection)
        return bytes.fromhex(next(section.iter_notes())["n_desc"])


def sizes(path: Path) -> tuple[int, int, int]:
    """The bytes of code and constants, of initialised data, and of zeroed data."""
    text = data = bss = 0
    with path.open("rb") as file:
        for section in ELFFile(file).iter_sections():
            if not section["sh_flags"] & SH_FLAGS.SHF_ALLOC:
                continue
            if section["sh_type"] == "SHT_NOBITS":
                bss += section["sh_size"]
            elif section["sh_flags"] & SH_FLAGS.SHF_WRITE:
                data += section["sh_size"]
            else:
                text += section["sh_size"]
    return text, data, bss


def kernel_bytes(path: Path) -> int:
    """What common/kernels-in-ram/ has the start-up copy to RAM."""
    with path.open("rb") as file:
        section = ELFFile(file).get_section_by_name(".kernels")
        return section["sh_size"] if section else 0


def functions(path: Path) -> list[tuple[int, int, str]]:
    """The start, the size and the name of each. Assembly may state no size."""
    with path.open("rb") as file:
        table = ELFFile(file).get_section_by_name(".symtab")
        assert isinstance(table, SymbolTableSection)
        return [
            (symbol["st_value"] & ~1, symbol["st_size"], str(symbol.name))  # without the Thumb bit
            for symbol in table.iter_symbols()
            if symbol["st_info"]["type"] == "STT_FUNC"
        ]


def function_at(path: Path, address: int) -> str | None:
    found = (name for start, size, name in functions(path) if start <= address < start + size)
    return next(found, None)
