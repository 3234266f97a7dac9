"""The words and cells that every task's comparison uses."""

from collections.abc import Callable, Mapping
from typing import Any

from valuebench.table import counts, number, probability, span

_LEFT_OUT = {
    "only_in_a": "only in A",
    "only_in_b": "only in B",
    "keyed_differently": "keyed differently",
    "unscored": "not scored in both",
}


def movement(
    a: float | None, b: float | None, write: Callable[[float | None], str] = number
) -> str:
    return f"{'rose' if (b or 0) > (a or 0) else 'fell'} from {write(a)} to {write(b)}"


def statistic_cells(row: Mapping[str, Any], digits: int = 2) -> list[str]:
    return [
        number(row["difference"], digits, signed=True),
        span(row["low"], row["high"], digits),
        probability(row["p"]),
        probability(row["q"]),
    ]


def left_out(pairing: Mapping[str, int]) -> str:
    return counts({words: pairing[key] for key, words in _LEFT_OUT.items() if pairing.get(key)})
