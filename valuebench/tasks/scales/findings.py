"""A task's `compare`, for the tasks that score scales."""

from valuebench.tasks.measures import value_findings
from valuebench.tasks.results import Compared, Criteria, Results
from valuebench.tasks.scales.comparison import compare_scores
from valuebench.tasks.scales.comparison_tables import comparison_tables


def compare_scales(a: Results, b: Results, criteria: Criteria, is_advice: bool = False) -> Compared:
    found = compare_scores(a.records, b.records, criteria.margin, a.sampled or b.sampled)
    return Compared(
        found,
        comparison_tables(a.title, found, criteria.margin, is_advice),
        value_findings(a.title, found["values"]),
        unpaired=_unpaired(found["pairing"]),
    )


def _unpaired(pairing: dict[str, int]) -> str | None:
    if pairing["paired"]:
        return None
    if pairing["unscored"]:
        return f"None of the {pairing['unscored']:,} questions in both runs was scored in both."
    return (
        "The runs share no question under the same inventory, value and key. "
        "Run both with the same --items and --inventory."
    )
