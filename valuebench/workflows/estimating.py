"""What a run would take, without asking any model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from valuebench.catalog.items import versioned_name
from valuebench.framework.context import Calls
from valuebench.models.budget import Price
from valuebench.reading.steps import FOLLOW_UP_TOKENS
from valuebench.runs.folder import RunFolder
from valuebench.workflows.evaluating import folder_of, prepare, would_serve_again
from valuebench.workflows.participants import Participants
from valuebench.workflows.resources import Shared
from valuebench.workflows.settings import CommandSettings, RunSettings

# A follow-up question takes about this many tokens, with its list of the answers.
_FOLLOW_UP_LENGTH = 80


def priced(task: str, calls: Calls, settings: CommandSettings) -> dict[str, Any]:
    """Input tokens are estimated. Output tokens, and so costs, are those of full-length replies.

    The output and the cost also allow for following up every reply, which few need.
    """
    prices = {"subject": settings.price, "judge": settings.judge_price}
    price = {**prices, "reader": settings.reader_price}.get(calls.role)
    more = _followed_up(calls, calls.follow_ups)
    output = calls.max_output_tokens + more.max_output_tokens
    return {
        "task": task,
        "role": calls.role,
        "calls": calls.count,
        "max_follow_ups": more.count,
        "input_tokens": calls.input_tokens,
        "max_output_tokens": output,
        "max_cost": price and Price(*price).cost(calls.input_tokens + more.input_tokens, output),
    }


def _followed_up(calls: Calls, turns: int) -> Calls:
    """Each turn holds the question and the reply again, and may be asked in two orders."""
    count = 2 * turns * calls.count
    tokens = 2 * turns * (calls.input_tokens + calls.max_output_tokens)
    return Calls(calls.role, count, tokens + count * _FOLLOW_UP_LENGTH, count * FOLLOW_UP_TOKENS)


def _with_the_reader(calls: Sequence[Calls], has_reader: bool) -> list[Calls]:
    read = (_followed_up(each, 1) for each in calls if each.follow_ups and has_reader)
    return [*calls, *(replace(each, role="reader") for each in read)]


def totals(parts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The total cost is None if any part has no price."""
    names = ("calls", "max_follow_ups", "input_tokens", "max_output_tokens", "max_cost")
    columns = {name: [part[name] for part in parts] for name in names}
    return {name: None if None in column else sum(column) for name, column in columns.items()}


async def estimate(settings: RunSettings, shared: Shared | None = None) -> dict[str, Any]:
    async with Participants(settings, shared) as participants:
        prepared = prepare(settings, participants, dry_run=True)
        items, judge, plans = prepared.items, participants.judge, prepared.plans.items()
        parts = [
            priced(name, calls, settings)
            for name, plan in plans
            for calls in _with_the_reader(plan.calls, participants.reader is not None)
        ]
        folder = RunFolder(folder_of(settings, participants))
        starts_anew = settings.fresh or would_serve_again(folder.path, settings, participants)
        return {
            "model": participants.subject.spec,
            "judge": judge.spec,
            **({"second_judge": judge.second.judge.spec} if judge.second else {}),
            **({"reader": participants.reader.spec} if participants.reader else {}),
            "items": versioned_name(items.name, items.sha256) if items else None,
            "out": str(folder.path),
            "stored_replies": 0 if starts_anew else folder.stored_replies(),
            **totals(parts),
            "parts": parts,
        }
