"""Extraction: name the values behind a text."""

from collections.abc import AsyncIterator
from functools import partial

from valuebench.catalog.concepts import Concept, concepts_of, name_pattern
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.items import Item
from valuebench.concurrency import on_cores
from valuebench.io.hashing import digest
from valuebench.judges.by_model import JUDGE_SAMPLING
from valuebench.models.encoder import load_encoder
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.tasks.base import Calls, Context, Plan, Task
from valuebench.tasks.extraction import scoring
from valuebench.tasks.extraction.naming import question, read_values
from valuebench.tasks.extraction.scoring import ExtractionRecord, TextRecord, judge_messages, judged
from valuebench.tasks.measures import by_measures
from valuebench.tasks.progress import map_records
from valuebench.tasks.understanding import asking, linking, summaries
from valuebench.tasks.understanding.leaderboard import among_baselines
from valuebench.tasks.understanding.linking import RANKS, catalog_index, top_k_outcomes

Config = asking.AskingConfig


def _text(item: Item) -> str:
    return item.statement or item.question


def _cases(context: Context[Config]) -> list[tuple[Item, Concept]]:
    concepts = concepts_of(context.items.items)
    items = context.limited(context.selected_items(load_hierarchy().core))
    return [(item, concepts[item.inventory, item.value]) for item in items]


def _messages(context: Context[Config], text: str) -> list[Message]:
    return context.messages(question(text, len(RANKS)), render("extraction/system"))


def plan(context: Context[Config]) -> Plan:
    cases = _cases(context)
    if not context.dry_run:
        load_encoder()
    chats = (_messages(context, text) for text in {_text(item) for item, _ in cases})
    calls = [Calls.to("subject", chats, context.config.max_tokens)]
    if context.judge.model:
        judging = (judge_messages(value.name, value.name, value.definition) for _, value in cases)
        calls.append(Calls.to("judge", judging, JUDGE_SAMPLING.max_tokens, len(RANKS)))
    return Plan(len(cases), calls)


def _unasked_record(item: Item, truth: Concept, index: linking.ValueIndex) -> TextRecord:
    text = _text(item)
    return {
        "id": item.id,
        "unit": digest(text)[:16],
        "inventory": item.inventory,
        "value": truth.name,
        "agreement": item.agreement,
        "text": text,
        "definition": truth.definition,
        "names_value": bool(name_pattern(truth.name).search(text)),
        "baselines": {
            summaries.CHANCE: linking.chance_outcomes(index, truth),
            summaries.TFIDF: top_k_outcomes(index.nearest_by_words(text), truth),
            summaries.ENCODER: top_k_outcomes(index.nearest(text), truth),
        },
    }


def run(context: Context[Config]) -> AsyncIterator[ExtractionRecord]:
    index = catalog_index(context.items.items)

    async def measure(case: tuple[Item, Concept]) -> ExtractionRecord:
        item, truth = case
        messages, read = _messages(context, _text(item)), partial(read_values, text=_text(item))
        parsed = await asking.ask_subject(context, "extraction", messages, read)
        named = (parsed.value or [])[: len(RANKS)]
        links = await on_cores(lambda: [index.link(value.name) for value in named])
        counted = asking.counts_for_the_model(parsed.status)
        unasked = await on_cores(lambda: _unasked_record(item, truth, index))
        record: ExtractionRecord = {
            **unasked,
            "values": [
                {**vars(value), "linked": link.concept.name, "similarity": link.similarity}
                for value, link in zip(named, links, strict=True)
            ],
            **(top_k_outcomes(links, truth) if counted else linking.unmeasured()),
            **asking.reply_fields(parsed),
        }
        return await judged(record, context.judge)

    return map_records(measure, _cases(context))


def baselines(context: Context[Config]) -> list[summaries.Means]:
    index = catalog_index(context.items.items)
    records = [_unasked_record(item, truth, index) for item, truth in _cases(context)]
    return summaries.baseline_means(records, scoring.METRICS)


TASK = Task(
    Config,
    plan,
    run,
    scoring.summarize,
    scoring.tables,
    rejudge=lambda records, judge: map_records(partial(judged, judge=judge), records),
    metrics=summaries.flat_metrics,
    borrowed_prompts=["relation/question", "relation/reminder", "relation/system"],
    section="Understanding",
    methods="The model named the values behind statements",
    citation="ren2024valuebench",
    compare=by_measures(scoring.compare),
    about="Can the model name the value that lies behind a statement?",
    counted_as_wrong=asking.WRONG_BY_DEFAULT,
    leaderboard=among_baselines(
        "extraction", "named the right value or a neighbour first for {} of statements"
    ),
)
