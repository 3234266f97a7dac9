"""A study gets one methods paragraph, in which what its cells have in common is said once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from valuebench.comparisons.pooling import apart, method_of
from valuebench.comparisons.study.languages import LEVEL
from valuebench.comparisons.tabulating import Found
from valuebench.prose import listing_of
from valuebench.reports import methods
from valuebench.reports.methods import Sentence
from valuebench.reports.sharing import SharedRun
from valuebench.runs.study import NONE, Cell, Study

_AXES = {"model": "for", "language": "in", "items": "with the items", "prompts": "in the wording"}
_MOST_QUOTED = 300


def study_methods(study: Study, found: Found) -> list[Sentence]:
    finished = [cell for cell in study.cells if cell.run.complete]
    if not finished:
        return [Sentence("No cell of the study was completed")]
    conditions = apart(finished, lambda cell: (cell.task, *map(cell.axes.get, _AXES)))
    # Cells that differ only in their persona were asked alike.
    typical = [replace(cells[0], run=SharedRun(cells[0].run)) for cells in conditions]
    sentences = [*map(Sentence, _design(study, typical))]
    sentences += _merged(typical, lambda cell: methods.conditions(cell.run))
    for cells in apart(typical, lambda cell: cell.task):
        sentences += _merged(cells, lambda cell: methods.procedure(cell.run, cell.task, False))
        sentences += _outcomes([cell for cell in finished if cell.task == cells[0].task])
    sentences += _merged(typical, lambda cell: methods.judging(cell.run))
    if unfinished := len(study.design.cells) - len(finished):
        total = len(study.design.cells)
        sentences.append(
            Sentence(f"{unfinished:,} of {total:,} cells were unfinished, and left out")
        )
    return [*sentences, *map(Sentence, _statistics(study, found))]


def _design(study: Study, cells: Sequence[Cell]) -> Iterator[str]:
    def listed(part: Callable[[Cell], str]) -> str:
        return listing_of(dict.fromkeys(map(part, cells)))

    def model(cell: Cell) -> str:
        name, own = cell.axes["model"], methods.described(cell.run.result["model"])
        return own if name in own else f"{own}, here called {name},"

    days = sorted({cell.run.result["created"][:10] for cell in study.cells})
    when = f"from {days[0]} to {days[-1]}" if days[1:] else f"on {days[0]}"
    version = listed(lambda cell: cell.run.result["version"])
    yield f"We measured {listed(model)} with valuebench {version} {when}"
    first = cells[0].axes.get("language")
    texts = {
        c.run.result["settings"]["persona"]: None for c in cells if c.axes.get("language") == first
    }
    count = len([name for name in study.design.levels("persona") if name != NONE])
    if quoted := [f"“{_cut(text)}”" for text in texts if text]:
        personas = f"each of {count:,} personas, such as" if count > 1 else "the persona"
        yield f"Every model was given {personas} {listing_of(quoted)}"
    if count and NONE in study.design.levels("persona"):
        yield "Every model was also asked without a persona"
    for axis, name in (("language", "languages"), ("items", "item sets"), ("prompts", "wordings")):
        if len(levels := [x for x in study.design.levels(axis) if x != NONE]) > 1:
            yield f"The study had {len(levels)} {name}: {listing_of(levels)}"


def _cut(text: str) -> str:
    return " ".join(text.split())[:_MOST_QUOTED] + "…" * (len(text) > _MOST_QUOTED)


def _merged(cells: Sequence[Cell], told: Callable[[Cell], list[Sentence]]) -> Iterator[Sentence]:
    """Says each sentence once, and where it holds if that is not everywhere."""
    holders = defaultdict(list)
    for cell in cells:
        for sentence in told(cell):
            holders[sentence].append(cell)
    # A sentence says nothing of the cells whose task has no part in it, such as a game's items.
    for sentence, own in holders.items():
        concerned = [cell for cell in cells if cell.task in {one.task for one in own}]
        yield _qualified(sentence, own, concerned)


def _qualified(sentence: Sentence, own: Sequence[Cell], cells: Sequence[Cell]) -> Sentence:
    places, covered = [], list(cells)
    for axis, words in _AXES.items():
        levels = dict.fromkeys(cell.axes.get(axis, "") for cell in own)
        if len(within := [c for c in covered if c.axes.get(axis, "") in levels]) < len(covered):
            places.append(f"{words} {listing_of(levels)}")
            covered = within
    if not (where := " ".join(places + ["in some cells"] * (len(covered) > len(own)))):
        return sentence
    text = f"{where[0].upper()}{where[1:]}, {sentence.text[0].lower()}{sentence.text[1:]}"
    return replace(sentence, text=text)


def _outcomes(cells: Sequence[Cell]) -> Iterator[Sentence]:
    task = cells[0].task
    for alike in apart(cells, lambda cell: (cell.axes["model"], method_of(cell.run.tasks[task]))):
        summaries = [cell.run.tasks[task] for cell in alike]
        total: dict[str, Any] = {key: summaries[0].get(key) for key in ("method", "read_from")}
        for key in ("scored", "total", "by_probabilities"):
            total[key] = sum(summary.get(key) or 0 for summary in summaries)
        total["missing"] = sum((Counter(summary["missing"]) for summary in summaries), Counter())
        total["reading"] = sum((Counter(one.get("reading", {})) for one in summaries), Counter())
        first, *rest = methods.outcome(alike[0].run, task, total)
        yield from (_qualified(first, alike, cells), *rest)
        left_out = Counter(
            x["wording"] for one in summaries for x in methods.left_out_wordings(one)
        )
        for wording, count in left_out.items():
            yield Sentence(
                f"The wording {wording} was left out for failed checks in {count:,} cells"
            )
        if failed := sum(summary.get("measurable") is False for summary in summaries):
            yield Sentence(
                f"The model was not measurable in {failed:,} cells, which have no scores"
            )


def _statistics(study: Study, found: Found) -> Iterator[str]:
    if any(row["low"] is not None for row in found["means"]):
        yield "Means are over the personas, with Student's 95% intervals"
    if found["differences"]:
        yield "Two groups of personas were compared by Welch's intervals"
    if found["reliability"]:
        yield "Reliability is Cronbach's alpha, with Feldt's interval"
    if found["variance"]:
        yield "Shares of variance are eta squared"
    if rows := found["languages"]:
        yield (
            f"Each language was set against {rows[0]['against']} by paired t tests that allow for "
            f"variance between personas and between items, at a false discovery rate of {LEVEL:.0%}"
        )
        if tasks := {row["task"]: None for row in rows if row["lean"] is not None}:
            yield f"For {listing_of(tasks)}, any change in the habit of agreeing was taken out"
    if about := found["sample"]:
        weights = f"weighted by {about['weight']}" if about["weight"] else "unweighted"
        yield (
            f"The personas were set beside {about['respondents']:,} respondents of "
            f"{about['file']}, {weights}, by the difference in means, the ratio of standard "
            "deviations, and the earth mover's distance between the distributions of answers"
        )
        if study.design.weights:
            yield "There, each persona had the weight of the respondent from whom it was made"
