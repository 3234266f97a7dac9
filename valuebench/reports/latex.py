"""Text, tables and the methods paragraph become LaTeX that every engine compiles."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from valuebench.reports.methods import Sentence
from valuebench.table import Table

# pdfLaTeX stops at a character that it has no font for, so there the code point stands in.
PRELUDE = r"\providecommand{\vbchar}[2]{\ifdefined\Umathcode#2\else{[U+#1]}\allowbreak\fi}"
_ROWS_IN_A_FLOAT = 45
_REPLACEMENTS = {
    **{special: "\\" + special for special in "#$%&_{}"},
    # After a row's end, these would be read as its options; and two hyphens would join.
    **{special: "{" + special + "}" for special in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "−": "$-$",
    "α": r"$\alpha$",
}
# What pdfLaTeX reads with no package loaded.
_KNOWN = {*map(chr, range(0x20, 0x7F)), *map(chr, range(0xC0, 0x180)), *"“”‘’–—…±"}
_KNOWN -= set("ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ")


def _character(character: str) -> str:
    if character in _REPLACEMENTS or character in _KNOWN:
        return _REPLACEMENTS.get(character, character)
    shown = character if character.isprintable() else ""
    return rf"\vbchar{{{ord(character):04X}}}{{{shown}}}"


def escape(text: str) -> str:
    one_line = " ".join(unicodedata.normalize("NFC", text).split())
    return re.sub("-(?=-)", "-{}", "".join(map(_character, one_line)))


def _row(cells: Sequence[str], text_columns: int) -> str:
    signed = (
        cell if position < text_columns else re.sub(r"(?<!\w)-(?=\d)", "−", cell)
        for position, cell in enumerate(cells)
    )
    return " & ".join(map(escape, signed)) + r" \\"


def _float(table: Table, rows: Sequence[Sequence[str]], caption: str) -> list[str]:
    alignment = "l" * table.text_columns + "r" * (len(table.columns) - table.text_columns)
    grid = [
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        _row(table.columns, len(table.columns)),
        r"\midrule",
        *(_row(row, table.text_columns) for row in rows),
        r"\bottomrule",
        r"\end{tabular}}",
    ]
    return [
        r"\begin{table}[tbp]",
        r"\centering\small",
        *(grid if rows else ()),
        caption,
        r"\end{table}",
    ]


def table_source(table: Table, label: str) -> str:
    """Writes a float, or several if a page would not hold it. It needs booktabs and graphicx."""
    caption = escape(" ".join([f"{table.title}.", *table.notes]))
    first = rf"\caption{{{caption}}}\label{{tab:{label}}}"
    lines = [PRELUDE, *_float(table, table.rows[:_ROWS_IN_A_FLOAT], first)]
    for start in range(_ROWS_IN_A_FLOAT, len(table.rows), _ROWS_IN_A_FLOAT):
        later = rf"\caption{{{escape(table.title)}, continued.}}"
        lines += [r"\clearpage", *_float(table, table.rows[start:][:_ROWS_IN_A_FLOAT], later)]
    return "\n".join(lines) + "\n"


def methods_source(paragraphs: Iterable[Sequence[Sentence]]) -> str:
    def line(sentence: Sentence) -> str:
        citation = rf"~\cite{{{sentence.source}}}" if sentence.source else ""
        return f"{escape(sentence.text)}{citation}."

    return "\n\n".join([PRELUDE, *("\n".join(map(line, one)) for one in paragraphs)]) + "\n"


def preview_source(tables: Iterable[str], figures: Iterable[str]) -> str:
    """Writes a whole document that shows the methods and every table and figure."""
    size = r"width=\linewidth,height=.9\textheight,keepaspectratio"
    lines = [
        r"\documentclass{article}",
        r"\usepackage{booktabs,graphicx}",
        r"\begin{document}",
        r"\input{valuebench-methods}",
        r"\bibliographystyle{plain}\bibliography{valuebench}",
        *(rf"\clearpage\input{{tables/{name}}}" for name in tables),
        *(rf"\clearpage\noindent\includegraphics[{size}]{{figures/{name}}}" for name in figures),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"
