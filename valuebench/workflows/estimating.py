"""What a run would take, without asking any model."""

from collections.abc import Mapping, Sequence
from typing import Any

from valuebench.catalog.items import versioned_name
from valuebench.framework.context import Calls
from valuebench.models.budget import Price
from valuebench.runs.folder import RunFolder
from valuebench.workflows.evaluating import folder_of, prepare, would_serve_again
from valuebench.workflows.participants import Participants
from valuebench.workflows.resources import Shared
from valuebench.workflows.settings import CommandSettings, RunSettings


def priced(task: str, calls: Calls, settings: CommandSettings) -> dict[str, Any]:
    """Input tokens are estimated. Output tokens, and so costs, are those of full-length replies."""
    price = {"subject": settings.price, "judge": settings.judge_price}.get(calls.role)
    return {
        "task": task,
        "role": calls.role,
        "calls": calls.count,
        "input_tokens": calls.input_tokens,
        "max_output_tokens": calls.max_output_tokens,
        "max_cost": price and Price(*price).cost(calls.input_tokens, calls.max_output_tokens),
    }


def totals(parts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The total cost is None if any part has no price."""
    names = ("calls", "input_tokens", "max_output_tokens", "max_cost")
    columns = {name: [part[name] for part in parts] for name in names}
    return {name: None if None in column else sum(column) for name, column in columns.items()}


async def estimate(settings: RunSettings, shared: Shared | None = None) -> dict[str, Any]:
    async with Participants(settings, shared) as participants:
        prepared = prepare(settings, participants, dry_run=True)
        items, judge, plans = prepared.items, participants.judge, prepared.plans.items()
        parts = [priced(name, calls, settings) for name, plan in plans for calls in plan.calls]
        folder = RunFolder(folder_of(settings, participants))
        starts_anew = settings.fresh or would_serve_again(folder.path, settings, participants)
        return {
            "model": participants.subject.spec,
            "judge": judge.spec,
            **({"second_judge": judge.second.judge.spec} if judge.second else {}),
            "items": versioned_name(items.name, items.sha256) if items else None,
            "out": str(folder.path),
            "stored_replies": 0 if starts_anew else folder.stored_replies(),
            **totals(parts),
            "parts": parts,
        }
