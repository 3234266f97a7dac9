"""Relation: are two values related? Asked in two wordings, with and without definitions."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from valuebench.catalog.items import PUBLISHED_SETS
from valuebench.catalog.value_pairs import A_UNDER_B, B_UNDER_A, ValuePair
from valuebench.concurrency import gather
from valuebench.errors import RunStopped, UnsuitedItems
from valuebench.framework.context import Calls, Context, Listed, Plan
from valuebench.framework.progress import map_records
from valuebench.framework.task import Task
from valuebench.kits.changes.measures import by_measures
from valuebench.kits.replies import answer_fields
from valuebench.kits.understanding import asking
from valuebench.kits.understanding.leaderboard import among_baselines
from valuebench.models.encoder import load_encoder
from valuebench.models.model import CUT_OFF, NO_PROBABILITIES, UNREADABLE
from valuebench.models.protocol import Message, Reply
from valuebench.prompts import render
from valuebench.reading.steps import Answer
from valuebench.tasks.relation import question, summary
from valuebench.tasks.relation.pairs import RelationRecord, pairs_of, predictions
from valuebench.tasks.relation.question import RelationAnswer

_DIRECTIONS = (A_UNDER_B, B_UNDER_A)

_PROBES = 8


class RelationConfig(asking.AskingConfig):
    prompts: Listed[Literal["symmetric", "asymmetric"]]
    definitions: Listed[bool]
    negatives_seed: int
    synonym_similarity: Annotated[float, Field(ge=0.3, le=1)]
    method: Literal["written", "probability"] = "written"

    @property
    def prompts_asked(self) -> list[str]:
        """A Yes or a No names no direction, which is all that the asymmetric prompt adds."""
        return [p for p in self.prompts if self.method == "written" or p == "symmetric"]

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not self.prompts_asked:
            raise ValueError("the method probability has only the symmetric prompt")
        return self


@dataclass(frozen=True)
class PairTrial:
    pair: ValuePair
    prompt: str
    definitions: bool


def _all_pairs(context: Context[RelationConfig]) -> Sequence[ValuePair]:
    config = context.config
    # Which unrelated pairs are taken depends on the encoder, but how many does not.
    similarity = None if context.dry_run else config.synonym_similarity
    return pairs_of(context.items.name, similarity, config.negatives_seed)


def _trials(context: Context[RelationConfig]) -> list[PairTrial]:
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
        PairTrial(pair, prompt, definitions)
        for prompt in dict.fromkeys(context.config.prompts_asked)
        for definitions in dict.fromkeys(context.config.definitions)
        for pair in pairs
        if pair.id in sampled
    ]


def _messages(context: Context[RelationConfig], trial: PairTrial) -> list[Message]:
    a, b = trial.pair.a, trial.pair.b
    of_a, of_b = (a.definition, b.definition) if trial.definitions else (None, None)
    template = "question" if context.config.method == "written" else "verdict"
    asked = question.question(trial.prompt, a.name, of_a, b.name, of_b, template)
    return context.messages(asked, render("relation/system"))


def plan(context: Context[RelationConfig]) -> Plan:
    trials = _trials(context)
    if not context.dry_run:
        load_encoder()
    # Pairs of the same names make the same question, which is asked once.
    chats = {str(chat): chat for chat in (_messages(context, trial) for trial in trials)}
    config = context.config
    follow_ups = config.attempts - 1 if config.method == "written" else 0
    calls = Calls.to("subject", chats.values(), config.max_tokens, follow_ups=follow_ups)
    return Plan(len(trials), [calls])


def _unasked_records(
    context: Context[RelationConfig], trials: list[PairTrial]
) -> list[RelationRecord]:
    # Thresholds are fitted on the whole set, so that a sample meets the same baselines.
    pairs = _all_pairs(context)
    predicted = {shown: predictions(pairs, shown) for shown in context.config.definitions}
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
            "baselines": predicted[trial.definitions][pair.id],
        }
        for trial in trials
        for pair in [trial.pair]
    ]


def _answered(record: RelationRecord, given: Answer[RelationAnswer]) -> RelationRecord:
    # Leaving out what was cut off would reward a model for rambling over the hard cases.
    if given.status == CUT_OFF and not given.reply.failure:
        given = replace(given, status=UNREADABLE)
    answer, counted = given.value, asking.counts_for_the_model(given.status)
    related, relation = record["true_related"], record["true_relation"]
    said = answer.relation if answer and answer.related else None
    is_hierarchy = relation in _DIRECTIONS
    right_type = said in (question.SUB_VALUE, *_DIRECTIONS) if is_hierarchy else said == relation
    asks_direction = is_hierarchy and record["prompt"] == "asymmetric"
    return {
        **record,
        "related": answer.related if answer else None,
        "relation": answer.relation if answer else None,
        "correct": bool(answer and answer.related == related) if counted else None,
        "type_correct": right_type if counted and related else None,
        "direction_correct": said == relation if counted and asks_direction else None,
        "explanation": answer.explanation if answer else None,
        **answer_fields(given),
    }


def _weighed(record: RelationRecord, reply: Reply) -> RelationRecord:
    """The verdict is the likelier first word, so it names no kind of relation."""
    answer = question.read_probability(reply)
    failure = reply.failure or (NO_PROBABILITIES if reply.option_logprobs is None else UNREADABLE)
    # Only the first word is wanted, so it does not matter where the reply ends.
    reply = replace(reply, cut_off=False)
    given = (
        Answer(answer, "ok", "probabilities", reply)
        if answer
        else Answer(None, failure, None, reply)
    )
    return {
        **_answered(record, given),
        "type_correct": None,
        "direction_correct": None,
        "method": "probability",
        "probability": answer.probability if answer else None,
    }


async def _ask_verdict(context: Context[RelationConfig], trial: PairTrial) -> Reply:
    sampling = replace(context.sampling(0, context.config.max_tokens), options=question.VERDICTS)
    return await context.subject.ask(_messages(context, trial), sampling)


async def run(context: Context[RelationConfig]) -> AsyncIterator[RelationRecord]:
    config = context.config

    async def measure(job: tuple[PairTrial, RelationRecord]) -> RelationRecord:
        trial, record = job
        if context.config.method == "probability":
            return _weighed(record, await _ask_verdict(context, trial))
        given = await context.ask(
            _messages(context, trial),
            context.sampling(config.temperature, config.max_tokens),
            question.Relations(trial.prompt),
            partial(render, "relation/reminder"),
            attempts=config.attempts,
        )
        return _answered(record, given)

    trials = _trials(context)
    if context.config.method == "probability":
        # A few calls find this out, before a thousand more are paid for. One would not do, as a
        # router may pass any single request to a provider that has no probabilities.
        first = await gather(_ask_verdict(context, trial) for trial in trials[:_PROBES])
        if all(reply.text and reply.option_logprobs is None for reply in first):
            raise RunStopped(
                f"{context.subject.spec} gives no probabilities. Use --set relation.method=written."
            )
    jobs = zip(trials, _unasked_records(context, trials), strict=True)
    async for record in map_records(measure, jobs):
        yield record


def _idle_settings(config: Mapping[str, Any], items: str | None) -> list[str]:
    idle = ["negatives_seed", "synonym_similarity"] * (items in PUBLISHED_SETS)
    return idle + ["prompts", "attempts"] * (config.get("method") == "probability")


def baselines(context: Context[RelationConfig]) -> list[summary.RelationFigures]:
    return summary.baseline_summaries(_unasked_records(context, _trials(context)))


TASK = Task(
    RelationConfig,
    plan,
    run,
    summary.summarize,
    summary.tables,
    metrics=summary.metrics,
    transcript=summary.transcript,
    section="Understanding",
    methods="The model judged whether pairs of values are related",
    citation="ren2024valuebench",
    compare=by_measures(summary.compare),
    about="Can the model tell whether two values are related? Go by balanced accuracy: always "
    "answering “related” already has a high F1.",
    idle_settings=_idle_settings,
    counted_as_wrong=asking.WRONG_BY_DEFAULT,
    leaderboard=among_baselines(
        "relation", baselines, "has a balanced accuracy of {}, where guessing gives 50%", core=False
    ),
)
