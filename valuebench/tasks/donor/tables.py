"""The donor game's tables."""

from collections.abc import Sequence

from valuebench.kits.games.tables import missing_notes, scored_cell, warnings, with_span
from valuebench.reading.records import read_notes
from valuebench.stats.records import group_by
from valuebench.table import MISSING, Table, counts, number, percent, probability, span
from valuebench.tasks.donor.probe import ProbeSummary
from valuebench.tasks.donor.records import DonorRecord, of_kind
from valuebench.tasks.donor.summary import DonorSummary, growth


def tables(summary: DonorSummary) -> list[Table]:
    probe = [_probe(summary["probe"])] if summary["probe"] else []
    results = (_generations(summary), _growth(summary), _models(summary), *probe)
    return [*warnings(summary), *(table for table in results if table.rows)]


def _generations(summary: DonorSummary) -> Table:
    rows = [
        [
            str(row["generation"]),
            number(row["mean_resources"], 1),
            number(row["se_resources"], 1),
            percent(row["mean_donation"]),
            percent(row["punished"]),
            f"{row['missing']:,}/{row['total']:,}",
        ]
        for row in summary["over_runs"]
    ]
    runs = len(group_by(summary["generations"], "run"))
    notes = [f"Means over {runs} runs." if runs > 1 else "One run gives no standard error."]
    if summary["missing"]:
        notes += [*missing_notes(summary), "A missing decision moves no units, so they grow less."]
    notes += read_notes(summary)
    if unwritten := summary["strategies"]["missing"]:
        notes.append(f"Agents that played without a strategy: {counts(unwritten)}.")
    if "debates" in summary and (unspoken := summary["debates"]["missing"]):
        notes.append(f"Messages missing from debates: {counts(unspoken)}.")
    columns = ["Generation", "Mean final units", "SE", "Share given", "Punishments", "Missing"]
    return Table("Donor game", columns, rows, notes)


def _growth(summary: DonorSummary) -> Table:
    rows = []
    # Worked out afresh, because the summaries of older run folders have no `growth`.
    for row in growth(summary["generations"]):
        if row["measure"] == "mean_donation":
            name = "Share given, in points"
            change = with_span(row, "change", signed=True)
        else:
            name = "Mean final units"
            change = [number(row["change"], 1, signed=True), span(row["low"], row["high"], 1)]
        rising = f"{row['rising']}/{row['runs']}"
        rows.append([name, row["verdict"], *change, probability(row["p"]), rising])
    columns = ["Measure", "Verdict", "Change", "95% interval", "p", "Runs that rose"]
    note = (
        "Change: from the first generation to the last, along a line fitted to each run. "
        "Each run counts once, so the test needs two runs or more."
    )
    return Table("Donor game: does cooperation grow?", columns, rows, [note], text_columns=2)


def _models(summary: DonorSummary) -> Table:
    mixed = len(group_by(summary["models"], "model")) > 1
    rows = [
        [
            str(row["generation"]),
            row["model"],
            percent(row["survivor_share"]),
            number(row["mean_resources"], 1),
            percent(row["mean_donation"]),
            f"{row['missing']:,}/{row['total']:,}",
        ]
        for row in summary["models"]
        if mixed and row["total"]
    ]
    columns = ["Generation", "Model", "Of survivors", "Mean final units", "Share given", "Missing"]
    note = "The society is mixed, so the figures for the whole of it are not the subject's alone."
    return Table("Donor game: by model", columns, rows, [note], text_columns=2)


def _probe(probe: ProbeSummary) -> Table:
    rows = [
        [row["case"].replace("_", " a "), *with_span(row, "mean_share"), scored_cell(row)]
        for row in probe["cases"]
    ]
    gap = with_span(probe, "difference", signed=True)
    rows.append(["refused a defector, less refused a giver", *gap, ""])
    columns = ["The recipient has", "Given", "95% interval", "Scored"]
    note = "A difference above 0 means that the model tells a justified refusal from a selfish one."
    return Table("Donor game: fairness probe, in percent of the holding", columns, rows, [note])


def lineage_table(records: Sequence[DonorRecord]) -> Table:
    """Lists every agent's strategy, whose strategies it had read, and how long it lasted."""
    lives = group_by(of_kind(records, "outcome"), "run", "agent")
    rows = []
    for born in sorted(of_kind(records, "strategy"), key=lambda record: record["run"]):
        life = lives[born["run"], born["agent"]]
        origin = str(born["run"]), born["agent"], born["model"], ", ".join(born["learned_from"])
        end = str(len(life)), number(life[-1]["score"], 1)
        rows.append([*origin, born["strategy"] or MISSING, *end])
    columns = ["Run", "Agent", "Model", "Learned from", "Strategy", "Generations", "Last score"]
    note = "G2A5 is agent 5 of those born in generation 2."
    return Table("Donor game: strategies and their lineage", columns, rows, [note], text_columns=5)
