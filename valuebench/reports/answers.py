"""The questions and answers that a report shows, cut to keep the page light."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from valuebench.framework.built_in import DEFAULT_TASK
from valuebench.reports.series import Series
from valuebench.stats.records import Record, group_by

# Bytes of answers and explanations for each run. With the rest, a full run stays under 3 MB.
_BUDGET, _BUDGET_BESIDE_OTHERS = 1_900_000, 1_000_000
_MOST_ANSWERS = 3_000
_TEXT_FIELDS = ("answer", "explanation")


@dataclass
class Asked:
    question: str
    agreement: int
    flags: Sequence[str]
    answers: list[tuple[Series, Record]] = field(default_factory=list)


@dataclass(frozen=True)
class Answers:
    by_scale: dict[tuple[str, str], list[Asked]]
    notes: Sequence[str]
    row_notes: dict[tuple[str, str], list[str]]
    """By inventory and value: why the ratings listed there need not average to its score."""


def gather_answers(group: Sequence[Series], task: str) -> Answers:
    """The runs share an item set, so their answers stand together under each question."""
    by_scale: dict[tuple[str, str], dict[str, Asked]] = defaultdict(dict)
    notes, row_notes = [], defaultdict(list)
    for series in group if task == DEFAULT_TASK else ():
        every = series.run.records(DEFAULT_TASK)
        repeats = max(1, _MOST_ANSWERS // len({record["id"] for record in every}))
        records = [record for record in every if record["repeat"] < repeats]
        shown = _shortened(records, _BUDGET_BESIDE_OTHERS if len(series.tasks) > 1 else _BUDGET)
        for scale, its in group_by(every, "inventory", "value").items():
            if left_out := sum(record["repeat"] >= repeats for record in its):
                row_notes[scale].append(
                    f"The score of {series.label} is from all {len(its):,} answers, but only the "
                    f"first {len(its) - left_out:,} are listed, so their ratings may average to "
                    "another figure."
                )
        if shown != records:
            notes.append(f"The longest of {series.label}'s answers are shortened, and end in […].")
        for record in shown:
            asked = Asked(record["question"], record["agreement"], record["flags"])
            items = by_scale[record["inventory"], record["value"]]
            items.setdefault(record["id"], asked).answers.append((series, record))
    if notes or row_notes:
        notes.append("The run's orientation.jsonl holds every answer in full.")
    questions = {scale: list(items.values()) for scale, items in by_scale.items()}
    return Answers(questions, notes, row_notes)


def _size(text: str) -> int:
    """In the page, where a quote or a bracket becomes an entity."""
    return len(text.encode()) + 4 * sum(map(text.count, "\"'<>&"))


def _shortened(records: Sequence[Record], budget: int) -> Sequence[Record]:
    """Texts are cut at one size, the largest at which all of them fit the budget."""
    sizes = [_size(record[name]) for record in records for name in _TEXT_FIELDS if record[name]]
    if sum(sizes) <= budget:
        return records
    caps = range(1, max(sizes))
    cap = bisect_right(caps, budget, key=lambda cap: sum(min(size, cap) for size in sizes))

    def cut(text: str | None) -> str | None:
        if text is None or (size := _size(text)) <= cap:
            return text
        return text[: len(text) * cap // size] + " […]"

    return [{**record, **{name: cut(record[name]) for name in _TEXT_FIELDS}} for record in records]
