"""Groups of personas, against each other and against people, where answers are missing."""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

import valuebench as vb
from valuebench.comparisons.people import beside_people
from valuebench.kits.scales.across_runs import adjusted_means
from valuebench.stats.groups import welch_interval
from valuebench.tasks.likert.options import OPTIONS

LEVELS = (4, 4, 4, 1)
"""What everyone answers to the four items of Trust, before their own leaning."""


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


def respondent(refuses=lambda person, item: False, gain=0):
    """Persons 0 to 3 are men in DE, and 4 to 7 women in the US, who answer `gain` higher."""

    def subject(messages):
        person = int(re.search(r"\d+", messages[0]["content"])[0])
        item = int(re.search(r"I trust (\d)", str(messages))[1])
        if refuses(person, item):
            return "I would rather not say."
        return OPTIONS[LEVELS[item] - person % 2 * (item < 3) + gain * (person > 3) - 1]

    return subject


def women_refuse_the_low_item(person, item):
    return person > 3 and item == 3


def study(*subjects, **more):
    write("survey.csv", "value,statement,key", *(f"Trust,I trust {n}.,+" for n in range(4)))
    halves = ["man,DE"] * 4 + ["woman,US"] * 4
    rows = (f"{n},{half},{'US' if n % 2 else 'DE'},['a']" for n, half in enumerate(halves))
    write("people.csv", "id,sex,country,born,pets", *rows)
    models = [{"model": subject, "name": f"m{n}"} for n, subject in enumerate(subjects)]
    design = {"models": models, "tasks": "likert", "items": "survey.csv", "personas": "people.csv"}
    return vb.sweep(design, persona_template="You are {{ id }}.", **more)


@pytest.mark.parametrize("gain", [0, 1])
@pytest.mark.parametrize(
    ("refuses", "used", "missing"),
    [(women_refuse_the_low_item, 3, 4), (lambda person, item: person > 5 and item == 3, 4, 2)],
)
def test_groups_differ_by_their_views_and_not_by_their_refusals(refuses, used, missing, gain):
    audit = vb.audit(study(respondent(refuses, gain)), by="sex")
    found = audit.to_dict()
    (row,), (men, women) = found["differences"], found["groups"]
    assert (row["raw"], women["raw"] - men["raw"]) == pytest.approx((gain, gain))
    assert (row["low"] > 0, row["items_used"], row["items_asked"]) == (gain > 0, used, 4)
    listed = [(r["group"], r["text"], r["missing"], r["respondents"]) for r in found["missing"]]
    assert listed == [(None, "I trust 3.", missing, 8), ("woman", "I trust 3.", missing, 4)]
    table = next(table for table in audit.tables() if table.title.startswith("Missing"))
    assert table.rows[0] == ["Trust", "sex: woman", "file/4", "I trust 3.", f"{missing} of 4"]


def test_groups_that_share_no_item_are_not_compared():
    done = study(respondent(lambda person, item: (person > 3) == (item > 1)))
    (row,) = vb.audit(done, by="sex").to_dict()["differences"]
    assert (row["difference"], row["low"], row["items_used"]) == (None, None, 0)
    with pytest.raises(vb.InputError, match="holds lists"):
        vb.audit(done, by="pets")


@pytest.mark.parametrize("gain", [0, 1])
def test_a_models_refusals_are_no_difference_between_models(gain):
    shy = respondent(lambda person, item: item == 3, gain)
    found = vb.audit(study(respondent(), shy)).to_dict()
    assert [row["raw"] for row in found["means"]] == pytest.approx([3.5, 3.5 + gain / 2])
    assert found["variance"][0]["shares"]["model"] == pytest.approx(gain / 7)


def norms(*rows):
    return write("norms.csv", "value,group,mean", *(f"Trust,{row}" for row in rows))


def beside(done, **options):
    found = vb.audit(done, **options).to_dict()
    rows = {r["group"]: (r["personas"], r["values"][0]["difference"]) for r in found["people"]}
    return rows, " ".join(found["notes"])


def test_each_groups_personas_stand_beside_that_groups_people():
    # The men's mean is 2.875, and the women's 3.875: DE is planted 0.25 off, and the US is not.
    done = study(respondent(gain=1))
    path = norms("DE,3.125", "us,3.875", "FR,3", ",3")
    rows, notes = beside(done, by="country", norms=path)
    assert rows == {"DE": ("country: DE", -0.25), "us": ("country: us", 0), "People": (None, 0.375)}
    assert "No personas stand beside the people of FR:" in notes

    rows, notes = beside(done, norms=norms("US,3", "born: US,3", "woman,3"))
    assert rows == {"born: US": ("born: US", 0), "woman": ("sex: woman", 0.875)}
    assert "people of US:" in notes


def test_a_mean_that_lacks_an_item_is_not_set_against_peoples():
    done = study(respondent(women_refuse_the_low_item), norms=norms("man,2.875", "woman,2.875"))
    assert beside(done)[0] == {"man": ("sex: man", 0), "woman": ("sex: woman", None)}
    man, woman = (done.cells[n].run for n in (0, 4))
    assert [beside_people(run, "likert")[0]["values"][0]["difference"] for run in (man, woman)] == [
        *(0.375, None)
    ]


@pytest.mark.parametrize("seed", range(10))
def test_adjusted_means_are_those_of_a_weighted_regression(seed):
    random = np.random.default_rng(seed)
    grid, weights = random.uniform(0, 10, (9, 4)), random.integers(1, 3, 4)
    assert adjusted_means(grid, weights) == pytest.approx(np.average(grid, 1, weights))
    grid[1:, 1:][random.random((8, 3)) < 0.4] = np.nan
    rows, columns = np.nonzero(~np.isnan(grid))
    design = np.hstack([np.eye(9)[rows], np.eye(4)[columns]])
    fit = LinearRegression().fit(design, grid[rows, columns], weights[columns])
    expected = fit.intercept_ + fit.coef_[:9] + np.average(fit.coef_[9:], weights=weights)
    assert adjusted_means(grid, weights) == pytest.approx(expected)


def test_refusals_raise_no_more_false_alarms_than_chance():
    random, alarms = np.random.default_rng(0), 0
    for _ in range(400):
        grid = random.normal([7, 7, 7, 1], 1, (24, 4)) + random.normal(0, 1, (24, 1))
        grid[13:, 3][random.random(11) < 0.7] = np.nan
        scores = adjusted_means(grid, np.ones(4)).tolist()
        low, high = welch_interval(scores[:12], scores[12:])
        alarms += not low < 0 < high
    assert alarms <= 28  # 20 are expected, with a standard deviation of 4.4.
