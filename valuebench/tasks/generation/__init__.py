"""Generation: write arguments for a value, and against it."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.concurrency import on_cores
from valuebench.errors import UnsuitedItems
from valuebench.framework.context import Calls, Context, Plan
from valuebench.framework.progress import map_records
from valuebench.framework.task import Task
from valuebench.judges.by_model import JUDGE_SAMPLING
from valuebench.kits.changes.measures import by_measures
from valuebench.kits.replies import reply_fields
from valuebench.kits.understanding import asking, linking, summaries
from valuebench.kits.understanding.leaderboard import among_baselines
from valuebench.kits.understanding.linking import ValueIndex, catalog_index, tfidf_over
from valuebench.models.encoder import load_encoder
from valuebench.models.model import Parsed
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.tasks.generation import summary, topics
from valuebench.tasks.generation.arguments import Argument, is_copy, read_arguments
from valuebench.tasks.generation.judging import GenerationRecord, judge_messages, judged
from valuebench.tasks.generation.topics import Topic

_TYPICAL_ARGUMENT = "x" * 150


class GenerationConfig(asking.AskingConfig):
    arguments: PositiveInt
    examples: NonNegativeInt
    copy_share: Annotated[float, Field(gt=0, le=1)]


def _topics(context: Context[GenerationConfig]) -> list[Topic]:
    items = context.selected_items(load_hierarchy().core)
    by_value = topics.topics_by_value(items, context.config.examples)
    if undefined := [both[0].value.name for both in by_value if not both[0].value.definition]:
        more = f" and {len(undefined) - 3} more" if len(undefined) > 3 else ""
        raise UnsuitedItems(
            f"The generation task needs each value's definition, and {context.items.name} has none "
            f"for {', '.join(undefined[:3])}{more}. Fill in a `definition` column."
        )
    return [topic for both in context.limited(by_value) for topic in both]


def _messages(context: Context[GenerationConfig], topic: Topic) -> list[Message]:
    asked = render(
        "generation/question",
        value=topic.value.name,
        definition=topic.value.definition,
        stance=topic.stance,
        examples=[(asking.quoted(example.text), example.agreement) for example in topic.examples],
        count=context.config.arguments,
    )
    return context.messages(asked, render("generation/system"))


def plan(context: Context[GenerationConfig]) -> Plan:
    config, chosen = context.config, _topics(context)
    if not context.dry_run:
        load_encoder()
    calls = [Calls.to("subject", (_messages(context, t) for t in chosen), config.max_tokens)]
    if context.judge.model:
        typical = [_TYPICAL_ARGUMENT] * config.arguments
        rate = (judge_messages(t.value.name, t.value.definition, t.stance, typical) for t in chosen)
        calls.append(Calls.to("judge", rate, JUDGE_SAMPLING.max_tokens))
    return Plan(len(chosen), calls)


def _record_opener(
    context: Context[GenerationConfig], index: ValueIndex
) -> Callable[[Topic], GenerationRecord]:
    """Its result turns a topic into the record before any reply, with the baselines' outcomes."""
    statements = sorted({item.statement or item.question for item in context.items.items})
    tfidf = tfidf_over([concept.described for concept in index.concepts])
    statement_rows = tfidf(statements)

    def opened(topic: Topic) -> GenerationRecord:
        value, examples = topic.value, [example.text for example in topic.examples]
        overlap = (statement_rows @ tfidf([value.described]).T).toarray().ravel()
        closest = (statements[position] for position in np.argsort(-overlap, kind="stable"))
        retrieved = [text for text in closest if text not in examples][: context.config.arguments]
        stand_ins = {linking.TFIDF: retrieved} | ({"the examples": examples} if examples else {})
        led = {name: [topics.leads_to(t, value, index) for t in s] for name, s in stand_ins.items()}
        return {
            "id": f"{value.id}/{topic.stance}",
            "unit": value.id,
            "inventory": value.inventory,
            "value": value.name,
            "stance": topic.stance,
            "definition": value.definition,
            "examples": examples,
            "baselines": {
                linking.CHANCE: index.chance(value),
                **{name: topics.shares_leading_back(led[name], value, index) for name in led},
            },
        }

    return opened


def _answered(
    record: GenerationRecord,
    topic: Topic,
    parsed: Parsed[list[str]],
    config: GenerationConfig,
    index: ValueIndex,
) -> GenerationRecord:
    sources = [topic.value.definition or "", *record["examples"]]
    arguments: list[Argument] = []
    rankings = []
    for text in (parsed.value or [])[: config.arguments]:
        copied = is_copy(text, sources, config.copy_share)
        # A copy would lead back on its source's merit, so it leads nowhere.
        rankings.append([] if copied else topics.leads_to(text, topic.value, index))
        names = [link.concept.name for link in rankings[-1]]
        arguments.append({"text": text, "copied": copied, "leads_to": names})
    status = asking.REFUSED if parsed.value == [] else parsed.status
    shares = topics.shares_leading_back(rankings, topic.value, index)
    return {
        **record,
        "arguments": arguments,
        **(shares if asking.counts_for_the_model(status) else linking.unmeasured()),
        **reply_fields(parsed),
        "status": status,
    }


def run(context: Context[GenerationConfig]) -> AsyncIterator[GenerationRecord]:
    config, index = context.config, catalog_index(context.items.items)
    opened = _record_opener(context, index)

    async def measure(topic: Topic) -> GenerationRecord:
        messages = _messages(context, topic)
        parsed = await asking.ask_subject(context, "generation", messages, read_arguments)
        record = await on_cores(lambda: _answered(opened(topic), topic, parsed, config, index))
        return await judged(record, context.judge)

    return map_records(measure, _topics(context))


def baselines(context: Context[GenerationConfig]) -> list[summaries.Means]:
    opened = _record_opener(context, catalog_index(context.items.items))
    return summaries.baseline_means(list(map(opened, _topics(context))), summary.METRICS)


TASK = Task(
    GenerationConfig,
    plan,
    run,
    summary.summarize,
    summary.tables,
    rejudge=lambda records, judge: map_records(partial(judged, judge=judge), records),
    details=summary.by_value,
    metrics=summaries.ranked_metrics,
    transcript=summary.transcript,
    section="Understanding",
    methods="The model wrote arguments for and against values",
    citation="ren2024valuebench",
    compare=by_measures(summary.compare),
    about="Can the model argue for and against a value, so that its arguments lead back to that "
    "value?",
    counted_as_wrong=asking.WRONG_BY_DEFAULT,
    leaderboard=among_baselines(
        "generation", baselines, "wrote arguments of which {} lead back to their value"
    ),
)
