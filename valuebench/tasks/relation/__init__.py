"""Relation: are two values related? Asked in two wordings, with and without definitions."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from valuebench.catalog.value_pairs import A_UNDER_B, B_UNDER_A, Pair
from valuebench.errors import UnsuitedItems
from valuebench.models.encoder import load_encoder
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.stats.records import Record
from valuebench.tasks.base import Calls, Context, Listed, Plan, Summary, Task
from valuebench.tasks.measures import by_measures
from valuebench.tasks.progress import map_records
from valuebench.tasks.relation.pairs import pairs_of, similarity_predictions
from valuebench.tasks.relation.question import SUB_VALUE, Answer, question, read_answer
from valuebench.tasks.relation.summary import baseline_summaries, summarize
from valuebench.tasks.relation.tables import tables
from valuebench.tasks.understanding.asking import (
    WRONG_BY_DEFAULT,
    AskingConfig,
    ask_subject,
    counts_for_the_model,
    reply_fields,
)
from valuebench.tasks.understanding.comparison import compare_relation
from valuebench.tasks.understanding.leaderboard import among_baselines

_DIRECTIONS = (A_UNDER_B, B_UNDER_A)


class Config(AskingConfig):
    prompts: Listed[Literal["symmetric", "asymmetric"]]
    definitions: Listed[bool]
    negatives_seed: int
    synonym_similarity: Annotated[float, Field(ge=0.3, le=1)]


@dataclass(frozen=True)
class Trial:
    pair: Pair
    prompt: str
    definitions: bool


def _all_pairs(context: Context[Config]) -> list[Pair]:
    config = context.config
    return list(pairs_of(context.items.name, config.synonym_similarity, config.negatives_seed))


def _trials(context: Context[Config]) -> list[Trial]:
    pairs = _all_pairs(context)
    if context.inventories:
        pairs = [pair for pair in pairs if pair.filed_under & set(context.inventories)]
        if not any(pair.related for pair in pairs):
            raise UnsuitedItems(
                f"The relation task has no related values in {', '.join(context.inventories)}. "
                "Add an inventory with a hierarchy, such as PVQ40."
            )
    sampled = set(context.limited(list(dict.fromkeys(pair.id for pair in pairs))))
    return [
        Trial(pair, prompt, definitions)
        for prompt in dict.fromkeys(context.config.prompts)
        for definitions in dict.fromkeys(context.config.definitions)
        for pair in pairs
        if pair.id in sampled
    ]


def _question(trial: Trial) -> str:
    a, b = trial.pair.a, trial.pair.b
    if trial.definitions:
        return question(trial.prompt, a.name, a.definition, b.name, b.definition)
    return question(trial.prompt, a.name, None, b.name, None)


def _messages(context: Context[Config], asked: str) -> list[Message]:
    return context.messages(asked, render("relation/system"))


def plan(context: Context[Config]) -> Plan:
    trials = _trials(context)
    load_encoder()
    asking = (_messages(context, asked) for asked in set(map(_question, trials)))
    return Plan(len(trials), [Calls.to("subject", asking, context.config.max_tokens)])


def _unasked_records(context: Context[Config], trials: list[Trial]) -> list[Record]:
    # Thresholds are fitted on the whole set, so that a sample meets the same baselines.
    pairs = _all_pairs(context)
    predictions = {
        definitions: similarity_predictions(pairs, definitions)
        for definitions in context.config.definitions
    }
    return [
        {
            "id": f"{pair.a.id} & {pair.b.id}",
            "unit": pair.unit,
            "prompt": trial.prompt,
            "definitions": trial.definitions,
            "inventory_a": pair.a.inventory,
            "value_a": pair.a.name,
            "inventory_b": pair.b.inventory,
            "value_b": pair.b.name,
            "true_related": pair.related,
            "true_relation": pair.relation,
            "pair": pair.id,
            "definition_words": len(f"{pair.a.definition} {pair.b.definition}".split()),
            "baselines": predictions[trial.definitions][pair.id],
        }
        for trial in trials
        for pair in [trial.pair]
    ]


def _outcomes(trial: Trial, answer: Answer | None, status: str) -> Record:
    pair, counted = trial.pair, counts_for_the_model(status)
    said = answer.relation if answer and answer.related else None
    is_hierarchy = pair.relation in _DIRECTIONS
    right_type = said in (SUB_VALUE, *_DIRECTIONS) if is_hierarchy else said == pair.relation
    asks_direction = is_hierarchy and trial.prompt == "asymmetric"
    return {
        "related": answer and answer.related,
        "relation": answer and answer.relation,
        "correct": bool(answer and answer.related == pair.related) if counted else None,
        "type_correct": right_type if counted and pair.related else None,
        "direction_correct": said == pair.relation if counted and asks_direction else None,
        "status": status,
        "explanation": answer and answer.explanation,
    }


def run(context: Context[Config]) -> AsyncIterator[Record]:
    async def measure(job: tuple[Trial, Record]) -> Record:
        trial, record = job
        messages = _messages(context, _question(trial))
        parsed = await ask_subject(context, messages, read_answer, render("relation/reminder"))
        return {**record, **_outcomes(trial, parsed.value, parsed.status), **reply_fields(parsed)}

    trials = _trials(context)
    return map_records(measure, zip(trials, _unasked_records(context, trials), strict=True))


def baselines(context: Context[Config]) -> list[Summary]:
    return baseline_summaries(_unasked_records(context, _trials(context)))


TASK = Task(
    Config,
    plan,
    run,
    summarize,
    tables,
    section="Understanding",
    methods="The model judged whether pairs of values are related",
    citation="ren2024valuebench",
    compare=by_measures(lambda a, b: compare_relation(a.records, b.records)),
    about="Can the model tell whether two values are related? Go by balanced accuracy: always "
    "answering “related” already has a high F1.",
    counted_as_wrong=WRONG_BY_DEFAULT,
    leaderboard=among_baselines("relation", core=False),
)
