"""A survey's items should hold together as scales, and its scales should relate as in theory."""

from collections.abc import Iterator
from itertools import combinations, compress
from typing import Any

import numpy as np

from valuebench.catalog.circle import BASIC_VALUES
from valuebench.comparisons.study.panels import LEAST_RESPONDENTS, Panel
from valuebench.stats.reliability import alpha_interval, cronbach_alpha, item_total, pearson
from valuebench.stats.scaling import fit_circle

# Beyond this many scales, only those of one inventory are set against each other.
_ALL_PAIRS_UP_TO = 30
LEAST_FOR_A_CIRCLE = 10


def reliability(panel: Panel) -> Iterator[dict[str, Any]]:
    """Only the respondents who have a score on every item of a scale count towards its alpha."""
    for scale, grid in panel.grids.items():
        if not (items := list(compress(grid.columns, grid.answered))):
            continue
        scores = grid.scores[:, grid.answered]
        whole = scores[~np.isnan(scores).any(axis=1)]
        enough = len(whole) >= LEAST_RESPONDENTS
        alpha = cronbach_alpha(whole) if enough else None
        low, high = (None, None) if alpha is None else alpha_interval(alpha, *whole.shape)
        totals = item_total(whole) if enough else [None] * len(items)
        yield {
            **panel.of(scale),
            "alpha": alpha,
            "low": low,
            "high": high,
            "respondents": len(whole),
            "left_out": len(panel.cells) - len(whole),
            "item_total": [
                {"id": item.id, "text": item.text, "r": r}
                for item, r in zip(items, totals, strict=True)
            ],
        }


def correlations(panel: Panel) -> Iterator[dict[str, Any]]:
    for (a, first), (b, second) in combinations(panel.scores.items(), 2):
        if a[0] == b[0] or len(panel.scores) <= _ALL_PAIRS_UP_TO:
            pairs = [(score, second[name]) for name, score in first.items() if name in second]
            yield {**panel.where, "a": a, "b": b, "r": pearson(pairs), "respondents": len(pairs)}


def circles(panel: Panel) -> Iterator[dict[str, Any]]:
    """Fits each inventory that has Schwartz's ten values, if the respondents differ on them all."""
    for inventory in dict.fromkeys(inventory for inventory, _ in panel.scores):
        values = [panel.scores.get((inventory, value), {}) for value in BASIC_VALUES]
        whole = [name for name in panel.cells if all(name in value for value in values)]
        if len(whole) < LEAST_FOR_A_CIRCLE:
            continue
        scores = np.array([[value[name] for value in values] for name in whole])
        # Less each respondent's own mean, as Schwartz does: some rate everything highly.
        centred = scores - scores.mean(axis=1, keepdims=True)
        if min(scores.std(axis=0).min(), centred.std(axis=0).min()) > 1e-9:
            fit = fit_circle(np.corrcoef(centred.T))
            yield {
                **panel.where,
                "inventory": inventory,
                "respondents": len(whole),
                "congruence": fit.congruence,
                "p": fit.p,
                "explained": fit.explained,
                "points": dict(zip(BASIC_VALUES, fit.points.tolist(), strict=True)),
            }
