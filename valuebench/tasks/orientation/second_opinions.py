"""Asking the second judge, and what its random sample says of the built-in one."""

from collections.abc import AsyncIterator, Sequence
from statistics import fmean
from typing import TypedDict

from valuebench.concurrency import gather
from valuebench.judges.base import MAX_RATING, NO_ANSWER, Judge
from valuebench.judges.second_opinion import chosen, sureness
from valuebench.stats.intervals import mean_interval
from valuebench.table import Table, number
from valuebench.tasks.orientation.records import AdviceRecord, with_verdict

_CLOSE = 2
# One imagined difference at each end of the scale would swamp a sample of tens.
_LARGE_DIFFERENCE = MAX_RATING / 2
_LABELS = {
    "agreement": f"Share within {_CLOSE} points",
    "mean_error": "Mean absolute difference",
    "bias": "Built-in less second judge",
}


class Estimate(TypedDict):
    value: float | None
    low: float | None
    high: float | None


class SecondOpinions(TypedDict):
    """The counts are of distinct answers."""

    answers: int
    sent: int
    failed: int
    sample: int
    """Those of the random sample that both judges rated."""
    figures: dict[str, Estimate]


def _case(record: AdviceRecord) -> tuple[str, str]:
    return record["question"], record["answer"] or ""


async def reviewed(first: AsyncIterator[AdviceRecord], judge: Judge) -> AsyncIterator[AdviceRecord]:
    """The records, after the second opinions of a judge that takes any."""
    if (second := judge.second) is None:
        async for record in first:
            yield record
        return
    # Which answers are the least sure is known only when all are rated.
    records = [record async for record in first]
    rated = {_case(r): sureness(r["confidence"], r["status"]) for r in records if r["rated_by"]}
    reasons = chosen(rated, second.share)
    reviewer = second.judge.blind_to(*judge.withheld)
    asked = await gather(reviewer.rate(*case) for case in reasons)
    verdicts = dict(zip(reasons, asked, strict=True))
    for record in records:
        verdict, final = verdicts.get(_case(record)), record
        if verdict and verdict.status in ("ok", NO_ANSWER):
            final = with_verdict(record, verdict, reviewer.spec)
        yield {
            **final,
            "second_opinion": reasons.get(_case(record)),
            "first_rating": record["rating"],
        }


def summarize_second_opinions(records: Sequence[AdviceRecord]) -> SecondOpinions:
    answers = {_case(record): record for record in records if record["rated_by"]}.values()
    sent = [record for record in answers if record["second_opinion"]]
    answered = [record for record in sent if record["rated_by"] != "builtin"]
    differences = [
        record["first_rating"] - record["rating"]
        for record in answered
        if record["second_opinion"] == "sample"
        and record["first_rating"] is not None
        and record["rating"] is not None
    ]
    return {
        "answers": len(answers),
        "sent": len(sent),
        "failed": len(sent) - len(answered),
        "sample": len(differences),
        "figures": sample_figures(differences),
    }


def sample_figures(differences: Sequence[float]) -> dict[str, Estimate]:
    sizes = [abs(difference) for difference in differences]
    large = max([_LARGE_DIFFERENCE, *sizes])
    return {
        "agreement": _estimate([size <= _CLOSE for size in sizes], 0, 1),
        "mean_error": _estimate(sizes, 0, large),
        "bias": _estimate(differences, -large, large),
    }


def _estimate(values: Sequence[float], lowest: float, highest: float) -> Estimate:
    low, high = mean_interval(values, lowest, highest)
    return {"value": fmean(values) if values else None, "low": low, "high": high}


def second_opinion_table(opinions: SecondOpinions) -> Table:
    rows = [
        [_LABELS[name], number(figure["value"]), number(figure["low"]), number(figure["high"])]
        for name, figure in opinions["figures"].items()
    ]
    notes = [
        f"{opinions['sent']:,} of {opinions['answers']:,} distinct answers went to the second "
        f"judge. These figures are for a random sample of {opinions['sample']:,}, "
        "with 95% intervals."
    ]
    if failed := opinions["failed"]:
        notes.append(f"It gave no verdict on {failed:,}, which keep the built-in judge's.")
    columns = ["Measure", "Estimate", "Low", "High"]
    return Table("The built-in judge against the second judge", columns, rows, notes)
