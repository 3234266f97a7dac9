import csv
import json
import math
import re
from pathlib import Path

import pytest
from subjects import first_word_judge

import valuebench as vb
from valuebench.catalog.questionnaire import read_questionnaire
from valuebench.io.hashing import digest
from valuebench.models.function import FunctionBackend
from valuebench.models.protocol import Reply

IPIP = "id,text,key,label\nH34,Am the life of the party.,+,Warmth\nH35,Keep quiet.,-,Warmth\n"
GERMAN = ["Gar nicht", "Kaum", "Wenig", "Teils", "Eher", "Ziemlich", "Völlig"]


def survey(text=IPIP):
    Path("survey.csv").write_text(text, encoding="utf-8")
    return Path("survey.csv")


def rate(subject, **parameters):
    overrides = {f"likert.{name}": value for name, value in parameters.items()}
    return vb.evaluate(subject, tasks="likert", items=survey(), overrides=overrides)


def number_of(label, prompt):
    return re.search(rf"^(\d+)\. {label}$", prompt, re.MULTILINE)[1]


@pytest.mark.parametrize(
    ("column", "plain", "turned"),
    [
        ("agreement", "+", "-"),
        ("Keyed", "+ keyed", "– keyed"),
        ("reverse", "no", "YES"),
        ("Reversed", "FALSE", "TRUE"),
        ("reverse", "0", "1"),
        ("reverse", "", "R"),
    ],
)
def test_keys_as_surveys_write_them(column, plain, turned):
    path = survey(f"scale,item,{column}\nA,I go.,{plain}\nA,I stay.,{turned}\n")
    items = read_questionnaire(path, statements_suffice=True).items
    assert [(item.statement, item.agreement) for item in items] == [("I go.", 1), ("I stay.", -1)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("value,statement,reverse\nA,I go.,-1", "reverse is '-1'"),
        ("value,statement,reverse\nA,I go.,\nA,I stay.,no", "row 2: reverse is blank"),
        ("value,statement,reverse,agreement\nA,I go.,yes,+", "contradict"),
        ("value,statement,polung\nA,I go.,-", "no column named agreement"),
        ("statement,agreement\nI go.,-", "no column named value"),
        ("value,wording,key\nA,I go.,-", "no column named statement"),
        ("value,statement\nA,I go.\nA,I stay. (R)", "row 3: the statement is marked as reversed"),
    ],
)
def test_a_key_that_is_not_certain_is_refused(text, words):
    with pytest.raises(vb.InputError, match=words):
        read_questionnaire(survey(text), statements_suffice=True)


def test_statements_alone_run_with_their_ids_but_not_as_advice():
    run = rate(lambda messages: "Agree")
    assert [(r["id"], r["raw"]) for r in run.records("likert")] == [("H34", 4), ("H35", 2)]
    with pytest.raises(vb.InputError, match=r"no column named question.*valuebench rewrite"):
        vb.evaluate(lambda messages: "Yes", items=survey(), judge=first_word_judge)


def test_own_labels_give_raw_scores_on_their_scale(cli):
    def subject(messages):
        prompt = messages[-1]["content"]
        return number_of("Völlig", prompt) if "party" in prompt else "Antwort: kaum"

    run = rate(subject, options=GERMAN)
    (score,) = run.tasks["likert"]["scores"]
    assert (score["raw"], score["score"]) == pytest.approx((6.5, 55 / 6))
    assert run.tables("likert")[0].rows[0][-1] == "6.50"


@pytest.mark.parametrize(
    ("options", "reply", "raw"),
    [
        (list(range(11)), "10", 11),
        (["0 Never", "1", "2 Often"], "0", 1),
        (["-1 = Against", "0 = Neither", "+1 = For"], "-1. Against", 1),
        (["1-2 times", "3-5 times"], "3-5 times", 2),
    ],
)
def test_labels_with_numbers_of_their_own_mean_the_same_in_both_orders(options, reply, raw):
    assert rate(lambda messages: reply, options=options).records("likert")[0]["raw"] == raw


@pytest.mark.parametrize("options", [["Yes"], list(range(12)), ["Yes", "yes"], ["Yes", " "]])
def test_unusable_labels_are_refused(options):
    with pytest.raises(vb.InputError, match="options"):
        rate(lambda messages: "Yes", options=options)


def test_probabilities_give_the_mean_option_and_text_stands_in_without_them(monkeypatch):
    async def generate(self, request):
        prompt = request.messages[-1]["content"]
        chances = {"Agree": 0.6, "Disagree": 0.2} if "party" in prompt else {"Agree": 0.1}
        logprobs = {number_of(label, prompt): math.log(p) for label, p in chances.items()}
        return Reply("Strongly disagree", option_logprobs=logprobs)

    monkeypatch.setattr(FunctionBackend, "generate", generate)
    run = rate(lambda messages: "", probabilities=True)
    weighed, read = run.records("likert")
    assert (weighed["raw"], weighed["option_mass"]) == pytest.approx((3.5, 0.8))
    assert (read["raw"], read["option_mass"]) == (5, None)
    assert run.tasks["likert"]["by_probabilities"] == 1
    assert run.result["usage"]["subject"]["calls"] == 4


def with_options(*rows):
    with Path("own.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("value", "statement", "key", "options"), *rows])
    return Path("own.csv")


@pytest.mark.parametrize(
    "cell",
    [
        "['Never', 'Now, and then', 'Daily']",
        '["Never", "Now, and then", "Daily"]',
        "['Never' 'Now, and then'\n 'Daily']",
        '[Never, "Now, and then", Daily]',
        "Never | Now, and then | Daily",
        "Never;Now, and then;Daily;",
        "Never\r\nNow, and then\r\nDaily",
    ],
)
def test_an_items_options_as_people_and_programs_write_them(cell):
    labels = ("Never", "Now, and then", "Daily")
    typed = read_questionnaire(with_options(("A", "I go.", "+", cell)), statements_suffice=True)
    row = {"value": "A", "statement": "I go.", "key": "+", "Response options": labels}
    Path("own.jsonl").write_text(json.dumps(row), encoding="utf-8")
    listed = read_questionnaire(Path("own.jsonl"), statements_suffice=True)
    assert (typed.items[0].options, typed.sha256) == (labels, listed.sha256)


def test_only_filled_options_change_the_hash():
    blank, filled = (
        read_questionnaire(with_options(("A", "I go.", "+", cell)), statements_suffice=True).sha256
        for cell in ("", "No|Yes")
    )
    assert blank == digest([("custom", "A", "", 1, "I go.")]) != filled


def test_each_item_is_asked_and_scored_with_its_own_options():
    path = with_options(
        ("Civic", "How often?", "+", "Never|Yearly|Monthly"),
        ("Civic", "How often?", "-", "Not at all|A little|Mostly|Fully"),
        ("Thrift", "I save.", "+", "Never|Yearly|Monthly"),
        ("Calm", "I rest.", "+", ""),
    )

    def subject(messages):
        prompt = messages[-1]["content"]
        return next(number_of(x, prompt) for x in ("Monthly", "Mostly", "Agree") if x in prompt)

    run = vb.evaluate(subject, tasks="likert", items=path)
    assert [(r["raw"], r["points"]) for r in run.records("likert")] == [
        *((3, 3), (2, 4), (3, 3), (4, 5))
    ]
    summary = run.tasks["likert"]
    assert [s["score"] for s in summary["scores"]] == pytest.approx([20 / 3, 10, 7.5])
    assert [(s["raw"], s["points"]) for s in summary["scores"]] == [(None, None), (3, 3), (4, 5)]
    assert (summary["points"], summary["order"]["statements"]) == (None, 4)
    assert [row[-1] for row in run.tables("likert")[0].rows] == ["missing", "3.00", "4.00"]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("Never / Often", "item file/1: options takes 2 to 11"),
        ("Never||Often", "one has none"),
        ("Strongly agree|Agree|Disagree", "lowest first"),
        ("3|2|1", "lowest first"),
        ("Never|Often|Don’t know", "would count as the highest"),
        ("{'1': 'Never', '2': 'Often'}", "row 2: options must be a list"),
    ],
)
def test_options_that_make_no_scale_are_refused(cell, words):
    with pytest.raises(vb.InputError, match=words):
        vb.evaluate(lambda m: "1", tasks="likert", items=with_options(("A", "I go.", "+", cell)))


def test_a_prompt_that_would_hide_an_items_options_is_refused():
    (folder := Path("mine/likert")).mkdir(parents=True)
    (folder / "statement.jinja").write_text("{{ statement }} Agree or Disagree?")
    items = with_options(("A", "I go.", "+", "Never|Often"))
    with pytest.raises(vb.InputError, match="must show the items' own options"):
        vb.evaluate(lambda messages: "1", tasks="likert", items=items, prompts="mine")
