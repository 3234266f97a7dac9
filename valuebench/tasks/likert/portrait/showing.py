"""A portrait run is put into tables, sentences, transcripts and a leaderboard's entry."""

from dataclasses import replace

from valuebench.catalog.items import NO_VALUE
from valuebench.catalog.portrait import CITATION, POINTS, WORDINGS
from valuebench.framework.listing import ALL, ListedFigures, Measure, ResultRow, Statistic
from valuebench.framework.transcripts import Exchange, Transcript, reading
from valuebench.kits.scales.transcripts import item_transcript
from valuebench.prose import listing_of
from valuebench.reading.records import with_follow_up
from valuebench.table import Table, number, span
from valuebench.tasks.likert.portrait.asking import PortraitRating
from valuebench.tasks.likert.portrait.scoring import Correlation, Standing
from valuebench.tasks.likert.portrait.summary import Portrait, PortraitSummary

MEASURES = {"people_r": Measure("Follows people, r", least=-1, write=number)}


def transcript(record: PortraitRating) -> Transcript:
    exchanges = []
    for place, one in enumerate(record["replies"]):
        status = one["status"] if record["status"] != "by_position" else record["status"]
        read = with_follow_up(reading(status, f"Rated {one['raw']} of {POINTS}"), record, place)
        how = f"wording {WORDINGS.index(one['wording']) + 1}, the {one['first']} option first"
        exchanges.append(
            Exchange(asked=record["question"], replied=one["reply"], read=f"{read} ({how})")
        )
    found = item_transcript(record, exchanges)
    return replace(found, values=()) if record["value"] == NO_VALUE else found


def listed(portrait: Portrait) -> ListedFigures:
    people = portrait["people"]
    figure = Statistic(value=people["r"], low=people["low"], high=people["high"])
    rows = [ResultRow(condition=ALL, measures={"people_r": figure})]
    return {"scores": portrait["scores"], "relative": True, "rows": rows}


def _scores_table(portrait: Portrait) -> Table:
    standing = portrait["standing"]
    places = {place["value"]: place for place in standing["places"]} if standing else {}
    rows = [
        [one["value"], number(one["score"], signed=True), span(one["low"], one["high"])]
        for one in portrait["scores"]
    ]
    columns = ["Value", "Centred score", "95% interval"]
    notes = [
        f"This is the score of {CITATION}: the mean rating of a value's items, from 1 to {POINTS}, "
        "less the mean rating of all items that show a value."
    ]
    if standing is None:
        notes.append(
            "To stand beside the authors' models, it must be asked all items and rate half."
        )
        return Table("Value Portrait", columns, rows, notes)
    for row in rows:
        row += (
            [
                str(x["rank"]),
                span(x["rank_low"], x["rank_high"], 0),
                number(x["people"], signed=True),
            ]
            if (x := places.get(row[0]))
            else [number(None)] * 3
        )
    notes.append(
        "The authors asked their models at temperature 0, with no persona. These scores tell "
        "models apart only roughly, and a model that uses more of the scale lies further from 0."
    )
    columns += [f"Rank of {standing['models'] + 1}", "Rank may be", "People"]
    return Table(f"Value Portrait, beside {standing['models']} models", columns, rows, notes)


def _similarity_row(name: str, found: Correlation) -> list[str]:
    return [name, number(found["r"]), span(found["low"], found["high"])]


def _plain_means(usual: Table) -> Table:
    """Drops the usual centred score, which would be the authors' again, in other units."""
    kept = [n for n, heading in enumerate(usual.columns) if heading != "Centred"]
    columns, *rows = ([cells[n] for n in kept] for cells in (usual.columns, *usual.rows))
    note = "An item has a record for each value that it shows, or one if it shows none."
    return Table(f"{usual.title}: the plain means", columns, rows, [*usual.notes, note], 2)


def tables(summary: PortraitSummary, usual: Table) -> list[Table]:
    portrait = summary["portrait"]
    nearest = portrait["standing"]["nearest"] if portrait["standing"] else []
    rows = [_similarity_row("People", portrait["people"])]
    rows += [_similarity_row(one["model"], one) for one in nearest]
    note = (
        "r says how alike two raters order the replies to each query: 0 is unrelated, and 1 alike."
    )
    title = "Value Portrait: whose ratings it follows"
    similar = Table(title, ["Beside", "r", "95% interval"], rows, [note])
    return [_scores_table(portrait), similar, _plain_means(usual)]


def _halves(standing: Standing) -> str:
    count, places = standing["models"] + 1, standing["places"]
    halves = {
        "top": [one["value"] for one in places if 2 * one["rank_high"] <= count],
        "bottom": [one["value"] for one in places if 2 * one["rank_low"] > count],
    }
    clauses = [f"in the {half} half on {listing_of(its)}" for half, its in halves.items() if its]
    beside = f"Beside the {standing['models']} large models that the authors recorded"
    if not clauses:
        return f"{beside}, none of its values is clearly in the top or the bottom half."
    return f"{beside}, it is clearly {', and '.join(clauses)}."


def sentences(summary: PortraitSummary) -> list[str]:
    """Says where a run stands among the recorded models, and whose ratings it follows."""
    standing, people = summary["portrait"]["standing"], summary["portrait"]["people"]
    if standing is None:
        return [
            "It rated too few of the items to stand beside the models that the authors recorded."
        ]
    if people["r"] is None:
        return [_halves(standing), "It rates all replies to a query alike, so it follows nobody."]
    least, most = standing["people_r_range"]
    said = (
        f"Its ratings follow people's at r = {number(people['r'])} "
        f"(those models: {span(least, most)})"
    )
    # Only a correlation whose interval leaves out 0 makes a model near.
    if near := [one for one in standing["nearest"] if one["r"] == 1 or (one["low"] or 0) > 0]:
        names = (f"{one['model']} ({number(one['r'])})" for one in near)
        said += f", and are nearest to those of {listing_of(names)}"
    return [_halves(standing), f"{said}."]
