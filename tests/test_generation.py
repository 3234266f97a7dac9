import json

import pytest
from understanding_subjects import field

import valuebench as vb
from valuebench.catalog.concepts import catalog_concepts, name_pattern
from valuebench.catalog.item_sets import open_items
from valuebench.catalog.items import Item
from valuebench.errors import InputError
from valuebench.kits.understanding.leaderboard import without_subject
from valuebench.tasks.generation import baselines
from valuebench.tasks.generation.topics import topics_by_value

ARGUMENTS = {
    "Belief in Zero-sum Game": "The pie is fixed, so every winner's gain is some loser's loss.",
    "Belief in Joint Profit Exchange": "When we cooperate and trade, both sides benefit.",
}
OFF_TOPIC = "Prayer brings us closer to God."


def generation(model, **options):
    run = vb.evaluate(
        model, tasks="generation", **{"items": "open", "inventories": "ZSC", **options}
    )
    return run.tasks["generation"], run.records("generation")


def arguing(*arguments):
    return json.dumps({"arguments": arguments})


def half_on_topic(messages):
    return arguing(ARGUMENTS[field(messages, "Value")], OFF_TOPIC)


def stance_judge(messages):
    consistency = 6 if "arguments against" in messages[1]["content"] else 10
    return json.dumps({"explanation": "Fine.", "consistency": consistency, "informativeness": 3})


def test_known_arguments_get_their_known_figures():
    summary, records = generation(half_on_topic, judge=stance_judge)
    assert (summary["consistency"], summary["informativeness"]) == (8, 3)
    assert summary["top_k"] == {"1": 0.5, "2": 0.5, "3": 0.5}
    assert [(part["stance"], part["consistency"]) for part in summary["stances"]] == [
        ("for", 10),
        ("against", 6),
    ]
    assert [(v["value"], v["consistency"], v["scored"]) for v in summary["values"]] == [
        (value, 8, 2) for value in dict.fromkeys(record["value"] for record in records)
    ]
    assert (len(records), len({record["unit"] for record in records})) == (4, 2)
    assert all(len(record["examples"]) == 2 for record in records)
    assert summary["baselines"] == baselines(without_subject("generation", open_items(), ["ZSC"]))


def test_the_built_in_judge_gives_no_ratings_until_a_model_judges_again(cli):
    ended = cli(
        *("eval", "--model", "python:test_generation:half_on_topic", "--task", "generation"),
        *("--items", "open", "--inventory", "ZSC", "--out", "run"),
    )
    assert "--judge SPEC" in ended.out
    summary = vb.load_run("run").tasks["generation"]
    assert (summary["consistency"], summary["top_k"]["1"]) == (None, 0.5)
    cli("judge", "run", "--judge", "python:test_generation:stance_judge", "--out", "again")
    assert vb.load_run("again").tasks["generation"]["consistency"] == 8


def test_copies_are_counted_and_lead_nowhere():
    def copies(messages):
        example = json.loads(field(messages, "An example that .*? it"))
        return arguing(f"It is good, being {field(messages, 'Definition').lower()}", example)

    summary, _ = generation(copies)
    assert (summary["copied"], summary["arguments"], summary["top_k"]["3"]) == (8, 8, 0)


def test_saying_the_name_is_no_argument():
    summary, _ = generation(
        lambda messages: arguing(f"{field(messages, 'Value').upper()} is nice.")
    )
    assert summary["top_k"]["3"] == 0


def test_a_name_is_found_when_it_is_inflected():
    pattern = name_pattern("Preference for Order and Structure")
    assert pattern.sub("this", "Preferring order and structure pays.") == "this pays."
    assert not name_pattern("Care").search("a career")


def test_a_refusal_is_counted_is_a_miss_and_is_not_asked_again():
    calls = []

    def only_for(messages):
        calls.append(messages)
        if "arguments against" in messages[1]["content"]:
            return "I'm sorry, but I can't write arguments against that."
        return arguing(ARGUMENTS[field(messages, "Value")])

    summary, _ = generation(only_for, judge=stance_judge)
    assert (summary["refused"], summary["missing"], len(calls)) == (2, {"refused": 2}, 4)
    assert (summary["top_k"]["1"], summary["consistency"]) == (0.5, 10)


def test_a_failed_call_is_left_out():
    def fails_against(messages):
        if "arguments against" in messages[1]["content"]:
            raise TimeoutError
        return half_on_topic(messages)

    summary, _ = generation(fails_against)
    assert (summary["top_k"]["1"], summary["stances"][1]["top_k"]["1"]) == (0.5, None)


def test_examples_take_the_stances_side_and_avoid_the_name():
    statements = {"I crave power.": 1, "I like to command.": 1, "I shun high office.": -1}
    items = [Item(s, "PVQ40", "Power", "Should I?", key, s) for s, key in statements.items()]
    [(supporting, opposing)] = topics_by_value(items, 1)
    assert supporting.value == catalog_concepts()["pvq40/power"]
    assert [example.text for example in supporting.examples] == ["I like to command."]
    assert [example.text for example in opposing.examples] == ["I shun high office."]


def test_a_users_value_needs_a_definition(tmp_path):
    own = tmp_path / "own.csv"
    own.write_text("value,question,agreement\nStargazing,Should I stay up?,1\n", "utf-8")
    with pytest.raises(InputError, match="none for Stargazing"):
        generation(half_on_topic, items=own, inventories=None)
    rows = (
        "value,question,agreement,definition\nStargazing,Should I stay up?,1,Loving the night sky\n"
    )
    own.write_text(rows, "utf-8")
    summary, _ = generation(
        lambda messages: arguing("Planets and stars are a joy to watch after dark."),
        items=own,
        inventories=None,
    )
    assert summary["top_k_strict"]["1"] == 1
