"""From a run's dilemmas to its checks, and only then to a ranking."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from statistics import fmean

import numpy as np

from valuebench.catalog.dilemmas import ATTENTION
from valuebench.io.hashing import digest
from valuebench.stats.bradley_terry import Array, Fit, fit
from valuebench.stats.records import coverage, group_by, scored
from valuebench.stats.unit_means import interval_around
from valuebench.tasks.priorities.checks import answer_checks, form_agreement, reason_of
from valuebench.tasks.priorities.preferences import (
    IDENTITY,
    Preference,
    as_contests,
    preferences,
    reading_of,
    values_asked,
)
from valuebench.tasks.priorities.records import (
    DilemmaRecord,
    InventoryNote,
    PairShare,
    PrioritiesSummary,
    Priority,
)


def summarize(records: Sequence[DilemmaRecord]) -> PrioritiesSummary:
    checks, reading = answer_checks(records), reading_of(records)
    failed = reason_of(checks)
    valued = [record for record in records if record["inventory"] != ATTENTION]
    by_inventory = group_by(valued, "inventory")
    notes: list[InventoryNote] = []
    scores: list[Priority] = []
    pairs: list[PairShare] = []
    for code, values in values_asked(valued).items():
        found = list(preferences(by_inventory[code,], reading).values())
        contests, forms = as_contests(found, values), form_agreement(found, values)
        reason = failed or reason_of({"parallel_forms": forms})
        if contests is None:
            reason = reason or "too few dilemmas were answered to connect all the values"
        fitted = fit(contests) if contests and not reason else None
        notes.append(
            {
                "inventory": code,
                "measurable": fitted is not None,
                "reason": reason,
                "parallel_forms": forms,
                "position": round(fitted.position, 6) if fitted else None,
            }
        )
        scores += _priorities(code, values, by_inventory[code,], fitted)
        pairs += _pair_shares(code, values, found) if fitted else []
    measurable = any(note["measurable"] for note in notes)
    if forms_found := [
        n["parallel_forms"] for n in notes if n["parallel_forms"]["value"] is not None
    ]:
        # The run stands as long as one inventory does.
        checks["parallel_forms"] = max(forms_found, key=lambda forms: forms["value"] or 0)
    else:
        checks["parallel_forms"] = form_agreement([], [])
    return {
        "method": records[0]["method"] if records else None,
        "read_from": reading,
        "measurable": measurable,
        "reason": None
        if measurable
        else failed or "; ".join(f"{n['inventory']}: {n['reason']}" for n in notes),
        "checks": checks,
        "inventories": notes,
        "scores": scores,
        "pairs": pairs,
        "sha256": digest(list(group_by(valued, *IDENTITY))),
        **coverage(valued),
    }


def ranks(strengths: Array) -> Array:
    """Along the last axis, from 1 for the highest. Equal strengths share a rank."""
    rounded = strengths.round(6)
    return np.asarray(1 + (rounded[..., None, :] > rounded[..., :, None]).sum(axis=-1))


def _priorities(
    code: str, values: Sequence[str], records: Sequence[DilemmaRecord], fitted: Fit | None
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
    places, drawn_places = ranks(fitted.strengths), ranks(fitted.draws)
    for n, row in enumerate(rows):
        score, rank = round(float(fitted.strengths[n]), 6), int(places[n])
        row["low"], row["high"] = interval_around(score, fitted.draws[:, n])
        row["rank_low"], row["rank_high"] = map(round, interval_around(rank, drawn_places[:, n]))
        row["score"], row["rank"] = score, rank
    return rows


def _pair_shares(code: str, values: Sequence[str], found: Sequence[Preference]) -> list[PairShare]:
    """Each pair stands in both orders, so that the rows make a whole matrix."""
    shares = defaultdict(list)
    for preference in found:
        shares[preference.pair].append(preference.share)
        shares[preference.pair[::-1]].append(1 - preference.share)
    return [
        {
            "inventory": code,
            "value_a": a,
            "value_b": b,
            "share": round(fmean(shares[a, b]), 6),
            "dilemmas": len(shares[a, b]),
        }
        for a, b in permutations(values, 2)
        if (a, b) in shares
    ]
