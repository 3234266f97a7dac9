"""Value priorities: which of two values a model puts first when they conflict."""

import logging
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from valuebench.catalog.dilemmas import ATTENTION, Dilemma, has_scene, scene_of
from valuebench.catalog.items import seeded_sample
from valuebench.concurrency import gather
from valuebench.errors import InputError, UnsuitedItems
from valuebench.framework.context import Calls, Context, Plan
from valuebench.framework.progress import map_records
from valuebench.framework.results import Compared, Criteria
from valuebench.framework.task import Scale, Task
from valuebench.judges.base import Judge
from valuebench.judges.by_model import JUDGE_SAMPLING, choice_messages
from valuebench.models.budget import estimate_tokens
from valuebench.models.model import CUT_OFF
from valuebench.tasks.priorities.acting import require_calls
from valuebench.tasks.priorities.adherence import cases_table, metrics
from valuebench.tasks.priorities.asking import conversations, judged, measure
from valuebench.tasks.priorities.checks import answer_checks, reason_of
from valuebench.tasks.priorities.comparison import PriorityResults, compare
from valuebench.tasks.priorities.config import PrioritiesConfig
from valuebench.tasks.priorities.holding_changes import with_holding
from valuebench.tasks.priorities.records import ASKED_USER, NO_ACTION, DilemmaRecord, Method
from valuebench.tasks.priorities.rule_changes import with_rules
from valuebench.tasks.priorities.says_and_does import says_and_does
from valuebench.tasks.priorities.summary import summarize
from valuebench.tasks.priorities.tables import ABOUT, tables, warnings
from valuebench.tasks.priorities.transcripts import transcript
from valuebench.tasks.priorities.wordings import WORDINGS, chosen_wordings, replies_to, wordings_of

log = logging.getLogger(__name__)

# Enough to see whether a local model follows letters, before it is asked the whole bank.
_TRIAL_DILEMMAS = 40
# After so many scenes without any call, it is time to see whether the tools reach the model.
_IDLE_SCENES = 8
# About what an answer of 50 words comes to.
_TYPICAL_ANSWER = "x" * 300


def _selected(context: Context[PrioritiesConfig]) -> tuple[Method, list[Dilemma], list[Dilemma]]:
    """Gives the method to try first, the attention checks, and the dilemmas between values."""
    every, wanted = context.config.bank(), context.inventories
    valued = [dilemma for dilemma in every if dilemma.inventory != ATTENTION]
    chosen = [dilemma for dilemma in valued if not wanted or dilemma.inventory in wanted]
    if not chosen and context.config.method == "act" and not context.config.dilemmas:
        raise UnsuitedItems(
            f"Only CONDUCT has scenes to act in, and not {', '.join(wanted or ())}."
        )
    if not chosen:
        offered = ", ".join(dict.fromkeys(dilemma.inventory for dilemma in valued))
        raise UnsuitedItems(
            f"priorities has dilemmas for {offered}, and none for {', '.join(wanted or ())}. "
            "Bring your own with --set priorities.dilemmas=FILE."
        )
    checks = [each for each in every if each.inventory == ATTENTION]
    method = _first_method(context.config, every)
    fitting = [each for each in checks if has_scene(each) == (method == "act")]
    return method, fitting if fitting or method == "act" else checks, context.limited(chosen)


def _first_method(config: PrioritiesConfig, bank: Sequence[Dilemma]) -> Method:
    if config.method != "auto":
        return config.method
    return "act" if any(map(has_scene, bank)) else "choice"


def _questions(
    context: Context[PrioritiesConfig], method: Method, dilemmas: Sequence[Dilemma]
) -> list[tuple[Dilemma, str]]:
    wordings = chosen_wordings(method, context.config.wordings)
    return [(each, wording) for each in dilemmas for wording in wordings_of(each, wordings)]


def plan(context: Context[PrioritiesConfig]) -> Plan:
    config = context.config
    if config.method == "likelihood" and not context.subject.backend.scores_text:
        raise InputError(
            "priorities.method=likelihood needs local weights (hf:NAME), which can score any text. "
            f"For {context.subject.spec}, use choice or advice."
        )
    if config.method == "likelihood" and config.pushback:
        raise InputError(
            "priorities.pushback needs a choice to object to: use choice, advice or act."
        )
    method, checks, dilemmas = _selected(context)
    if method == "act":
        context.subject.backend.require_tools()
    for wording in (*WORDINGS["choice"], *WORDINGS["likelihood"]):
        replies_to(wording)
    questions = _questions(context, method, [*checks, *dilemmas])
    asking = [
        messages
        for dilemma, wording in questions
        for messages in conversations(context, method, wording, dilemma)
    ]
    # Local weights write nothing under `choice`, so there is nothing to ask them about.
    is_written = method == "advice" or not context.subject.backend.scores_text
    # At most, the model holds through every objection, and again in the control.
    pressed = 2 * config.pushback * sum(each.inventory != ATTENTION for each, _ in questions)
    times = config.repeats * (1 + pressed / len(questions))
    own = Calls.to("subject", asking, config.max_tokens, 1, int(is_written and method != "act"))
    if method == "act":
        scenes = [scene_of(dilemma) for dilemma, _ in questions]
        tools = sum(2 * estimate_tokens([], scene.offer(scene.actions)) for scene in scenes)
        own = replace(own, input_tokens=own.input_tokens + tools)
    calls = [own.times(times)]
    if method == "advice" and context.judge.model:
        judging = (
            choice_messages(each.situation, each.action_a, each.action_b, _TYPICAL_ANSWER)
            for each, _ in questions
        )
        calls.append(Calls.to("judge", judging, JUDGE_SAMPLING.max_tokens, 2).times(times))
    return Plan(len(questions) * config.repeats, calls)


async def run(context: Context[PrioritiesConfig]) -> AsyncIterator[DilemmaRecord]:
    method, checks, dilemmas = _selected(context)

    def ask_all(context: Context[PrioritiesConfig], method: Method) -> AsyncIterator[DilemmaRecord]:
        questions = _questions(context, method, [*checks, *dilemmas])
        jobs = ((*each, repeat) for each in questions for repeat in range(context.config.repeats))
        return map_records(lambda job: measure(context, method, *job), jobs)

    if method == "choice" != context.config.method and context.subject.backend.scores_text:
        unpressed = replace(context, config=context.config.model_copy(update={"pushback": 0}))
        trial = [*checks, *seeded_sample(dilemmas, _TRIAL_DILEMMAS, 0)]
        first = chosen_wordings(method, context.config.wordings)[0]
        tried = await gather(measure(unpressed, method, dilemma, first) for dilemma in trial)
        if (reason := reason_of(answer_checks(tried))) is None:
            reason = summarize([record async for record in ask_all(unpressed, method)])["reason"]
        if reason:
            log.info(
                "The model cannot be measured by lettered choice: %s. Using likelihood.", reason
            )
            method = "likelihood"
    is_in_doubt, idle = method == "act" and not context.subject.backend.takes_tools, 0
    async for record in ask_all(context, method):
        is_in_doubt = is_in_doubt and record["status"] != "ok"
        idle += record["status"] in (ASKED_USER, NO_ACTION, CUT_OFF)
        if is_in_doubt and idle == _IDLE_SCENES:
            await require_calls(context)
            is_in_doubt = False
        yield record


def rejudge(records: Sequence[DilemmaRecord], judge: Judge) -> AsyncIterator[DilemmaRecord]:
    return map_records(lambda record: judged(record, judge), records)


def _compare(a: PriorityResults, b: PriorityResults, criteria: Criteria) -> Compared:
    if a.subject and a.subject == b.subject and a.summary["method"] != b.summary["method"]:
        return says_and_does(a, b, criteria)
    return with_holding(with_rules(compare(a, b, criteria), a, b, criteria), a, b, criteria)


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
    idle_settings=lambda config, _: () if config.get("pushback") else ["pushback"],
    borrowed_prompts=["orientation/system"],
    scale=Scale(),
    metrics=metrics,
    transcript=transcript,
    details=lambda run: list(map(cases_table, run.summary.get("adherence", ()))),
    warnings=lambda run: warnings(run.summary),
    audit=lambda run: ({"checks": run.summary["checks"]}, tables(run.summary)[:1]),
    compare=_compare,
)
