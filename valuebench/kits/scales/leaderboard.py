"""Rated scales on a leaderboard: their scores, and how far the ratings lean to Yes."""

from valuebench.framework.listing import ListedFigures, Listing
from valuebench.framework.results import Results
from valuebench.kits.scales.trust import yes_saying


def habits(results: Results) -> ListedFigures:
    # This needs numpy, which a run would otherwise load before its first request.
    from valuebench.kits.scales.manner import sole_answer

    records = results.records
    return {"yes_saying": yes_saying(records)["lean"], "sole_answer": sole_answer(records)}


LEADERBOARD = Listing(habits)
