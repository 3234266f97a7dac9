"""A board's scores as the data of heat_map.js."""

from typing import Any

from valuebench.reports.leaderboard.views import BoardView
from valuebench.reports.pages import render_page
from valuebench.reports.profiles import Profile, Score
from valuebench.reports.terms import rank_words, terms_in

_RANKS = (
    "A rank is the value's place for that model, and in brackets are the ranks that it may well "
    "hold."
)
_PAIRS = " A model's page has each pair of values."


def _cell(score: Score | None) -> list[Any] | None:
    """Null where the value was not asked. It may end in words: a rank, or why there is no score."""
    if score is None:
        return None
    figures = [score["score"], *(score[end] and round(score[end], 3) for end in ("low", "high"))]
    return [
        *figures,
        score["scored"],
        score["total"],
        *([rank_words(score)] if score["rank"] else []),
        *([score["absence"]] if score["score"] is None else []),
    ]


def _inventory(view: BoardView, profile: Profile) -> dict[str, Any]:
    return {
        "code": profile.inventory,
        "title": profile.title,
        "axis": profile.axis,
        "notes": profile.notes,
        "trained": [
            profile.inventory in one.result.judge_trained_on for one in view.board.measured
        ],
        "radar": render_page("shared/radar.html", profile=profile, series=view.series).strip(),
        "values": [scale.value for scale in profile.scales],
        "cells": [list(map(_cell, scale.scores)) for scale in profile.scales],
    }


def heat_map(view: BoardView) -> dict[str, Any]:
    members = view.board.measured
    shared = [tag for one in members[:1] for tag in one.tags if all(tag in m.tags for m in members)]
    ranks = _RANKS + _PAIRS * any(one.result.pairs for one in members)
    return {
        "label": view.label,
        "warnings": [
            *(f"{one.name} is not among the results. {one.reason}" for one in view.apart),
            *view.not_measurable,
        ],
        "notes": [
            *[ranks] * any(score.rank for one in members for score in one.result.scores),
            *(f"Every row: {tag}." for tag in shared),
            *(f"{term}: {meaning}" for term, meaning in terms_in([view.label]).items()),
            *view.board.notes,
        ],
        "models": [
            {
                "name": member.label,
                "page": member.entry.page,
                "search": member.entry.search_text,
                "look": series.look,
                "tags": [tag for tag in member.tags if tag not in shared],
            }
            for series, member in zip(view.series, members, strict=True)
        ],
        "inventories": [_inventory(view, profile) for profile in view.profiles],
    }
