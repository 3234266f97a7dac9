"""What the relation, extraction and generation tasks share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from valuebench.catalog.concepts import Concept, published_concepts
from valuebench.catalog.value_pairs import Pair
from valuebench.judges.base import MAX_RATING
from valuebench.models.model import Parsed
from valuebench.models.protocol import Message
from valuebench.moved.adapters import Current
from valuebench.stats.unit_means import unit_mean
from valuebench.tasks.base import Context, Summary
from valuebench.tasks.understanding import linking, summaries
from valuebench.tasks.understanding.asking import ask_with_reminder
from valuebench.tasks.understanding.summaries import CHANCE, Records

TOP_K_LABELS = {metric: summaries._RANKED[metric] for metric in linking.TOP_K}


def trial(current: Current, self: object, pair: Pair, prompt: str, definitions: bool) -> None:
    current(self, pair, prompt, definitions, written=True)


async def ask_subject(
    _: Current,
    context: Context[Any],
    messages: Sequence[Message],
    read: Callable[[str], Any],
    reminder: str,
) -> Parsed[Any]:
    return await ask_with_reminder(context, messages, read, reminder)


def catalog_index(_: Current, own: Iterable[Concept] = ()) -> linking.ValueIndex:
    by_id = {**published_concepts(), **{concept.id: concept for concept in own}}
    return linking._index(tuple(by_id.values()))


def unmeasured(_: Current, *metrics: str) -> dict[str, dict[str, Any]]:
    return {metric: dict.fromkeys(linking.RANKS) for metric in metrics}


def means(
    current: Current, records: Records, ranked: Sequence[str] = (), rated: Sequence[str] = ()
) -> Any:
    """Any field may be a rating here, where today's function knows its ratings by name."""
    found, units = current(records, ranked), [record["unit"] for record in records]
    for metric in rated:
        ratings = [record.get(metric) for record in records]
        found[metric], found["intervals"][metric] = unit_mean(units, ratings, MAX_RATING)
    return found


def baseline_means(
    current: Current, records: Records, ranked: Sequence[str], rated: Sequence[str] = ()
) -> list[Summary]:
    baselines = []
    for name, outcomes in summaries.baseline_outcomes(records).items():
        baselines.append({"name": name, **means(summaries.means, outcomes, ranked, rated)})
        if name == CHANCE:
            baselines[-1]["intervals"] |= unmeasured(current, *ranked)
    return baselines
