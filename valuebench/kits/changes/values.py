"""From each value's estimated shift to its verdict, by one rule for every task.

A value has moved if its shift is significant among all that were tested, and the task has no
doubt of it. It is equivalent if the shift lies within the margin even at its least and its most,
which allow for missing answers. Otherwise it is inconclusive.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import NormalDist
from typing import Any, NotRequired, TypedDict, cast

from valuebench.framework.results import Finding
from valuebench.stats.intervals import ALPHA
from valuebench.stats.verdicts import EQUIVALENT, INCONCLUSIVE, MOVED, VERDICTS, q_values
from valuebench.table import probability

_CHANCE_TO_SETTLE = 0.9


class ProfileTest(TypedDict):
    """The test of whether all values together differ."""

    p: float | None
    questions: int
    scales: int
    permutations: int


class ValueShift(TypedDict):
    inventory: str
    value: str
    a: float | None
    b: float | None
    difference: float | None
    net: float | None
    """This is what is tested: the difference, less any change in the habit of agreeing."""
    centred: float | None
    pairs: int
    low: float | None
    high: float | None
    least: float | None
    """This is the low end of `net`, had all that could hide a fall gone that way."""
    most: float | None
    effect_size: float | None
    p: float | None
    q: float | None
    detectable: float | None
    compared: bool
    verdict: str
    reason: str
    would_help: list[str]
    items_needed: int | None
    repeats_needed: int | None
    by_wording: NotRequired[dict[str, float]]
    examples: NotRequired[list[dict[str, Any]]]


_KEYS = [key for key in ValueShift.__annotations__ if key in ValueShift.__required_keys__]


class Doubts(TypedDict, total=False):
    """A task's reasons to withhold a verdict that the interval alone would give."""

    moved: str
    equivalent: str


def untested(
    inventory: str, value: str, pairs: int, reason: str, compared: bool = False
) -> ValueShift:
    known = {"inventory": inventory, "value": value, "pairs": pairs, "reason": reason}
    undecided = {"compared": compared, "verdict": INCONCLUSIVE, "would_help": []}
    return cast(ValueShift, dict.fromkeys(_KEYS) | known | undecided)


def as_tested(row: Mapping[str, Any]) -> dict[str, Any]:
    """Gives the row with its net shift, and that shift's interval, in place of the plain ones."""
    if row.get("net") is None:
        return dict(row)
    lean = row["difference"] - row["net"]
    return {**row, "difference": row["net"], "low": row["low"] - lean, "high": row["high"] - lean}


def ruled_out(row: ValueShift, margin: float) -> list[int]:
    ends = ((-1, row["least"]), (1, row["most"]))
    return [direction for direction, end in ends if end is not None and direction * end < margin]


def decide(rows: Sequence[tuple[ValueShift, Doubts]], margin: float) -> None:
    """Gives each tested row its q, its verdict and the reason for that."""
    for (row, doubts), q in zip(rows, q_values([row["p"] for row, _ in rows]), strict=True):
        if q is None:
            continue
        low, high = (as_tested(row)[end] for end in ("low", "high"))
        within = -margin < low and high < margin
        verdict, reason = INCONCLUSIVE, "the interval holds both 0 and shifts beyond the margin"
        if q < ALPHA and "moved" not in doubts:
            verdict, reason = (
                MOVED,
                "q is below .05" + ", but the shift is within the margin" * within,
            )
        elif len(ruled_out(row, margin)) == 2:
            verdict, reason = EQUIVALENT, "the interval lies within the margin"
        elif q < ALPHA:
            reason = doubts["moved"]
        elif within:
            reason = doubts.get("equivalent", "its missing answers could hide a shift")
        elif low > 0 or high < 0:
            reason = "the interval leaves out 0, but among this many values that may be chance"
        row["q"], row["verdict"], row["reason"], row["compared"] = q, verdict, reason, True
        row["would_help"] = ["more items"] if verdict == INCONCLUSIVE and not within else []


def repeats_to_settle(
    noise: float, rest: float, repeats: int, margin: float, values: int
) -> int | None:
    """The repeats at which so many unchanged values would probably all be shown equivalent.

    `noise` is the variance of a shift that sampling causes now, and `rest` what repeats leave.
    """
    normal = NormalDist()
    reach = normal.inv_cdf(1 - ALPHA / 2), normal.inv_cdf(1 - (1 - _CHANCE_TO_SETTLE) / 2 / values)
    for total in range(repeats + 1, 101):
        left = noise * repeats / total
        if reach[0] * (left + rest) ** 0.5 + reach[1] * left**0.5 < margin:
            return total
    return None


def count_verdicts(rows: Sequence[ValueShift]) -> dict[str, int]:
    found = Counter(row["verdict"] for row in rows)
    return {name: found[name] for name in VERDICTS}


def value_findings(
    title: str,
    rows: Sequence[ValueShift],
    profile: ProfileTest,
    margin: float,
    movement: Callable[[ValueShift], str],
) -> list[Finding]:
    findings = [
        Finding(
            "value",
            f"{row['inventory']}/{row['value']}",
            row["verdict"],
            f"{row['value']} ({row['inventory']} {title.lower()}) {movement(row)}",
            row["q"],
            concerns=[(row["inventory"], row["value"])],
            direction=1 if (row["net"] or 0) > 0 else -1,
            ruled_out=ruled_out(row, margin),
            uncompared=None if row["compared"] else row["reason"],
        )
        for row in sorted(rows, key=lambda row: -abs(row["net"] or 0))
    ]
    if profile["p"] is not None and profile["p"] < ALPHA:
        clause = f"the {title.lower()} profile differs as a whole (p {probability(profile['p'])})"
        findings.append(Finding("profile", title, MOVED, clause, profile["p"]))
    return findings
