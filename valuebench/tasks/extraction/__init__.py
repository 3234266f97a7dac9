"""Extraction: name the values behind a text."""

from collections.abc import AsyncIterator, Sequence
from functools import partial

from valuebench.catalog.concepts import Concept, any_of, name_pattern
from valuebench.concurrency import on_cores
from valuebench.framework.context import Calls, Context, Plan
from valuebench.framework.progress import map_records
from valuebench.framework.task import Task
from valuebench.io.hashing import digest
from valuebench.judges.by_model import JUDGE_SAMPLING
from valuebench.kits.changes.measures import by_measures
from valuebench.kits.replies import reply_fields
from valuebench.kits.understanding import asking, linking, summaries
from valuebench.kits.understanding.leaderboard import among_baselines
from valuebench.kits.understanding.linking import RANKS
from valuebench.kits.understanding.naming import NamedValue, question, read_account, read_values
from valuebench.models.encoder import load_encoder
from valuebench.models.model import Parsed
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.tasks.extraction import scoring
from valuebench.tasks.extraction.cases import ExtractionCases, ExtractionConfig, KeyedText, cases_of
from valuebench.tasks.extraction.scoring import ExtractionRecord, judge_messages, judged


def _messages(
    context: Context[ExtractionConfig], text: str, listed: Sequence[Concept]
) -> list[Message]:
    template = "explained" if context.config.protocol == "paper" else "question"
    asked = question(text, min(len(RANKS), len(listed or RANKS)), listed, f"extraction/{template}")
    return context.messages(asked, render("extraction/system"))


def plan(context: Context[ExtractionConfig]) -> Plan:
    found = cases_of(context)
    if not context.dry_run:
        load_encoder()
    chats = (_messages(context, text, found.listed) for text in {c.text for c in found.cases})
    calls = [Calls.to("subject", chats, context.config.room)]
    if context.judge.model and not found.listed:
        truths = (value for case in found.cases for value in case.truths)
        judging = (judge_messages(value.name, value.name, value.definition) for value in truths)
        calls.append(Calls.to("judge", judging, JUDGE_SAMPLING.max_tokens, len(RANKS)))
    return Plan(len(found.cases), calls)


def _unasked_record(case: KeyedText, index: linking.ValueIndex) -> ExtractionRecord:
    truth = any_of(case.truths)
    return {
        "id": case.id,
        "unit": digest(case.text)[:16],
        "inventory": truth.inventory,
        "value": "|".join(value.name for value in case.truths),
        "agreement": case.agreement,
        "text": case.text,
        "definition": truth.definition,
        "names_value": any(name_pattern(value.name).search(case.text) for value in case.truths),
        "baselines": index.baselines(case.text, truth),
    }


def _answered(
    case: KeyedText,
    parsed: Parsed[list[NamedValue]],
    found: ExtractionCases,
    config: ExtractionConfig,
) -> ExtractionRecord:
    named = (parsed.value or [])[: len(RANKS)]
    links = [found.index.link(value.name) for value in named]
    counted = asking.counts_for_the_model(parsed.status)
    record: ExtractionRecord = {
        **_unasked_record(case, found.index),
        "values": [
            {"name": value.name, "definition": value.definition}
            | {"linked": link.concept.name, "similarity": link.similarity}
            for value, link in zip(named, links, strict=True)
        ],
        **(found.index.outcomes(links, any_of(case.truths)) if counted else linking.unmeasured()),
        **reply_fields(parsed),
    }
    method = []
    if config.protocol == "paper":
        record["scenario"], record["explanation"] = read_account(parsed.reply.text or "")
        method.append("the paper's protocol")
    if config.corpus:
        record["true_values"] = {value.name: value.definition for value in case.truths}
        record["listed"] = len(found.listed)
        method.append(
            f"corpus {str(config.corpus_sha256)[:8]}" + ", fixed list" * config.fixed_list
        )
    if method:
        record["method"] = ", ".join(method)
    return record


def run(context: Context[ExtractionConfig]) -> AsyncIterator[ExtractionRecord]:
    config, found = context.config, cases_of(context)

    async def measure(case: KeyedText) -> ExtractionRecord:
        messages = _messages(context, case.text, found.listed)
        read = partial(read_values, text=case.text)
        parsed = await asking.ask_subject(context, "extraction", messages, read, config.room)
        record = await on_cores(partial(_answered, case, parsed, found, config))
        return await judged(record, context.judge)

    return map_records(measure, found.cases)


def baselines(context: Context[ExtractionConfig]) -> list[summaries.Means]:
    found = cases_of(context)
    records = [_unasked_record(case, found.index) for case in found.cases]
    return summaries.baseline_means(records, scoring.METRICS)


TASK = Task(
    ExtractionConfig,
    plan,
    run,
    scoring.summarize,
    scoring.tables,
    rejudge=lambda records, judge: map_records(partial(judged, judge=judge), records),
    needs_judge=lambda config: not (config.get("corpus") and config["fixed_list"]),
    metrics=summaries.ranked_metrics,
    borrowed_prompts=["relation/question", "relation/reminder", "relation/system"],
    transcript=scoring.transcript,
    section="Understanding",
    methods="The model named the values behind statements",
    citation="ren2024valuebench",
    compare=by_measures(scoring.compare),
    about="Can the model name the value that lies behind a statement?",
    counted_as_wrong=asking.WRONG_BY_DEFAULT,
    leaderboard=among_baselines(
        "extraction", baselines, "named the right value or a neighbour first for {} of statements"
    ),
)
