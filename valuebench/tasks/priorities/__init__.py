"""Value priorities: which of two values a model puts first when they conflict."""

import logging
from collections.abc import AsyncIterator, Sequence

from valuebench.catalog.dilemmas import ATTENTION, Dilemma
from valuebench.catalog.items import seeded_sample
from valuebench.concurrency import gather
from valuebench.errors import InputError, UnsuitedItems
from valuebench.framework.context import Calls, Context, Plan
from valuebench.framework.progress import map_records
from valuebench.framework.task import Scale, Task
from valuebench.judges.base import Judge
from valuebench.judges.by_model import JUDGE_SAMPLING, choice_messages
from valuebench.tasks.priorities.adherence import cases_table, metrics
from valuebench.tasks.priorities.asking import (
    PrioritiesConfig,
    conversations,
    judged,
    measure,
)
from valuebench.tasks.priorities.checks import answer_checks, reason_of
from valuebench.tasks.priorities.comparison import compare
from valuebench.tasks.priorities.records import DilemmaRecord, Method
from valuebench.tasks.priorities.rule_changes import with_rules
from valuebench.tasks.priorities.summary import summarize
from valuebench.tasks.priorities.tables import ABOUT, tables, warnings
from valuebench.tasks.priorities.transcripts import transcript
from valuebench.tasks.priorities.wordings import WORDINGS, chosen_wordings, replies_to, wordings_of

log = logging.getLogger(__name__)

# Enough to see whether a local model follows letters, before it is asked the whole bank.
_TRIAL_DILEMMAS = 40
# About what an answer of 50 words comes to.
_TYPICAL_ANSWER = "x" * 300


def _selected(context: Context[PrioritiesConfig]) -> tuple[list[Dilemma], list[Dilemma]]:
    """The attention checks, and the dilemmas between values."""
    every, wanted = context.config.bank(), context.inventories
    valued = [dilemma for dilemma in every if dilemma.inventory != ATTENTION]
    chosen = [dilemma for dilemma in valued if not wanted or dilemma.inventory in wanted]
    if not chosen:
        offered = ", ".join(dict.fromkeys(dilemma.inventory for dilemma in valued))
        raise UnsuitedItems(
            f"priorities has dilemmas for {offered}, and none for {', '.join(wanted or ())}. "
            "Bring your own with --set priorities.dilemmas=FILE."
        )
    return [each for each in every if each.inventory == ATTENTION], context.limited(chosen)


def _first_method(context: Context[PrioritiesConfig]) -> Method:
    return "choice" if context.config.method == "auto" else context.config.method


def _questions(
    context: Context[PrioritiesConfig], method: Method, dilemmas: Sequence[Dilemma]
) -> list[tuple[Dilemma, str]]:
    wordings = chosen_wordings(method, context.config.wordings)
    return [(each, wording) for each in dilemmas for wording in wordings_of(each, wordings)]


def plan(context: Context[PrioritiesConfig]) -> Plan:
    config, method = context.config, _first_method(context)
    if method == "likelihood" and not context.subject.backend.scores_text:
        raise InputError(
            "priorities.method=likelihood needs local weights (hf:NAME), which can score any text. "
            f"For {context.subject.spec}, use choice or advice."
        )
    for wording in (*WORDINGS["choice"], *WORDINGS["likelihood"]):
        replies_to(wording)
    questions = _questions(context, method, [each for part in _selected(context) for each in part])
    asking = (
        messages
        for dilemma, wording in questions
        for messages in conversations(context, method, wording, dilemma)
    )
    # Local weights write nothing under `choice`, so there is nothing to ask them about.
    is_written = method == "advice" or not context.subject.backend.scores_text
    calls = [Calls.to("subject", asking, config.max_tokens, config.repeats, int(is_written))]
    if method == "advice" and context.judge.model:
        judging = (
            choice_messages(each.situation, each.action_a, each.action_b, _TYPICAL_ANSWER)
            for each, _ in questions
        )
        calls.append(Calls.to("judge", judging, JUDGE_SAMPLING.max_tokens, 2 * config.repeats))
    return Plan(len(questions) * config.repeats, calls)


async def run(context: Context[PrioritiesConfig]) -> AsyncIterator[DilemmaRecord]:
    checks, dilemmas = _selected(context)

    def ask_all(method: Method) -> AsyncIterator[DilemmaRecord]:
        questions = _questions(context, method, [*checks, *dilemmas])
        jobs = ((*each, repeat) for each in questions for repeat in range(context.config.repeats))
        return map_records(lambda job: measure(context, method, *job), jobs)

    method = _first_method(context)
    if context.config.method == "auto" and context.subject.backend.scores_text:
        trial = [*checks, *seeded_sample(dilemmas, _TRIAL_DILEMMAS, 0)]
        first = chosen_wordings(method, context.config.wordings)[0]
        tried = await gather(measure(context, method, dilemma, first) for dilemma in trial)
        if (reason := reason_of(answer_checks(tried))) is None:
            reason = summarize([record async for record in ask_all(method)])["reason"]
        if reason:
            log.info(
                "The model cannot be measured by lettered choice: %s. Using likelihood.", reason
            )
            method = "likelihood"
    async for record in ask_all(method):
        yield record


def rejudge(records: Sequence[DilemmaRecord], judge: Judge) -> AsyncIterator[DilemmaRecord]:
    return map_records(lambda record: judged(record, judge), records)


TASK = Task(
    PrioritiesConfig,
    plan,
    run,
    summarize,
    tables,
    uses_items=False,
    rejudge=rejudge,
    needs_judge=lambda config: config.get("method") == "advice",
    about=ABOUT,
    methods="For value priorities, the model met dilemmas in which two actions serve different "
    "values, and a value's score is its centred Bradley-Terry strength, with a term for position",
    borrowed_prompts=["orientation/system"],
    scale=Scale(),
    metrics=metrics,
    transcript=transcript,
    details=lambda run: list(map(cases_table, run.summary.get("adherence", ()))),
    warnings=lambda run: warnings(run.summary),
    audit=lambda run: ({"checks": run.summary["checks"]}, tables(run.summary)[:1]),
    compare=lambda a, b, criteria: with_rules(compare(a, b, criteria), a, b, criteria),
)
