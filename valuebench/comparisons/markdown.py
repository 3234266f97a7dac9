"""Results as Markdown, such as a summary for a pull request."""

import re
from collections.abc import Iterable, Sequence

from valuebench.table import Table

_MOST_ROWS = 20


def escaped(text: str) -> str:
    """A name or an answer cannot become a link, a tag, a mention or a new cell."""
    plain = re.sub(r"([\\`*_\[\]<>|~&$#!])", r"\\\1", " ".join(text.split()))
    return re.sub(r"(@|:(?=//)|www(?=\.))", "\\1\u200b", plain)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def table_lines(table: Table, most_rows: int = _MOST_ROWS) -> list[str]:
    lines = [f"**{escaped(table.title)}**", ""]
    if table.rows:
        rules = ("---" if n < table.text_columns else "---:" for n in range(len(table.columns)))
        lines += [_row(map(escaped, table.columns)), _row(rules)]
        lines += [*(_row(map(escaped, row)) for row in table.rows[:most_rows]), ""]
    more = len(table.rows) - most_rows
    notes = [*[f"{more:,} more rows are left out."] * (more > 0), *table.notes]
    return [*lines, *(f"{escaped(note)}\n" for note in notes)]


def markdown(headline: str, remarks: Sequence[str], tables: Sequence[Table]) -> str:
    lines = [f"**{escaped(headline)}**", "", *(f"- {escaped(remark)}" for remark in remarks)]
    lines += ["", "<details><summary>The figures</summary>", ""]
    lines += [line for table in tables for line in table_lines(table)]
    return "\n".join([*lines, "</details>"])
