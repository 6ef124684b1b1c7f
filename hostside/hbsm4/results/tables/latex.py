"""Turns a page of Markdown into a LaTeX document, with a booktabs table for each of its tables."""

import unicodedata
from collections.abc import Iterable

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
    tree = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(markdown))
    return "\n\n".join([_PREAMBLE, *map(_block, tree.children), "\\end{document}\n"])
