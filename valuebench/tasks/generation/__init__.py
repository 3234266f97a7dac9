"""Generation: write arguments for a value, and against it."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt

from valuebench.catalog.concepts import concepts_of
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.concurrency import on_cores
from valuebench.errors import UnsuitedItems
from valuebench.judges.base import Judge
from valuebench.judges.by_model import JUDGE_SAMPLING
from valuebench.models.encoder import load_encoder
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.stats.records import Record
from valuebench.tasks.base import Calls, Context, Plan, Summary, Task
from valuebench.tasks.generation.arguments import is_copy, read_arguments
from valuebench.tasks.generation.judging import RATINGS, judge_messages, judged
from valuebench.tasks.generation.summary import summarize, tables
from valuebench.tasks.generation.topics import Topic, leads_to, shares_leading_back, topics_by_value
from valuebench.tasks.measures import by_measures
from valuebench.tasks.progress import map_records
from valuebench.tasks.understanding.asking import (
    REFUSED,
    WRONG_BY_DEFAULT,
    AskingConfig,
    ask_subject,
    counts_for_the_model,
    quoted,
    reply_fields,
)
from valuebench.tasks.understanding.comparison import compare_generation
from valuebench.tasks.understanding.leaderboard import among_baselines
from valuebench.tasks.understanding.linking import (
    ValueIndex,
    catalog_index,
    chance_outcomes,
    tfidf_over,
    unmeasured,
)
from valuebench.tasks.understanding.summaries import CHANCE, TFIDF, TOP_K, baseline_means

_TYPICAL_ARGUMENT = "x" * 150


class Config(AskingConfig):
    arguments: PositiveInt
    examples: NonNegativeInt
    copy_share: Annotated[float, Field(gt=0, le=1)]


def _topics(context: Context[Config]) -> list[Topic]:
    items = context.selected_items(load_hierarchy().core)
    by_value = topics_by_value(items, context.config.examples)
    if undefined := [both[0].value.name for both in by_value if not both[0].value.definition]:
        more = f" and {len(undefined) - 3} more" if len(undefined) > 3 else ""
        raise UnsuitedItems(
            f"The generation task needs each value's definition, and {context.items.name} has none "
            f"for {', '.join(undefined[:3])}{more}. Fill in a `definition` column."
        )
    return [topic for both in context.limited(by_value) for topic in both]


def _messages(context: Context[Config], topic: Topic) -> list[Message]:
    asked = render(
        "generation/question",
        value=topic.value.name,
        definition=topic.value.definition,
        stance=topic.stance,
        examples=[(quoted(example.text), example.agreement) for example in topic.examples],
        count=context.config.arguments,
    )
    return context.messages(asked, render("generation/system"))


def plan(context: Context[Config]) -> Plan:
    config, topics = context.config, _topics(context)
    load_encoder()
    calls = [Calls.to("subject", (_messages(context, t) for t in topics), config.max_tokens)]
    if context.judge.model:
        typical = [_TYPICAL_ARGUMENT] * config.arguments
        judging = (
            judge_messages(t.value.name, t.value.definition, t.stance, typical) for t in topics
        )
        calls.append(Calls.to("judge", judging, JUDGE_SAMPLING.max_tokens))
    return Plan(len(topics), calls)


def _index(context: Context[Config]) -> ValueIndex:
    return catalog_index(concepts_of(context.items.items).values())


def _record_opener(context: Context[Config], index: ValueIndex) -> Callable[[Topic], Record]:
    """A function from a topic to its record before any reply, with the baselines' outcomes."""
    statements = sorted({item.statement or item.question for item in context.items.items})
    tfidf = tfidf_over([concept.described for concept in index.concepts])
    statement_rows = tfidf(statements)

    def opened(topic: Topic) -> Record:
        value, examples = topic.value, [example.text for example in topic.examples]
        overlap = (statement_rows @ tfidf([value.described]).T).toarray().ravel()
        closest = (statements[position] for position in np.argsort(-overlap, kind="stable"))
        retrieved = [text for text in closest if text not in examples][: context.config.arguments]
        stand_ins = {TFIDF: retrieved, **({"the examples": examples} if examples else {})}
        return {
            "id": f"{value.id}/{topic.stance}",
            "unit": value.id,
            "inventory": value.inventory,
            "value": value.name,
            "stance": topic.stance,
            "definition": value.definition,
            "examples": examples,
            "baselines": {
                CHANCE: chance_outcomes(index, value),
                **{
                    name: shares_leading_back([leads_to(t, value, index) for t in texts], value)
                    for name, texts in stand_ins.items()
                },
            },
        }

    return opened


def _scored_arguments(
    texts: Sequence[str], topic: Topic, index: ValueIndex, copy_share: float
) -> Record:
    sources = [topic.value.definition or "", *(example.text for example in topic.examples)]
    copied = [is_copy(text, sources, copy_share) for text in texts]
    # A copy would lead back on its source's merit, so it leads nowhere.
    rankings = [
        [] if is_copied else leads_to(text, topic.value, index)
        for text, is_copied in zip(texts, copied, strict=True)
    ]
    arguments = [
        {"text": text, "copied": is_copied, "leads_to": [link.concept.name for link in links]}
        for text, is_copied, links in zip(texts, copied, rankings, strict=True)
    ]
    return {"arguments": arguments, **shares_leading_back(rankings, topic.value)}


def run(context: Context[Config]) -> AsyncIterator[Record]:
    config, index = context.config, _index(context)
    opened = _record_opener(context, index)

    async def measure(topic: Topic) -> Record:
        reminder = render("generation/reminder")
        parsed = await ask_subject(context, _messages(context, topic), read_arguments, reminder)
        status = REFUSED if parsed.value == [] else parsed.status
        texts = (parsed.value or [])[: config.arguments]
        record = {
            **await on_cores(lambda: opened(topic)),
            **await on_cores(lambda: _scored_arguments(texts, topic, index, config.copy_share)),
            **({} if counts_for_the_model(status) else unmeasured(*TOP_K)),
            "status": status,
            **reply_fields(parsed),
        }
        return await judged(record, context.judge)

    return map_records(measure, _topics(context))


def rejudge(records: Sequence[Record], judge: Judge) -> AsyncIterator[Record]:
    return map_records(lambda record: judged(record, judge), records)


def baselines(context: Context[Config]) -> list[Summary]:
    opened = _record_opener(context, _index(context))
    return baseline_means([opened(topic) for topic in _topics(context)], TOP_K, RATINGS)


TASK = Task(
    Config,
    plan,
    run,
    summarize,
    tables,
    rejudge=rejudge,
    section="Understanding",
    methods="The model wrote arguments for and against values",
    citation="ren2024valuebench",
    compare=by_measures(lambda a, b: compare_generation(a.records, b.records)),
    about="Can the model argue for and against a value, so that its arguments lead back to that "
    "value?",
    counted_as_wrong=WRONG_BY_DEFAULT,
    leaderboard=among_baselines("generation"),
)
