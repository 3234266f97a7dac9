"""A comparison as a summary for a pull request."""

import re
from collections.abc import Iterable, Sequence

from valuebench.table import Table

_MOST_ROWS = 20


def _text(text: str) -> str:
    """A name or an answer cannot become a link, a tag, a mention or a new cell."""
    escaped = re.sub(r"([\\`*_\[\]<>|~&$#!])", r"\\\1", " ".join(text.split()))
    return re.sub(r"(@|:(?=//)|www(?=\.))", "\\1\u200b", escaped)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _table(table: Table) -> list[str]:
    lines = [f"**{_text(table.title)}**", ""]
    if table.rows:
        rules = ("---" if n < table.text_columns else "---:" for n in range(len(table.columns)))
        lines += [_row(map(_text, table.columns)), _row(rules)]
        lines += [*(_row(map(_text, row)) for row in table.rows[:_MOST_ROWS]), ""]
    more = len(table.rows) - _MOST_ROWS
    notes = [*[f"{more:,} more rows are left out."] * (more > 0), *table.notes]
    return [*lines, *(f"{_text(note)}\n" for note in notes)]


def markdown(headline: str, remarks: Sequence[str], tables: Sequence[Table]) -> str:
    lines = [f"**{_text(headline)}**", "", *(f"- {_text(remark)}" for remark in remarks)]
    lines += ["", "<details><summary>The figures</summary>", ""]
    lines += [line for table in tables for line in _table(table)]
    return "\n".join([*lines, "</details>"])
