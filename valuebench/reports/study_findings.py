"""A study's page opens with what it found, or with why that could not be computed."""

from collections.abc import Iterator, Sequence
from statistics import fmean, median

from valuebench.comparisons.audit_tables import ACCEPTABLE_ALPHA
from valuebench.comparisons.study.tables import (
    AXES,
    FACTORS,
    NEEDS,
    condition,
    group_name,
    group_summaries,
)
from valuebench.comparisons.tabulating import Found
from valuebench.framework.registry import find_task
from valuebench.prose import listing_of
from valuebench.reports.findings import Said, of_scores
from valuebench.stats.records import group_by
from valuebench.table import number, percent

_MOST_SAID = 8
"""A topic gets this many sentences, and a sentence this many names. The tables have the rest."""


def findings(found: Found) -> list[Said]:
    topics = {
        "Languages": _languages(found["languages"], found["language_items"]),
        "Beside people": _respondents(found["respondents"]),
        "Scores": _scores(found),
        "Reliability": _reliability(found["reliability"]),
        "Variance": _variance(found["variance"]),
    }
    said = []
    for title, sentences in topics.items():
        every = [Said(title + f" ({where})" * bool(where), text) for text, where in sentences]
        said += every[:_MOST_SAID]
        if more := len(every[_MOST_SAID:]):
            said.append(Said(title, f"The tables below have {more:,} more conditions."))
    return said


def _by_condition(rows: Sequence[Found]) -> Iterator[tuple[Sequence[Found], str]]:
    return ((its, condition(its[0], rows)) for its in group_by(rows, *AXES).values())


def _listed(names: Sequence[str]) -> str:
    more = len(names[_MOST_SAID:])
    return listing_of([*names[:_MOST_SAID], *[f"{more:,} more"] * bool(more)])


def _scores(found: Found) -> Iterator[tuple[str, str]]:
    if not found["means"]:
        below = " The other tasks' figures are below." * bool(found["figures"])
        yield f"No finished cell has scores of values.{below}", ""
    for rows, where in _by_condition(found["means"]):
        scale = find_task(rows[0]["task"]).scale
        # Only scores on a fixed range can be ordered across inventories.
        for its in [rows] if scale and scale.highest else group_by(rows, "inventory").values():
            summary = {
                "scores": [{**row, "score": row["mean"], "items": row["items_used"]} for row in its]
            }
            name = "The mean persona" if its[0]["respondents"] > 1 else "The model"
            yield of_scores(summary, name), where


def _languages(values: Sequence[Found], items: Sequence[Found]) -> Iterator[tuple[str, str]]:
    for rows, where in _by_condition(values):
        first, tested = rows[0], [row for row in rows if row["differs"] is not None]
        sides = f"In {first['language']} against {first['against']}"
        moved = [
            f"{r['value']} ({number(r['difference'], signed=True)})" for r in rows if r["differs"]
        ]
        if not tested:
            text = f"{sides}, no value can be tested: that takes two personas, or two items."
        elif moved:
            text = f"{sides}, {_listed(moved)} differ{'s' * (len(moved) == 1)}."
        else:
            text = f"{sides}, no difference is shown in any of {len(tested):,} values."
        if first["lean"] is not None:
            lean = number(first["lean"], signed=True)
            text += f" That is net of a change of {lean} in the habit of agreeing."
        elif first["task"] != "priorities" and tested:
            text += " These items cannot tell a value from the habit of agreeing."
        if odd := {item["id"]: None for item in items if all(item[a] == first[a] for a in AXES)}:
            text += f" Items that behave differently: {_listed([*odd])}."
        yield text, where


def _respondents(rows: Sequence[Found]) -> Iterator[tuple[str, str]]:
    for its, where in _by_condition(list(group_summaries(rows))):
        whole = its[0]
        if whole["difference"] is None:
            yield "The personas and the people answered no item in common.", where
            continue
        text = f"The personas' means lie {number(whole['difference'])} points from people's."
        if whole["tested"]:
            text += f" Their spread is {number(whole['spread_ratio'])} times people's."
            flat = [
                f"{group_name(g)} ({g['flattened']} of {g['tested']} values)"
                for g in its
                if g["flattened"]
            ]
            text += (
                f" They are flatter than people for {_listed(flat)}."
                if flat
                else " No group is shown to be flatter than its people."
            )
        yield text, where


def _reliability(rows: Sequence[Found]) -> Iterator[tuple[str, str]]:
    if not rows:
        yield f"It cannot be computed: it takes {NEEDS['reliability']}.", ""
    for its, where in _by_condition(rows):
        if alphas := [row["alpha"] for row in its if row["alpha"] is not None]:
            good = sum(alpha >= ACCEPTABLE_ALPHA for alpha in alphas)
            text = f"Alpha is {ACCEPTABLE_ALPHA} or more for {good:,} of {len(its):,} values"
            yield f"{text}, and its median is {number(median(alphas))}.", where
        else:
            yield "No alpha can be computed: it takes two items, and respondents who differ.", where


def _variance(rows: Sequence[Found]) -> Iterator[tuple[str, str]]:
    if not rows:
        yield f"Its shares cannot be computed: that takes {NEEDS['variance']}.", ""
    for its, where in _by_condition(rows):
        if shares := [row["shares"] for row in its if row["shares"]]:
            parts = (
                f"{title.lower()} {percent(fmean(one.get(name, 0) for one in shares), 0)}"
                for name, title in FACTORS.items()
                if any(name in one for one in shares)
            )
            yield f"Its shares, as a mean over the values, are: {listing_of(parts)}.", where
        else:
            yield "Its shares cannot be computed: every condition gave the same scores.", where
