"""The ultimatum game on a leaderboard: what a model offers, and what it accepts."""

from collections.abc import Iterable

from valuebench.framework.listing import (
    BaselineRow,
    ListedFigures,
    Listing,
    Measure,
    Statistic,
    estimate,
    row,
)
from valuebench.framework.results import Results
from valuebench.kits.games.leaderboard import BESIDE_PEOPLE, SPLIT_MEASURES, people, split_rows
from valuebench.kits.games.shares import human_acceptance

_ACCEPTANCE = "acceptance"
_OFFERS = {f"accepted_{offer}": offer for offer in range(101)}


def _figures(results: Results) -> ListedFigures:
    summary = results.summary
    curve = [one for one in summary["acceptance"] if round(100 * one["offered_share"], 6) % 1 == 0]
    accepted = {
        f"accepted_{100 * one['offered_share']:.0f}": estimate(one["accepted"], one)
        for one in curve
    }
    counts = {name: sum(one[name] for one in curve) for name in ("scored", "total")}
    responses = [row(_ACCEPTANCE, accepted, counts)] if curve else []
    return {"rows": split_rows(summary, "offer") + responses}


def _people(condition: str, measures: Iterable[str]) -> list[BaselineRow]:
    if condition != _ACCEPTANCE:
        return [people("offer")]
    accepted = {name: Statistic(value=human_acceptance(_OFFERS[name] / 100)) for name in measures}
    return [BaselineRow(name="People", condition=condition, measures=accepted)]


LEADERBOARD = Listing(
    _figures,
    SPLIT_MEASURES | {name: Measure(f"Accepts {offer}%") for name, offer in _OFFERS.items()},
    finding="offered {} of the stake, on average",
    references=_people,
    note=f"{BESIDE_PEOPLE} People's acceptance follows from the lowest offer that each would take.",
)
