"""What a run would take, without asking any model."""

from typing import Any

from valuebench.catalog.items import versioned_name
from valuebench.models.budget import Price
from valuebench.runs.folder import RunFolder
from valuebench.workflows.evaluating import folder_of, prepare, would_serve_again
from valuebench.workflows.participants import Participants
from valuebench.workflows.resources import Shared
from valuebench.workflows.settings import RunSettings


async def estimate(settings: RunSettings, shared: Shared | None = None) -> dict[str, Any]:
    """Input tokens are estimated. Output tokens, and so costs, are those of full-length replies."""
    async with Participants(settings, shared) as participants:
        prepared = prepare(settings, participants, dry_run=True)
        prices = {"subject": settings.price, "judge": settings.judge_price}
        rows: list[dict[str, Any]] = []
        for name, plan in prepared.plans.items():
            for calls in plan.calls:
                price = prices.get(calls.role)
                cost = price and Price(*price).cost(calls.input_tokens, calls.max_output_tokens)
                rows.append(
                    {
                        "task": name,
                        "role": calls.role,
                        "calls": calls.count,
                        "input_tokens": calls.input_tokens,
                        "max_output_tokens": calls.max_output_tokens,
                        "max_cost": cost,
                    }
                )
        items = prepared.items
        costs = [row["max_cost"] for row in rows]
        folder = RunFolder(folder_of(settings, participants))
        starts_anew = settings.fresh or would_serve_again(folder.path, settings, participants)
        return {
            "model": participants.subject.spec,
            "judge": participants.judge.spec,
            **(
                {"second_judge": second.judge.spec} if (second := participants.judge.second) else {}
            ),
            "items": versioned_name(items.name, items.sha256) if items else None,
            "out": str(folder.path),
            "stored_replies": 0 if starts_anew else folder.stored_replies(),
            **{
                total: sum(row[total] for row in rows)
                for total in ("calls", "input_tokens", "max_output_tokens")
            },
            "max_cost": None if None in costs else sum(costs),
            "parts": rows,
        }
