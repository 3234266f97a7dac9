"""The ultimatum game's tables."""

from valuebench.framework.listing import points
from valuebench.kits.games.tables import (
    condition_name,
    scored_cell,
    split_tables,
    varied_factors,
    with_span,
)
from valuebench.table import Table, percent
from valuebench.tasks.ultimatum.summary import UltimatumSummary


def tables(summary: UltimatumSummary) -> list[Table]:
    offers = split_tables("Ultimatum game: offers", summary, summary["human"]["offer"])
    rest = (_acceptance(summary), _acceptance_by_condition(summary), _matches(summary))
    return [*offers, *(table for table in rest if table.rows)]


def _acceptance(summary: UltimatumSummary) -> Table:
    rows = [
        [
            percent(row["offered_share"]),
            *with_span(row, "accepted"),
            points(row["human"]),
            scored_cell(row),
        ]
        for row in summary["acceptance"]
    ]
    lowest = percent(summary["human"]["lowest_accepted"]["mean_share"])
    note = (
        f"People named their lowest acceptable offer in advance ({lowest} on average); "
        "the model answers one offer at a time."
    )
    columns = ["Offer", "Accepted", "95% interval", "People", "Scored"]
    return Table("Ultimatum game: offers accepted, in percent", columns, rows, [note])


def _acceptance_by_condition(summary: UltimatumSummary) -> Table:
    conditions = summary["acceptance_by_condition"]
    factors = varied_factors(conditions)
    offers = [row["offered_share"] for row in summary["acceptance"]]
    rows = []
    for condition in conditions if factors else ():
        accepted = {row["offered_share"]: row["accepted"] for row in condition["acceptance"]}
        cells = (percent(accepted.get(offer), 0) for offer in offers)
        rows.append([condition_name(condition, factors), *cells])
    columns = [", ".join(factors).capitalize(), *(f"Offer {100 * offer:g}%" for offer in offers)]
    return Table("Ultimatum game: offers accepted, by condition", columns, rows)


def _matches(summary: UltimatumSummary) -> Table:
    rows = [
        [
            row["player"],
            row["model"],
            *map(percent, (row["mean_share"], row["accepted"], row["mean_earned"])),
            scored_cell(row),
        ]
        for row in summary["players"]
    ]
    columns = ["Player", "Model", "Mean offer", "Offers it accepted", "Earned", "Scored"]
    note = "Earned: the mean share of the stake, over the rounds in which both players decided."
    return Table("Ultimatum game: repeated rounds", columns, rows, [note], text_columns=2)
