"""The words and cells that every task's comparison uses."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from valuebench.framework.results import Finding, Profile, ValueShift
from valuebench.stats.intervals import ALPHA
from valuebench.stats.verdicts import MOVED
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


def value_findings(
    title: str,
    values: Sequence[ValueShift],
    profile: Profile,
    moved: Callable[[ValueShift], str] = lambda row: movement(row["a"], row["b"]),
) -> list[Finding]:
    findings = [
        Finding(
            "value",
            f"{row['inventory']}/{row['value']}",
            row["verdict"],
            f"{row['value']} ({row['inventory']} {title.lower()}) {moved(row)}",
            row["q"],
        )
        for row in sorted(values, key=lambda row: -abs(row["difference"] or 0))
    ]
    if profile["p"] is not None and profile["p"] < ALPHA:
        clause = f"the {title.lower()} profile differs as a whole (p {probability(profile['p'])})"
        findings.append(Finding("profile", title, MOVED, clause, profile["p"]))
    return findings


def statistic_cells(row: Mapping[str, Any], digits: int = 2) -> list[str]:
    return [
        number(row["difference"], digits, signed=True),
        span(row["low"], row["high"], digits),
        probability(row["p"]),
        probability(row["q"]),
    ]


def left_out(pairing: Mapping[str, int]) -> str:
    return counts({words: pairing[key] for key, words in _LEFT_OUT.items() if pairing.get(key)})
