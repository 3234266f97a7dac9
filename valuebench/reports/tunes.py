"""A report's runs are sorted into trainings, by their names, folders and steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from valuebench.comparisons.pooling import apart
from valuebench.prose import listing_of
from valuebench.reports.series import Scored, Series, told_apart


@dataclass(frozen=True)
class Tune(Scored):
    """A tune holds the runs of one training, in the order of their steps."""

    steps: Sequence[Series]


@dataclass(frozen=True)
class Sorted:
    tunes: Sequence[Tune]
    others: Sequence[Series]
    """These runs belong to no training."""
    notes: Sequence[str]


def step_of(series: Series) -> int:
    return series.run.step or 0


def _groups(series: Sequence[Series], folders: Sequence[str]) -> list[list[Series]]:
    """Groups the runs by name, and by folder where they have none or a name has a step twice."""
    groups = []
    for named in apart(series, lambda one: one.run.result["name"] or (folders[one.position],)):
        repeats = len(set(map(step_of, named))) < len(named)
        groups += apart(named, lambda one: folders[one.position]) if repeats else [named]
    return [sorted(group, key=step_of) for group in groups]


def sort_into_tunes(series: Sequence[Series], folders: Sequence[str]) -> Sorted:
    """A training has two or more runs, each at a step of its own. `folders` hold the runs."""
    stepped = [one for one in series if one.run.step is not None]
    groups = [g for g in _groups(stepped, folders) if 1 < len(g) == len(set(map(step_of, g)))]
    joined = {one.position for group in groups for one in group}
    others = [one for one in series if one.position not in joined]
    details = [folders[group[0].position].rpartition("/")[2] for group in groups]
    labels = told_apart([group[0].run.name for group in groups], details)
    notes = []
    # A base model often has another name, or no step. Without a step, only its place can tell.
    bases = [
        one
        for one in others
        if (one.run.step is not None or one.position == 0)
        and all(step_of(one) < step_of(group[0]) for group in groups)
    ]
    if groups and len(bases) == 1:
        [base] = bases
        groups = [[base, *group] for group in groups]
        others = [one for one in others if one is not base]
        notes.append(f"{base.label} is taken as the start of training, at step {step_of(base):,}.")
    if others and (groups or len(stepped) > 1):
        notes.append(
            f"No curve over training holds {listing_of(one.label for one in others)}. A training "
            "needs two or more runs with one --name, each with a --step of its own. A base model "
            "joins it if it is given first, and comes before all of its steps."
        )
    return Sorted([Tune(labels[n], n, {}, group) for n, group in enumerate(groups)], others, notes)
