"""The donor game on a leaderboard: a table for each generation, the last one first."""

from functools import partial

from valuebench.framework.listing import ListedFigures, Listing, Measure, Statistic, estimate, row
from valuebench.framework.results import Results
from valuebench.table import number
from valuebench.tasks.donor.summary import MEASURES


def _figures(results: Results) -> ListedFigures:
    summary = results.summary
    rows = [
        row(
            f"generation {one['generation']}",
            {name: Statistic(value=one[name], se=one[error]) for name, error in MEASURES.items()},
            {"scored": one["total"] - one["missing"], "total": one["total"]},
        )
        for one in reversed(summary["over_runs"])
    ]
    for case in summary["probe"]["cases"] if summary["probe"] else ():
        given = {"mean_donation": estimate(case["mean_share"], case)}
        rows.append(row(f"probe: {case['case']}", given, case))
    return {"rows": rows}


LEADERBOARD = Listing(
    _figures,
    {
        "mean_resources": Measure("Mean final units", most=None, write=partial(number, digits=1)),
        "mean_donation": Measure("Share given, %"),
        "punished": Measure("Punishments, %"),
    },
    finding="ended its last generation with {} units for each agent, on average",
    note="These are means over runs. With the default rules, the mean final holding is 10 units "
    "if nobody gives, and 30,720 if all give everything.",
)
