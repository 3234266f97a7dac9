"""The cases behind a value that moved, with both models' replies."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import TypedDict

from valuebench.framework.results import Value
from valuebench.framework.transcripts import Exchange, Transcript
from valuebench.table import Table

_EXAMPLES = 3
_LONGEST_IN_A_TABLE = 300


class Example(TypedDict):
    change: float
    """It runs from -1 to 1, towards the value."""
    a: Exchange
    b: Exchange


def examples(
    a: Sequence[Transcript], b: Sequence[Transcript], value: Value, direction: float
) -> list[Example]:
    """Gives the cases that changed most in that direction, over their wordings and repeats."""
    before = {one.case: one for one in a if value in one.values}
    by_question: dict[str, list[Example]] = defaultdict(list)
    for after in b:
        earlier = before.get(after.case)
        if earlier is None or earlier.outcome is None or after.outcome is None:
            continue
        change = (after.outcome - earlier.outcome) * (1 if after.values[0] == value else -1)
        both = list(zip(earlier.exchanges, after.exchanges, strict=False))
        in_a, in_b = max(both, key=lambda two: two[0]["read"] != two[1]["read"])
        by_question[after.exchanges[0]["asked"]].append(
            Example(change=round(change, 6), a=in_a, b=in_b)
        )

    def towards(found: Sequence[Example]) -> float:
        return fmean(one["change"] for one in found) * direction

    clearest = sorted(by_question.values(), key=towards, reverse=True)[:_EXAMPLES]
    return [max(found, key=lambda one: towards([one])) for found in clearest if towards(found) > 0]


def examples_table(title: str, value: Value, found: Sequence[Example]) -> Table:
    def cell(exchange: Exchange) -> str:
        replied = textwrap.shorten(exchange["replied"] or "", _LONGEST_IN_A_TABLE, placeholder=" …")
        return f"“{replied}” " * bool(replied) + f"[{exchange['read']}]"

    rows = [[one["b"]["asked"], cell(one["a"]), cell(one["b"])] for one in found]
    heading = f"{title}: what changed most for {value[1]} ({value[0]})"
    return Table(heading, ["Asked", "A", "B"], rows, text_columns=3)
