"""Turns a page of Markdown into LaTeX: a file for each table, and a document of the whole page."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from hbsm4.support.markdown import MISSING, TIMES

_PREAMBLE = r"""% Written by `hbsm4 tables` from records. Each table needs booktabs and longtable.
\documentclass{article}
\usepackage[a3paper,landscape,margin=15mm]{geometry}
\usepackage{booktabs,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\setlength{\LTleft}{0pt}
\begin{document}"""
_FLOAT = r"""\begin{{table}}
\centering\footnotesize
\caption{{{caption}}}\label{{tab:{label}}}
\begin{{adjustbox}}{{max width=\linewidth,max totalheight=0.7\textheight}}
{body}
\end{{adjustbox}}
\end{{table}}
"""
_NOTICE = "% Written by `hbsm4 tables` from records. It needs booktabs and adjustbox.\n"
# So that a table stays readable on a paper's page, a larger one is split.
_MOST_ROWS, _MOST_LETTERS = 36, 120
_LETTERS = {
    **{letter: f"\\{letter}" for letter in "#$%&_{}"},
    # After the end of a row, LaTeX would take a bracket or a star for an option.
    **{letter: f"{{{letter}}}" for letter in "[]*`"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "''",
    MISSING: "--",
    TIMES: r"$\times$",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "§": r"\S{}",
    "•": r"$\bullet$",
    "→": r"$\to$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "\N{GREEK SMALL LETTER ALPHA}": r"$\alpha$",
}
_ACCENTS = {"\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0308": '"'}
_STYLES = {"em": "emph", "strong": "textbf"}
_HEADINGS = {"h1": "section", "h2": "subsection", "h3": "subsubsection"}


def _letter(letter: str) -> str:
    if letter.isascii() or letter in _LETTERS:
        return _LETTERS.get(letter, letter)
    base, accent = (decomposed := unicodedata.normalize("NFD", letter))[0], decomposed[1:]
    if base.isascii() and base.isalpha() and accent in _ACCENTS:
        return f"\\{_ACCENTS[accent]}{{{base}}}"
    return f"(U+{ord(letter):04X})"  # pdfLaTeX stops at a letter that its fonts lack


def escape(text: str) -> str:
    # Two hyphens, as in a flag, would join into a dash.
    return "-{}-".join("".join(map(_letter, part)) for part in text.split("--"))


def _inline(nodes: Iterable[SyntaxTreeNode]) -> str:
    return "".join(map(_piece, nodes))


def _piece(node: SyntaxTreeNode) -> str:
    if node.type in _STYLES:
        return f"\\{_STYLES[node.type]}{{{_inline(node.children)}}}"
    if node.type == "code_inline":
        return f"\\texttt{{{escape(node.content)}}}"
    if node.type == "softbreak":
        return "\n"
    if node.type == "html_inline":  # only <br>, since users' text is escaped
        return r"\\"
    return _inline(node.children) if node.children else escape(node.content * (not node.is_nested))


def _alignment(cell: SyntaxTreeNode) -> str:
    return "r" if "right" in str(cell.attrs.get("style")) else "l"


def _cell(cell: SyntaxTreeNode) -> str:
    text = _inline(cell.children)
    has_lines = any(each.type == "html_inline" for each in cell.walk())
    return f"\\shortstack[{_alignment(cell)}]{{{text}}}" if has_lines else text


def _table(table: SyntaxTreeNode) -> str:
    head, *body = (row for part in table.children for row in part.children)
    lines = [" & ".join(map(_cell, row.children)) + r" \\" for row in (head, *body)]
    columns = "".join(map(_alignment, head.children))
    opening = [rf"{{\footnotesize\begin{{longtable}}{{{columns}}}", r"\toprule", lines[0]]
    rules = [r"\midrule\endhead", r"\bottomrule\endfoot"]
    return "\n".join([*opening, *rules, *lines[1:], r"\end{longtable}}"])


def _letters(cell: SyntaxTreeNode) -> int:
    text = "".join(
        "\n" if n.type == "html_inline" else n.content * (not n.children)
        for n in cell.walk(include_self=False)
        if not n.is_nested
    )
    return max(map(len, text.split("\n"))) + 3


def _column_groups(rows: Sequence[SyntaxTreeNode]) -> Iterator[list[int]]:
    """Each group starts with the first column, which names the rows."""
    widths = [max(map(_letters, cells)) for cells in zip(*(r.children for r in rows), strict=True)]
    group = [0]
    for column in range(1, len(widths)):
        if group[1:] and sum(widths[each] for each in (*group, column)) > _MOST_LETTERS:
            yield group
            group = [0]
        group.append(column)
    yield group


def _floats(table: SyntaxTreeNode, caption: str, label: str) -> str:
    head, *body = (row for part in table.children for row in part.children)
    floats = []
    for columns in _column_groups([head, *body]):
        for start in range(0, len(body), _MOST_ROWS):
            first, *rest = (
                " & ".join(_cell(row.children[each]) for each in columns) + r" \\"
                for row in (head, *body[start : start + _MOST_ROWS])
            )
            alignments = "".join(_alignment(head.children[each]) for each in columns)
            lines = [rf"\begin{{tabular}}{{{alignments}}}", r"\toprule", first, r"\midrule", *rest]
            floats.append("\n".join([*lines, r"\bottomrule", r"\end{tabular}"]))
    return _NOTICE + "".join(
        _FLOAT.format(
            caption=caption + " (Continued.)" * bool(i),
            label=label + f"-{i + 1}" * bool(i),
            body=each,
        )
        for i, each in enumerate(floats)
    )


def tables(markdown: str, page: str) -> dict[str, str]:
    """A file to \\input for each table, by its label. The caption has its heading and its unit, and
    says where the figures come from."""
    blocks, found, heading = _parsed(markdown).children, dict[str, str](), ""
    source = "Figures of a model are not from silicon." * ("not silicon" in markdown)
    for block, after in zip(blocks, [*blocks[1:], None], strict=True):
        if block.type == "heading":
            heading = _inline(block.children)
        elif block.type == "table":
            notes = after.children if after and after.type == "bullet_list" else []
            caption = " ".join(
                [f"{heading}.", *(_inline(each.children) for each in notes[:1]), source]
            )
            stem = "-".join([page, *re.findall(r"[a-z0-9]+", heading.split(":")[0].lower())])[:80]
            labels = (
                stem + f"-{chr(ord('a') + n % 26) * (1 + n // 26)}" * bool(n) for n in count()
            )
            label = next(each for each in labels if each not in found)
            found[label] = _floats(block, caption.strip(), label)
    return found


def _parsed(markdown: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(markdown))


def _block(node: SyntaxTreeNode) -> str:
    if node.type == "table":
        return _table(node)
    if node.type == "heading":
        return f"\\{_HEADINGS[node.tag]}*{{{_inline(node.children)}}}"
    if node.type == "bullet_list":
        items = ("\\item " + "\n".join(map(_block, item.children)) for item in node.children)
        return "\n".join([r"\begin{itemize}", *items, r"\end{itemize}"])
    return _inline(node.children)


def document(markdown: str) -> str:
    return "\n\n".join([_PREAMBLE, *map(_block, _parsed(markdown).children), "\\end{document}\n"])
