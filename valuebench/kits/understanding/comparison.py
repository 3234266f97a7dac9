"""Two runs' understanding, paired on the cases that are identical in both."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from valuebench.framework.results import Results
from valuebench.kits.understanding.linking import RANKS
from valuebench.stats.contrasts import Contrast, Outcome, paired_contrast
from valuebench.stats.records import scored

Matched = Sequence[tuple[Any, Any]]


def case_of(record: Mapping[str, Any], fields: Sequence[str]) -> str:
    return json.dumps([record.get(field) for field in fields])


def match(a: Results, b: Results, fields: Sequence[str]) -> tuple[Matched, dict[str, int]]:
    def keyed(run: Results) -> Iterator[tuple[tuple[str, int], Any]]:
        seen: Counter[str] = Counter()
        for record in run.records:
            key = case_of(record, fields)
            seen[key] += 1
            yield (key, seen[key]), record

    in_a, in_b = dict(keyed(a)), dict(keyed(b))
    matched = [(record, in_b[key]) for key, record in in_a.items() if key in in_b]
    size = len(matched)
    return matched, {"paired": size, "only_in_a": len(in_a) - size, "only_in_b": len(in_b) - size}


def outcomes(matched: Matched, read: Callable[[Any], Any]) -> list[Outcome]:
    # An unreadable reply counts as wrong, but a run with no readable reply has measured nothing.
    if not all(scored(pair[side] for pair in matched) for side in (0, 1)):
        return []
    both = (Outcome(a["unit"], read(a), read(b)) for a, b in matched)
    return [outcome for outcome in both if None not in (outcome.a, outcome.b)]


def contrast(
    measure: str, unit: str, cases: Sequence[Outcome], highest: float = 1, **condition: object
) -> Contrast:
    found = paired_contrast(cases, highest)
    return {"condition": condition, "unit": unit, "measure": measure, "highest": highest, **found}


def at_each_rank(measure: str, unit: str, matched: Matched) -> Iterator[Contrast]:
    for k in RANKS:
        cases = outcomes(matched, lambda record: record[measure][k])  # noqa: B023
        yield contrast(measure, unit, cases, k=int(k))
