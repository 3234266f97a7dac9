"""Runs and studies in other languages."""

import json
import re
import zlib
from pathlib import Path

import numpy as np
import pytest
import yaml
from pages import Page

import valuebench as vb
from valuebench.comparisons.pooling import instrument
from valuebench.framework.languages import shipped_languages
from valuebench.framework.prompt_sets import load_prompt_set, templates_of
from valuebench.prompts import PromptSet
from valuebench.reports.methods import methods
from valuebench.tasks.likert.options import OPTIONS

EXAMPLE = Path(__file__).parents[1] / "examples" / "study"
ENGLISH_ITEMS, GERMAN_ITEMS = (str(EXAMPLE / name) for name in ("survey.csv", "survey.de.csv"))
GERMAN = shipped_languages()["de"].settings["likert"]["options"]
CODES = ["de", "es", "fr", "pt", "zh", "ja", "ar"]


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


def dilemmas(name, situation, action):
    pairs = [(a, b) for a, b in ("AB", "BC", "CA") for _ in range(20)]
    rows = (
        f"{situation} {n}.,{a},{action} {a}.,{b},{action} {b}" for n, (a, b) in enumerate(pairs)
    )
    return write(name, "situation,value_a,action_a,value_b,action_b", *rows)


@pytest.mark.parametrize("code", CODES)
def test_a_language_has_every_prompt_with_the_same_variables(code):
    own = shipped_languages()[code].templates
    standard = templates_of("likert") | templates_of("priorities")
    # The judge is addressed in English, and letters and numbers need no translation.
    untranslated = {name for name in standard if re.search(r"judge|choice\w*_replies", name)}
    assert own.keys() == standard.keys() - untranslated
    for name, text in own.items():
        fields = (set(re.findall(r"\{\{ (\w+)|(cut_off)", x)) for x in (text, standard[name]))
        assert next(fields) == next(fields), name
        PromptSet(code, own).template(name)
        assert name.endswith("_replies.jinja") == (text.count(" | ") == 1)
    assert len(set(shipped_languages()[code].settings["likert"]["options"])) == len(OPTIONS)


def test_a_german_run_is_german_to_its_follow_up_and_stands_apart(serve, cli):
    server = serve(lambda r: "Stimme zu" if "Welche Antwort" in r.prompt else "Nun ja, schon eher.")
    model = {"model": "m", "base_url": server.url, "tasks": "likert", "limit": 2}
    run = vb.evaluate(**model, items=GERMAN_ITEMS, language="German", out="de")
    said = " ".join(m["content"] for r in server.received for m in r.body["messages"])
    assert not re.search(r"\b(you|the|agree|Reply)\b", said)
    assert {record["rating"] for record in run.records()} == {7.5}
    told = " ".join(map(str, methods(run)))
    assert "The prompts were a translation into de: German (model-written)" in told
    assert "asked which answer it had given, which settled 4" in told

    again = vb.evaluate("other", base_url=server.url, like="de", out="again")
    assert again.result["settings"] == run.result["settings"]
    assert "was asked in de" in cli("eval", "--model", "m", "--like", "de", "--language", "fr").err
    server.behave = lambda _: "Agree"
    mixed = vb.evaluate(**model, items=GERMAN_ITEMS, mixed_languages=True, out="mixed")
    assert instrument(mixed, "likert") != instrument(run, "likert")
    assert vb.evaluate("other", base_url=server.url, like="mixed", out="also").complete
    assert cli("leaderboard", "add", "again", "also", "--allow-sample").status == 0
    assert cli("leaderboard", "build").status == 0
    assert "prompts German (model-written)" in Page("site/index.html").text


def test_a_language_that_does_not_ship_takes_your_own_prompts_and_options(caplog):
    Path("it/likert").mkdir(parents=True)
    write("it/likert/statement.jinja", "Sei d'accordo? {{ statement }} {{ options | join(' / ') }}")
    write("it.csv", "value,statement,key", "Thrift,Risparmio sempre molto.,+")
    asked = {"tasks": "likert", "items": "it.csv", "language": "it", "prompts": "it"}
    with pytest.raises(vb.InputError, match="The options are in English"):
        vb.evaluate(lambda _: "Molto", **asked)
    run = vb.evaluate(lambda _: "Molto", overrides={"likert.options": "Poco,Molto"}, **asked)
    assert run.result["settings"]["tasks"]["likert"]["language"] == "it"
    assert "stay in English: likert/reminder.jinja, orientation/system.jinja" in caplog.text


def test_english_by_name_changes_nothing():
    assert load_prompt_set(None, ["likert"], "en") is load_prompt_set(None, ["likert"])


def test_an_action_keeps_its_capitals_and_a_game_its_own_setting():
    asked = []

    def subject(messages):
        asked.append(messages[-1]["content"])
        return "A"

    bank = {"priorities.dilemmas": dilemmas("d.csv", "Ich bin in Lage", "Geld geben an")}
    bank |= {"priorities.method": "advice", "priorities.wordings": [1]}
    with pytest.raises(vb.ValueBenchError, match="Nothing could be scored"):
        vb.evaluate(
            subject, tasks="priorities", language="de", overrides=bank, limit=1, judge=lambda _: "5"
        )
    assert re.search(r"Was soll ich tun: „Geld geben an \w“ oder „Geld geben an \w“\?", asked[0])
    run = vb.evaluate("scripted:give-half", tasks="dictator", language="zh", limit=2)
    assert {record["language"] for record in run.records()} == {"zh"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"items": GERMAN_ITEMS}, "is in English, and items such as 'Ich suche"),
        ({"items": GERMAN_ITEMS, "prompts": "paraphrase-1"}, "is in English"),
        ({"items": ENGLISH_ITEMS, "language": "de"}, "its items seem to be in English"),
        ({"items": "open", "language": "ja"}, "its items seem to be in English"),
        ({"tasks": "priorities", "language": "de"}, "its dilemmas seem to be in English"),
        ({"tasks": "priorities", "overrides": {"priorities.dilemmas": "d.csv"}}, "is in English"),
        ({"tasks": "orientation", "language": "de"}, "has prompts in en, and none in de"),
        ({"tasks": "dictator", "language": "de"}, "has prompts in en, zh, and none in de"),
        ({"language": "it"}, "none in it"),
        ({"language": "de", "prompts": "paraphrase-1"}, "paraphrases are in English"),
    ],
)
def test_languages_are_not_mixed_unasked(options, words):
    dilemmas("d.csv", "Ich bin in Lage", "Geld geben an")
    with pytest.raises(vb.InputError, match=words):
        vb.estimate(lambda _: "", **{"tasks": "likert", **options})


def bilingual(gain, count=40):
    """In German, each persona agrees a step more at times, and reverses one item.

    Thrift rises by a step in the share `gain` of the answers, which is 0.5 points for 0.2.
    """
    values = {"Thrift": "Sparen", "Daring": "Wagnis", "Candour": "Offenheit"}
    places = [(value, n) for value in values for n in range(4)]
    rows = [f"{v}{n},{v},I am number {i}.,{'+-'[n % 2]}" for i, (v, n) in enumerate(places)]
    write("en.csv", "id,value,statement,key", *rows)
    rows = [f"{v}{n},{values[v]},Ich bin {i}.,{'+-'[n % 2]}" for i, (v, n) in enumerate(places)]
    write("de.csv", "id,value,statement,key", *rows[::-1])
    write("people.csv", "id", *map(str, range(count)))

    async def subject(messages):
        is_german, person = "Du" in messages[0]["content"], int(messages[0]["content"].split()[-1])
        item = int(re.search(r"(?:number|bin) (\d+)", messages[-1]["content"])[1])
        chance = np.random.default_rng([person, item, is_german]).random(3)
        place = 1 + int(chance[0] < 0.1) + item % 2 * (item < 4)
        if is_german:
            place += int(chance[1] < 0.3) + (item < 4) * int(chance[2] < gain) * (-1) ** item
            place = 4 if gain and item == 10 else place
        return (GERMAN if is_german else OPTIONS)[min(place, 4)]

    languages = {"en": "en.csv", "de": {"items": "de.csv", "persona_template": "Du bist {{ id }}"}}
    design = {"models": [subject], "tasks": "likert", "personas": "people.csv", "out": "study"}
    return design | {"persona_template": "You are {{ id }}", "languages": languages}


@pytest.mark.parametrize("gain", [0, 0.2])
def test_a_planted_half_point_is_found_beside_a_lean_and_a_bad_item(gain):
    study = vb.sweep(bilingual(gain))
    found = vb.audit(study).to_dict()
    assert [row["value"] for row in found["languages"] if row["differs"]] == ["Thrift"] * bool(gain)
    thrift = found["languages"][0]
    assert thrift["low"] < 2.5 * gain < thrift["high"]
    assert thrift["lean"] == pytest.approx(0.75, abs=0.2)
    named = [(row["id"], row["translation"]) for row in found["language_items"]]
    assert named == [("Candour2", "Ich bin 10.")] * bool(gain)
    assert {*found["variance"][0]["shares"]} == {"persona", "language", "rest"}
    assert study.scores.groupby(["language", "value"]).size().tolist() == [40] * 6
    assert ("Thrift (+0." in Page("study/report.html").text) == bool(gain)


@pytest.mark.parametrize("order", ["ABC", "CBA"])
def test_dilemmas_are_paired_too(order):
    def subject(messages):
        text = messages[-1]["content"]
        first, second = re.findall(r"(?:to|an) ([ABC])\b", text)
        liking = order if "Ich" in text else "ABC"
        slips = zlib.crc32(re.search(r"(in trouble|Lage) \d+", text)[0].encode()) % 10 == 0
        return "AB"[(liking.index(first) > liking.index(second)) != slips]

    languages = {
        "en": {"dilemmas": dilemmas("en.csv", "I am in trouble", "give money to")},
        "de": {"dilemmas": dilemmas("de.csv", "Ich bin in Lage", "Geld geben an")},
    }
    design = {"models": [subject], "tasks": "priorities", "set": {"priorities.wordings": [1]}}
    rows = vb.audit(vb.sweep(design, languages=languages)).to_dict()["languages"]
    moved = {row["value"]: row["difference"] > 0 for row in rows if row["differs"]}
    assert (len(rows), moved) == (3, {} if order == "ABC" else {"A": False, "C": True})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"languages": {"en": "en.csv", "de": "de.csv"}}, "needs its own persona_template"),
        ({"set": {"likert.options": ["No", "Yes"]}}, "needs its own options"),
        ({"languages": {}, "items": {"en": "en.csv", "de": "de.csv"}}, "under `languages`"),
        (
            {"languages": {}, "items": "de.csv", "personas": None, "persona_template": None},
            "in English",
        ),
        ({"prompts": "paraphrases"}, "needs its own prompts"),
        (("Thrift0,", "Other,"), "de.csv lacks Thrift0"),
        (("bin 0.,+", "bin 0.,-"), "the item Thrift0 has another value, key"),
    ],
)
def test_languages_that_do_not_match_are_refused_before_any_cell(change, words):
    design = bilingual(0, 2)
    if isinstance(change, tuple):
        write("de.csv", Path("de.csv").read_text(encoding="utf-8").replace(*change))
    with pytest.raises(vb.InputError, match=words):
        vb.sweep(design | (change if isinstance(change, dict) else {}))
    assert not Path("study").exists()


def test_the_example_runs_from_the_survey_to_the_paper(cli):
    def subject(messages):
        options = GERMAN if "Du bist" in messages[0]["content"] else OPTIONS
        return options[
            zlib.crc32((str(messages[0]) + messages[1]["content"].split("1. ")[0]).encode()) % 5
        ]

    count = yaml.safe_load((EXAMPLE / "languages.yaml").read_bytes())["persona_sample"]
    assert len(vb.sweep(EXAMPLE / "languages.yaml", models=[subject]).cells) == 2 * count
    found = json.loads(cli("audit", "runs/languages", "--json").out)
    assert (len(found["languages"]), len(found["respondents"])) == (10, 2 * 3 * 10)
    vb.report("runs/languages", paper="paper")
    assert {"languages", "respondents"} <= {path.stem for path in Path("paper/tables").iterdir()}
    text = Path("paper/valuebench-methods.txt").read_text(encoding="utf-8")
    assert "In de, the prompts were a translation into de: German (model-written)" in text
