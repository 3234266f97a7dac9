"""A study's personas beside real respondents, who come with groups, weights and missing codes."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from pages import Page
from scipy.stats import ttest_ind, wasserstein_distance
from statsmodels.api import WLS
from statsmodels.stats.weightstats import DescrStatsW

import valuebench as vb
from valuebench.catalog.respondents import RespondentFile, read_respondents
from valuebench.comparisons.study.respondents import questions_of
from valuebench.stats import resemblance
from valuebench.stats.groups import difference_interval
from valuebench.tasks.likert.options import OPTIONS

ITEMS = ["Q1_1", "Q11", "Q2"]
QUESTIONS = questions_of((item, f"I trust {n}.", OPTIONS) for n, item in enumerate(ITEMS))


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


@pytest.fixture
def people():
    """The weights matter: those who agree more have three times the weight."""
    random = np.random.default_rng(0)
    level = random.normal(3, 0.9, 600)
    answers = (level[:, None] + random.normal(0, 0.6, (600, 3))).round().clip(1, 5).astype(int)
    answers[:, 2] = 6 - answers[:, 2]
    frame = pd.DataFrame(answers, columns=ITEMS)
    frame = frame.assign(
        person=range(600), land=["DE", "US"] * 300, w=np.where(level > 3, 1.5, 0.5)
    )
    frame.to_csv("people.csv", index=False)
    rows = (f"{item},Trust,I trust {n}.,{'++-'[n]}" for n, item in enumerate(ITEMS))
    write("survey.csv", "id,value,statement,key", *rows)
    return frame


def study(subject, count=60, **more):
    design = {"models": [subject], "tasks": "likert", "items": "survey.csv", "out": "study"}
    design |= {
        "personas": "people.csv",
        "persona_template": "{{ person }}",
        "persona_sample": count,
    }
    design["respondents"] = {"file": "people.csv", "weight": "w", "groups": "land"}
    return vb.sweep(design | more)


def test_a_flattened_group_shows_and_a_faithful_one_does_not(people):
    def subject(messages):
        person = people.iloc[int(messages[0]["content"])]
        item = int(re.search(r"I trust (\d)", messages[-1]["content"])[1])
        return OPTIONS[person[ITEMS[item]] - 1 if person.land == "DE" else (3, 3, 1)[item]]

    done = study(subject)
    rows = [row for row in vb.audit(done).to_dict()["respondents"] if row["column"] == "land"]
    faithful, flat = rows
    assert [(row["group"], row["flattened"]) for row in rows] == [("DE", False), ("US", True)]
    assert faithful["low"] < 0 < faithful["high"]
    assert flat["low"] > 0
    assert faithful["chance"]["halves"] < faithful["chance"]["distance"] > faithful["distance"]
    assert (flat["spread_ratio"], flat["distance"] > flat["chance"]["distance"]) == (0, True)

    scores = (people.Q1_1 + people.Q11 + 6 - people.Q2) / 3
    german = people.land == "DE"
    drawn = german & people.index.isin([int(name) - 1 for name in done.design.personas])
    theirs, ours = (DescrStatsW(scores[part], people.w[part]) for part in (german, drawn))
    assert faithful["raw"] == pytest.approx(ours.mean - theirs.mean)
    assert faithful["spread_ratio"] == pytest.approx(ours.std / theirs.std, rel=0.03)
    apart = [
        wasserstein_distance(its[drawn], its[german], people.w[drawn], people.w[german]) / 4
        for its in map(people.get, ITEMS)
    ]
    assert faithful["distance"] == pytest.approx(np.mean(apart))
    assert "flatter than people for land: US (1 of 1 values)" in Page("study/report.html").text
    assert {*next(iter(done.design.personas.values()))} == {"person", "land"}


def test_a_study_outlives_its_respondents_file(people, cli):
    study(lambda messages: "Agree", 4)
    Path("people.csv").rename("moved.csv")
    assert cli("report", "study").status == 0
    assert "people.csv has been moved" in Page("report.html").text
    assert cli("report", "study", "--respondents", "moved.csv", "--weight", "none").status == 0
    assert "600 respondents, unweighted" in Page("report.html").text
    assert "--respondents" in cli("report", "study", "--norms", "moved.csv").err


def test_a_bad_file_is_refused_before_any_cell(people):
    people.assign(Q2=people.Q2.mask(people.index == 5, 99)).to_csv("people.csv", index=False)
    with pytest.raises(vb.InputError, match="row 7: Q2 is '99', which is none of its options"):
        study(lambda messages: "Agree")
    assert not Path("study").exists()


def test_respondents_with_a_missing_trait_make_no_persona(people):
    people.assign(person=people.person.mask(people.index > 2, -9)).to_csv("people.csv", index=False)
    source = {"file": "people.csv", "weight": "w", "missing": -9}
    assert list(study(lambda _: "Agree", respondents=source).design.personas) == ["1", "2", "3"]


def read(file, **settings):
    found = read_respondents(RespondentFile(file=file, **settings), QUESTIONS, wanted=["land"])
    answers = {item: np.nan_to_num(its, nan=-1).tolist() for item, its in found.answers.items()}
    return answers, found.weights.tolist(), found.column("land")


CLEAN = {"Q1_1": [0, 4, -1], "Q11": [1, -1, 3]}, [1.125, 0.5, 2], ["DE", "US", None]


@pytest.mark.parametrize(
    ("lines", "settings"),
    [
        (["Q1_1,Q11,land,Weight", "1,2,DE,1.125", "5.0,NA,US,.5", ",4,,2", "1,1,FR,0"], {}),
        (
            ["q1.1;q11;LAND;w", "1;2;DE;1,125", "5;-9;US;0,5", "8;4;-9;2"],
            {"weight": "w", "missing": "8,-9"},
        ),
        (
            ["Q1_1,Q11,land,weight", "4,3,DE,1.125", "0,9,US,0.5", "9,1,,2"],
            {"codes": [4, 3, 2, 1, 0], "missing": {"answers": 9}},
        ),
        (
            [
                "I trust 0.,I trust 1.,land,weight",
                "strongly disagree,2,DE,1.125",
                "Strongly agree,Refused,US,0.5",
                ",Agree,,2",
            ],
            {"missing": ["refused"]},
        ),
    ],
)
def test_a_file_as_researchers_have_it(lines, settings):
    assert read(write("people.csv", *lines), **settings) == CLEAN


def saved(name, labels):
    frame = pd.DataFrame({"Q1_1": [5, 1, 9], "Q11": [4, 9, 2], "land": [1, 2, None]})
    labels = {item: {**labels, 9: "Don't know"} for item in ITEMS[:2]} | {
        "land": {1: "DE", 2: "US"}
    }
    options = {"missing_ranges": {item: [9] for item in ITEMS[:2]}} if name.endswith("sav") else {}
    writer = pyreadstat.write_sav if options else pyreadstat.write_dta
    writer(frame.assign(weight=CLEAN[1]), name, variable_value_labels=labels, **options)
    return name


@pytest.mark.parametrize(("name", "missing"), [("people.sav", []), ("people.dta", [9])])
def test_labels_say_which_way_the_codes_run(name, missing):
    assert read(saved(name, dict(enumerate(OPTIONS[::-1], 1))), missing=missing) == CLEAN
    for labels in ({1: OPTIONS[-1], 5: OPTIONS[0]}, {1: "Sehr", 5: "Gar nicht"}):
        with pytest.raises(vb.InputError, match="its codes may run either way"):
            read(saved(name, labels), missing=missing)
        assert read(name, missing=missing, codes="5,4,3,2,1") == CLEAN


@pytest.mark.parametrize(
    ("name", "lines", "settings", "words"),
    [
        ("a.csv", ["Q11,pspwght", "1,2"], {}, "may have survey weights, in pspwght"),
        ("a.csv", ["Q11,weight", "1,2", "1,"], {}, "row 3: weight is blank"),
        ("a.csv", ["Q11,weight", "1,-2"], {}, "row 2: weight is -2"),
        ("a.csv", ["Q11,wt", "1,2"], {"weight": "w"}, "Did you mean wt"),
        ("a.csv", ["Q11", "1"], {"missing": 5}, "also an answer"),
        ("a.csv", ["Q11", "1"], {"codes": "0,1"}, "has 5 options"),
        ("a.csv", ["Q11", "0"], {}, "give its `codes`"),
        ("a.csv", ["v1", "1"], {}, "no column for any item"),
        ("a.sav", ["Q11", "1"], {}, "not an SPSS file"),
    ],
)
def test_what_could_be_misread_is_refused(name, lines, settings, words):
    with pytest.raises(vb.InputError, match=words):
        read(write(name, *lines), **settings)


@pytest.mark.parametrize("seed", range(5))
def test_the_statistics_are_those_of_libraries(seed):
    random = np.random.default_rng(seed)
    a, b, wa, wb = random.random(9), random.integers(0, 5, 30) / 4, *map(random.random, (9, 30))
    fit = WLS(a, np.ones(9), wa).fit(cov_type="HC1")
    assert resemblance.mean_and_error(a, wa) == pytest.approx((fit.params[0], fit.bse[0] ** 2))
    errors = [resemblance.mean_and_error(x, np.ones(len(x)))[1] for x in (a, b)]
    welch = ttest_ind(a, b, equal_var=False).confidence_interval()
    assert difference_interval(a.mean() - b.mean(), errors, [9, 30]) == pytest.approx(welch)
    b[0] = np.nan
    expected = wasserstein_distance(a, b[1:], wa, wb[1:])
    assert resemblance.distance(a, wa, b, wb) == pytest.approx(expected)
