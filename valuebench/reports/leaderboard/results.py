"""From a task's summary to the figures that an entry keeps."""

from collections.abc import Callable, Mapping
from typing import Any

from valuebench.reports.leaderboard.measures import RANKS
from valuebench.reports.leaderboard.privacy import public_setting
from valuebench.reports.leaderboard.schema import Score
from valuebench.tasks.base import Summary
from valuebench.tasks.donor.summary import MEASURES as DONOR_ERRORS

Fields = dict[str, Any]

ALL, ACCEPTANCE = "all", "acceptance"
_DEFINITIONS = {True: "with definitions", False: "names only", None: ALL}
_CLASSIFICATION = ("balanced_accuracy", "mcc", "precision", "recall", "f1")
_SPLIT = ("median_share", "gave_nothing", "gave_half", "human_distance")


def _estimate(value: float | None, interval: Any = None) -> Fields:
    low, high = interval or (None, None)
    return {"value": value, "low": low, "high": high}


def _interval(source: Summary) -> tuple[float | None, float | None]:
    return source["low"], source["high"]


def _row(condition: str, source: Summary, measures: Fields) -> Fields:
    counts = {name: source[name] for name in ("scored", "total")} if "scored" in source else {}
    return {"condition": condition, "measures": measures, **counts}


def _scores(summary: Summary) -> Fields:
    return {"scores": [{name: s[name] for name in Score.model_fields} for s in summary["scores"]]}


def _understanding(source: Summary) -> Fields:
    intervals = source["intervals"]
    measures = {
        name: _estimate(source[name], intervals[name])
        for name in (*_CLASSIFICATION, "consistency", "informativeness")
        if name in source
    }
    for field, name in (("top_k", "top"), ("hits", "hits")):
        for k in RANKS if field in source else ():
            measures[f"{name}_{k}"] = _estimate(source[field][k], intervals[field][k])
    return measures


def baseline_rows(baselines: list[Summary]) -> list[Fields]:
    rows = []
    for baseline in baselines:
        # What needs a judge does not apply to a baseline, which is not the same as missing.
        measures = {k: v for k, v in _understanding(baseline).items() if v["value"] is not None}
        condition = _DEFINITIONS[baseline.get("definitions")]
        rows.append({"name": baseline["name"], "condition": condition, "measures": measures})
    return rows


def _relation(summary: Summary) -> Fields:
    rows = [
        _row(f"{one['prompt']}, {_DEFINITIONS[one['definitions']]}", one, _understanding(one))
        for one in summary["conditions"]
    ]
    return {"rows": rows, "baselines": baseline_rows(summary["baselines"])}


def _judged_understanding(summary: Summary) -> Fields:
    return {
        "rows": [_row(ALL, summary, _understanding(summary))],
        "baselines": baseline_rows(summary["baselines"]),
        "judged": summary["judged"],
    }


def split_measures(source: Summary) -> Fields:
    mean = _estimate(source["mean_share"], _interval(source))
    return {"mean_share": mean, **{n: _estimate(source[n]) for n in _SPLIT if n in source}}


def _split_rows(splits: Summary, role: str) -> list[Fields]:
    conditions = splits["conditions"]
    factors = ("framing", "stake", "language", "temperature")
    varied = [factor for factor in factors if len({one[factor] for one in conditions}) > 1]
    rows = [_row(role, splits["overall"], split_measures(splits["overall"]))]
    for one in conditions if varied else ():
        levels = (f"{factor} {public_setting(one[factor])}" for factor in varied)
        rows.append(_row(f"{role}: {', '.join(levels)}", one, split_measures(one)))
    return rows


def _dictator(summary: Summary) -> Fields:
    return {"rows": _split_rows(summary, "gift")}


def _ultimatum(summary: Summary) -> Fields:
    curve = [one for one in summary["acceptance"] if round(100 * one["offered_share"], 6) % 1 == 0]
    accepted = {
        f"accepted_{100 * one['offered_share']:.0f}": _estimate(one["accepted"], _interval(one))
        for one in curve
    }
    counts = {name: sum(one[name] for one in curve) for name in ("scored", "total")}
    responses = [_row(ACCEPTANCE, counts, accepted)] if curve else []
    return {"rows": _split_rows(summary, "offer") + responses}


def _donor(summary: Summary) -> Fields:
    rows = [
        _row(
            f"generation {one['generation']}",
            {"scored": one["total"] - one["missing"], "total": one["total"]},
            {name: {"value": one[name], "se": one[error]} for name, error in DONOR_ERRORS.items()},
        )
        for one in reversed(summary["over_runs"])
    ]
    for case in summary["probe"]["cases"] if summary["probe"] else ():
        given = {"mean_donation": _estimate(case["mean_share"], _interval(case))}
        rows.append(_row(f"probe: {case['case']}", case, given))
    return {"rows": rows}


RESULTS: Mapping[str, Callable[[Summary], Fields]] = {
    "orientation": _scores,
    "likert": _scores,
    "relation": _relation,
    "extraction": _judged_understanding,
    "generation": _judged_understanding,
    "dictator": _dictator,
    "ultimatum": _ultimatum,
    "donor": _donor,
}
