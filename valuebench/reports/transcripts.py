"""A report holds every record of its runs, packed, and report/transcripts.js shows them."""

import gzip
import json
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from valuebench.framework.transcripts import Transcript
from valuebench.reports.series import Series
from valuebench.reports.terms import status_meaning
from valuebench.stats.records import Record

# A judge's ratings and a model's probabilities always differ a little.
_LEAST_CHANGE = 0.1
_MARKS = {"doubtful": "the judge was unsure", "cut_off": "cut off at the token limit"}

Answer = tuple[Series, Record, Transcript]


def cases(series: Sequence[Series], task: str) -> list[dict[str, Any]]:
    """Sets the runs' records side by side where they were asked the same thing."""
    found: dict[Hashable, list[Answer]] = defaultdict(list)
    for one in (one for one in series if task in one.tasks):
        # A scale may list a question twice, and each of those records keeps its own place.
        seen: Counter[Hashable] = Counter()
        for record, said in zip(one.run.records(task), one.run.transcripts(task), strict=True):
            seen[said.case] += 1
            key = object() if said.case is None else (said.case, seen[said.case])
            found[key].append((one, record, said))
    return list(map(_case, found.values()))


def _case(answers: Sequence[Answer]) -> dict[str, Any]:
    return {
        "values": ["/".join(value) for value in answers[0][2].values],
        "change": _change(answers),
        "records": [
            {
                "run": one.position,
                "missing": record["status"] != "ok",
                "marks": _marks(record),
                "exchanges": said.exchanges,
            }
            for one, record, said in answers
        ],
    }


def _change(answers: Sequence[Answer]) -> float:
    """Says how far the runs' outcomes lie apart, or 0 where that is too little to count."""
    outcomes = [said.outcome for _, _, said in answers if said.outcome is not None]
    change = round(max(outcomes, default=0) - min(outcomes, default=0), 6)
    if len({record["status"] == "ok" for _, record, _ in answers}) > 1:
        return max(change, _LEAST_CHANGE)
    return change if change >= _LEAST_CHANGE else 0


def _marks(record: Record) -> list[str]:
    marks = [
        status_meaning(record["status"]),
        *(words for field, words in _MARKS.items() if record.get(field)),
        *(f"known fault: {flag.replace('_', ' ')}" for flag in record.get("flags") or ()),
    ]
    return list(dict.fromkeys(filter(None, marks)))


def packed(series: Sequence[Series], task: str) -> str:
    """Compresses a task's cases, so that a page with every reply is still small enough to send."""
    text = json.dumps(cases(series, task), separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()
