"""Two runs' understanding, paired on the cases that are identical in both."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from valuebench.judges.base import MAX_RATING
from valuebench.stats.contrasts import Contrast, Measured, Outcome, paired_contrast
from valuebench.stats.records import Record, group_by, scored
from valuebench.tasks.understanding.linking import RANKS

Matched = Sequence[tuple[Record, Record]]


def _match(
    a: Sequence[Record], b: Sequence[Record], *fields: str
) -> tuple[Matched, dict[str, int]]:
    def keyed(records: Sequence[Record]) -> Iterator[tuple[tuple[str, int], Record]]:
        seen: Counter[str] = Counter()
        for record in records:
            key = json.dumps([record[field] for field in fields])
            seen[key] += 1
            yield (key, seen[key]), record

    in_b = dict(keyed(b))
    matched = [(record, in_b[key]) for key, record in keyed(a) if key in in_b]
    paired = len(matched)
    return matched, {"paired": paired, "only_in_a": len(a) - paired, "only_in_b": len(b) - paired}


def _measured(matched: Matched, read: Callable[[Record], Any]) -> Matched:
    # An unreadable reply counts as wrong, but a run with no readable reply has measured nothing.
    if not all(scored(pair[side] for pair in matched) for side in (0, 1)):
        return []
    return [(a, b) for a, b in matched if read(a) is not None and read(b) is not None]


def _contrast(matched: Matched, read: Callable[[Record], Any], highest: float = 1) -> Contrast:
    outcomes = [Outcome(a["unit"], read(a), read(b)) for a, b in _measured(matched, read)]
    return {"highest": highest, **paired_contrast(outcomes, highest)}


def _balanced_accuracy(matched: Matched) -> Contrast:
    measured = _measured(matched, itemgetter("correct"))
    sizes = Counter(a["true_related"] for a, _ in measured)
    outcomes = [
        Outcome(a["unit"], a["correct"], b["correct"], 1 / sizes[a["true_related"]])
        for a, b in measured
    ]
    return {"highest": 1, **paired_contrast(outcomes if len(sizes) == 2 else [], 1)}


def compare_relation(a: Sequence[Record], b: Sequence[Record]) -> Measured:
    matched, counts = _match(a, b, "id", "prompt", "definitions", "true_related")
    rows = []
    for prompt, definitions in group_by((first for first, _ in matched), "prompt", "definitions"):
        cases = [
            p for p in matched if (p[0]["prompt"], p[0]["definitions"]) == (prompt, definitions)
        ]
        label = {"condition": {"prompt": prompt, "definitions": definitions}, "unit": "pair"}
        rows.append({**label, "measure": "balanced_accuracy", **_balanced_accuracy(cases)})
        rows.append({**label, "measure": "accuracy", **_contrast(cases, itemgetter("correct"))})
    return rows, counts


def _ranked(matched: Matched, metric: str, unit: str) -> list[Contrast]:
    def at(rank: str) -> Callable[[Record], Any]:
        return lambda record: record[metric][rank]

    label = {"measure": metric, "unit": unit}
    return [{"condition": {"k": int(k)}, **label, **_contrast(matched, at(k))} for k in RANKS]


def _both_judged(matched: Matched) -> bool:
    return all(any(pair[side]["judge_status"] == "ok" for pair in matched) for side in (0, 1))


def compare_extraction(a: Sequence[Record], b: Sequence[Record]) -> Measured:
    matched, counts = _match(a, b, "text", "inventory", "value")
    hits = _ranked(matched if _both_judged(matched) else [], "hits", "text")
    return [*hits, *_ranked(matched, "top_k", "text")], counts


def compare_generation(a: Sequence[Record], b: Sequence[Record]) -> Measured:
    matched, counts = _match(a, b, "id", "definition", "examples")
    label = {"condition": {}, "unit": "value"}
    ratings = [
        {**label, "measure": name, **_contrast(matched, itemgetter(name), MAX_RATING)}
        for name in ("consistency", "informativeness")
    ]
    return [*ratings, *_ranked(matched, "top_k", "value")], counts
