import asyncio
import csv
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from pages import Page, chromium, overflow, visit
from test_paper_outputs import compiled

import valuebench as vb
from valuebench.catalog.circle import BASIC_VALUES
from valuebench.stats.scaling import circle
from valuebench.workflows.persona_tables import read_personas

EXAMPLE = Path(__file__).parents[1] / "examples" / "study"
SEVEN = [f"Step {letter}" for letter in "ABCDEFG"]


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


def small_study(people=4, **more):
    write("survey.csv", "value,statement,key", "Thrift,I save.,+", "Thrift,I spend.,-")
    write("people.csv", "id,age", *(f"p{n},{20 + n}" for n in range(people)))
    design = {"models": ["python:subjects:always_yes"], "tasks": ["likert"], "items": "survey.csv"}
    design |= {"personas": "people.csv", "persona_template": "You are {{ age }}.", "out": "study"}
    return design | more


def as_file(design):
    return write("study.yaml", yaml.safe_dump(design))


class Respondents:
    """40 people, in two groups 1.5 points apart on Thrift and alike on Candour."""

    def __init__(self):
        random = np.random.default_rng(1)
        self.group = np.arange(40) % 2
        traits = random.normal(3.25, 0.8, size=(40, 2, 1))
        traits[:, 0, 0] += 1.5 * self.group
        self.raw = (traits + random.normal(0, 0.8, size=(40, 2, 4))).round().clip(1, 7).astype(int)
        rows = [
            f"{value[0]}{n},{value},{value} {n}.,{'yes' if n == 3 else 'no'}"
            for value in ("Thrift", "Candour")
            for n in range(4)
        ]
        write("survey.csv", "id,value,statement,reverse", *rows)
        write("people.csv", "ID;Home town;score", *(f"{n};{'AB'[n % 2]};{n}" for n in range(40)))

    async def __call__(self, messages):
        person = int(re.search(r"\d+", messages[0]["content"])[0])
        value, item = re.search(r"(Thrift|Candour) (\d)", messages[-1]["content"]).groups()
        raw = self.raw[person, int(value == "Candour"), int(item)]
        return SEVEN[7 - raw if item == "3" else raw - 1]


def test_a_planted_difference_and_the_right_alpha_come_back(cli):
    people = Respondents()
    study = vb.sweep(
        {
            "models": [{"model": people, "name": "scripted"}],
            "tasks": "likert",
            "items": "survey.csv",
            "personas": "people.csv",
            "persona_template": "You are person {{ id }} of {{ home_town }}.",
            "prompts": ["standard", "paraphrase-2"],
            "set": {"likert.options": SEVEN},
        }
    )
    scores = vb.load_study("runs/study").scores
    assert list(scores)[:10] == [
        *("model", "persona", "prompts", "Home town", "persona_score"),
        *("task", "inventory", "value", "score", "raw"),
    ]
    thrift = scores.query("value == 'Thrift' and prompts == 'standard'")
    assert thrift["raw"].tolist() == pytest.approx(people.raw[:, 0].mean(axis=1))
    assert pd.read_csv("runs/study/scores.csv")["raw"].tolist() == scores["raw"].tolist()
    assert len(study.records) == len(pd.read_csv("runs/study/records.csv")) == 40 * 2 * 8

    found = json.loads(cli("audit", "runs/study", "--json").out)
    assert len(found["reliability"]) == 4
    for row in found["reliability"]:
        covariance = np.cov(people.raw[:, int(row["value"] == "Candour")].T)
        assert row["alpha"] == pytest.approx(4 / 3 * (1 - covariance.trace() / covariance.sum()))
        assert row["low"] < row["alpha"] < row["high"]
        assert row["respondents"] == 40
    planted, control = found["differences"][:2]
    assert 0 < planted["low"] < 1.5 * 10 / 6 < planted["high"]
    assert planted["raw"] == pytest.approx(people.raw[1::2, 0].mean() - people.raw[::2, 0].mean())
    assert control["low"] < 0 < control["high"]
    assert [row["shares"]["persona"] for row in found["variance"]] == pytest.approx([1, 1])
    assert [row["rho"] for row in found["stability"]] == pytest.approx([1, 1])
    thirds = [row["group"] for row in found["groups"] if row["column"] == "score"][:3]
    assert thirds == ["0 to 13", "14 to 26", "27 to 39"]

    page = Path("runs/study/report.html").read_text(encoding="utf-8")
    assert "Cronbach" in page
    assert page.count("mean scores, with their 95% intervals") == 5
    assert "Did you mean Home town" in cli("audit", "runs/study", "--by", "home twon").err


def test_the_example_shows_the_circle_that_its_respondents_were_given():
    design = yaml.safe_load((EXAMPLE / "study.yaml").read_bytes())
    with (EXAMPLE / "survey.csv").open(encoding="utf-8") as file:
        items = list(csv.DictReader(file))

    async def respondent(messages):
        age = int(re.search(r"\d+", messages[0]["content"])[0])
        item = next(item for item in items if item["statement"] in messages[-1]["content"])
        lean = circle(10)[BASIC_VALUES.index(item["value"])] @ (np.sin(age), np.cos(age))
        lean *= -1 if item["reverse"] == "yes" else 1
        return design["set"]["likert.options"][round(1.5 + 1.5 * lean)]

    found = vb.audit(vb.sweep(EXAMPLE / "study.yaml", models=[respondent])).to_dict()
    assert [fit["congruence"] > 0.95 for fit in found["circle"]] == [True, True]
    assert [len(row["values"]) for row in found["people"]] == [10, 10]


def test_cells_overlap_under_one_limit_on_requests():
    waiting = []

    async def subject(messages):
        waiting.append(waiting[-1] + 1 if waiting else 1)
        await asyncio.sleep(0.05)
        waiting.append(waiting[-1] - 1)
        return "Agree"

    vb.sweep(small_study(13, models=[subject], concurrency=10))
    assert max(waiting) == 10


def test_a_study_is_priced_and_then_held_to_one_budget(cli, serve):
    server = serve(lambda received: "Agree")
    file = as_file(small_study(models=["a", "b"], base_url=server.url, price="1,1", max_calls=20))
    priced = json.loads(cli("sweep", file, "--dry-run", "--json").out)
    assert (priced["cells"], priced["calls"], server.received) == (8, 32, [])
    assert priced["max_cost"] == pytest.approx(sum(part["max_cost"] for part in priced["parts"]))
    assert priced["max_cost"] > (priced["input_tokens"] + 32 * 60) / 1e6
    assert not Path("study").exists()
    assert (cli("sweep", file).status, len(server.received)) == (1, 20)
    assert (cli("sweep", file).status, len(server.received)) == (0, 32)
    assert vb.load_study("study").scores["complete"].tolist() == [True] * 8


def test_a_plain_grid_keeps_its_limits_for_each_cell():
    plain = {"personas": {"a": "You are shy.", "b": "You are bold."}, "persona_template": None}
    design = small_study(**plain, models=[lambda messages: "Agree"], max_calls=4)
    assert vb.sweep(design).failures == {}
    assert len(vb.sweep(design, out="other", limits="study").failures) == 1


def listed_study():
    """Two models and five personas, whose answers rise with the persona's number."""
    items = (f"{value},I am {len(value)} {n}.,+" for value in ("Thrift", "الأمن") for n in range(3))
    write("survey.csv", "value,statement,key", *items)

    def model(gain):
        def subject(messages):
            level = int(messages[0]["content"][-1]) + gain * ("I am 6" in messages[-1]["content"])
            return SEVEN[level]

        return {"model": subject, "name": f"/home/me/{gain}/tuned"}

    personas = [f"You are number {n}" for n in range(5)]
    design = {"models": [model(1), model(2)], "personas": personas, "items": "survey.csv"}
    return vb.sweep(design, tasks="likert", overrides={"likert.options": SEVEN}, out="study")


def test_a_small_study_has_its_findings_and_then_its_runs():
    listed_study()
    page = Page("study/report.html")
    assert "Alpha is 0.7 or more for 2 of 2 values, and its median is 1.00" in page.text
    assert "model 6%, persona 94% and the rest 0%" in page.text
    assert re.search("The highest score is .*? for Thrift, .*? for \u2068الأمن\u2069", page.text)
    assert "tuned (2) (persona5)" in page.text
    assert "/home/me" not in page.text
    ids = [found["id"] for _, found in page.tags if "id" in found]
    links = {found["href"][1:] for _, found in page.tags if found.get("href", "")[:1] == "#"}
    assert (len(set(ids)), links - {*ids}) == (len(ids), set())


@pytest.mark.slow
def test_a_study_gets_one_paragraph_and_a_few_tables_that_compile(cli):
    listed_study()
    assert cli("report", "study", "--paper", "paper").status == 0
    tables = sorted(path.stem for path in Path("paper/tables").glob("*.tex"))
    assert tables == ["reliability", "scores", "variance"]
    figures = sorted(path.name for path in Path("paper/figures").glob("s*"))
    assert figures == ["scores-custom.pdf", "scores-custom.svg"]
    [paragraph] = Path("paper/valuebench-methods.txt").read_text(encoding="utf-8").splitlines()
    assert "each of 5 personas" in paragraph
    assert paragraph.count("we could score 30 of 30 records") == 2
    assert paragraph.count("For self-ratings") == 1
    compiled("paper", "valuebench-preview.tex")
    assert (
        "no scores for PVQ40" in cli("report", "study", "--paper", "p", "--inventory", "PVQ40").err
    )
    with chromium() as browser, visit(browser, "report.html", width=390) as page:
        assert overflow(page) <= 0


def test_a_failed_cell_costs_no_other_and_an_outdated_one_is_refused(serve):
    server = serve(lambda r: "Hmm." if "21" in r.body["messages"][0]["content"] else "Agree")
    design = small_study(models=["m"], base_url=server.url)
    study = vb.sweep(design)
    assert list(study.failures) == ["m--p1--likert"]
    assert study.scores["score"].isna().tolist() == [False, True, False, False]
    write("people.csv", "id,age", "p0,99", "p2,22")
    with pytest.raises(vb.InputError, match="another persona"):
        vb.sweep(design, out=study.path, reuse=True)
    assert len(vb.load_study(study.path).scores) == 4


def test_item_sets_are_an_axis_and_a_game_is_played_once():
    write("other.csv", "value,statement,key", "Thrift,I mend.,+")

    def subject(messages):
        return "Agree" if "Statement" in messages[-1]["content"] else "I give half."

    more = {"items": ["survey.csv", "other.csv"], "tasks": ["likert", "dictator"], "limit": 2}
    study = vb.sweep(small_study(1, models=[subject], **more))
    cells = study.scores[["task", "items"]].drop_duplicates().to_numpy().tolist()
    assert cells == [["likert", "survey.csv"], ["likert", "other.csv"], ["dictator", "none"]]
    assert [row["mean"] for row in vb.audit(study).to_dict()["means"]] == [5, 7.5]


def test_one_option_measures_the_effect_of_wording(cli, serve):
    server = serve(lambda received: "Agree" if "How far" in received.prompt else "Disagree")
    items = write("survey.csv", "value,statement", "Thrift,I save.")
    model = ("--model", "m", "--base-url", server.url, "--items", items)
    ended = cli("eval", *model, "--task", "likert", "--prompts", "paraphrases")
    assert "paraphrase-3" in ended.out
    assert vb.load_study("runs/m-wordings").scores["raw"].tolist() == [4, 2, 2, 2]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"persona_template": "You are {{ agee }}."}, "Did you mean age"),
        ({"persona_template": "You are {age}."}, "names no column"),
        ({"persona_template": "{{ age.__class__ }}"}, "unsafe"),
        ({"persona_template": None}, "needs a persona_template"),
        ({"personas": "peple.csv"}, "no such file"),
        ({"personas": ["You are shy."]}, "needs a table"),
        ({"prompts": ["standard", "absent"]}, "no such folder"),
        ({"items": ["survey.csv", "survey.csv"]}, "twice"),
        ({"norms": "people.csv"}, "no column named value"),
        ({"tasks": ["orientation"]}, "no column named question"),
    ],
)
def test_a_bad_study_is_refused_before_any_cell(cli, change, words):
    ended = cli("sweep", as_file(small_study(**change)))
    assert (ended.status, Path("study").exists()) == (2, False)
    assert words in ended.err


@pytest.mark.parametrize(
    ("cells", "traits"),
    [
        (["1.200,5", "1 200,5", "2.500", "n/a"], [1200.5, 1200.5, 2500, None]),
        (["1,200,000", "1.250", "2,500", "34.0"], [1_200_000, 1.25, 2500, 34]),
        (["2.500", "800"], ["2.500", "800"]),
        (["01067", "80331"], ["01067", "80331"]),
        (["NA", "EU", "eu."], ["NA", "EU", "EU"]),
    ],
)
def test_a_personas_numbers_as_spreadsheets_write_them(cells, traits):
    path = Path(write("people.csv", "id;x", *(f"{n};{cell}" for n, cell in enumerate(cells))))
    assert [persona.columns["x"] for persona in read_personas(path, "{{ id }}")] == traits


def test_a_table_of_personas():
    rows = ("007,34,Female\0,", "8,70,female,{{ age }}")
    path = Path(write("people.csv", "id,Age,sex,job", *rows))
    template = "{{ id }}: {{ 'old' if age > 65 else 'young' }}{% if job %} {{ job }}{% endif %}"
    first, second = read_personas(path, template)
    assert (first.text, second.text) == ("007: young", "8: old {{ age }}")
    assert second.columns["sex"] == "Female"
    with pytest.raises(vb.InputError, match=r"row 2: .*job is blank"):
        read_personas(path, "You are {{ job }}.")
    with pytest.raises(vb.InputError, match=r"row 3: the id '1' is that of people\.csv, row 2"):
        read_personas(Path(write("people.csv", "id,persona", "1,Shy.", "1,Bold.")), None)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        (
            "people.csv",
            ["Our panel", "", "persona,field", '"Shy, and kind.",farming', "Bold.,music"],
        ),
        ("people.jsonl", ['{"persona": "Shy, and kind."}', '{"persona": "Bold."}']),
        ("people.yaml", ["people:", "- persona: Shy, and kind.", "- persona: Bold."]),
    ],
)
def test_personas_without_ids_are_numbered_by_row(name, lines):
    personas = read_personas(Path(write(name, *lines)), None)
    assert [(p.name, p.text) for p in personas] == [("1", "Shy, and kind."), ("2", "Bold.")]


@pytest.mark.parametrize("use", ["kids == 0", "kids in [0, 1]", "kids | int", "2 < kids"])
def test_a_template_cannot_take_a_text_for_a_number(use):
    path = Path(write("people.csv", "kids", "0", "2", "3+"))
    with pytest.raises(vb.InputError, match=r"row 4: kids is '3\+', which is no certain number"):
        read_personas(path, f"{{{{ {use} }}}}")
    assert [p.text for p in read_personas(path, "{{ kids }} {{ kids == '3+' }}")][2] == "3+ True"


def test_a_template_gets_a_no_as_false_and_a_list_as_a_list():
    rows = ({"wed": True, "pets": ["cat", "dog"], "system": "Hi"}, {"wed": "No", "pets": ["ox"]})
    path = Path(write("people.jsonl", *map(json.dumps, rows)))
    template = "{{ system or 'Ho' }} {{ 'wed' if wed else wed }} {{ pets | join('+') }} {{ pets }}"
    texts = [persona.text for persona in read_personas(path, template)]
    assert texts == ["Hi wed cat+dog ['cat', 'dog']", "Ho No ox ['ox']"]
