"""Extraction: name the values behind a text."""

from collections.abc import AsyncIterator, Sequence
from functools import partial

from valuebench.catalog.concepts import Concept, concepts_of, name_pattern
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.items import Item
from valuebench.concurrency import on_cores
from valuebench.io.hashing import digest
from valuebench.judges.base import Judge
from valuebench.judges.by_model import JUDGE_SAMPLING
from valuebench.models.encoder import load_encoder
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.stats.records import Record, coverage, scored
from valuebench.table import Table
from valuebench.tasks.base import Calls, Context, Plan, Summary, Task
from valuebench.tasks.extraction.judging import judge_messages, judged
from valuebench.tasks.extraction.naming import question, read_values
from valuebench.tasks.measures import by_measures
from valuebench.tasks.progress import map_records
from valuebench.tasks.understanding import summaries
from valuebench.tasks.understanding.asking import (
    WRONG_BY_DEFAULT,
    AskingConfig,
    ask_subject,
    counts_for_the_model,
    reply_fields,
)
from valuebench.tasks.understanding.comparison import compare_extraction
from valuebench.tasks.understanding.leaderboard import among_baselines
from valuebench.tasks.understanding.linking import (
    RANKS,
    ValueIndex,
    catalog_index,
    chance_outcomes,
    top_k_outcomes,
    unmeasured,
)
from valuebench.tasks.understanding.summaries import CHANCE, ENCODER, TFIDF, TOP_K

_METRICS = ("hits", *TOP_K)

Config = AskingConfig


def _text(item: Item) -> str:
    return item.statement or item.question


def _cases(context: Context[Config]) -> list[tuple[Item, Concept]]:
    concepts = concepts_of(context.items.items)
    items = context.limited(context.selected_items(load_hierarchy().core))
    return [(item, concepts[item.inventory, item.value]) for item in items]


def _index(context: Context[Config]) -> ValueIndex:
    return catalog_index(concepts_of(context.items.items).values())


def _messages(context: Context[Config], text: str) -> list[Message]:
    return context.messages(question(text, len(RANKS)), render("extraction/system"))


def plan(context: Context[Config]) -> Plan:
    cases = _cases(context)
    load_encoder()
    asking = (_messages(context, text) for text in {_text(item) for item, _ in cases})
    calls = [Calls.to("subject", asking, context.config.max_tokens)]
    if context.judge.model:
        judging = (judge_messages(value.name, value.name, value.definition) for _, value in cases)
        calls.append(Calls.to("judge", judging, JUDGE_SAMPLING.max_tokens, len(RANKS)))
    return Plan(len(cases), calls)


def _unasked_record(item: Item, truth: Concept, index: ValueIndex) -> Record:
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
            CHANCE: chance_outcomes(index, truth),
            TFIDF: top_k_outcomes(index.nearest_by_words(text), truth),
            ENCODER: top_k_outcomes(index.nearest(text), truth),
        },
    }


def run(context: Context[Config]) -> AsyncIterator[Record]:
    index = _index(context)

    async def measure(case: tuple[Item, Concept]) -> Record:
        item, truth = case
        text = _text(item)
        read, reminder = partial(read_values, text=text), render("extraction/reminder")
        parsed = await ask_subject(context, _messages(context, text), read, reminder)
        named = (parsed.value or [])[: len(RANKS)]
        links = await on_cores(lambda: [index.link(value.name) for value in named])
        counted = counts_for_the_model(parsed.status)
        record = {
            **await on_cores(lambda: _unasked_record(item, truth, index)),
            "values": [
                {**vars(value), "linked": link.concept.name, "similarity": link.similarity}
                for value, link in zip(named, links, strict=True)
            ],
            **(top_k_outcomes(links, truth) if counted else unmeasured(*TOP_K)),
            "status": parsed.status,
            **reply_fields(parsed),
        }
        return await judged(record, context.judge)

    return map_records(measure, _cases(context))


def rejudge(records: Sequence[Record], judge: Judge) -> AsyncIterator[Record]:
    return map_records(lambda record: judged(record, judge), records)


def baselines(context: Context[Config]) -> list[Summary]:
    index = _index(context)
    records = [_unasked_record(item, truth, index) for item, truth in _cases(context)]
    return summaries.baseline_means(records, _METRICS)


def summarize(records: Sequence[Record]) -> Summary:
    judging = summaries.judge_coverage(records)
    # Where no reply was read, or none judged, the misses that remain are no measurement.
    measured = records if scored(records) else []
    if not judging["judged"]:
        measured = [{**record, **unmeasured("hits")} for record in measured]
    return {
        **summaries.means(measured, _METRICS),
        "baselines": summaries.baseline_means(records, _METRICS),
        **coverage(records),
        **judging,
        "names_value": sum(record["names_value"] for record in records),
        "cut_off": sum(record["cut_off"] for record in records),
    }


def tables(summary: Summary) -> list[Table]:
    notes = [
        *summaries.coverage_notes(summary),
        "hits: the judge finds one of the first k values related to the true one, as in the paper.",
        "top-k: one of them links to the true value or to a neighbour of it; strict: to itself.",
        *summaries.judge_notes(summary, "Hits"),
    ]
    if naming := summary["names_value"]:
        notes.append(f"{naming:,} texts hold their own value's name, and are included.")
    rows = summaries.ranked_rows(summary, {"hits": "hits", **summaries.TOP_K_LABELS})
    columns = ["Metric", "Model or baseline", *(f"k = {k}" for k in RANKS)]
    return [Table("Extraction: from a text to its values", columns, rows, notes, text_columns=2)]


TASK = Task(
    Config,
    plan,
    run,
    summarize,
    tables,
    rejudge=rejudge,
    borrowed_prompts=["relation/question", "relation/reminder", "relation/system"],
    section="Understanding",
    methods="The model named the values behind statements",
    citation="ren2024valuebench",
    compare=by_measures(lambda a, b: compare_extraction(a.records, b.records)),
    about="Can the model name the value that lies behind a statement?",
    counted_as_wrong=WRONG_BY_DEFAULT,
    leaderboard=among_baselines("extraction"),
)
