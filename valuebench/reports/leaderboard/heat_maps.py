"""A board's scores are handed to heat_map.js, which draws them."""

from typing import Any

from valuebench.reports.leaderboard.views import BoardView
from valuebench.reports.pages import render_page
from valuebench.reports.profiles import InventoryProfile, Score
from valuebench.reports.terms import interval_ends, rank_words, terms_in
from valuebench.table import number

_RANKS = (
    "A rank is the value's place for that model, and in brackets are the ranks that it may well "
    "hold."
)
_PAIRS = " A model's page has each pair of values."


def _cell(score: Score | None) -> list[Any] | None:
    """A cell may end in words, which give a rank or say why there is no score."""
    if score is None:
        return None
    return [
        None if score["score"] is None else number(score["score"]),
        *(interval_ends(score["low"], score["high"]) or (None, None)),
        score["scored"],
        score["total"],
        *([rank_words(score)] if score["rank"] else []),
        *([score["absence"]] if score["score"] is None else []),
    ]


def _inventory(view: BoardView, profile: InventoryProfile) -> dict[str, Any]:
    return {
        "code": profile.inventory,
        "title": profile.title,
        "axis": view.overlay.axis,
        "notes": profile.notes,
        "trained": [
            profile.inventory in one.result.judge_trained_on for one in view.board.measured
        ],
        "radar": render_page("shared/radar.html", profile=profile).strip(),
        "values": [scale.value for scale in profile.scales],
        "cells": [list(map(_cell, scale.scores)) for scale in profile.scales],
    }


def heat_map(view: BoardView) -> dict[str, Any]:
    members = view.board.measured
    shared = [tag for one in members[:1] for tag in one.tags if all(tag in m.tags for m in members)]
    ranks = _RANKS + _PAIRS * any(one.result.pairs for one in members)
    return {
        "label": view.board.label,
        "caption": view.caption,
        "warnings": [
            *(f"{one.name} is not among the results. {one.reason}" for one in view.apart),
            *view.overlay.not_measurable,
        ],
        "notes": [
            *[ranks] * any(score.rank for one in members for score in one.result.scores),
            *(f"Every row: {tag}." for tag in shared),
            *(f"{term}: {meaning}" for term, meaning in terms_in([view.board.label]).items()),
            *view.board.notes,
        ],
        "models": [
            {
                "name": member.label,
                "page": member.entry.page,
                "model": member.entry.name,
                "look": series.look,
                "tags": [tag for tag in member.tags if tag not in shared],
            }
            for series, member in zip(view.overlay.series, members, strict=True)
        ],
        "inventories": [_inventory(view, profile) for profile in view.overlay.profiles],
    }
