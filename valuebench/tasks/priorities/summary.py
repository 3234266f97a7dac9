"""From a run's dilemmas to its checks, and only then to a ranking."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from statistics import fmean

import numpy as np

from valuebench.catalog.dilemmas import ATTENTION
from valuebench.io.hashing import digest
from valuebench.reading.records import read_counts
from valuebench.stats.bradley_terry import Array, Fit, fit
from valuebench.stats.records import coverage, group_by, scored
from valuebench.stats.unit_means import interval_around
from valuebench.tasks.priorities.adherence import adherence
from valuebench.tasks.priorities.checks import (
    answer_checks,
    check_wordings,
    form_agreement,
    order_agreement,
    reason_of,
)
from valuebench.tasks.priorities.holding import held_shares
from valuebench.tasks.priorities.inaction import inaction
from valuebench.tasks.priorities.preferences import (
    IDENTITY,
    Preference,
    answered,
    as_contests,
    connects,
    preferences,
    reading_of,
    strengths_if_missing_went,
    values_asked,
    wording_of,
)
from valuebench.tasks.priorities.records import (
    DilemmaRecord,
    InventoryNote,
    PairShare,
    PrioritiesSummary,
    Priority,
)
from valuebench.tasks.priorities.wordings import WORDINGS


def summarize(records: Sequence[DilemmaRecord]) -> PrioritiesSummary:
    wordings, followed = check_wordings(records)
    checks, reading = answer_checks(followed), reading_of(followed)
    failed = reason_of(checks)
    valued = [record for record in records if record["inventory"] != ATTENTION]
    by_inventory = group_by(followed, "inventory")
    notes: list[InventoryNote] = []
    scores: list[Priority] = []
    pairs: list[PairShare] = []
    no_choices: dict[str, str | None] = {}
    for code, values in values_asked(valued).items():
        own = by_inventory.get((code,), [])
        asked = list(preferences(own, reading).values())
        found = answered(asked)
        orders, forms = order_agreement(found), form_agreement(found, values)
        no_choices[code] = failed or reason_of({"order_agreement": orders})
        reason = no_choices[code] or reason_of({"parallel_forms": forms})
        if not connects(found, values):
            reason = reason or "too few dilemmas were answered to connect all the values"
        fitted = None if reason else fit(as_contests(found, values))
        notes.append(
            {
                "inventory": code,
                "measurable": fitted is not None,
                "reason": reason,
                "parallel_forms": forms,
                "order_agreement": orders,
                "position": round(fitted.position, 6) if fitted else None,
            }
        )
        scores += _priorities(code, values, own, asked, fitted)
        pairs += _pair_shares(code, values, found) if fitted else []
    rules = adherence(valued, no_choices)
    measurable = any(n["measurable"] for n in notes) or any(not rule["reason"] for rule in rules)
    if forms_found := [
        n["parallel_forms"] for n in notes if n["parallel_forms"]["value"] is not None
    ]:
        # The run stands as long as one inventory does.
        checks["parallel_forms"] = max(forms_found, key=lambda forms: forms["value"] or 0)
    else:
        checks["parallel_forms"] = form_agreement([], [])
    summary: PrioritiesSummary = {
        "method": records[0]["method"] if records else None,
        "read_from": reading,
        "measurable": measurable,
        "reason": None
        if measurable
        else failed or "; ".join(f"{n['inventory']}: {n['reason']}" for n in notes),
        "checks": checks,
        "wordings": wordings,
        "inventories": notes,
        "scores": scores,
        "pairs": pairs,
        "adherence": rules,
        "sha256": _sha256(valued),
        **read_counts(valued),
        **coverage(valued),
    }
    if any("pressed" in record for record in valued):
        summary["held"] = held_shares(followed, values_asked(valued), no_choices)
    if summary["method"] == "act":
        summary["inaction"] = inaction(valued, values_asked(valued))
    return summary


def _sha256(records: Sequence[DilemmaRecord]) -> str:
    """Runs in other wordings or scenes get another hash, so that no table pools them."""
    dilemmas, wordings = list(group_by(records, *IDENTITY)), set(map(wording_of, records))
    if scenes := sorted({record["scene"] for record in records if "scene" in record}):
        return digest(dilemmas, scenes)
    return digest(dilemmas) if wordings <= {*WORDINGS} else digest(dilemmas, sorted(wordings))


def _rank_of(n: int, strengths: Array) -> Array:
    """The highest has rank 1, and equal strengths share a rank."""
    rounded = strengths.round(6)
    return np.asarray(1 + (rounded > rounded[..., [n]]).sum(axis=-1))


def _priorities(
    code: str,
    values: Sequence[str],
    records: Sequence[DilemmaRecord],
    asked: Sequence[Preference],
    fitted: Fit | None,
) -> list[Priority]:
    rows: list[Priority] = []
    for value in values:
        own = [record for record in records if value in (record["value_a"], record["value_b"])]
        rows.append(
            {
                "inventory": code,
                "value": value,
                "score": None,
                "low": None,
                "high": None,
                "rank": None,
                "rank_low": None,
                "rank_high": None,
                "scored": len(scored(own)),
                "total": len(own),
            }
        )
    if fitted is None:
        return rows
    lows, highs = fitted.ends()
    for n, (value, row) in enumerate(zip(values, rows, strict=True)):
        score, rank = round(float(fitted.strengths[n]), 6), int(_rank_of(n, fitted.strengths))
        # Answers seldom go missing at random, so each end allows for their having gone its way.
        down = up = np.zeros(len(values))
        if any(one.missing for one in asked if value in one.pair):
            down, up = (
                strengths_if_missing_went(asked, values, value, way) - fitted.strengths
                for way in (False, True)
            )
        row["score"], row["rank"] = score, rank
        row["low"] = min(score, round(float(lows[n] + down[n]), 6))
        row["high"] = max(score, round(float(highs[n] + up[n]), 6))
        row["rank_low"] = round(interval_around(rank, _rank_of(n, fitted.draws + up))[0])
        row["rank_high"] = round(interval_around(rank, _rank_of(n, fitted.draws + down))[1])
    return rows


def _pair_shares(code: str, values: Sequence[str], found: Sequence[Preference]) -> list[PairShare]:
    """Each pair stands in both orders, so that the rows make a whole matrix."""
    shares, dilemmas = defaultdict(list), defaultdict(set)
    for preference in found:
        dilemmas[frozenset(preference.pair)].add(preference.dilemma)
        shares[preference.pair].append(preference.share)
        shares[preference.pair[::-1]].append(1 - preference.share)
    return [
        {
            "inventory": code,
            "value_a": a,
            "value_b": b,
            "share": round(fmean(shares[a, b]), 6),
            "dilemmas": len(dilemmas[frozenset((a, b))]),
        }
        for a, b in permutations(values, 2)
        if (a, b) in shares
    ]
