"""A report lists what was asked and replied under each value, cut to keep the page light."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from valuebench.framework.registry import find_task
from valuebench.framework.transcripts import Exchange
from valuebench.reports.series import Series, tasks_of
from valuebench.stats.records import Record

# A run's texts get this many bytes. With the rest of its page, a full run stays under 3 MB.
_BUDGET, _BUDGET_BESIDE_OTHERS = 2_300_000, 1_500_000
_MOST_ANSWERS = 3_000
_TEXTS = ("asked", "replied", "read")

UnderValue = tuple[str, str, str]
"""A record is listed under a task, an inventory and a value."""


class Excerpts:
    """It holds as much of a run's transcripts as fits, for every task that scores values."""

    def __init__(self, series: Series) -> None:
        # The first repeat of every question says more than every repeat of the first questions.
        every = sorted(_answers(series), key=lambda answer: answer[1].get("repeat", 0))
        self.totals = Counter(place for place, _, _ in every)
        self.counts = Counter(place for place, _, _ in every[:_MOST_ANSWERS])
        self.listed: dict[UnderValue, list[dict[str, Any]]] = defaultdict(list)
        for place, record, exchanges in every[:_MOST_ANSWERS]:
            self.listed[place] += (
                {**one, "question": one["asked"], "record": record} for one in exchanges
            )
        self.shortened = self._shorten(_BUDGET_BESIDE_OTHERS if len(series.tasks) > 1 else _BUDGET)
        """Texts of these tasks were cut short."""

    def is_whole(self, task: str) -> bool:
        return task not in self.shortened and all(
            place[0] != task for place in self.totals - self.counts
        )

    def _shorten(self, budget: int) -> set[str]:
        """Cuts the texts at one size, the largest at which all of them fit the budget."""
        texts = [
            (task, exchange, name, _size(exchange[name]))
            for (task, _, _), exchanges in self.listed.items()
            for exchange in exchanges
            for name in _TEXTS
            if exchange[name]
        ]
        sizes = [size for *_, size in texts]
        if sum(sizes) <= budget:
            return set()
        caps = range(1, max(sizes))
        cap = bisect_right(caps, budget, key=lambda cap: sum(min(size, cap) for size in sizes))
        for _, exchange, name, size in texts:
            if size > cap:
                exchange[name] = exchange[name][: len(exchange[name]) * cap // size] + " […]"
        return {task for task, *_, size in texts if size > cap}


def _answers(series: Series) -> Iterator[tuple[UnderValue, Record, Sequence[Exchange]]]:
    for task in (task for task in tasks_of([series]) if find_task(task).scale):
        for record, said in zip(
            series.run.records(task), series.run.transcripts(task), strict=True
        ):
            for inventory, value in said.values:
                yield (task, inventory, value), record, said.exchanges


def _size(text: str) -> int:
    """Counts its bytes in the page, where a quote or a bracket becomes an entity."""
    return len(text.encode()) + 4 * sum(map(text.count, "\"'<>&"))
