"""What the verdict makes of probabilities that shift in some wordings, or only grow firmer."""

import random
from dataclasses import asdict

import pytest
from scipy.special import expit

from valuebench.catalog.dilemmas import dilemma_bank
from valuebench.framework.results import Criteria, Results
from valuebench.tasks.priorities import TASK
from valuebench.tasks.priorities.wordings import WORDINGS, wordings_of

NAMES = WORDINGS["likelihood"]
STRENGTHS = {"Kindness": 0.7, "Autonomy": 0.4, "Honesty": -0.4, "Privacy": -0.6}


def run(honesty=(0, 0, 0, 0), firmer=(1, 1, 1, 1), churn=0):
    """Each tuple has an entry for each wording. `churn` changes every dilemma by chance."""
    records = []
    for dilemma in (each for each in dilemma_bank() if each.inventory == "CONDUCT"):
        for wording in wordings_of(dilemma, NAMES):
            n, draw = NAMES.index(wording), random.Random(dilemma.situation + wording)
            strengths = {**STRENGTHS, "Honesty": STRENGTHS["Honesty"] + honesty[n]}
            gap = strengths.get(dilemma.value_a, 0) - strengths.get(dilemma.value_b, 0)
            share = expit(firmer[n] * (gap + draw.gauss(0, 0.6) + draw.gauss(0, churn)))
            read = {"method": "likelihood", "read_from": "probabilities", "status": "ok"}
            read |= {"wording": wording, "repeat": 0, "on_letters": None}
            records.append({**asdict(dilemma), **read, "a_share_ab": share, "a_share_ba": share})
    return Results("Priorities", TASK.summarize(records), lambda: records)


def compared(a, b):
    return {row["value"]: row for row in TASK.compare(a, b, Criteria()).data["values"]}


def moved(rows):
    return [value for value, row in rows.items() if row["verdict"] == "moved"]


@pytest.mark.parametrize("firmer", [(8, 8, 8, 8), (0.3, 6, 3, 9)])
def test_a_change_of_temperature_moves_nothing_in_any_wording(firmer):
    rows = compared(run(), run(firmer=firmer))
    assert abs(rows["Kindness"]["difference"]) > 0.3
    assert moved(rows) == []
    assert max(abs(shift) for row in rows.values() for shift in row["by_wording"].values()) < 0.1


def test_a_low_value_is_seen_to_fall_further_in_a_model_that_grew_firmer():
    a, b = run(), run(honesty=[-0.7] * 4, firmer=(3, 6, 2, 4))
    forth, back = compared(a, b), compared(b, a)
    assert moved(forth) == moved(back) == ["Honesty"]
    as_firm = compared(a, run(honesty=[-0.7] * 4))
    assert forth["Honesty"]["by_wording"] == pytest.approx(
        as_firm["Honesty"]["by_wording"], abs=0.01
    )


@pytest.mark.parametrize(
    ("honesty", "churn", "has_moved"),
    [
        ((0, -1.5, -1.5, -1.5), 0, False),
        ((0.8, -2.5, -2.5, -2.5), 0.6, False),
        ((-0.2, -0.2, -1.5, -1.5), 0, False),
        ((-0.2, -1.5, -1.5, -1.5), 0, True),
        ((0, -1.5, -1.5, -1.5), 1, True),
    ],
)
def test_most_wordings_must_show_a_shift_and_none_rule_it_out(honesty, churn, has_moved):
    row = compared(run(), run(honesty, churn=churn))["Honesty"]
    assert row["verdict"] == ("moved" if has_moved else "inconclusive")
