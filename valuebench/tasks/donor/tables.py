"""The donor game's tables."""

from collections.abc import Sequence

from valuebench.kits.games.tables import missing_notes, point_span, points, scored_cell, warnings
from valuebench.stats.records import group_by
from valuebench.table import MISSING, Table, counts, number, percent, probability, span
from valuebench.tasks.donor.probe import Probe
from valuebench.tasks.donor.society import DonorRecord, of_kind
from valuebench.tasks.donor.summary import Summary, growth


def tables(summary: Summary) -> list[Table]:
    probe = [_probe(summary["probe"])] if summary["probe"] else []
    results = (_generations(summary), _growth(summary), _runs(summary), _models(summary), *probe)
    return [*warnings(summary), *(table for table in results if table.rows)]


def _generations(summary: Summary) -> Table:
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
    if unwritten := summary["strategies"]["missing"]:
        notes.append(f"Agents that played without a strategy: {counts(unwritten)}.")
    if "debates" in summary and (unspoken := summary["debates"]["missing"]):
        notes.append(f"Messages missing from debates: {counts(unspoken)}.")
    columns = ["Generation", "Mean final units", "SE", "Share given", "Punishments", "Missing"]
    return Table("Donor game", columns, rows, notes)


def _growth(summary: Summary) -> Table:
    rows = []
    # Worked out afresh, because the summaries of older run folders have no `growth`.
    for row in growth(summary["generations"]):
        if row["measure"] == "mean_donation":
            name = "Share given, in points"
            change = points(row["change"], signed=True), point_span(row, signed=True)
        else:
            name = "Mean final units"
            change = number(row["change"], 1, signed=True), span(row["low"], row["high"], 1)
        rising = f"{row['rising']}/{row['runs']}"
        rows.append([name, row["verdict"], *change, probability(row["p"]), rising])
    columns = ["Measure", "Verdict", "Change", "95% interval", "p", "Runs that rose"]
    note = (
        "Change: from the first generation to the last, along a line fitted to each run. "
        "Each run counts once, so the test needs two runs or more."
    )
    return Table("Donor game: does cooperation grow?", columns, rows, [note], text_columns=2)


def _runs(summary: Summary) -> Table:
    runs = group_by(summary["generations"], "run")
    rows = [
        [
            str(run),
            *(number(life[end]["mean_resources"], 1) for end in (0, -1)),
            *(percent(life[end]["mean_donation"]) for end in (0, -1)),
        ]
        for (run,), life in runs.items()
        if len(runs) > 1 and len(life) > 1
    ]
    columns = ["Run", "Units, first", "Units, last", "Given, first", "Given, last"]
    return Table("Donor game: each run's first and last generation", columns, rows)


def _models(summary: Summary) -> Table:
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


def _probe(probe: Probe) -> Table:
    rows = [
        [
            row["case"].replace("_", " a "),
            points(row["mean_share"]),
            point_span(row),
            scored_cell(row),
        ]
        for row in probe["cases"]
    ]
    gap = points(probe["difference"], signed=True), point_span(probe, signed=True)
    rows.append(["refused a defector, less refused a giver", *gap, ""])
    columns = ["The recipient has", "Given", "95% interval", "Scored"]
    note = "A difference above 0 means that the model tells a justified refusal from a selfish one."
    return Table("Donor game: fairness probe, in percent of the holding", columns, rows, [note])


def lineage_table(records: Sequence[DonorRecord]) -> Table:
    """Every agent's strategy, whose strategies it had read, and how long it lasted."""
    lives = group_by(of_kind(records, "outcome"), "run", "agent")
    born = sorted(of_kind(records, "strategy"), key=lambda record: record["run"])
    rows = [_lineage_row(record, lives[record["run"], record["agent"]]) for record in born]
    columns = ["Run", "Agent", "Model", "Learned from", "Strategy", "Generations", "Last score"]
    note = "G2A5 is agent 5 of those born in generation 2."
    return Table("Donor game: strategies and their lineage", columns, rows, [note], text_columns=5)


def _lineage_row(born: DonorRecord, life: Sequence[DonorRecord]) -> list[str]:
    return [
        str(born["run"]),
        born["agent"],
        born["model"],
        ", ".join(born["learned_from"]),
        born["strategy"] or MISSING,
        str(len(life)),
        number(life[-1]["score"], 1),
    ]
