"""Each group of personas is set beside the real respondents of that group."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from math import sqrt
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from valuebench.catalog.respondents import Question, RespondentFile, Respondents, read_respondents
from valuebench.catalog.traits import Trait, entry_key
from valuebench.comparisons.study.effects import Groups
from valuebench.comparisons.study.panels import LEAST_RESPONDENTS, Panel
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.across_runs import adjusted_means
from valuebench.kits.scales.records import ScaleKey
from valuebench.runs.study import Design
from valuebench.stats import resemblance
from valuebench.stats.groups import difference_interval
from valuebench.stats.records import Record
from valuebench.stats.shifts import Array
from valuebench.tasks.likert.options import OPTIONS, by_number, own_numbers

SURVEY = "likert"
"""Only this task's answers are of the kind that people give."""
_ORDERS = ("rating_disagree_first", "rating_agree_first")
_FIGURES = (
    *("mean", "people_mean", "difference", "low", "high", "raw", "sd", "people_sd"),
    *("spread_ratio", "flattened", "distance", "chance"),
)


def questions_of(asked: Iterable[tuple[str, str | None, Sequence[str]]]) -> dict[str, Question]:
    """Gathers each item's id, statement and options, which may come in several languages."""
    wordings = defaultdict(list)
    for item, statement, options in asked:
        if statement:
            wordings[item].append((statement, options))
    return {
        item: Question(
            [statement for statement, _ in its],
            [x for _, own in its for x in (own, [*(own_numbers(own) or {}).values()])],
            [*by_number(its[0][1])],
        )
        for item, its in wordings.items()
    }


def _asked(panel: Panel) -> Iterator[tuple[str, str | None, Sequence[str]]]:
    cell = next(iter(panel.cells.values()))
    common = cell.run.result["settings"]["tasks"][SURVEY]["config"].get("options", OPTIONS)
    for record in cell.records():
        # A record's question ends in the item's own options, if it has any.
        own = record["question"].removeprefix(record["statement"] or "")[2:-1]
        yield record["id"], record["statement"], own.split(" / ") if own else common


@dataclass(frozen=True)
class Side:
    """The personas or the people. Their answers run from 0 to 1, and are turned as the key says."""

    answers: Array
    """Its axes are the sittings, the respondents and the items. People sit once."""
    weights: Array

    def among(self, rows: Array, items: Array | slice = slice(None)) -> "Side":
        answers = self.answers[:, rows][:, :, items]
        present = ~np.isnan(answers[0]).all(axis=1)
        return Side(answers[:, present], self.weights[rows][present])

    @property
    def answered(self) -> Array:
        return np.asarray(~np.isnan(self.answers[0]).all(axis=0))

    def scores(self) -> Array:
        even = np.ones(self.answers.shape[2])
        means = [adjusted_means(sitting, even) for sitting in self.answers]
        return MAX_RATING * np.clip(means, 0, 1)


class _Group(NamedTuple):
    column: str | None
    name: str | None
    personas: Container[str] | None
    """None stands for them all."""
    people: Array


def beside_respondents(
    source: RespondentFile | None,
    design: Design,
    conditions: Sequence[Panel],
    groupings: Mapping[str, Groups],
) -> tuple[dict[str, Any], list[str]]:
    """Gives the keys `respondents` and `sample`, and notes on how the comparison went."""
    nothing: dict[str, Any] = {"respondents": [], "sample": None}
    panels = [panel for panel in conditions if panel.where["task"] == SURVEY]
    if source is None:
        return nothing, []
    if not panels:
        return nothing, [f"Respondents stand only beside {SURVEY}, of which no cell has finished."]
    if not source.file.expanduser().exists():
        return nothing, [
            f"{source.file.name} has been moved. Say where it is with report --respondents."
        ]
    questions = questions_of(asked for panel in panels for asked in _asked(panel))
    people = read_respondents(source, questions, wanted=list(groupings))
    groups, notes = (
        [_Group(None, None, None, np.arange(len(people.rows)))],
        [*_notes(people, questions)],
    )
    for column, named in groupings.items():
        if not (traits := people.column(column)):
            notes.append(f"{people.name} has no column {column}, so its groups are not compared.")
            continue
        found = [
            _Group(
                column, name, {*its}, _matching(traits, [design.personas[p][column] for p in its])
            )
            for name, its in named.items()
        ]
        groups += [group for group in found if len(group.people)]
        if alone := [str(group.name) for group in found if not len(group.people)]:
            notes.append(f"No respondent has the {column} {', '.join(alone)}, as some personas do.")
    if any(
        cell.run.tasks[SURVEY].get("by_probabilities") for p in panels for cell in p.cells.values()
    ):
        notes.append(
            "Ratings that are means over probabilities vary less than chosen answers do, which "
            "lowers the ratio of spreads. To set a model beside people, let it write its answers."
        )
    rows = [row for panel in panels for row in _rows(panel, design, people, questions, groups)]
    sample = {"file": people.name, "respondents": len(people.rows), "weight": people.weighted_by}
    return {"respondents": rows, "sample": sample}, notes


def _notes(people: Respondents, questions: Mapping[str, Question]) -> Iterator[str]:
    item, answers = next(iter(people.answers.items()))
    options = questions[item].options[0]
    weights = f"weighted by {people.weighted_by}" if people.weighted_by else "unweighted"
    yield (
        f"{people.name} has {len(people.rows):,} respondents, {weights}. As it was read, "
        f"{(answers == 0).sum():,} answered {item} with “{options[0]}”, "
        f"{(answers == len(options) - 1).sum():,} with “{options[-1]}”, and "
        f"{np.isnan(answers).sum():,} not at all."
    )
    if absent := [item for item in questions if item not in people.answers]:
        listed = ", ".join(absent[:10]) + ", ..." * (len(absent) > 10)
        yield f"{people.name} has no column for {listed}, so those items are not compared."
    for column, traits in people.traits.items():
        if blank := traits.count(None):
            yield f"{blank:,} respondents have no {column}, and so are in none of its groups."


def _rows(
    panel: Panel,
    design: Design,
    people: Respondents,
    questions: Mapping[str, Question],
    groups: Sequence[_Group],
) -> Iterator[dict[str, Any]]:
    weights = np.array([design.weights.get(name, 1) for name in panel.cells])
    for scale, (keys, answers) in _personas_answers(panel, people.answers).items():
        steps = np.array([len(questions[item].numbers) - 1 for item in keys])
        chosen = np.column_stack([people.answers[item] for item in keys]) / steps
        is_reversed = np.array([*keys.values()]) < 0
        ours, theirs = (
            Side(np.where(is_reversed, 1 - given, given), its)
            for given, its in ((answers, weights), (chosen[None], people.weights))
        )
        for column, group, names, rows in groups:
            members = np.flatnonzero([names is None or name in names for name in panel.cells])
            shared = ours.among(members).answered & theirs.among(rows).answered
            sides = ours.among(members, shared), theirs.among(rows, shared)
            yield {
                **panel.of(scale),
                "column": column,
                "group": group,
                "personas": len(sides[0].weights),
                "people": len(sides[1].weights),
                "items_used": int(shared.sum()),
                "items_asked": len(panel.grids[scale].columns),
                **dict.fromkeys(_FIGURES),
                **(compare_sides(*sides, steps[shared].tolist()) if shared.any() else {}),
            }


def _matching(traits: Sequence[Trait], own: Sequence[Trait]) -> Array:
    """A group of numbers, such as ages, takes those from its lowest to its highest."""
    numbers = [trait for trait in own if isinstance(trait, int | float)]
    low, high, key = min(numbers, default=np.inf), max(numbers, default=0), entry_key(own[0])
    fits = {
        trait: low <= trait <= high
        if numbers and isinstance(trait, int | float)
        else entry_key(trait) == key
        for trait in set(traits) - {None}
    }
    return np.flatnonzero([fits.get(trait, False) for trait in traits])


def _personas_answers(
    panel: Panel, items: Mapping[str, object]
) -> dict[ScaleKey, tuple[dict[str, int], Array]]:
    """Gives each scale's keys by item, and its answers.

    Each order of the options is a sitting of its own: a mean of the two would vary less than a
    person's one answer does, and every model would seem flat. So only the first repeat counts.
    """
    keys: dict[ScaleKey, dict[str, int]] = defaultdict(dict)
    given: dict[str, Array] = defaultdict(lambda: np.full((2, len(panel.cells)), np.nan))
    for row, cell in enumerate(panel.cells.values()):
        for record in cell.records():
            if record["id"] in items and not record["repeat"]:
                keys[record["inventory"], record["value"]][record["id"]] = record["agreement"]
                given[record["id"]][:, row] = _sittings(record)
    return {
        scale: (its, np.stack([given[item] for item in its], axis=2) / MAX_RATING)
        for scale, its in keys.items()
    }


def _sittings(record: Record) -> list[float]:
    ratings = (record["rating"] if record[order] is None else record[order] for order in _ORDERS)
    return [np.nan, np.nan] if record["rating"] is None else list(ratings)


def compare_sides(personas: Side, people: Side, steps: list[int]) -> dict[str, Any]:
    sittings, [scores] = personas.scores(), people.scores()
    sides = (scores, people.weights), (sittings.mean(axis=0), personas.weights)
    people_mean, mean = (float(np.average(x, weights=w)) for x, w in sides)
    difference = mean - people_mean
    found: dict[str, Any] = {
        "mean": mean,
        "people_mean": people_mean,
        "difference": difference,
        "raw": difference * steps[0] / MAX_RATING if len(set(steps)) == 1 else None,
        "distance": fmean(
            resemblance.distance(own.ravel(), np.tile(personas.weights, 2), theirs, people.weights)
            for own, theirs in zip(
                personas.answers.transpose(2, 0, 1), people.answers[0].T, strict=True
            )
        ),
    }
    if min(len(weights) for _, weights in sides) < LEAST_RESPONDENTS:
        return found
    sizes = [resemblance.effective_size(weights) for _, weights in sides]
    errors = [resemblance.mean_and_error(*side)[1] for side in sides]
    low, high = difference_interval(difference, errors, sizes)
    sd = sqrt(fmean(resemblance.weighted_variance(one, personas.weights) for one in sittings))
    people_sd = sqrt(resemblance.weighted_variance(scores, people.weights))
    # One sample of this size strays from the truth as far as the two sides stray from each other.
    size = max(2, int(1 / sum(1 / size for size in sizes)))
    chance = resemblance.by_chance(people.answers[0], steps, scores, people.weights, size)
    found |= {"low": low, "high": high, "sd": sd, "people_sd": people_sd, "chance": asdict(chance)}
    if chance.spread_low is not None:
        ratio = round(sd / people_sd, 9)
        found |= {"spread_ratio": ratio, "flattened": ratio < round(chance.spread_low, 9)}
    return found
